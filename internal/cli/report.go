package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/battleship/internal/report"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/player"
)

var sideNames = []string{"winner", "loser", "first", "second"}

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
		game:      cmd.Flags().Int("game", 0, "print one side's shots in game N as a record"),
		side:      choiceFlag(cmd, "side", "winner", "whose shots --game prints: winner, loser, first or second", sideNames...),
		player:    cmd.Flags().String("player", "", "diagnose this player; with --csv or --game, print only its games or its shots"),
		sprt:      cmd.Flags().String("sprt", "", "with ELO0,ELO1, run match's sequential test on the games, and count them up to its decision"),
		beside:    choiceFlag(cmd, "beside", "density", "the built-in player that a diagnosis measures by", append(player.Levels(), "engine")...),
	}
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
		case given("game") && *flags.game < 1:
			return usagef("--game counts from 1")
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
	json, csv, standings       *bool
	game                       *int
	side, player, beside, sprt *string
	html                       pathValue
	site                       report.Site // for html, once it is made
	jobs                       func() (int, error)
}

func (f *reportFlags) run(cmd *cobra.Command, files *resultsFiles, paths []string) (err error) {
	const anyone = -1
	league, chosen := files.league, anyone
	if cmd.Flags().Changed("player") {
		if chosen, err = league.Find(*f.player); err != nil {
			return err
		}
	}
	if cmd.Flags().Changed("sprt") {
		test, err := parseTest(*f.sprt)
		if err != nil {
			return err
		}
		if len(league.Names) > 2 || league.Matches[0].Judge {
			return errors.New("--sprt takes the games of a match between two players")
		}
		league.Matches[0].Retest(test)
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
	return printResult(cmd, league, *f.json)
}

// printGame prints the shots of the chosen player, or of --side if that is negative.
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
	seat := map[string]int{"winner": found.Winner, "loser": 1 - found.Winner, "first": 0, "second": 1}[*f.side]
	if chosen >= 0 {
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
	diagnoses, err := f.diagnose(cmd, files, []int{chosen})
	if err != nil {
		return err
	}
	if diagnoses[0].SetCommands(paths); *f.json {
		return printJSON(cmd, diagnoses[0])
	}
	return printText(cmd, diagnoses[0].Text())
}

func (f *reportFlags) makePages(cmd *cobra.Command, files *resultsFiles) error {
	if _, err := report.SiteIn(string(f.html)); err != nil { // before the long work
		return err
	}
	everyone := make([]int, len(files.league.Names))
	for i := range everyone {
		everyone[i] = i
	}
	diagnoses, err := f.diagnose(cmd, files, everyone)
	if err == nil {
		f.site, err = report.Pages(files.league.Summary(), diagnoses)
	}
	return err
}

func (f *reportFlags) diagnose(cmd *cobra.Command, files *resultsFiles, players []int) (diagnoses []*report.Diagnosis, err error) {
	jobs, err := f.jobs()
	if err != nil {
		return nil, err
	}
	rules := files.league.Matches[0].Rules
	yardstick, err := report.NewYardstick(cmd.Context(), *f.beside, rules, jobs)
	if err != nil {
		return nil, asUsage(err)
	}
	var samples []*report.Sample
	for _, index := range players {
		samples = append(samples, report.NewSample(rules, index))
	}
	err = files.read(cmd, func(g *results.Game) error {
		for _, sample := range samples {
			sample.Add(g)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	summary, total := files.league.Summary(), 0
	for _, sample := range samples {
		total += sample.Size()
	}
	display := startProgress(cmd.ErrOrStderr(), "games studied", total)
	defer display.Close()
	for _, sample := range samples {
		diagnosis, err := yardstick.Diagnose(cmd.Context(), sample, summary, func() { display.Add(1) })
		if err != nil {
			return nil, err
		}
		diagnoses = append(diagnoses, diagnosis)
	}
	return diagnoses, nil
}
