package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/player"
)

// This file holds the flags that set up the engine.

// priorFlag adds --prior, and returns the engine's options for it and an effort.
func priorFlag(cmd *cobra.Command) func(effort string, rules game.Rules) (player.Options, error) {
	names := []string{"default", "uniform", "human", "wary", "hidden", "bold"}
	prior := choiceFlag(cmd, "prior", names[0], "how the opponent is thought to hide: "+strings.Join(names, ", "), names...)
	return func(effort string, rules game.Rules) (player.Options, error) {
		options, err := player.NamedOptions(*prior, effort, rules)
		if err != nil {
			return options, usageError{err}
		}
		return options, nil
	}
}

// engineFlags adds --prior and --effort.
func engineFlags(cmd *cobra.Command) func(game.Rules) (player.Options, error) {
	readOptions := priorFlag(cmd)
	effort := choiceFlag(cmd, "effort", "normal", "how hard the engine thinks: fast, normal or deep", "fast", "normal", "deep")
	return func(rules game.Rules) (player.Options, error) { return readOptions(*effort, rules) }
}

// botSettings are the built-in bot as its flags describe it.
type botSettings struct {
	protocol protocol.Protocol
	rules    game.Rules
	options  player.Options
	placer   string        // "" for the engine's own way of hiding
	fleets   []game.Layout // of a placer file:PATH, which stand in for the placer's
	// under returns the same bot for the rules that a judge sends.
	under func(game.Rules) (botSettings, error)
}

// hiding returns the strategy with the fleets of a file, if the placer is one.
func (b botSettings) hiding(strategy player.Strategy, err error) (player.Strategy, error) {
	if err == nil && b.fleets != nil {
		strategy = arena.HidingIn(b.fleets, strategy)
	}
	return strategy, err
}

func (b botSettings) strategy() (player.Strategy, error) {
	engine, err := player.NewEngine(b.rules, b.options)
	if err != nil {
		return player.Strategy{}, err
	}
	return b.hiding(engine.Strategy(b.placer))
}

// botOnlyFlags are those of botFlags that mean nothing to another program.
var botOnlyFlags = []string{"prior", "effort", "time-limit", "placer"}

func placerUsage() string {
	return "how the bot hides, " + player.DefaultPlacer + " unless given: " + strings.Join(player.Placers(), ", ")
}

// presetFor makes a protocol's own preset, if it has one, the default of --rules.
func presetFor(cmd *cobra.Command, p protocol.Protocol) {
	if p == protocol.HackerRank && !cmd.Flags().Changed("rules") {
		cobra.CheckErr(cmd.Flags().Set("rules", "hackerrank"))
	}
}

// botFlags adds the flags that set up the bot: --protocol, the rules, which that
// must be able to express, the engine's flags, --placer and --time-limit.
func botFlags(cmd *cobra.Command) func() (botSettings, error) {
	var speaks protocol.Protocol
	cmd.Flags().Var(&speaks, "protocol", "the dialogue with the judge: "+strings.Join(protocol.Names(), ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("protocol", cobra.FixedCompletions(protocol.Names(), cobra.ShellCompDirectiveNoFileComp)))
	readRules, readEngine := rulesFlags(cmd), engineFlags(cmd)
	placer := choiceFlag(cmd, "placer", "", placerUsage()+", or file:PATH", player.Placers()...)
	timeLimit := cmd.Flags().Duration("time-limit", 0, "drop to cheaper play before the whole game's thinking passes this")
	var under func(game.Rules) (botSettings, error)
	under = func(rules game.Rules) (bot botSettings, err error) {
		bot = botSettings{protocol: speaks, rules: rules, under: under}
		if path, isFile := strings.CutPrefix(*placer, "file:"); !isFile {
			bot.placer = *placer
		} else if bot.fleets, err = arena.ReadFleetsFile(path, rules); err != nil {
			return bot, err
		}
		bot.options, err = readEngine(rules)
		bot.options.TimeLimit = *timeLimit
		return bot, err
	}
	return func() (botSettings, error) {
		if *timeLimit < 0 {
			return botSettings{}, usagef("--time-limit must not be negative")
		}
		if cmd.Flags().Changed("placer") && !strings.HasPrefix(*placer, "file:") && !slices.Contains(player.Placers(), *placer) {
			return botSettings{}, usagef("unknown placer %.40q: the placers are %s and file:PATH", *placer, strings.Join(player.Placers(), ", "))
		}
		presetFor(cmd, speaks)
		rules, err := readRules()
		if err == nil {
			err = speaks.Check(rules)
		}
		if err != nil {
			return botSettings{rules: rules}, err
		}
		return under(rules)
	}
}
