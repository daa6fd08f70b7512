package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/arena/process"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/player"
)

// defaultJudgeGames lets the built-in bot finish within a minute on two cores.
const defaultJudgeGames = 50

func judgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "judge [-- COMMAND...]",
		Short: "Score a program, or the built-in bot, against each house level",
		Long: `Score a program, or the built-in bot, against each house level.

The judge plays the computer's side of a protocol: mindcoding, json, which
carries every rule set, or hackerrank. It starts the program once for each
game or, under hackerrank, for each move.

A program that breaks the protocol, is silent for too long, crashes or exits
early loses that game, and the verdict says why. Ctrl-C prints the games so far.

The program has your rights, unless --sandbox on confines it to this folder.`,
		Example: `  # Score the built-in bot
  battleship judge

  # Score your own, in any language
  battleship judge -- python3 bot.py

  # Under other rules, or as on HackerRank
  battleship judge --protocol json --rules russian -- node bot.js
  battleship judge --protocol hackerrank -- python3 solution.py

  # Rehearse an online judge's limits, and ask why it loses
  battleship judge --cpu-limit 1s --memory-limit 32MB --out games.jsonl -- ./bot
  battleship report games.jsonl --player cmd:./bot

  # Look into its games against one level
  battleship judge --level density --games 10 --seed 1 --transcript games -- ./bot

  # Be the computer for another harness
  battleship judge --stdio --level hunter`,
	}
	bot := botFlags(cmd)
	readRun := runFlags(cmd, bot.rules)
	flags := judgeFlags{
		json:       jsonFlag(cmd),
		games:      intFlag(cmd, "games", defaultJudgeGames, 1, results.MaxGames, "games against each level"),
		levels:     cmd.Flags().StringSlice("level", player.Levels(), "play only these levels"),
		transcript: cmd.Flags().String("transcript", "", "save the dialogue of each game in this folder"),
		stdio:      cmd.Flags().Bool("stdio", false, "play one game as the computer, on standard input and output"),
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("level", cobra.FixedCompletions(player.Levels(), cobra.ShellCompDirectiveNoFileComp)))
	cobra.CheckErr(cmd.MarkFlagDirname("transcript"))
	withOut := outFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, command []string) error {
		r, err := readRun()
		if err = cmp.Or(flags.checkUsage(cmd, command), err); err != nil {
			return err
		}
		r.Protocol = bot.protocol
		match, err := flags.match(r, judgedName(cmd, r.Protocol, command))
		if err == nil {
			match.Players[0], err = flags.judged(cmd, r.Terms, bot, command)
		}
		if err != nil {
			return err
		}
		if folder := *flags.transcript; folder != "" {
			if err := os.MkdirAll(folder, 0o777); err != nil {
				return err
			}
			match.Sandbox.Hide(folder)
			match.Finished = func(g *results.Game) error { return saveTranscript(folder, bot.protocol, match.Tally, g) }
		}
		if !*flags.stdio {
			return withOut(match, func() error { return runMatch(cmd, match, *flags.json) })
		}
		err = match.Run(cmd.Context())
		for _, forfeit := range match.Tally.Scorecard().Levels[0].First {
			cmd.PrintErrln("the player forfeits,", &forfeit.Verdict)
		}
		return err
	}
	return cmd
}

type judgeFlags struct {
	games       *int
	levels      *[]string
	transcript  *string
	json, stdio *bool
}

func (f judgeFlags) checkUsage(cmd *cobra.Command, command []string) error {
	given := cmd.Flags().Changed
	switch {
	case len(*f.levels) == 0:
		return usagef("--level needs one of %s", strings.Join(player.Levels(), ", "))
	case *f.stdio && (len(command) > 0 || given("level") && len(*f.levels) > 1 || *f.json || given("out") || given("resume") || given("games") && *f.games != 1):
		return usagef("--stdio plays one game at one level: it takes no command, --games, --out or --json")
	case len(command) == 0 && (given("cpu-limit") || given("memory-limit") || given("resident-limit")):
		return usagef("limits of CPU and memory need a program to start, such as: -- battleship bot")
	case (*f.stdio || len(command) > 0) && slices.ContainsFunc(botOnlyFlags, given):
		return usagef("--%s set up the built-in bot, which is not playing", strings.Join(botOnlyFlags, ", --"))
	}
	return nil
}

// match returns the games against the levels, of a first player that is yet to be set.
func (f judgeFlags) match(r run, judged string) (*arena.Match, error) {
	games, levels := *f.games, *f.levels
	if *f.stdio {
		games, levels = 1, levels[len(levels)-1:]
	}
	match := &arena.Match{Players: make([]arena.Player, 1), Jobs: r.jobs, Sandbox: r.Sandbox, Tally: results.NewTally(results.Settings{
		Rules: r.Rules, Players: append([]string{judged}, levels...), Judge: true, Gauntlet: true,
		Games: games, Seed: r.seed, Limits: r.Limits, Shard: results.Shard{Index: 1, Count: 1},
	})}
	for i, name := range levels {
		if slices.Contains(levels[:i], name) {
			return nil, usagef("--level %.40q is given twice", name)
		}
		level, err := arena.Strategy(name, r.Rules)
		if err != nil {
			return nil, asUsage(err)
		}
		match.Players = append(match.Players, arena.Builtin(level))
	}
	return match, nil
}

func (f judgeFlags) judged(cmd *cobra.Command, terms arena.Terms, bot *bot, command []string) (arena.Player, error) {
	switch {
	case *f.stdio && terms.Protocol.ProcessPerMove():
		return nil, usagef("--stdio cannot speak %s, which starts a process for each move", terms.Protocol)
	case *f.stdio:
		if term.IsTerminal(os.Stdin.Fd()) && !cmd.Flags().Changed("timeout") {
			terms.Timeout = 0 // a person is typing
		}
		return arena.Streams(cmd.InOrStdin(), cmd.OutOrStdout(), terms), nil
	case len(command) > 0:
		return arena.Program(process.Command{Argv: command}, terms)
	}
	strategy, err := bot.strategy(terms.Rules)
	return arena.Builtin(strategy), err
}

// judgedName returns the player's name in a results file.
func judgedName(cmd *cobra.Command, p protocol.Protocol, command []string) string {
	if len(command) > 0 {
		kind := "cmd:"
		if p != protocol.MindCoding {
			kind = fmt.Sprintf("cmd,protocol=%s:", p)
		}
		return strings.ToValidUTF8(kind+strings.Join(command, " "), "\uFFFD")
	}
	var options []string
	for _, name := range botOnlyFlags {
		if flag := cmd.Flag(name); flag.Changed {
			options = append(options, name+"="+flag.Value.String())
		}
	}
	return strings.TrimSuffix("engine:"+strings.Join(options, ","), ":")
}

func saveTranscript(folder string, p protocol.Protocol, tally *results.Tally, g *results.Game) error {
	// A level's options may have characters that Windows forbids in a name.
	level := strings.NewReplacer(":", "-", "/", "-", `\`, "-").Replace(tally.Players[g.Sides[1].Player])
	name := fmt.Sprintf("%s-%0*d.txt", level, max(len(fmt.Sprint(tally.Games)), 3), tally.AtLevel(g.Number))
	return os.WriteFile(filepath.Join(folder, name), []byte(arena.Transcript(p, tally.Rules, g)), 0o666)
}
