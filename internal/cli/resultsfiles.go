package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/store/results"
)

// outFlags adds --out and the flags that go on with its file. Its function runs
// a match with that file, if there is one.
func outFlags(cmd *cobra.Command) func(match *arena.Match, run func() error) error {
	var path pathValue
	cmd.Flags().Var(&path, "out", "append each finished game to this new file, for report")
	resuming, unchanged := cmd.Flags().Bool("resume", false, "go on with the --out file if it exists"), unchangedFlag(cmd)
	replay := cmd.Flags().StringArray("replay", nil, "resume, but drop the games of the player with this `name`, and play them again")
	return func(match *arena.Match, run func() error) (err error) {
		var resume *results.Resume
		if *resuming || *replay != nil {
			resume = &results.Resume{AnySeed: !cmd.Flags().Changed("seed"), Replay: *replay, Unchanged: *unchanged}
		}
		if path == "" && resume != nil {
			return usagef("name the results file with --out FILE")
		} else if path == "" {
			return run()
		}
		s := match.Tally.Settings
		for _, name := range slices.Concat(*replay, *unchanged) {
			if !slices.Contains(s.Names(), name) {
				return usagef("no player is named %.100q: the players are %q", name, s.Names())
			}
		}
		s.Sandbox, s.Fingerprints = match.Sandbox.Mode, match.Fingerprints()
		if match.Out, match.Tally, err = results.OpenJournal(string(path), s, resume); err != nil {
			return err
		}
		if *replay != nil {
			cmd.PrintErrf("%s dropped, to be played again\n", countGames(match.Out.Dropped))
		}
		if err := run(); err != nil {
			return errors.Join(err, match.Out.Abandon())
		}
		for _, name := range s.Fingerprints.Changed(match.Fingerprints()) {
			cmd.PrintErrf("the files of %q changed during the run: if its play did too, give it --replay\n", name)
		}
		return match.Out.Close()
	}
}

// unchangedFlag adds --unchanged.
func unchangedFlag(cmd *cobra.Command) *[]string {
	return cmd.Flags().StringArray("unchanged", nil, "take the player with this `name` for the same program, although its files have changed")
}

// resultsFiles are the files of one league, open for reading.
type resultsFiles struct {
	league *results.League
	files  []resultsFile
}

type resultsFile struct {
	*results.Reader
	name string
	io.Closer
}

// openResults reads the settings of each file. The caller must call close, also
// after an error.
func openResults(cmd *cobra.Command, paths []string) (*resultsFiles, error) {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	r := new(resultsFiles)
	for _, path := range paths {
		name, in := "standard input", io.NopCloser(cmd.InOrStdin())
		if path != "-" {
			file, err := os.Open(path)
			if err != nil {
				return r, err
			}
			name, in = results.Printable(path), file
		}
		reader, err := results.NewReader(in)
		r.files = append(r.files, resultsFile{reader, name, in})
		if err != nil {
			return r, fmt.Errorf("%s: %w", name, err)
		}
	}
	slices.SortStableFunc(r.files, func(a, b resultsFile) int { return results.LargestFirst(a.Settings(), b.Settings()) })
	r.league = results.NewTally(r.files[0].Settings()).League
	r.league.Unchanged, _ = cmd.Flags().GetStringArray("unchanged") // see unchangedFlag
	for _, file := range r.files {
		if err := r.league.Join(file.Settings()); err != nil {
			return r, fmt.Errorf("%s: %w", file.name, err)
		}
	}
	for _, note := range r.league.Differences() {
		cmd.PrintErrln(results.Printable(note))
	}
	return r, nil
}

func (r *resultsFiles) close() {
	for _, file := range r.files {
		_ = file.Close() // it was only read
	}
}

// read adds every game to the league. Unless each is nil, it is called with those that count.
func (r *resultsFiles) read(cmd *cobra.Command, each func(*results.Game) error) error {
	r.league.Counted = each
	for _, file := range r.files {
		if err := file.AddTo(r.league.MatchOf(file.Settings()), nil); err != nil {
			return fmt.Errorf("%s: %w", file.name, err)
		}
		if file.Torn() {
			cmd.PrintErrf("%s: %s\n", file.name, results.TornNote)
		}
	}
	return nil
}

// checkComplete points out missing games.
func (r *resultsFiles) checkComplete(cmd *cobra.Command) (failed error) {
	for _, match := range r.league.Matches {
		notes, err := match.Missing()
		for _, note := range notes {
			cmd.PrintErrln(note)
		}
		failed = errors.Join(failed, err)
	}
	return failed
}
