package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"example.com/battleship/internal/store/results"
)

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
	r.league = results.NewLeague(results.NewTally(r.files[0].Settings()))
	for _, file := range r.files {
		if err := r.league.Join(file.Settings()); err != nil {
			return r, fmt.Errorf("%s: %w", file.name, err)
		}
		if file.EarlierEngine() && slices.ContainsFunc(r.files, func(f resultsFile) bool { return !f.EarlierEngine() }) {
			cmd.PrintErrf("%s: %s\n", file.name, results.EarlierEngineNote)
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

// read adds every game to the league, and calls each with it unless that is nil.
func (r *resultsFiles) read(cmd *cobra.Command, each func(*results.Game) error) error {
	for _, file := range r.files {
		if err := r.league.Read(file.Reader, each); err != nil {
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
