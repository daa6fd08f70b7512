package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/battleship/internal/report"
	"example.com/battleship/internal/stats"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/player"
)

var sideNames = []string{"first", "second", "winner", "loser"}

// anyone stands for the player when --player names none.
const anyone = -1

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report [FILE...]",
		Short: "Summarise results files, diagnose a player, or write a league's pages",
		Long: `Merge and summarise the results files that match --out and judge --out write.

The shards of a match merge into exactly the result of the whole, and a late
entrant's gauntlet merges with its league. A repeated game, or a file of another
match, is an error. Missing games are pointed out, and a merge that lacks a
whole shard exits with status 1.

With --player, report tells where that player's games go, and what costs it most.`,
		Example: `  # Merge shards
  battleship report part-*.jsonl

  # Did the change gain 20 Elo, by the games that are already saved?
  battleship report new-old.jsonl --sprt 0,20

  # Why does my bot lose?
  battleship report league.jsonl --player ann

  # Pages to publish, and one row a player for a grade book
  battleship report league.jsonl late.jsonl --html site
  battleship report league.jsonl late.jsonl --csv --standings > grades.csv

  # See what the loser of game 7 should have tried next
  battleship report league.jsonl --game 7 --side loser | battleship analyze`,
	}
	flags := &reportFlags{
		json: jsonFlag(cmd), jobs: jobsFlag(cmd),
		csv:       cmd.Flags().Bool("csv", false, "print one row for each game"),
		standings: cmd.Flags().Bool("standings", false, "with --csv, print one row for each player"),
		game:      intFlag(cmd, "game", 0, 1, math.MaxInt, "print one side's shots in game N as a record"),
		side:      choiceFlag(cmd, "side", "winner", "whose shots --game prints: winner, loser, first or second", sideNames...),
		player:    cmd.Flags().String("player", "", "diagnose this player; with --csv or --game, print only its games or its shots"),
		beside:    choiceFlag(cmd, "beside", "density", "the built-in player that a diagnosis measures by", append(player.Levels(), "engine")...),
	}
	cmd.Flags().Func("sprt", "run match's sequential test of `ELO0,ELO1` on the games, and count them up to its decision", setTest(&flags.sprt))
	unchangedFlag(cmd)
	cmd.Flags().Var(&flags.html, "html", "write the standings and a page for each player in this folder")
	cobra.CheckErr(cmd.MarkFlagDirname("html"))
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := cmp.Or(
			atMostOne(cmd, "json", "csv", "game", "html"),
			atMostOne(cmd, "standings", "player", "html"),
			atMostOne(cmd, "standings", "game"),
			atMostOne(cmd, "side", "player"),
			atMostOne(cmd, "sprt", "game"),
		); err != nil {
			return err
		}
		switch given := cmd.Flags().Changed; {
		case given("side") && !given("game") || !slices.Contains(sideNames, *flags.side):
			return usagef("--side goes with --game, and is one of %s", strings.Join(sideNames, ", "))
		case given("beside") && (!given("player") && !given("html") || given("csv") || given("game")):
			return usagef("--beside goes with the diagnosis of --player or --html")
		}
		err := abandonOnInterrupt(cmd.Context(), func() error {
			files, err := openResults(cmd, paths)
			defer files.close()
			if err != nil {
				return err
			}
			if err := flags.run(cmd, files, paths); err != nil || *flags.game > 0 {
				return err
			}
			return files.checkComplete(cmd)
		})
		// Here an interrupt cannot leave half a site.
		if cmd.Context().Err() == nil && flags.site != nil {
			if err := flags.site.Write(string(flags.html)); err != nil {
				return err
			}
			err = cmp.Or(printText(cmd, filepath.Join(string(flags.html), "index.html")+"\n"), err)
		}
		return cmp.Or(err, cmd.Context().Err())
	}
	return cmd
}

type reportFlags struct {
	json, csv, standings *bool
	game, jobs           *int
	side, player, beside *string
	sprt                 *stats.Test
	html                 pathValue
	site                 report.Site // for html, once it is made
}

