package notation

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// maxTitles is the most lines of free text that may stand above a game, and
// maxNotes the most notes worth reading.
const (
	maxTitles = 5
	maxNotes  = 20
)

// Read reads a record of shots, a drawn position, or a drawn position and then
// shots. An empty text is the empty board. The overrides may be nil.
func Read(in io.Reader, overrides Settings) (*Record, error) {
	r := &reader{symbols: positionSymbols}
	lines, err := r.open(in, overrides)
	if err != nil {
		return nil, err
	}
	top := slices.IndexFunc(lines, r.opensShots)
	if top < 0 {
		top = len(lines)
	}
	drawn, err := r.readDrawing(lines[:top], top < len(lines))
	if err != nil {
		return nil, err
	}
	record := &Record{Rules: r.rules}
	if drawn != nil {
		record.Board = &Board{drawn.cells[miss], drawn.cells[hit], drawn.cells[sunk], drawn.lines}
	}
	if record.Moves, err = r.readMoves(lines[top:]); err != nil {
		return nil, err
	}
	record.Letters, record.Notes = r.letters, r.notes
	return record, nil
}

// ReadLayout reads a drawn layout. The overrides may be nil.
func ReadLayout(in io.Reader, overrides Settings) (*Layout, error) {
	r := &reader{symbols: layoutSymbols}
	lines, err := r.open(in, overrides)
	if err != nil {
		return nil, err
	}
	drawn, err := r.readDrawing(lines, false)
	if err != nil {
		return nil, err
	}
	if drawn == nil {
		return nil, errors.New("no board is drawn: write one line a row, with . for water and # for a ship")
	}
	return &Layout{r.rules, r.letters, drawn.cells[hit].Or(drawn.cells[sunk]), r.notes}, nil
}

// A reader holds what the lines so far say about those to come.
type reader struct {
	header
	headerEnd int // the last line of the header
	symbols   symbols
	table     *table
	alphabet  int // the line of the first letter in a cell or label, or 0
	notes     []Note
}

func (r *reader) open(in io.Reader, overrides Settings) ([]line, error) {
	lines, err := readLines(in)
	if err != nil {
		return nil, err
	}
	return r.readHeader(lines, overrides)
}

func (r *reader) note(line int, format string, args ...any) {
	if len(r.notes) < maxNotes {
		r.notes = append(r.notes, Note{line, fmt.Sprintf(format, args...)})
	}
}

// noteOnce is note for what is likely to hold on many lines alike.
func (r *reader) noteOnce(line int, format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.ContainsFunc(r.notes, func(n Note) bool { return n.Text == text }) {
		r.note(line, "%s", text)
	}
}

// opensShots reports whether a line is a shot or the heading of a table of shots.
func (r *reader) opensShots(l line) bool {
	if parseTable(l.text) != nil {
		return true
	}
	return !l.comment() && startsShot(shotWords(l.text)) && !r.fullRow(l)
}

// skipTitle passes over free text above a game, unless it is a line of the game
// with a slip in it.
func (r *reader) skipTitle(l line, count int) error {
	if err := checkMisspelt(l); err != nil {
		return err
	}
	list := shotWords(l.text)
	if len(list) >= 3 && !slices.ContainsFunc(list, func(w string) bool { return !isLetter(w) && !isNumber(w) || len(w) > 2 }) &&
		!slices.ContainsFunc(list, isResult) {
		return errorAt(l.number, "%.40q is no shot or row, and as column labels it is out of order", l.text)
	}
	if resemblesShot(list) || count > maxTitles {
		return r.unreadable(l)
	}
	r.note(l.number, "%.40q is taken for a title", strings.Trim(l.text, margins))
	return nil
}

// unreadable says what is wrong with a line that fits nowhere.
func (r *reader) unreadable(l line) error {
	if r.symbols.layout {
		return errorAt(l.number, "%.40q is not a row of a layout, which has . for water and # for a ship", l.text)
	}
	if err := checkMisspelt(l); err != nil {
		return err
	}
	return &Error{l.number, r.whyNoShot(l.text)}
}

// useAlphabet takes in the alphabet of a cell or label. Letters that look alike
// stand at different places in the two, so a text must keep to one.
func (r *reader) useAlphabet(line int, isCyrillic bool) error {
	if r.alphabet == 0 {
		r.alphabet, r.letters.Cyrillic = line, isCyrillic
		if !r.lettersSet {
			r.letters.Columns = isCyrillic
		}
	}
	if isCyrillic == r.letters.Cyrillic {
		return nil
	}
	names := map[bool]string{false: "Latin", true: "Cyrillic"}
	return fmt.Errorf("the cells mix alphabets: this letter is %s, and line %d has a %s one; keep to one, since Cyrillic В is the third letter and Latin B the second",
		names[isCyrillic], r.alphabet, names[!isCyrillic])
}
