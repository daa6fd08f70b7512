package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/report"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/player"
)

// maxBenchShooters bounds the table of differences, which lists every pair.
const maxBenchShooters = 32

func benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench [SHOOTER...]",
		Short: "Count the shots that shooters need against a placer",
		Long: `Count the shots that shooters need to sink a placer's fleets.

A shooter is engine, random, sweep, hunter, density, exact, or a sparring partner
such as spiral-in or density-parity. The engine takes the options prior, effort
and memory, and exact takes prior. Shooters meet the same fleets, and their
differences are paired. The error is one standard error.

A shooter or the placer may be a program, as cmd:COMMAND, which has your rights
unless --sandbox confines it. The placer file:PATH lays the fleets of a file, one
a line.

With --series, the engine remembers its opponent for that many games, unless it
has the option memory=off. Four placers need a series: same keeps one layout,
fickle changes habit every 5 games, contrary shows the fleet that the first
shooter's games make least expected, and shy hides where it has fired last.

With no arguments, bench plays a short fixed workload and prints its signature,
which changes whenever play changes. With flags alone, the shooter is the engine.`,
		Example: `  # The engine against fleets laid as people lay them
  battleship bench engine --placer human --games 500

  # Two shooters on the same fleets
  battleship bench engine:prior=uniform,effort=fast density --games 2000 --seed 1

  # What is memory worth against ships that never touch?
  battleship bench engine:effort=fast,memory=off engine:effort=fast --placer apart --series 20

  # How well does my bot shoot, and how well does it hide?
  battleship bench density "cmd:python3 bot.py"
  battleship bench density --placer "cmd:python3 bot.py"

  # Has play changed?
  battleship bench`,
		ValidArgs: slices.Concat([]string{"engine"}, player.Levels(), player.Sparring()),
	}
	placer := choiceFlag(cmd, "placer", "uniform", "how the fleets are hidden: "+strings.Join(arena.BenchPlacers(), ", ")+", cmd:COMMAND or file:PATH", arena.BenchPlacers()...)
	games := intFlag(cmd, "games", 1000, 1, results.MaxGames, "fleets for each shooter")
	readRun, series, asJSON := runFlags(cmd, rulesFlags(cmd)), seriesFlag(cmd), jsonFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, shooters []string) error {
		r, err := readRun(append(shooters, *placer)...)
		switch {
		case err != nil:
			return err
		case *games%*series != 0 && cmd.Flags().Changed("games"):
			return usagef("--games must be a multiple of --series %d, not %d", *series, *games)
		case *series == 1 && slices.Contains(arena.SeriesPlacers(), *placer):
			return usagef("--placer %s needs a series, such as --series 20", *placer)
		case len(shooters) > maxBenchShooters:
			return usagef("bench takes at most %d shooters, not %d", maxBenchShooters, len(shooters))
		case results.CheckNames(shooters) != nil:
			return usageError{results.CheckNames(shooters)}
		case len(shooters) == 0 && !setsWorkload(cmd):
			return printSignature(cmd, r.jobs, *asJSON)
		case len(shooters) == 0:
			shooters = []string{"engine"}
		}
		b, err := arena.NewBench(r.Terms, *placer, shooters...)
		if err != nil {
			return asUsage(err)
		}
		if strings.Contains(strings.Join(shooters, " "), "placer=") {
			cmd.PrintErrf("a shooter's own placer plays no part in bench: the fleets are those of --placer %s\n", *placer)
		}
		b.Games, b.Series, b.Seed, b.Jobs = *games, *series, r.seed, r.jobs
		if !cmd.Flags().Changed("games") {
			b.RoundGames()
		}
		ctx, comments := startCommentary(cmd, "fleets", b.Games, b.Jobs, false)
		b.Fault = func(number int, name string, side *results.Side) {
			comments.tell(fmt.Sprint("game ", number), name, side)
		}
		result, err := b.Run(ctx, func() { comments.Add(1) })
		if result.Games == 0 {
			return comments.end(err, nil)
		}
		return comments.end(err, func() error { return printResult(cmd, *asJSON, result, report.Bench) })
	}
	return cmd
}

// setsWorkload reports whether any flag asks for other games than the signature's.
func setsWorkload(cmd *cobra.Command) (sets bool) {
	cmd.Flags().Visit(func(flag *pflag.Flag) { sets = sets || flag.Name != "jobs" && flag.Name != "json" })
	return sets
}

func printSignature(cmd *cobra.Command, jobs int, asJSON bool) error {
	display := startProgress(cmd.ErrOrStderr(), "fleets", arena.WorkloadFleets())
	signature, err := arena.Signature(cmd.Context(), jobs, func() { display.Add(1) })
	display.Close()
	if err != nil {
		return err
	}
	if asJSON {
		return printJSON(cmd, map[string]any{"version": arena.BenchVersion, "signature": signature})
	}
	return printText(cmd, "signature "+signature+"\n")
}
