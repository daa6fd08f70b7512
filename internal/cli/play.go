package cli

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"example.com/battleship/internal/board"
	"example.com/battleship/internal/terminal"
	"example.com/battleship/notation"
	"example.com/battleship/player"
)

func playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play against the engine or a house level, in the terminal",
		Long: `Lay a fleet by keys, by mouse or at random, and play a built-in opponent. When
the game is over its fleet is revealed, and you can review the game, save it or
play again. ? lists the keys.

Without a terminal that can move its cursor, the boards are printed after each
line of input, which is a cell, a key or the word beside a key.`,
		Example: `  # Against the engine
  battleship play

  # Salvo against an easier opponent, with your shots saved as you go
  battleship play --rules salvo --opponent hunter --save game.txt

  # Against an engine that learns your habits
  battleship play --memory me.json`,
		Args: cobra.NoArgs,
	}
	readRules, readSeed := rulesFlags(cmd), seedFlag(cmd)
	opponent := choiceFlag(cmd, "opponent", board.Engine, strings.Join(board.Opponents(), ", ")+", or any built-in player as match names it", board.Opponents()...)
	memoryPath := memoryFlag(cmd, "let the engine play by the games in this file, and add to them")
	var save pathValue
	cmd.Flags().Var(&save, "save", "save your shots to this new file after every turn")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		rules, err := readRules()
		if err != nil {
			return err
		}
		if _, err := board.Check(cmd.Context(), &notation.Record{Rules: rules}); err != nil {
			return err
		}
		if _, err := player.Named(*opponent, rules); err != nil {
			return asUsage(err)
		}
		if *memoryPath != "" && *opponent != board.Engine {
			return usagef("--memory needs --opponent engine, without options")
		}
		table := &board.Table{Seed: readSeed(), Memory: string(*memoryPath)}
		if file, err := table.Recall(); err != nil {
			return err
		} else if file.Rules.Fleet != nil && !file.Rules.Equal(rules) {
			return fmt.Errorf("%s was made for other rules: %s", table.Memory, file.Rules)
		}
		match := terminal.Match{
			Table: table, Rules: rules, Heading: "Rules: " + describeRules(rules), Opponent: *opponent, Save: string(save),
			Review: board.Options{Seed: table.Seed, Jobs: runtime.GOMAXPROCS(0)},
		}
		return match.Play(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
	}
	return cmd
}
