package notation

import (
	"io"
	"slices"

	"example.com/battleship/game"
)

// Read reads a record of shots, a drawn position, or a drawn position and then
// shots. The shots may be typed, a table, or the judge's transcript of a game. An
// empty text is the empty board. The overrides may be nil.
func Read(in io.Reader, overrides Settings) (*Record, error) {
	return ReadUnder(game.Classic(), in, overrides)
}

// ReadUnder is Read with other rules than the classic ones for the header to change.
func ReadUnder(rules game.Rules, in io.Reader, overrides Settings) (record *Record, err error) {
	defer catch(&err)
	p := &parser{rules: rules, settled: map[string]int{}}
	return p.record(in, overrides), nil
}

// ReadLayout reads a drawn layout or a list of ships. The overrides may be nil.
func ReadLayout(in io.Reader, overrides Settings) (layout *Layout, err error) {
	defer catch(&err)
	p := &parser{rules: game.Classic(), settled: map[string]int{}, isLayout: true}
	read := p.layout(p.header(in, overrides))
	read.Rules, read.Letters, read.Notes = p.rules, p.finalLetters(), p.notes
	return read, nil
}

// ReadShots reads a typed line of shots under the record's rules, in its letters,
// and by a legend, which may be empty. The result has only the line's moves. The
// first line of a game may bring letters of its own. If a cell is given, a line
// that is only an answer, such as "sunk cruiser", is the answer there.
func (r *Record) ReadShots(text, legend string, at ...game.Cell) (typed *Record, err error) {
	defer catch(&err)
	p := r.parser()
	if key, _ := asSetting(plain(text)); key != "" {
		p.fail("a header cannot change a game that is open")
	}
	if legend != "" {
		p.refuse(p.set("legend", legend))
	}
	var moves []Move
	if in := p.lexShots(" " + text); len(at) > 0 && p.isAnswerAlone(in, text) {
		if moves = []Move{{Shot: p.shot(at[0], false, &in, noNumber)}}; len(in) > 0 {
			p.fail("%.40q is more than one answer: give each shot its cell", text)
		}
	} else {
		moves = p.shots(mapped(splitLines(text), func(l line) line { return line{0, l.text, l.raw} }))
	}
	return &Record{Rules: r.Rules, Letters: p.finalLetters(), Moves: moves, Notes: p.notes}, nil
}

// isAnswerAlone reports whether a line has an answer, and no cell but those of a wreck.
func (p *parser) isAnswerAlone(in tokens, text string) bool {
	said := p.phrase(in)
	showsWreck := p.rules.Announce == game.AnnounceReveal && said.says[game.Sunk] && p.isResult(in[0])
	return showsWreck || said.hasResult() && !slices.ContainsFunc(in, token.isCell) && !p.startsShot(text)
}

// ReadCells reads a typed line of cells, such as "A1 b2, 3 4", in the record's letters.
func (r *Record) ReadCells(text string) (cells []game.Cell, err error) {
	defer catch(&err)
	p := r.parser()
	var list []game.Cell
	for in := p.lex(plain(text)); len(in) > 0; {
		name, ok := in.cellName()
		if !ok {
			p.fail("%.20q is no cell of the %s board", in[0].text, r.Rules.Get("size"))
		}
		list = append(list, p.cell(name))
	}
	return list, nil
}

// parser returns one that goes on where the record ends.
func (r *Record) parser() *parser {
	p := &parser{rules: r.Rules, letters: r.Letters, settled: map[string]int{}}
	if len(r.Moves) > 0 || r.Board != nil || r.Letters != (Letters{}) {
		p.settled = map[string]int{"letters": 0, "alphabet": 0}
	}
	return p
}
