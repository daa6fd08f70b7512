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
	lines, err := p.array(lines)
	if err != nil {
		return nil, err
	}
	all, indent, err := p.rows(lines)
	if err != nil {
		return nil, err
	}
	top := p.firstRow(all)
	titles, rows := keep(all[:top], func(w row) bool { return !p.isKnown(w) }), all[top:]
	// Above shots, lines of # or - alone are a banner, unless they make up a board.
	banner := shotsFollow && every(rows, func(w row) bool { return !w.isDrawn() || w.isComment() || w.isDashes() }) &&
		(len(rows) != p.rules.Rows || len(rows[0].cells) != p.rules.Columns)
	drawn := slices.ContainsFunc(rows, row.isDrawn) && !banner
	for _, w := range titles {
		if err := p.title(w.line); err != nil {
			return nil, err
		}
		// Free text with no game under it, not even a header, may be a game that was not understood.
		if !drawn && !shotsFollow && w.number > p.headerEnd {
			return nil, p.unreadable(w.line)
		}
	}
	if !drawn {
		return nil, nil
	}
	for i, w := range rows {
		if !p.isKnown(w) && (i >= p.rules.Rows && !p.mayBeRow(w) || len(w.cells) != p.rules.Columns && p.gameWords(w.text) > 1) {
			return nil, p.unreadable(w.line)
		}
	}
	if len(rows) == 1 && p.rules.Rows > 1 {
		rows = p.unfold(rows[0])
	}
	if rows, err = p.rowLabels(p.dropRulers(rows), indent); err != nil {
		return nil, err
	}
	return p.board(p.settleBlanks(rows))
}

// rows returns the lines that are no borders, comments or column labels, and how
// many fields stand before the first column label.
func (p *parser) rows(lines []line) (rows []row, indent int, err error) {
	for i, l := range lines {
		if p.isBorder(l) {
			continue
		}
		p.line = l.number
		switch w := p.row(l); {
		case p.columnLabels(w, lines[i+1:]) != nil:
			labels := p.columnLabels(w, lines[i+1:])
			indent, err = slices.Index(splitFields(strings.ToUpper(l.text), separatorOf(l.text)), labels[0]), p.useLabels(labels, true)
		case l.isComment() && !p.isKnown(w) && !p.mayBeRow(w) && p.passesOver(l), len(w.cells) == 0 && len(l.text) <= maxRowLength:
		case len(rows) < maxRows:
			rows = append(rows, w)
		case w.isDrawn():
			err = p.errorf("the board has more than %d rows", game.MaxSide)
		}
		if err != nil {
			return nil, 0, err
		}
	}
	return rows, indent, nil
}

// firstRow returns where the titles end and the board begins: after the last line of
// other text above the first row of known symbols, or earlier if rows are lacking there.
func (p *parser) firstRow(rows []row) (top int) {
	for i, w := range rows {
		if !p.isKnown(w) && (len(w.cells) > 1 || i == 0 && w.text != "1" && w.text != "A") {
			top = i + 1
		} else if strings.Trim(w.joined(), "#-_") != "" {
			break
		}
	}
	known := top
	for top > 0 && len(rows)-top < p.rules.Rows && p.mayBeRow(rows[top-1]) {
		top--
	}
	// Unknown symbols alone are a board only if they make a whole one.
	if n := len(rows) - top; !slices.ContainsFunc(rows[known:], row.isDrawn) && n < p.rules.Rows && (n != 1 || len(p.unfold(rows[top])) == 1) {
		return known
	}
	return top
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
	if columns < p.rules.Columns && slices.ContainsFunc(rows, func(w row) bool { return strings.Contains(w.text, "   ") }) &&
		!slices.ContainsFunc(rows, func(w row) bool { return slices.ContainsFunc(w.cells, p.isUntried) }) {
		return fmt.Errorf("%w; spaces are no cells, so draw . for an empty one", err)
	}
	if len(rows) > game.MaxSide || columns > game.MaxSide || !every(rows, func(w row) bool { return len(w.cells) == columns }) {
		return err
	}
	presets := keep(game.Presets(), func(name string) bool {
		rules, _ := game.Preset(name)
		return rules.Rows == len(rows) && rules.Columns == columns
	})
	return offer(err, append(choicesOf("size", fmt.Sprintf("%dx%d", len(rows), columns)), choicesOf("rules", presets[:min(len(presets), 1)]...)...)...)
}
