package cli

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/store/memoryfile"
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

// A bot is the built-in one, as its flags describe it.
type bot struct {
	cmd       *cobra.Command
	protocol  protocol.Protocol
	placer    *string // "" for the engine's own way of hiding
	timeLimit *time.Duration
	memory    string // the file that teaches it, if any

	readRules  func() (game.Rules, error)
	readEngine func(game.Rules) (player.Options, error)
}

// botOnlyFlags are those of botFlags that mean nothing to another program.
var botOnlyFlags = []string{"prior", "effort", "time-limit", "placer"}

// botFlags adds those, with --protocol and the rules.
func botFlags(cmd *cobra.Command) *bot {
	b := &bot{
		cmd: cmd, readRules: rulesFlags(cmd), readEngine: engineFlags(cmd),
		placer:    choiceFlag(cmd, "placer", "", placerUsage()+", or file:PATH", player.Placers()...),
		timeLimit: cmd.Flags().Duration("time-limit", 0, "drop to cheaper play before the whole game's thinking passes this"),
	}
	cmd.Flags().Var(&b.protocol, "protocol", "the dialogue with the judge: "+strings.Join(protocol.Names(), ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("protocol", cobra.FixedCompletions(protocol.Names(), cobra.ShellCompDirectiveNoFileComp)))
	return b
}

func placerUsage() string {
	return "how the bot hides, " + player.DefaultPlacer + " unless given: " + strings.Join(player.Placers(), ", ")
}

// presetFor makes a protocol's own preset, if it has one, the default of --rules.
func presetFor(cmd *cobra.Command, p protocol.Protocol) {
	if p == protocol.HackerRank && !cmd.Flags().Changed("rules") {
		cobra.CheckErr(cmd.Flags().Set("rules", "hackerrank"))
	}
}

// rules checks the flags and returns their rules, which the protocol can express.
func (b *bot) rules() (rules game.Rules, err error) {
	if *b.timeLimit < 0 {
		return rules, usagef("--time-limit must not be negative")
	}
	if b.cmd.Flags().Changed("placer") && !strings.HasPrefix(*b.placer, "file:") && !slices.Contains(player.Placers(), *b.placer) {
		return rules, usagef("unknown placer %.40q: the placers are %s and file:PATH", *b.placer, strings.Join(player.Placers(), ", "))
	}
	presetFor(b.cmd, b.protocol)
	if rules, err = b.readRules(); err == nil {
		_, err = b.readEngine(rules)
	}
	return rules, cmp.Or(err, b.protocol.Check(rules))
}

// strategy returns the bot under those rules, or the ones that a judge sends.
// It gives up a memory file that it cannot use.
func (b *bot) strategy(rules game.Rules) (player.Strategy, error) {
	options, err := b.readEngine(rules)
	if err != nil {
		return player.Strategy{}, err
	}
	options.TimeLimit = *b.timeLimit
	return arena.WithPlacer(*b.placer, rules, func(placer string) (player.Strategy, error) {
		if b.memory != "" {
			strategy, err := memoryfile.Recall(b.memory, rules, options, placer)
			if err == nil {
				return strategy, nil
			}
			b.cmd.PrintErrf("battleship: %v; playing without it\n", err)
			b.memory = ""
		}
		return (&memoryfile.Contents{Rules: rules}).Teach(options, placer)
	})
}
