package notation

import (
	"fmt"
	"slices"
	"strings"

	"example.com/battleship/game"
)

//	drawing = [column labels] {row} | array
//
// Borders and rulers may stand anywhere in it.

// maxRows bounds the lines of a drawing, rulers and empty rows included.
const maxRows = 8 * game.MaxSide

// drawing reads the lines above the first shot. It returns nil if they draw no board.
func (p *parser) drawing(lines []line, shotsFollow bool) (*Board, error) {
	rows, err := p.rows(p.array(lines))
	if err != nil {
		return nil, err
	}
	whole := len(rows) == p.rules.Rows && len(rows[0].cells) == p.rules.Columns
	if !slices.ContainsFunc(rows, row.isDrawn) || shotsFollow && !whole && every(rows, p.isBanner) {
		// Free text with no game under it, not even a header, may be a game that was not understood.
		if i := slices.IndexFunc(p.titles, func(l line) bool { return l.number > p.headerEnd }); i >= 0 && !shotsFollow {
			return nil, p.unreadable(p.titles[i])
		}
		return nil, nil
	}
	if len(rows) == 1 && p.rules.Rows > 1 {
		rows = p.unfold(rows[0])
	}
	if rows, err = p.rowLabels(p.dropRulers(rows)); err != nil {
		return nil, err
	}
	return p.board(p.settleBlanks(rows))
}

// rows finds the rows among titles, comments, column labels and borders.
func (p *parser) rows(lines []line) (rows []row, err error) {
	started := false // until then, the rows may be a banner above a title
	for i, l := range lines {
		p.line = l.number
		switch w, labels := p.row(l), p.columnLabels(l, lines[i+1:]); {
		case border.MatchString(l.text) && (!strings.Contains(l.text, "=") || !p.isSymbol("=")):
		case labels != nil:
			p.indent, err = slices.Index(splitFields(strings.ToUpper(l.text), separatorOf(l.text)), labels[0]), p.useLabels(labels, true)
		case len(rows) >= maxRows && w.isDrawn():
			err = p.errorf("the board has more than %d rows", game.MaxSide)
		case len(rows) >= maxRows:
		case p.isRow(w), started && !l.isComment() && len(rows) < p.rules.Rows && len(w.cells) >= p.rules.Columns:
			rows, started = append(rows, w), started || !p.isBanner(w) || len(rows) > 1 && w.isDrawn()
		case l.isComment() && p.passesOver(l):
		case started:
			err = p.unreadable(l)
		default:
			rows, err = nil, p.title(l)
		}
		if err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// dropRulers removes the lines of dashes that are not rows of untried cells.
func (p *parser) dropRulers(rows []row) []row {
	others := len(keep(rows, func(w row) bool { return w.isDrawn() && !w.isDashes() }))
	rows = slices.DeleteFunc(rows, func(w row) bool {
		return w.isDashes() && others > 0 && (others >= p.rules.Rows || len(w.filled()) != p.rules.Columns && len(w.cells) != p.rules.Columns)
	})
	// Markdown needs a heading, which may be empty, and a rule, which may be "|-|-|".
	for len(rows) > p.rules.Rows && strings.Contains(rows[0].text, "|") && (rows[0].isDashes() || !rows[0].isDrawn()) {
		rows = rows[1:]
	}
	return rows
}

// settleBlanks decides whether empty fields are untried cells, as in a sheet
// with only the shots filled in, or a mere margin round a board without gaps.
func (p *parser) settleBlanks(rows []row) []row {
	trimmed := keep(rows, row.isDrawn)
	hasUntried, complete := false, len(trimmed) == p.rules.Rows
	for i, w := range trimmed {
		filled := w.filled()
		complete = complete && len(filled) == p.rules.Columns
		hasUntried = hasUntried || slices.ContainsFunc(filled, p.isUntried)
		if len(filled) >= p.rules.Columns || len(w.cells) != p.rules.Columns {
			trimmed[i].cells = filled
		}
	}
	if hasUntried || complete {
		return trimmed
	}
	return rows
}

// board gives each symbol its meaning, and checks the board's size.
func (p *parser) board(rows []row) (*Board, error) {
	if err := p.checkSymbols(rows); err != nil {
		return nil, err
	}
	var cells [marks]game.Cells
	var lines []int
	for i, w := range rows {
		switch p.line = w.number; {
		case i == p.rules.Rows:
			return nil, p.wrongSize(rows, fmt.Sprintf("the board has %d rows", len(rows)))
		case len(w.cells) != p.rules.Columns:
			return nil, p.wrongSize(rows, fmt.Sprintf("this row has %d cells", len(w.cells)))
		}
		for column, symbol := range w.cells {
			m, _, _ := p.meaning(symbol)
			cells[m] = cells[m].With(game.At(i, column))
		}
		lines = append(lines, w.number)
	}
	if len(rows) < p.rules.Rows {
		return nil, p.wrongSize(rows, fmt.Sprintf("the board ends after row %d", len(rows)))
	}
	return &Board{cells[miss], cells[hit], cells[sunk], lines}, nil
}

// wrongSize reports a board that is not the rules' size, with the settings for it
// if it is a regular board of another.
func (p *parser) wrongSize(rows []row, fault string) error {
	err, columns := p.errorf("%s, but the rules' board is %s", fault, p.rules.Get("size")), len(rows[0].cells)
	if len(rows) > game.MaxSide || columns > game.MaxSide || !every(rows, func(w row) bool { return len(w.cells) == columns }) {
		return err
	}
	presets := keep(game.Presets(), func(name string) bool {
		rules, _ := game.Preset(name)
		return rules.Rows == len(rows) && rules.Columns == columns
	})
	return offer(err, append(choicesOf("size", fmt.Sprintf("%dx%d", len(rows), columns)), choicesOf("rules", presets[:min(len(presets), 1)]...)...)...)
}
