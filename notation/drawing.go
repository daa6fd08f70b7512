package notation

import (
	"fmt"
	"slices"
	"strings"

	"example.com/battleship/game"
)

//	drawing = [column labels] {row} | row {"/" row} | array
//
// Borders and rulers may stand anywhere in it.

// maxRows bounds the lines of a drawing, rulers and empty rows included.
const maxRows = 8 * game.MaxSide

// drawing reads the lines above the first shot. It returns nil if they draw no board.
func (p *parser) drawing(lines []line, shotsFollow bool) *Board {
	columns, rows := p.rows(p.array(lines))
	whole := len(rows) == p.rules.Rows && len(rows[0].cells) == p.rules.Columns
	if !slices.ContainsFunc(rows, row.isDrawn) || shotsFollow && !whole && every(rows, p.isBanner) {
		// Free text with no game under it, not even a header, may be a game that was not understood.
		if i := slices.IndexFunc(p.titles, func(l line) bool { return l.number > p.headerEnd }); i >= 0 && !shotsFollow {
			p.unreadable(p.titles[i])
		}
		return nil
	}
	if len(rows) == 1 && p.rules.Rows > 1 {
		rows = p.unfold(rows[0])
	}
	rows, labels := p.rowLabels(p.dropRulers(rows))
	p.numbered = slices.ContainsFunc(columns, isNumber) && slices.ContainsFunc(labels, isNumber)
	return p.board(p.settleBlanks(rows))
}

// rows finds the rows and the labels of the columns among titles, comments and borders.
func (p *parser) rows(lines []line) (columns []string, rows []row) {
	started := false // until then, the rows may be a banner above a title
	for i, l := range lines {
		p.line = l.number
		switch w, labels := p.row(l), p.columnLabels(l, lines[i+1:]); {
		case p.isBorder(l.text):
		case labels != nil:
			columns, p.indent = labels, slices.Index(mapped(splitFields(strings.ToUpper(l.text), separatorOf(l.text)), unpadded), labels[0])
			p.useLabels(labels, true)
		case len(rows) >= maxRows && w.isDrawn():
			p.fail("the board has more than %d rows", game.MaxSide)
		case len(rows) >= maxRows:
		case p.isRow(w), started && !l.isComment() && len(rows) < p.rules.Rows && len(w.cells) >= p.rules.Columns:
			rows, started = append(rows, w), started || !p.isBanner(w) || len(rows) > 1 && w.isDrawn()
		case l.isComment() && p.passesOver(l):
		case started:
			p.unreadable(l)
		default:
			p.title(l)
			rows = nil
		}
	}
	return columns, rows
}

// isBorder reports whether a line is a part of a frame, or Markdown's rule under a heading.
func (p *parser) isBorder(text string) bool {
	const sides = "-│┃║" + margins
	corners := strings.Trim(text, sides)
	framing := func(c rune) bool {
		return strings.ContainsRune("+:`"+sides, c) || c >= '─' && c <= '╿' || c == '=' && !p.isSymbol("=")
	}
	return strings.TrimFunc(corners, framing) == "" && (corners != "" || strings.HasPrefix(strings.ReplaceAll(text, " ", ""), "|--") && strings.Count(text, "|") > 2)
}

// unfold returns the rows of a board that is drawn on one line: parted by
// something that does not part its cells, or else of the rules' size.
func (p *parser) unfold(w row) []row {
	for _, separator := range []string{"/", ";", ",", " "} {
		parts := strings.Split(strings.Trim(dressing.Replace(w.text), margins), separator)
		rows := mapped(parts, func(part string) row { return p.row(line{w.number, strings.TrimSpace(part), w.raw}) })
		if len(rows) > 1 && every(rows, func(w row) bool { return len(w.filled()) >= 2 }) {
			return rows
		}
	}
	if len(w.cells) != p.rules.Rows*p.rules.Columns {
		return []row{w}
	}
	return mapped(slices.Collect(slices.Chunk(w.cells, p.rules.Columns)), func(cells []string) row { return row{line: w.line, cells: cells} })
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

// board gives each symbol its meaning.
func (p *parser) board(rows []row) *Board {
	p.checkSymbols(rows)
	p.checkSize(rows)
	var cells [sunk + 1]game.Cells
	for i, w := range rows {
		for column, symbol := range w.cells {
			m := p.meaning(symbol)
			cells[m] = cells[m].With(game.At(i, column))
		}
	}
	return &Board{cells[miss], cells[hit], cells[sunk], mapped(rows, func(w row) int { return w.number })}
}

// checkSize refuses a board that is not the rules' size, with the settings for it
// if it is a regular board of another.
func (p *parser) checkSize(rows []row) {
	var choices []Choice
	if columns := len(rows[0].cells); max(len(rows), columns) <= game.MaxSide && every(rows, func(w row) bool { return len(w.cells) == columns }) {
		presets := keep(game.Presets(), func(name string) bool {
			rules, _ := game.Preset(name)
			return rules.Rows == len(rows) && rules.Columns == columns
		})
		choices = append(choicesOf("size", fmt.Sprintf("%dx%d", len(rows), columns)), choicesOf("rules", presets[:min(len(presets), 1)]...)...)
	}
	for i, w := range rows {
		switch size := p.rules.Get("size"); {
		case i == p.rules.Rows:
			p.at(w.number).refuse(fmt.Errorf("the board has %d rows, but the rules' board is %s", len(rows), size), choices...)
		case len(w.cells) != p.rules.Columns:
			p.at(w.number).refuse(fmt.Errorf("this row has %d cells, but the rules' board is %s", len(w.cells), size), choices...)
		case i == len(rows)-1 && len(rows) < p.rules.Rows:
			p.at(w.number).refuse(fmt.Errorf("the board ends after row %d, but the rules' board is %s", len(rows), size), choices...)
		}
	}
}
