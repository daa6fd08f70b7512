package terminal

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/battleship/internal/store"
	"example.com/battleship/notation"
)

const usualName = "battleship.txt"

var errNotOurs = errors.New("it exists already, so choose another name")

// A recordFile keeps a record on disk. It never writes over a text that it has
// not read, nor over one whose form it cannot keep: the record then moves to a new file.
type recordFile struct {
	path   string // "" while there is none
	onDisk string
	failed error // of the latest save

	record      string // the clean form of what was last to be saved
	opened      string // the text that the record was read from, with its comments
	openedMoves []notation.Move
}

// state is for the corner of a page.
func (f *recordFile) state() string {
	switch {
	case f.path == "":
		return "no file"
	case f.failed != nil:
		return f.path + ": NOT SAVED"
	}
	return f.path
}

// update saves the record if it has a file and has changed, and returns what there is to say of that.
func (f *recordFile) update(record *notation.Record) string {
	if f.path == "" || f.record == record.String() {
		return ""
	}
	f.record = record.String()
	old, why := f.path, "cannot take this change in its form"
	text, fits := f.text(record)
	if fits {
		f.failed, why = f.write(f.path, f.onDisk, text), "was changed from outside"
	}
	if !fits || errors.Is(f.failed, errNotOurs) {
		f.failed = f.saveAs(freeName(f.path), record)
	}
	switch {
	case f.failed != nil:
		return fmt.Sprintf(`NOT SAVED: %v. Try "save" with another name.`, f.failed)
	case f.path != old:
		return fmt.Sprintf("%s %s, so the game goes on in %s.", old, why, f.path)
	}
	return ""
}

// save obeys the command of that name, which may name a file to use from now on.
func (f *recordFile) save(name string, record *notation.Record) (string, error) {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		home, _ := os.UserHomeDir()
		name = filepath.Join(home, rest)
	}
	f.record = ""
	if name = cmp.Or(name, f.path, freeName(usualName)); name != f.path {
		if err := f.saveAs(name, record); err != nil {
			return "", err
		}
	} else if note := f.update(record); note != "" {
		return note, nil
	}
	return fmt.Sprintf("Saved to %s, as every change will be.", name), nil
}

func (f *recordFile) saveAs(path string, record *notation.Record) error {
	text, fits := f.text(record)
	if err := f.write(path, "", text); err != nil {
		return err
	}
	if f.failed = nil; !fits {
		f.opened, f.openedMoves = "", nil
	}
	return nil
}

// write makes a path the record's file, provided that it is missing, empty or holds what is expected.
func (f *recordFile) write(path, expected, text string) error {
	err := store.Rewrite(path, func() ([]byte, error) {
		info, err := os.Stat(path)
		if err != nil || info.Size() == 0 {
			return []byte(text), nil //nolint:nilerr // writing tells what is wrong with the path
		}
		if info.Size() != int64(len(expected)) {
			return nil, errNotOurs
		}
		found, err := os.ReadFile(path)
		if err == nil && string(found) != expected {
			err = errNotOurs
		}
		return []byte(text), err
	})
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err // its path is that of a lock or a draft
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	f.path, f.onDisk = path, text
	return nil
}

// freeName returns a path or, if that is taken, the first of NAME-2.txt, NAME-3.txt... that is not.
func freeName(path string) string {
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d.txt", stem, n)
	}
}

// text returns the opened text with the least change after which it holds the
// record, without any flags. If there is none, as for a table, it returns the clean form.
func (f *recordFile) text(record *notation.Record) (text string, fits bool) {
	if strings.TrimSpace(f.opened) == "" {
		return record.String(), true
	}
	// Only ASCII is the same in UTF-8 and in a code page.
	if clean := record.String(); !utf8.ValidString(f.opened) && utf8.RuneCountInString(clean) < len(clean) {
		return clean, false
	}
	header := (&notation.Record{Rules: record.Rules, Letters: record.Letters}).String()
	for _, inPlace := range []bool{true, false} {
		merged := f.merge(record, inPlace)
		for _, text := range []string{merged, header + merged} {
			if holds(text, record) {
				return text, true
			}
		}
	}
	return record.String(), false
}

// holds is the check before a user's own text is replaced: it must open as the same game.
func holds(text string, record *notation.Record) bool {
	read, err := notation.Read(strings.NewReader(text), nil)
	return err == nil && read.String() == record.String()
}

var endComment = regexp.MustCompile(`[ \t]*(#|//)[^\r\n]*`)

// merge writes the record's shots into the opened text: on their own lines if
// inPlace, and the rest at the end. Other lines and all comments stay.
func (f *recordFile) merge(record *notation.Record, inPlace bool) string {
	newline := when(strings.Contains(f.opened, "\r\n"), "\r") + "\n"
	var text strings.Builder
	old, moves := f.openedMoves, record.Moves
	for i, l := range slices.Collect(strings.Lines(f.opened)) {
		var kept []notation.Move
		changed := false
		for ; len(old) > 0 && old[0].Line == i+1; old = old[1:] {
			stays := inPlace && len(moves) > 0 && moves[0].Cell == old[0].Cell
			if changed = changed || !stays || moves[0].Shot != old[0].Shot; stays {
				kept, moves = append(kept, moves[0]), moves[1:]
			}
		}
		if changed {
			l = strings.TrimSpace(listShots(record.Letters, kept) + endComment.FindString(l))
		}
		text.WriteString(l + when(l != "" && !strings.HasSuffix(l, "\n"), newline))
	}
	rest := notation.Record{Rules: record.Rules, Moves: moves}
	for _, volley := range rest.Volleys() {
		text.WriteString(listShots(record.Letters, volley) + newline)
	}
	return text.String()
}

func listShots(letters notation.Letters, moves []notation.Move) string {
	shots := make([]string, len(moves))
	for i, move := range moves {
		shots[i] = letters.Shot(move.Shot)
	}
	return strings.Join(shots, ", ")
}
