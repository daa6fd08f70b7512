package notation

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/battleship/game"
)

// The grammar, with the file that reads each part:
//
//	record = header [drawing] (shots | table | transcript)
//	layout = header (drawing | ships)
//
//	header      header.go, fleet.go
//	drawing     drawing.go, row.go, labels.go, legend.go, hints.go, array.go
//	shots       shot.go, cell.go, answer.go, signs.go, turns.go
//	table       table.go, columns.go, groups.go, objects.go
//	transcript  transcript.go
//	ships       ships.go
//
// Comments may stand anywhere, and a few titles above the game. Every other word
// is understood, or its line is refused.

const (
	maxTitles = 5
	maxNotes  = 20 // the most that are worth reading
)

// Read reads a record of shots, a drawn position, or a drawn position and then
// shots. The shots may be typed, a table, or the judge's transcript of a game. An
// empty text is the empty board. The overrides may be nil.
func Read(in io.Reader, overrides Settings) (*Record, error) {
	return ReadUnder(game.Classic(), in, overrides)
}

// ReadUnder is Read with other rules than the classic ones for the header to change.
func ReadUnder(rules game.Rules, in io.Reader, overrides Settings) (*Record, error) {
	return readBody(rules, in, overrides, positionSymbols, (*reader).readRecord)
}

func (r *Record) reader() *reader {
	p := &reader{symbols: positionSymbols, header: header{rules: r.Rules, letters: r.Letters, settled: map[string]int{}}}
	if len(r.Moves) > 0 || r.Board != nil || r.Letters != (Letters{}) {
		p.settled = map[string]int{"letters": 0, "alphabet": 0}
	}
	return p
}

// ReadShots reads a typed line of shots under the record's rules, in its letters,
// and by a legend, which may be empty. The result has only the line's moves. The
// first line of a game may bring letters of its own.
func (r *Record) ReadShots(text, legend string) (*Record, error) {
	p := r.reader()
	if legend != "" {
		if err := p.set("legend", legend); err != nil {
			return nil, err
		}
	}
	if key, _ := asSetting(plain(text)); key != "" {
		return nil, errors.New("a header cannot change a game that is open")
	}
	moves, err := p.readTyped(splitLines(text))
	if at, ok := errors.AsType[*Error](err); ok {
		return nil, at.Err
	}
	return &Record{Rules: r.Rules, Letters: p.letters, Moves: moves, Notes: p.notes}, err
}

// ReadCells reads a typed line of cells, such as "A1 b2, 3 4", in the record's letters.
func (r *Record) ReadCells(text string) (cells []game.Cell, err error) {
	p := r.reader()
	for list := p.tokens(text); len(list) > 0; {
		name, rest, ok := cutCell(list)
		if !ok {
			return nil, fmt.Errorf("%.20q is no cell of the %s board", list[0].text, r.Rules.Get("size"))
		}
		cell, err := p.cell(0, name)
		if err != nil {
			return nil, errors.Unwrap(err)
		}
		cells, list = append(cells, cell), rest
	}
	return cells, nil
}

// ReadLayout reads a drawn layout or a list of ships. The overrides may be nil.
func ReadLayout(in io.Reader, overrides Settings) (*Layout, error) {
	return readBody(game.Classic(), in, overrides, layoutSymbols, (*reader).readLayout)
}

// readBody applies a text's header, and then reads the rest.
func readBody[T any](rules game.Rules, in io.Reader, overrides Settings, usual symbols, read func(*reader, []line) (*T, error)) (*T, error) {
	r := &reader{symbols: usual, header: header{rules: rules}}
	lines, err := r.readHeader(in, overrides)
	if err != nil {
		return nil, err
	}
	body, err := read(r, r.unfoldArray(r.unfoldObjects(lines)))
	if err = cmp.Or(err, r.checkAlphabet()); err != nil {
		return nil, err
	}
	return body, nil
}

// A reader holds what the lines so far say about those to come.
type reader struct {
	header
	headerEnd   int // the last line of the header
	symbols     symbols
	titles      []line
	firstColumn int   // the field that holds a drawing's first column label
	picked      []int // the columns of a table that conditions have named
	listed      []ListedShip
	notes       []Note
}

