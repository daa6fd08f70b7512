package results

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"

	"example.com/battleship/internal/store"
)

// A Journal is a results file that one match appends to. Each game goes to the
// system in one write as it finishes, so a crash tears at most the last line.
type Journal struct {
	Dropped int // the games that were taken out, to be played again

	path   string
	file   *os.File
	unlock func()
	unused bool  // whether this run made the file and has put no game in it
	err    error // of a write, after which any more would bury a torn line
}

// A Resume says how a match goes on with a file that exists.
type Resume struct {
	AnySeed   bool     // the file's seed replaces the one given
	Replay    []string // the players whose games are dropped; they may have changed
	Unchanged []string // the players whose fingerprints do not count
}

// OpenJournal opens the results file of a match, and returns it with the tally
// of the games that it has. Only with a resume may the file exist, and then it
// must have the same settings and programs.
func OpenJournal(path string, settings Settings, resume *Resume) (*Journal, *Tally, error) {
	unlock, err := store.Lock(path, 0)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	j := &Journal{path: path, unlock: unlock, unused: errors.Is(store.CheckRegular(path), fs.ErrNotExist)}
	tally, err := j.restore(settings, resume)
	if j.unused || errors.Is(err, errEmpty) {
		tally, err = NewTally(settings), os.WriteFile(path, encodeHeader(settings), 0o666)
	}
	if err == nil {
		j.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	}
	if err != nil {
		unlock()
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return j, tally, nil
}

// restore reads the whole file, and only then makes it ready for more games.
func (j *Journal) restore(wanted Settings, resume *Resume) (*Tally, error) {
	file, err := os.Open(j.path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	if resume == nil {
		return nil, errors.New("it exists already: add --resume to go on with it, or choose another file")
	}
	r, err := NewReader(file)
	if err != nil {
		return nil, err
	}
	tally := NewTally(r.Settings())
	renewed, replayed, err := resume.apply(r.Settings(), wanted)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err := cmp.Or(err, r.AddTo(tally, nil), wanted.sameShard(r.Settings())); err != nil {
		return nil, err
	}
	if replayed == nil && !r.open && r.intact+r.torn == info.Size() {
		return tally, os.Truncate(j.path, r.intact)
	}
	// It is written afresh also if it lacks its last line end, or an editor has encoded it.
	tally = NewTally(renewed)
	return tally, store.Replace(j.path, func(draft io.Writer) error {
		out := bufio.NewWriter(draft)
		_, _ = out.Write(encodeHeader(renewed)) // Flush reports a failure
		again, err := NewReader(io.NewSectionReader(file, 0, info.Size()))
		if err != nil {
			return err
		}
		err = again.AddTo(NewTally(again.Settings()), func(g *Game) error {
			if slices.ContainsFunc(replayed, func(player int) bool { return g.Seat(player) >= 0 }) {
				j.Dropped++
				return nil
			}
			_, _ = out.Write(g.Line())
			return tally.Add(g)
		})
		return cmp.Or(err, out.Flush(), file.Close()) // Windows replaces no open file
	})
}

// apply returns the stored settings with the players to replay as they are now,
// and those players. Or it says why the match cannot go on as the wanted one.
func (r Resume) apply(stored, wanted Settings) (_ Settings, replayed []int, _ error) {
	if r.AnySeed {
		wanted.Seed = stored.Seed
	}
	before := stored.Names()
	stored.Players, stored.Fingerprints = slices.Clone(stored.Players), maps.Clone(stored.Fingerprints)
	for i, name := range wanted.Names() {
		if slices.Contains(r.Replay, name) && slices.Index(before, name) == i {
			replayed = append(replayed, i)
			stored.Players[i], stored.Fingerprints[name] = wanted.Players[i], wanted.Fingerprints[name]
		}
	}
	return stored, replayed, cmp.Or(stored.sameMatch(wanted), wanted.sameShard(stored), maps.Clone(stored.Fingerprints).add(wanted.Fingerprints, r.Unchanged...))
}

// Append adds the Line of a game.
func (j *Journal) Append(line []byte) error {
	if j.err != nil {
		return j.err
	}
	j.unused = false
	if _, err := j.file.Write(line); err != nil {
		j.err = fmt.Errorf("%w; the games so far are kept, and --resume goes on from them", err)
	}
	return j.err
}

// Close puts the file on disk.
func (j *Journal) Close() error {
	defer j.unlock()
	return errors.Join(j.file.Sync(), j.file.Close())
}

// Abandon closes the journal of a run that failed. A file that the run made and
// never used is removed, so that the corrected command is not refused.
func (j *Journal) Abandon() error {
	err := j.Close()
	if j.unused {
		return errors.Join(err, os.Remove(j.path))
	}
	return err
}

// Path returns the name of the file.
func (j *Journal) Path() string { return j.path }

// IsFile reports whether a path is that of a results file.
func IsFile(path string) bool {
	if store.CheckRegular(path) != nil {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(headerStart))))
	return file.Close() == nil && string(start) == headerStart
}
