package notation

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"example.com/battleship/game"
)

// A text is decoded (encoding.go) and split into lines (line.go), and those into
// tokens (lex.go). Each rule of the grammar is a method of the parser with its
// name, and heads the file that has it:
//
//	record = header {title} [drawing] (shots | table | transcript)
//	layout = header {title} (drawing | ships)
//
// Comments may stand anywhere. Every other word is understood, or its line is refused.

const (
	maxTitles = 5
	maxNotes  = 20 // the most that are worth reading
)

// A parser holds what the lines so far say about those to come.
type parser struct {
	rules    game.Rules
	letters  Letters
	legend   legend
	where    []condition
	isLayout bool
	// The line that settled each key, be it by saying so or by its looks. Settings are on line 0.
	settled         map[string]int
	numbered        bool                  // a cell has been named in numbers
	numberedColumns bool                  // a drawing has numbers above its columns
	indent          int                   // how many fields stand before its first column
	headerEnd       int                   // the last line of the header
	line            int                   // the one being read
	signs           [game.Sunk + 1]string // the first that started a line with each result
	shipNames       *regexp.Regexp
	titles          []line
	notes           []Note
}

// Read reads a record of shots, a drawn position, or a drawn position and then
// shots. The shots may be typed, a table, or the judge's transcript of a game. An
// empty text is the empty board. The overrides may be nil.
func Read(in io.Reader, overrides Settings) (*Record, error) {
	return ReadUnder(game.Classic(), in, overrides)
}

// ReadUnder is Read with other rules than the classic ones for the header to change.
func ReadUnder(rules game.Rules, in io.Reader, overrides Settings) (*Record, error) {
	p := &parser{rules: rules, settled: map[string]int{}}
	lines, err := p.header(in, overrides)
	if err != nil {
		return nil, err
	}
	top, shots := p.form(lines)
	if top < len(lines) && p.headerEnd > lines[top].number {
		return nil, errorAt(p.headerEnd, "the header must come before the first shot, and a file holds one game")
	}
	record := &Record{Rules: p.rules}
	if record.Board, err = p.drawing(lines[:top], top < len(lines)); err != nil {
		return nil, err
	}
	if record.Moves, err = shots(lines[top:]); err != nil {
		return nil, err
	}
	if len(p.where) > 0 {
		return nil, errors.New("rows can only be picked from a table, but this text has no heading that names columns")
	}
	if record.Letters, err = p.finalLetters(); err != nil {
		return nil, err
	}
	record.Notes = p.notes
	return record, nil
}

// form returns the index of the line on which the shots begin, and the rule for their form.
func (p *parser) form(lines []line) (int, func([]line) ([]Move, error)) {
	objects, above := slices.IndexFunc(lines, func(l line) bool { return strings.ContainsAny(l.text[:1], "{[") }), 0
	for i, l := range lines {
		if i == objects {
			if t := p.objects(lines[i:]); t != nil {
				return i, func([]line) ([]Move, error) { return p.tableShots(t) }
			}
		}
		switch {
		case above > maxTitles+maxRows: // more than a drawing can have
			return len(lines), p.shots
		case p.isHeading(l, lines[i+1:]):
			return i, p.table
		case l.isComment():
		case opensTranscript(l):
			return i, p.transcript
		case p.startsShot(l.text) && !p.isFullRow(l):
			return i, p.shots
		case len(words(l.text)) > 1:
			above++
		}
	}
	return len(lines), p.shots
}

// ReadLayout reads a drawn layout or a list of ships. The overrides may be nil.
func ReadLayout(in io.Reader, overrides Settings) (*Layout, error) {
	p := &parser{rules: game.Classic(), settled: map[string]int{}, isLayout: true}
	lines, err := p.header(in, overrides)
	if err != nil {
		return nil, err
	}
	layout := &Layout{Rules: p.rules}
	if err := p.layout(layout, lines); err != nil {
		return nil, err
	}
	if layout.Letters, err = p.finalLetters(); err != nil {
		return nil, err
	}
	layout.Notes = p.notes
	return layout, nil
}

// ReadShots reads a typed line of shots under the record's rules, in its letters,
// and by a legend, which may be empty. The result has only the line's moves. The
// first line of a game may bring letters of its own. If a cell is given, a line
// that is only an answer, such as "sunk cruiser", is the answer there.
func (r *Record) ReadShots(text, legend string, at ...game.Cell) (typed *Record, err error) {
	p, typed := r.parser(), &Record{Rules: r.Rules}
	if key, _ := asSetting(plain(text)); key != "" {
		return nil, errors.New("a header cannot change a game that is open")
	}
	if legend != "" {
		if err := p.set("legend", legend); err != nil {
			return nil, err
		}
	}
	if in := p.lexShots(line{raw: " " + text}); len(at) > 0 && p.phrase(in).hasResult() && !in.atLettered() {
		switch shot, err := p.shot(at[0], false, &in, noNumber); {
		case len(in) == 0 && err == nil:
			return &Record{Rules: r.Rules, Letters: r.Letters, Moves: []Move{{Shot: shot}}, Notes: p.notes}, nil
		case err != nil && !p.startsShot(text):
			return nil, err
		}
	}
	lines := splitLines(text)
	for i := range lines {
		lines[i].number = 0
	}
	if typed.Moves, err = p.shots(lines); err != nil {
		return nil, err
	}
	typed.Letters, _ = p.finalLetters()
	typed.Notes = p.notes
	return typed, nil
}

// ReadCells reads a typed line of cells, such as "A1 b2, 3 4", in the record's letters.
func (r *Record) ReadCells(text string) (cells []game.Cell, err error) {
	p := r.parser()
	for in := p.lex(plain(text)); len(in) > 0; {
		name, ok := in.cellName()
		if !ok {
			return nil, fmt.Errorf("%.20q is no cell of the %s board", in[0].text, r.Rules.Get("size"))
		}
		cell, err := p.cell(name)
		if err != nil {
			return nil, err
		}
		cells = append(cells, cell)
	}
	return cells, nil
}

// parser returns one that goes on where the record ends.
func (r *Record) parser() *parser {
	p := &parser{rules: r.Rules, letters: r.Letters, settled: map[string]int{}}
	if len(r.Moves) > 0 || r.Board != nil || r.Letters != (Letters{}) {
		p.settled = map[string]int{"letters": 0, "alphabet": 0}
	}
	return p
}

// finalLetters returns how the whole text has named its cells.
func (p *parser) finalLetters() (Letters, error) {
	_, lettered := p.settled["alphabet"]
	if _, told := p.settled["letters"]; p.numbered && !lettered && !told {
		p.letters.Numbers = true
	}
	lines := map[bool]int{false: p.rules.Rows, true: p.rules.Columns}[p.letters.Columns]
	if n := len([]rune(p.letters.alphabet())); n < lines {
		return p.letters, errorAt(p.settled["alphabet"], "the alphabet has %d letters, but the board has %d %s", n, lines, axis(p.letters.Columns))
	}
	return p.letters, nil
}

// settle reports whether a key is still open, and if so lets the line settle it.
func (p *parser) settle(key string) bool {
	_, settled := p.settled[key]
	if !settled {
		p.settled[key] = p.line
	}
	return !settled
}

func (p *parser) errorf(format string, args ...any) error { return errorAt(p.line, format, args...) }

// note tells of a thing once, on however many lines it holds.
func (p *parser) note(line int, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if len(p.notes) < maxNotes && !slices.ContainsFunc(p.notes, func(n Note) bool { return n.Text == text }) {
		p.notes = append(p.notes, Note{line, text})
	}
}
