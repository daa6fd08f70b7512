package notation

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/battleship/game"
)

// A text is decoded (encoding.go) and split into lines (line.go), and those into
// tokens (lex.go), fields (table.go) or symbols (row.go). Each rule of the grammar
// is a method of the parser with its name, and heads the file that has it:
//
//	record = header {title} [drawing] (shots | table | transcript)
//	layout = header {title} (drawing | ships)
//
// Comments may stand anywhere. Every other word is understood, or its line is refused.

// A parser holds what the lines so far say about those to come.
type parser struct {
	rules    game.Rules
	letters  Letters
	legend   legend
	where    []condition
	isLayout bool
	// The line that settled each key, be it by saying so or by its looks. Settings are on line 0.
	settled   map[string]int
	numbered  bool                  // a cell has been named in numbers
	indent    int                   // how many fields stand before a drawing's first column
	headerEnd int                   // the last line of the header
	line      int                   // the one being read
	signs     [game.Sunk + 1]string // the first that started a line with each result
	named     []Move                // the cells of a drawing that name their ship
	titles    []line
	notes     []Note
}

func (p *parser) record(in io.Reader, overrides Settings) *Record {
	lines := p.header(in, overrides)
	top, shots := p.form(lines)
	if top < len(lines) && p.headerEnd > lines[top].number {
		p.at(p.headerEnd).fail("the header must come before the first shot, and a file holds one game")
	}
	board, moves := p.drawing(lines[:top], top < len(lines)), shots(lines[top:])
	if len(p.where) > 0 {
		p.at(0).fail("rows can only be picked from a table, but this text has no heading that names columns")
	}
	return &Record{p.rules, p.finalLetters(), board, append(p.named, moves...), p.notes}
}

// form returns the index of the line on which the shots begin, and the rule for their form.
func (p *parser) form(lines []line) (int, func([]line) []Move) {
	bracket, above := slices.IndexFunc(lines, func(l line) bool { return strings.ContainsAny(l.text[:1], "{[") }), 0
	for i, l := range lines {
		if i == bracket {
			if titles, rows := p.objects(lines[i:]); rows != nil {
				return i, func([]line) []Move { return p.at(l.number).tableShots(titles, rows) }
			}
		}
		switch {
		case above > maxTitles+maxRows: // more than a drawing can have
			return len(lines), p.shots
		case opensTranscript(l):
			return i, p.transcript
		case p.startsShot(l.text) && !p.isFullRow(l):
			return i, p.shots
		case p.isHeading(l, lines[i+1:]):
			return i, p.table
		case !l.isComment() && len(words(l.text)) > 1:
			above++
		}
	}
	return len(lines), p.shots
}

// finalLetters returns how the whole text has named its cells.
func (p *parser) finalLetters() Letters {
	_, lettered := p.settled["alphabet"]
	if _, told := p.settled["letters"]; p.numbered && !lettered && !told {
		p.letters.Numbers = true
	}
	lines := either(p.letters.Columns, p.rules.Columns, p.rules.Rows)
	if n := len([]rune(p.letters.alphabet())); n < lines {
		p.at(p.settled["alphabet"]).fail("the alphabet has %d letters, but the board has %d %s", n, lines, axis(p.letters.Columns))
	}
	return p.letters
}

// settle reports whether a key is still open, and if so lets the line settle it.
func (p *parser) settle(key string) bool {
	_, settled := p.settled[key]
	if !settled {
		p.settled[key] = p.line
	}
	return !settled
}

// at makes a line the one that notes and refusals name.
func (p *parser) at(line int) *parser {
	p.line = line
	return p
}

// note tells of a thing once, on however many lines it holds.
func (p *parser) note(format string, args ...any) {
	const most = 20 // that are worth reading
	text := fmt.Sprintf(format, args...)
	if len(p.notes) < most && !slices.ContainsFunc(p.notes, func(n Note) bool { return n.Text == text }) {
		p.notes = append(p.notes, Note{p.line, text})
	}
}

// A refusal unwinds the rules of the grammar, as an error does in text/template/parse,
// so that each returns only what it has read. Every exported reader catches it.
type refusal struct{ error }

func (p *parser) fail(format string, args ...any) { p.refuse(fmt.Errorf(format, args...)) }

// refuse ends the reading at the current line, unless err is nil.
func (p *parser) refuse(err error, choices ...Choice) {
	if err == nil {
		return
	}
	if len(choices) > 0 {
		err = &ChoiceError{err, choices}
	}
	if p.line > 0 {
		err = &Error{p.line, err}
	}
	panic(refusal{err})
}

// catch, when deferred, turns a refusal into an error.
func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case refusal:
		*err = r.error
	default:
		panic(r)
	}
}
