package results

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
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
func OpenJournal(path string, settings Settings, resume *Resume) (_ *Journal, _ *Tally, err error) {
	j := &Journal{path: path}
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}()
	if j.unlock, err = store.Lock(path, 0); err != nil {
		return nil, nil, err
	}
	var tally *Tally
	switch err = store.CheckRegular(path); {
	case errors.Is(err, fs.ErrNotExist):
		tally, j.unused, err = NewTally(settings), true, j.continueAt(0, encodeHeader(settings))
	case err == nil && resume == nil:
		err = errors.New("it exists already: add --resume to go on with it, or choose another file")
	case err == nil:
		tally, err = j.restore(settings, *resume)
	}
	if err != nil {
		j.unlock()
		return nil, nil, err
	}
	return j, tally, nil
}

// restore reads the whole file, and only then changes it.
func (j *Journal) restore(settings Settings, resume Resume) (tally *Tally, err error) {
	var replayed []int
	var reader *Reader
	err = j.read(func(r *Reader) (err error) {
		if reader = r; resume.AnySeed {
			settings.Seed = r.Settings().Seed
		}
		if replayed, err = resume.check(r.Settings(), settings); err != nil {
			return err
		}
		tally = NewTally(settings.withPlayers(replayed, r.Settings()))
		return cmp.Or(r.AddTo(tally, nil), settings.sameShard(r.Settings()))
	})
	info, errStat := os.Stat(j.path)
	switch {
	case errors.Is(err, ErrEmpty):
		return NewTally(settings), j.continueAt(0, encodeHeader(settings))
	case err != nil || errStat != nil:
		return nil, cmp.Or(err, errStat)
	case replayed == nil && !reader.open && reader.intact+reader.torn == info.Size():
		return tally, j.continueAt(reader.intact, nil)
	}
	// It is written afresh also if it lacks its last line end, or an editor has encoded it.
	if err := j.rewrite(reader.Settings().withPlayers(replayed, settings), replayed); err != nil {
		return nil, err
	}
	return j.restore(settings, Resume{Unchanged: resume.Unchanged})
}

// check returns the players to replay, or says why a stored match cannot go on as the wanted one.
func (r Resume) check(stored, wanted Settings) (replayed []int, err error) {
	before := stored.Names()
	for i, name := range wanted.Names() {
		if slices.Contains(r.Replay, name) && slices.Index(before, name) == i {
			replayed = append(replayed, i)
		}
	}
	wanted, known := wanted.withPlayers(replayed, stored), programs{}
	return replayed, cmp.Or(stored.sameMatch(wanted), wanted.sameShard(stored), known.add(stored), known.add(wanted, r.Unchanged...))
}

func (j *Journal) read(use func(r *Reader) error) error {
	file, err := os.Open(j.path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	reader, err := NewReader(file)
	if err != nil {
		return err
	}
	return use(reader)
}

// rewrite gives the file other settings, and leaves out the games of some players.
func (j *Journal) rewrite(settings Settings, dropped []int) error {
	return store.Replace(j.path, func(draft io.Writer) error {
		out := bufio.NewWriter(draft)
		_, _ = out.Write(encodeHeader(settings)) // Flush reports a failure
		err := j.read(func(r *Reader) error {
			return r.AddTo(NewTally(r.Settings()), func(g *Game) (err error) {
				if slices.Contains(dropped, g.Sides[0].Player) || slices.Contains(dropped, g.Sides[1].Player) {
					j.Dropped++
				} else {
					_, err = out.Write(g.Line())
				}
				return err
			})
		})
		return cmp.Or(err, out.Flush())
	})
}

// continueAt opens the file, drops what follows the intact bytes, and writes some there.
func (j *Journal) continueAt(intact int64, text []byte) (err error) {
	if j.file, err = os.OpenFile(j.path, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return err
	}
	_, err = j.file.Seek(intact, io.SeekStart)
	if err = cmp.Or(err, j.file.Truncate(intact)); err == nil {
		_, err = j.file.Write(text)
	}
	if err != nil {
		_ = j.file.Close()
	}
	return err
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