func (f *reportFlags) run(cmd *cobra.Command, files *resultsFiles, paths []string) (err error) {
	league, chosen := files.league, anyone
	if cmd.Flags().Changed("player") {
		if chosen, err = league.Find(*f.player); err != nil {
			return err
		}
	}
	if f.sprt != nil {
		if len(league.Names) > 2 || league.Matches[0].Judge {
			return errors.New("--sprt takes the games of a match between two players")
		}
		league.Matches[0].Retest(f.sprt)
	}
	switch {
	case *f.game > 0:
		return f.printGame(cmd, files, chosen)
	case *f.csv && !*f.standings:
		rows := results.NewCSV(cmd.OutOrStdout(), league.Names)
		err := files.read(cmd, func(g *results.Game) error {
			if chosen != anyone && g.Seat(chosen) < 0 {
				return nil
			}
			return rows.Write(g)
		})
		if err != nil {
			return err
		}
		return rows.Close()
	case chosen != anyone:
		return f.printDiagnosis(cmd, files, chosen, paths)
	case f.html != "":
		return f.makePages(cmd, files)
	}
	switch err := files.read(cmd, nil); {
	case err != nil:
		return err
	case *f.csv:
		return league.Summary().WriteStandings(cmd.OutOrStdout())
	}
	return printLeague(cmd, league, *f.json)
}

// printGame prints the shots of the chosen player, or else of --side.
func (f *reportFlags) printGame(cmd *cobra.Command, files *resultsFiles, chosen int) error {
	files.league.Matches[0].Retest(nil) // a game after the decision is in the file too
	var found *results.Game
	err := files.read(cmd, func(g *results.Game) error {
		if g.Number == *f.game {
			found = g
		}
		return nil
	})
	if err != nil {
		return err
	}
	if found == nil {
		return fmt.Errorf("game %d is not in the results", *f.game)
	}
	seat := []int{0, 1, found.Winner, 1 - found.Winner}[slices.Index(sideNames, *f.side)]
	if chosen != anyone {
		if seat = found.Seat(chosen); seat < 0 {
			return fmt.Errorf("%q did not play in game %d", *f.player, *f.game)
		}
	}
	name := func(seat int) string { return files.league.Names[found.Sides[seat].Player] }
	title := fmt.Sprintf("# game %d: the shots of %s at %s, won by %s", *f.game, name(seat), name(1-seat), name(found.Winner))
	if !found.Won(found.Winner) {
		title = fmt.Sprintf("# game %d: lost by both, as %s forfeited, %v; and %s, %v", *f.game, name(0), found.Sides[0].Verdict, name(1), found.Sides[1].Verdict)
	} else if found.Forfeited() {
		title += fmt.Sprintf(" on a forfeit, %v", found.Sides[1-found.Winner].Verdict)
	}
	return printText(cmd, results.Printable(title)+"\n"+found.Record(files.league.Matches[0].Rules, seat).String())
}

func (f *reportFlags) printDiagnosis(cmd *cobra.Command, files *resultsFiles, chosen int, paths []string) error {
	diagnoses, err := f.diagnose(cmd, files, chosen)
	if err != nil {
		return err
	}
	command := "battleship report"
	for _, path := range paths {
		command += " " + shellWord(path)
	}
	for i, g := range diagnoses[0].Worst {
		diagnoses[0].Worst[i].Command = fmt.Sprintf("%s --game %d --side %s | battleship review", command, g.Number, sideNames[g.Seat])
	}
	return printResult(cmd, *f.json, diagnoses[0], (*report.Diagnosis).Text)
}

func (f *reportFlags) makePages(cmd *cobra.Command, files *resultsFiles) error {
	if _, err := report.SiteIn(string(f.html)); err != nil { // before the long work
		return err
	}
	diagnoses, err := f.diagnose(cmd, files, anyone)
	if err == nil {
		f.site, err = report.Pages(files.league.Summary(), diagnoses)
	}
	return err
}

// diagnose studies the chosen player, or else each.
func (f *reportFlags) diagnose(cmd *cobra.Command, files *resultsFiles, chosen int) ([]*report.Diagnosis, error) {
	rules := files.league.Matches[0].Rules
	yardstick, err := report.NewYardstick(cmd.Context(), *f.beside, rules, *f.jobs)
	if err != nil {
		return nil, asUsage(err)
	}
	samples := report.NewSamples(rules, chosen, 1)
	if chosen == anyone {
		samples = report.NewSamples(rules, 0, len(files.league.Names))
	}
	if err := files.read(cmd, samples.Add); err != nil {
		return nil, err
	}
	display := startProgress(cmd.ErrOrStderr(), "games studied", samples.Size())
	defer display.Close()
	return yardstick.Diagnose(cmd.Context(), samples, files.league.Summary(), func() { display.Add(1) })
}
