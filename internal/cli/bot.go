package cli

import (
	"context"
	"os"
	"os/signal"
	"strconv"
	"sync/atomic"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/store/memoryfile"
	"example.com/battleship/player"
)

func botCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bot",
		Short: "Play one game in a judge's protocol",
		Long: `Play one game in a judge's protocol, on standard input and output.

Under mindcoding the bot prints its fleet and its first shot, then a shot for
each round until WINNER or the end of input. Under json it takes the rules from
the judge's first line. Under hackerrank it makes one move and ends. If the
answers become impossible it plays on.

With --memory it fires and hides by the earlier games in that file, and adds
this one, finished or not. If the file is damaged, newer or for other rules, the
bot says so, leaves it alone and plays without it.`,
		Example: `  # Be the computer yourself: type an answer and a shot, such as MISSED 3 4
  battleship bot --seed 1

  # Play under a judge, thinking for at most half a second a game
  battleship judge -- battleship bot --time-limit 500ms

  # Play any rules
  battleship judge --protocol json --rules salvo -- battleship bot --protocol json

  # Learn an opponent from one game to the next
  battleship match "cmd:battleship bot --memory rival.json" hunter --games 20 --jobs 1`,
		Args: cobra.NoArgs,
	}
	bot, readSeed := botFlags(cmd), seedFlag(cmd)
	memoryPath := memoryFlag(cmd, "learn from the games in this file, and add this one")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		rules, err := bot.rules()
		if err != nil {
			return err
		}
		if bot.memory = string(*memoryPath); bot.memory != "" && bot.protocol.ProcessPerMove() {
			return usagef("--memory needs a whole game, and under %s a process sees one move", bot.protocol)
		}
		luck, err := strconv.ParseUint(os.Getenv("BATTLESHIP_SEED"), 10, 64)
		if err != nil || cmd.Flags().Changed("seed") {
			luck = readSeed()
		}
		signal.Ignore(syscall.SIGPIPE) // a judge that closes the pipe ends the game, not the process
		var recording atomic.Pointer[memoryfile.Recorder]
		deal := func(rules game.Rules) (game.Layout, player.Shooter, error) {
			strategy, err := bot.strategy(rules)
			if err != nil {
				return nil, nil, err
			}
			layout, shooter := protocol.Deal(strategy, luck)
			if bot.memory == "" {
				return layout, shooter, nil
			}
			recorder, err := memoryfile.NewRecorder(bot.memory, rules, layout, shooter)
			recording.Store(recorder)
			return layout, recorder, err
		}
		err = abandonOnInterrupt(cmd.Context(), func() error {
			return bot.protocol.Play(cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr(), rules, deal)
		})
		// The exit status stays that of the game, since a judge may hold another against us.
		if recorder := recording.Load(); recorder != nil {
			if err := recorder.Save(); err != nil {
				cmd.PrintErrf("battleship: %v; this game is not remembered\n", err)
			}
		}
		return err
	}
	return cmd
}

// abandonOnInterrupt waits for work that cannot be cancelled, such as reading
// standard input, or for Ctrl-C.
func abandonOnInterrupt(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
