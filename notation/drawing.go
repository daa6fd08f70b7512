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
		if len(rows) > 1 && every(rows, func(w row) bool { return len(filled(w.cells)) >= 2 }) {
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
		return w.isDashes() && others > 0 && (others >= p.rules.Rows || len(filled(w.cells)) != p.rules.Columns && len(w.cells) != p.rules.Columns)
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
		symbols := filled(w.cells)
		complete = complete && len(symbols) == p.rules.Columns
		hasUntried = hasUntried || slices.ContainsFunc(symbols, p.isUntried)
		if len(symbols) >= p.rules.Columns || len(w.cells) != p.rules.Columns {
			trimmed[i].cells = symbols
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
	if len(rows) != p.rules.Rows || !every(rows, func(w row) bool { return len(w.cells) == p.rules.Columns }) {
		p.wrongSize(rows)
	}
	var cells [unknown]game.Cells
	for i, w := range rows {
		for column, symbol := range w.cells {
			m := either(p.isLayout, min(p.meaning(symbol), sunk), p.meaning(symbol))
			if cells[m] = cells[m].With(game.At(i, column)); m == initial {
				p.at(w.number).hitOn(symbol, game.At(i, column))
			}
		}
	}
	return &Board{cells[miss], cells[hit], cells[sunk], mapped(rows, func(w row) int { return w.number })}
}

// hitOn takes in a cell that is drawn with its ship's initial. Only a shot can name its ship, so it becomes one.
func (p *parser) hitOn(symbol string, cell game.Cell) {
	if p.asInitial(symbol) != initial {
		p.fail("%s must be the initial of just one ship, under rules in which a hit names its ship (announce: named)", describe(symbol))
	}
	ship := p.shipsOf(symbol)[0]
	hits := 1 + len(keep(p.named, func(m Move) bool { return m.Ship == ship.Name }))
	p.named = append(p.named, Move{Shot: game.Shot{Cell: cell, Answer: p.rules.Announce.Answer(ship, hits == ship.Length)}, Line: p.line})
	p.note("initials are read as shots after the drawing, from the top left")
}

// wrongSize refuses a board that is not the rules' size, with the settings for it
// if it is a regular board of another.
func (p *parser) wrongSize(rows []row) {
	var choices []Choice
	if columns := len(rows[0].cells); max(len(rows), columns) <= game.MaxSide && every(rows, func(w row) bool { return len(w.cells) == columns }) {
		presets := keep(game.Presets(), func(name string) bool {
			rules, _ := game.Preset(name)
			return rules.Rows == len(rows) && rules.Columns == columns
		})
		choices = append(choicesOf("size", fmt.Sprintf("%dx%d", len(rows), columns)), choicesOf("rules", presets[:min(len(presets), 1)]...)...)
	}
	refuse := func(w row, fault string, n int) {
		p.at(w.number).refuse(fmt.Errorf(fault+", but the rules' board is %s", n, p.rules.Get("size")), choices...)
	}
	switch i := slices.IndexFunc(rows, func(w row) bool { return len(w.cells) != p.rules.Columns }); {
	case i >= 0 && i < p.rules.Rows:
		refuse(rows[i], "this row has %d cells", len(rows[i].cells))
	case len(rows) > p.rules.Rows:
		refuse(rows[p.rules.Rows], "the board has %d rows", len(rows))
	default:
		refuse(rows[len(rows)-1], "the board ends after row %d", len(rows))
	}
}
