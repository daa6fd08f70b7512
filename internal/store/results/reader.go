package results

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"example.com/battleship/notation"
)

// maxLineBytes is far above the longest game, and leaves 2 KB for each of the most players.
const maxLineBytes = 1 << 20

// errEmpty reports a results file that ends before its settings do, as one can
// after a crash.
var errEmpty = errors.New("no results: the input is empty, or ends within its first line")

// A Reader streams the games of a results file, or of the shards of one match
// put end to end. Its errors name the line.
type Reader struct {
	lines  *bufio.Reader
	room   *io.LimitedReader // what lines may still take for the one being read
	plan   schedule
	line   int   // the number of the latest line
	intact int64 // the bytes up to the end of that line, unless it is torn
	open   bool  // whether those bytes lack a final newline
	torn   int64 // the bytes of a last line that is cut short
}

// NewReader reads the settings at the start of a results file.
func NewReader(in io.Reader) (*Reader, error) {
	room := &io.LimitedReader{R: notation.Decode(in)}
	r := &Reader{lines: bufio.NewReader(room), room: room}
	text, err := r.nextLine()
	if errors.Is(err, io.EOF) {
		// Only what could be the start of a header is taken for a torn one.
		if n := min(len(text), len(headerStart)); string(text[:n]) == headerStart[:n] {
			return nil, errEmpty
		}
	} else if err != nil {
		return nil, err
	}
	settings, err := decodeHeader(text)
	if err != nil {
		return nil, r.at(err)
	}
	r.plan = newSchedule(settings)
	return r, nil
}

// Settings returns the settings of the match, with the shard being read.
func (r *Reader) Settings() Settings { return r.plan.Settings }

// Next returns the next game in the file, or io.EOF. Games stand in the order
// in which they finished. A torn last line is passed over.
func (r *Reader) Next() (*Game, error) {
	for {
		text, err := r.nextLine()
		if err != nil {
			return nil, err
		}
		g, gameErr := decodeGame(text, &r.plan)
		if gameErr == nil {
			return g, nil
		}
		settings, err := decodeHeader(text)
		if errors.Is(err, errNotResults) {
			err = gameErr
		}
		if err == nil {
			err = cmp.Or(settings.sameMatch(r.plan.Settings), r.plan.Fingerprints.add(settings.Fingerprints))
		}
		if err != nil {
			return nil, r.at(err)
		}
		r.plan.Shard = settings.Shard
	}
}

// TornNote is what to say of a file that is Torn.
const TornNote = "the last line is cut short, and is left out"

// Torn reports whether Next has met a last line that was cut short.
func (r *Reader) Torn() bool { return r.torn > 0 }

// AddTo adds the remaining games to a tally of the same match, and calls each
// with them unless it is nil.
func (r *Reader) AddTo(tally *Tally, each func(*Game) error) error {
	for {
		g, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = r.at(tally.Add(g))
		}
		if err == nil && each != nil {
			err = each(g)
		}
		if err != nil {
			return err
		}
	}
}

func (r *Reader) at(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", r.line, err)
}

// nextLine returns the next line that is not blank. With io.EOF it returns the
// torn line, if there is one.
func (r *Reader) nextLine() ([]byte, error) {
	for {
		r.line, r.room.N = r.line+1, maxLineBytes
		raw, err := r.lines.ReadBytes('\n')
		text, open := bytes.TrimSpace(raw), err != nil
		switch {
		case len(raw) == 0 || open && !errors.Is(err, io.EOF):
			return nil, err
		case len(raw) >= maxLineBytes:
			return nil, r.at(fmt.Errorf("longer than %d KB, which no line of results is", maxLineBytes>>10))
		case open && bytes.Contains(text, []byte("}\r{")): // taken for one torn line, such a file would be emptied by --resume
			return nil, r.at(errors.New("its lines end in a bare carriage return; save it with ordinary line ends"))
		case open && len(text) > 0 && !json.Valid(text):
			r.torn = int64(len(raw))
			return text, io.EOF
		}
		if r.intact, r.open = r.intact+int64(len(raw)), open; len(text) > 0 {
			return text, nil
		}
	}
}
