package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/report"
	"example.com/battleship/internal/stats"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/player"
)

const (
	defaultMatchGames = 1000
	defaultTestGames  = 1_000_000 // a sequential test stops by itself
)

func matchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match PLAYER PLAYER...",
		Short: "Play bots head to head, or in a round robin",
		Long: `Play bots head to head, or in a round robin.

A player is built in (engine, ` + strings.Join(player.Levels(), ", ") + `, or a
sparring partner such as spiral-in), with any options, as in
engine:prior=uniform,effort=fast or density:placer=uniform. Or it is cmd:COMMAND,
a program. NAME=PLAYER gives it a name. A program takes the options protocol
(mindcoding, json or hackerrank), dir, and each limit by the name of its flag, as
in ann=cmd,dir=entries/ann,timeout=2s:./bot. Games come in pairs with the first
move swapped.

With --series, the engine remembers its opponent for that many games and then
starts afresh. Intervals and --sprt then count whole series.

A program with dir is confined to that folder, which takes Linux and bubblewrap.
Any other has your rights, unless you give --sandbox on.`,
		Example: `  # Is my bot better than the density level?
  battleship match "cmd:python3 bot.py" density

  # Stop as soon as it is known whether a change gains 20 Elo or nothing
  battleship match cmd:./new cmd:./old --sprt 0,20

  # A round robin that can be stopped, and goes on when run again
  battleship match engine exact density hunter --out league.jsonl --resume

  # A class league, in which an entry that cannot start forfeits
  battleship match ann=cmd:./ann "bob=cmd,dir=bob:python3 bot.py" hunter --keep-going --out league.jsonl

  # What is learning an opponent worth?
  battleship match engine:effort=fast density --series 20 --games 2000

  # The second of eight shares, for report to merge
  battleship match engine exact --seed 1 --shard 2/8 --out part-2.jsonl`,
		ValidArgsFunction: cobra.FixedCompletions(append(player.Levels(), "engine", "cmd:"), cobra.ShellCompDirectiveNoFileComp),
	}
	readRun, series, withOut, asJSON := runFlags(cmd, rulesFlags(cmd)), seriesFlag(cmd), outFlags(cmd), jsonFlag(cmd)
	s := results.Settings{Shard: results.Shard{Index: 1, Count: 1}}
	flags := cmd.Flags()
	flags.IntVar(&s.Games, "games", defaultMatchGames, "games for each pairing, an even number; with --sprt, a million unless given")
	flags.BoolVar(&s.Gauntlet, "gauntlet", false, "play only the first player against the rest")
	flags.Func("sprt", "stop once it is known which of `ELO0,ELO1` the first player leads by", setTest(&s.SPRT))
	flags.Func("shard", "play only share I of N, written `I/N`, with I from 1", func(text string) error {
		if _, err := fmt.Sscanf(text+"\n", "%d/%d\n", &s.Shard.Index, &s.Shard.Count); err != nil {
			return errors.New("it takes I/N, such as 2/8")
		}
		return nil
	})
	keepGoing := flags.Bool("keep-going", false, "let a program that cannot start, or times out in game after game, forfeit its games")

	cmd.RunE = func(cmd *cobra.Command, entries []string) error {
		r, err := readRun(entries...)
		if err != nil {
			return err
		}
		s.Rules, s.Series, s.Seed, s.Limits, r.KeepGoing = r.Rules, *series, r.seed, r.Limits, *keepGoing
		if err := complete(&s, entries, flags.Changed); err != nil {
			return usageError{err}
		}
		match := &arena.Match{Tally: results.NewTally(s), Jobs: r.jobs, Sandbox: r.Sandbox}
		for _, entry := range entries {
			p, err := arena.Named(entry, r.Terms)
			if err != nil {
				return asUsage(err)
			}
			match.Players = append(match.Players, p)
		}
		return withOut(match, func() error { return runMatch(cmd, match, *asJSON) })
	}
	return cmd
}

// complete adds the players and the defaults that depend on other flags, and checks the whole.
func complete(s *results.Settings, entries []string, given func(flag string) bool) error {
	for _, entry := range entries {
		s.Players = append(s.Players, strings.ToValidUTF8(entry, "\uFFFD")) // as JSON will have it
	}
	if s.Series == 1 {
		s.Series = 0 // which JSON leaves out
	}
	if !given("games") {
		if s.SPRT != nil {
			s.Games = defaultTestGames
		}
		s.RoundGames()
	}
	err := s.Validate()
	if err == nil && s.Shard.Count > 1 && !given("seed") {
		return errors.New("--shard needs --seed, the same for every shard, or they would be shares of different matches")
	}
	return err
}

// setTest reads --sprt.
func setTest(test **stats.Test) func(string) error {
	return func(text string) error {
		before, after, _ := strings.Cut(text, ",")
		elo0, err0 := strconv.ParseFloat(strings.TrimSpace(before), 64)
		elo1, err1 := strconv.ParseFloat(strings.TrimSpace(after), 64)
		if *test = (&stats.Test{Elo0: elo0, Elo1: elo1}); err0 != nil || err1 != nil {
			return errors.New("it takes ELO0,ELO1, such as 0,20")
		}
		return (*test).Validate()
	}
}

// runMatch plays a match, or the judge's games, and prints the result. A
// Finished that the match has already is taken to be saving the games.
func runMatch(cmd *cobra.Command, match *arena.Match, asJSON bool) error {
	tally, names, save := match.Tally, match.Tally.Names(), match.Finished
	played, planned := tally.Progress(tally.Shard.Index)
	ctx, comments := startCommentary(cmd, "games", planned, match.Jobs, match.Out != nil || save != nil)
	comments.Skip(played)
	match.Finished = func(g *results.Game) error {
		played++
		comments.Add(1)
		for i := range g.Sides {
			if side := &g.Sides[i]; tally.Judge && i == 0 {
				comments.tell(fmt.Sprintf("%s, game %d", tally.Players[g.Sides[1].Player], tally.AtLevel(g.Number)), "the player", side)
			} else if side.Verdict != nil {
				comments.tell(fmt.Sprint("game ", g.Number), names[side.Player], side)
			}
		}
		if save == nil {
			return nil
		}
		return save(g)
	}
	err := match.Run(ctx)
	if played == 0 && err != nil && !errors.Is(err, context.Canceled) {
		return comments.end(err, nil)
	}
	return comments.end(err, func() error { return printLeague(cmd, tally.League, asJSON) })
}

// printLeague prints the judge's scorecard, or the standings of any other match.
func printLeague(cmd *cobra.Command, league *results.League, asJSON bool) error {
	if first := league.Matches[0]; first.Judge {
		return printResult(cmd, asJSON, first.Scorecard(), report.Scorecard)
	}
	return printResult(cmd, asJSON, league.Summary(), report.Standings)
}