func (r *reader) readRecord(lines []line) (*Record, error) {
	top, readShots := r.findShots(lines)
	if top < len(lines) && r.headerEnd > lines[top].number {
		return nil, errorAt(r.headerEnd, "the header must come before the first shot, and a file holds one game")
	}
	drawn, err := r.readDrawing(lines[:top], top < len(lines))
	if err != nil {
		return nil, err
	}
	record := &Record{Rules: r.rules}
	if drawn != nil {
		record.Board = &Board{drawn.cells[miss], drawn.cells[hit], drawn.cells[sunk], drawn.lines}
	}
	if record.Moves, err = readShots(lines[top:]); err != nil {
		return nil, err
	}
	if len(r.where) > 0 {
		return nil, errors.New("--where picks the rows of a table, but this text has no heading that names columns")
	}
	record.Letters, record.Notes = r.letters, r.notes
	return record, nil
}

// findShots returns the index of the line on which the shots begin, and the
// reader of their form.
func (r *reader) findShots(lines []line) (int, func([]line) ([]Move, error)) {
	above := 0
	for i, l := range lines {
		if !l.comment() && hasWord(l.text) {
			above++
		}
		switch {
		case above > maxTitles+maxRows: // more than a drawing can have
			return len(lines), r.readTyped
		case r.isHeading(l, lines[i+1:]):
			return i, r.readTable
		case l.comment():
		case opensTranscript(l):
			return i, r.readTranscript
		case r.startsShot(l) && !r.fullRow(l):
			return i, r.readTyped
		}
	}
	return len(lines), r.readTyped
}

func (r *reader) readLayout(lines []line) (*Layout, error) {
	if i := slices.IndexFunc(lines, func(l line) bool { return firing.MatchString(l.text) }); i >= 0 {
		return nil, errorAt(lines[i].number, `a transcript is no layout: keep only its "x y t" lines, which are the player's own fleet`)
	}
	layout := &Layout{Rules: r.rules}
	notes := r.notes
	drawn, err := r.readDrawing(lines, false)
	switch {
	case drawn != nil:
		layout.Ships = drawn.cells[hit].Or(drawn.cells[sunk])
	case !slices.ContainsFunc(lines, r.fullRow) && (slices.ContainsFunc(lines, r.listsShips) || r.triples(lines) != nil):
		r.titles, r.notes = nil, notes
		if err := r.readShips(lines); err != nil {
			return nil, err
		}
		for _, ship := range r.listed {
			layout.Ships = layout.Ships.Or(ship.Berth.Cells())
		}
	case err != nil:
		return nil, err
	default:
		return nil, errors.New(`there is no fleet: draw one line a row, with . for water and # for a ship, or list the ships as "A1-A2 C3-E3"`)
	}
	layout.Letters, layout.Notes, layout.Listed = r.letters, r.notes, r.listed
	return layout, nil
}

func (r *reader) checkAlphabet() error {
	if n := utf8.RuneCountInString(r.letters.alphabet()); n < r.lettered() {
		return onLine(r.settled["alphabet"], fmt.Errorf("the alphabet has %d letters, but the board has %d %s", n, r.lettered(), axis(r.letters.Columns)))
	}
	return nil
}

// note tells of a thing once, on however many lines it holds.
func (r *reader) note(line int, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if len(r.notes) < maxNotes && !slices.ContainsFunc(r.notes, func(n Note) bool { return n.Text == text }) {
		r.notes = append(r.notes, Note{line, text})
	}
}

// skipTitle passes over free text above a game, unless it may be a line of the
// game with a slip in it.
func (r *reader) skipTitle(l line) error {
	r.titles = append(r.titles, l)
	if list := words(l.text); len(list) >= 3 && !noCells.MatchString(l.text) && r.gameWords(l.text) == 0 &&
		every(list, func(w string) bool { return isLetter(w) || isNumber(w) && len(w) <= 2 }) {
		if r.symbols.layout && len(list) < r.rules.Columns {
			return r.unreadable(l)
		}
		return errorAt(l.number, "%.40q is no shot or row, and as column labels it is out of order", l.text)
	}
	if len(r.titles) > maxTitles || r.resemblesShot(l.text) {
		return r.unreadable(l)
	}
	r.note(l.number, "%.40q is taken for a title", strings.Trim(l.text, margins))
	return r.checkMisspelt(l)
}

// unreadable says what is wrong with a line that fits nowhere.
func (r *reader) unreadable(l line) error {
	if r.symbols.layout {
		return errorAt(l.number, "%.40q is not a row of a layout, which has . for water and # for a ship, nor a ship such as A1-A3", l.text)
	}
	if _, err := r.readShots(l); err != nil {
		return err
	}
	return errorAt(l.number, "%.40q is no shot or row: start a comment with #", l.text)
}
