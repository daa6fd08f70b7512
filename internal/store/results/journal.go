package results

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"example.com/battleship/internal/store"
)

// A Journal is a results file that one match appends to. Each game goes to the
// system in one write as it finishes, so a crash tears at most the last line.
type Journal struct {
	EarlierEngine bool // as for a Reader

	file   *os.File
	unlock func()
	unused bool  // whether this run made the file and has put no game in it
	err    error // of a write, after which any more would bury a torn line
}

// OpenJournal opens the results file of a match, and returns it with the tally
// of the games that it has. Only with resume may the file exist, and then it
// must have the same settings; with anySeed, its seed replaces the one given.
func OpenJournal(path string, settings Settings, resume, anySeed bool) (*Journal, *Tally, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	created := err == nil
	if errors.Is(err, fs.ErrExist) {
		if !resume {
			return nil, nil, fmt.Errorf("%s exists already: add --resume to go on with it, or choose another file", path)
		}
		file, err = os.OpenFile(path, os.O_RDWR, 0)
	}
	if err != nil {
		return nil, nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, nil, errors.Join(fmt.Errorf("%s: not a regular file", path), err, file.Close())
	}
	j := &Journal{file: file, unused: created}
	if j.unlock, err = store.Lock(path, 0); err != nil {
		return nil, nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	tally, err := j.restore(settings, anySeed)
	if err != nil {
		_ = j.Abandon() // it has no new game to lose
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return j, tally, nil
}

// restore reads the whole file, and only then mends its end.
func (j *Journal) restore(settings Settings, anySeed bool) (*Tally, error) {
	reader, err := NewReader(j.file)
	if errors.Is(err, ErrEmpty) {
		return NewTally(settings), j.continueAt(0, encodeHeader(settings))
	} else if err != nil {
		return nil, err
	}
	if j.EarlierEngine = reader.EarlierEngine(); anySeed {
		settings.Seed = reader.Settings().Seed
	}
	tally := NewTally(settings)
	if err := reader.AddTo(tally, nil); err != nil {
		return nil, err
	}
	if shard := reader.Settings().Shard; shard != settings.Shard {
		return nil, fmt.Errorf("holds shard %s, not %s", shard, settings.Shard)
	}
	if reader.open {
		return tally, j.continueAt(reader.intact, []byte("\n"))
	}
	return tally, j.continueAt(reader.intact, nil)
}

// continueAt drops what follows the intact bytes, and writes some there.
func (j *Journal) continueAt(intact int64, text []byte) error {
	if err := j.file.Truncate(intact); err != nil {
		return err
	}
	if _, err := j.file.Seek(intact, io.SeekStart); err != nil {
		return err
	}
	_, err := j.file.Write(text)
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
		return errors.Join(err, os.Remove(j.file.Name()))
	}
	return err
}

// Path returns the name of the file.
func (j *Journal) Path() string { return j.file.Name() }
