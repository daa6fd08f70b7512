package terminal

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/odds"
)

// A grid is a board on a page. Whatever colour shows on it, a character shows too.
type grid struct {
	heading string
	view    board.View
	heated  bool                 // its cells are wide enough for figures
	odds    *odds.Odds           // nil until they are known
	symbols map[game.Cell]string // for untried cells, in place of the dot or the figure
	best    []game.Cell          // in square brackets
	marked  []game.Cell          // in round ones; the first is kept in view
	picked  []game.Cell
	click   func(game.Cell)
}

const labelWidth = len("16 ")

// narrowest is the least width of a cell that still has room for its brackets.
func (g grid) narrowest() int {
	if g.heated {
		return len("[99]")
	}
	return len("(x)")
}

// cellWidth returns the width of a cell that lets the board fit, but no less than some.
func (g grid) cellWidth(room, least int) int {
	widest := len("(x)")
	if g.heated {
		widest = len("[100]")
	}
	return max(min(widest, (room-labelWidth)/g.view.Record.Rules.Columns), least)
}

func (g grid) width(cell int) int { return labelWidth + cell*g.view.Record.Rules.Columns }

// draw shows as much of the board as fits, and turns to the part that has the
// first marked cell. Arrows point to what is out of view.
func (w *window) draw(g grid, cell, height int) string {
	var lines []string
	size, letters := image.Pt(g.view.Record.Rules.Columns, g.view.Record.Rules.Rows), g.view.Record.Letters
	if g.heading != "" && height > leastOfBoard && height != size.Y+1 { // not in place of the last row
		lines = append(lines, ansi.Truncate(strings.Repeat(" ", labelWidth)+bold.Render(g.heading), g.width(cell), "…"))
	}
	shown := image.Pt(size.X, min(size.Y, height-len(lines)-1))
	if g.width(cell) > w.size.X {
		shown.X = (w.size.X - labelWidth - 1) / cell
	}
	focus := cmp.Or(g.marked[:min(len(g.marked), 1)]...)
	scroll := image.Pt(min(focus.Column()/shown.X*shown.X, size.X-shown.X), min(focus.Row()/shown.Y*shown.Y, size.Y-shown.Y))
	end := scroll.Add(shown)

	labels := fmt.Sprintf("%*s", labelWidth, when(scroll.X > 0, "←"))
	for column := scroll.X; column < end.X; column++ {
		label := letters.Column(column)
		label = ansi.TruncateLeft(label, ansi.StringWidth(label)-max(cell-1, 1), "")
		labels += ansi.Truncate(PadCell(label, cell), cell, "")
	}
	lines = append(lines, labels+when(end.X < size.X, "→"))
	for row := scroll.Y; row < end.Y; row++ {
		line := fmt.Sprintf("%2s%s", letters.Row(row), cmp.Or(when(row == scroll.Y && row > 0, "↑"), when(row == end.Y-1 && end.Y < size.Y, "↓"), " "))
		for column := scroll.X; column < end.X; column++ {
			c := game.At(row, column)
			line += w.button(ansi.Truncate(g.cell(c, cell, w.coloured), cell, ""), g.clickAt(c))
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func (g grid) clickAt(c game.Cell) func() {
	if g.click == nil {
		return nil
	}
	return func() { g.click(c) }
}

func (g grid) cell(c game.Cell, width int, coloured bool) string {
	marked, symbol := slices.Contains(g.marked, c), string(g.view.Marks.Symbol(c))
	brackets := when(width >= len("(x)"), cmp.Or(when(marked, "()"), when(slices.Contains(g.best, c), "[]")))
	switch {
	case symbol == "x" || symbol == "#":
		if !marked {
			return strings.Replace(bracketed(symbol, brackets, width), symbol, red.Render(symbol), 1)
		}
	case symbol != ".":
	case slices.Contains(g.picked, c):
		symbol = "*"
	case g.odds == nil:
		symbol = cmp.Or(g.symbols[c], symbol)
	case g.view.Water.Has(c) || g.odds.Cell(c) == 0:
		symbol = "-"
	case marked:
		symbol = Percent(g.odds.Cell(c), 0, g.odds.Exact)
	default:
		p := g.odds.Cell(c)
		return heatCell(Percent(p, 0, g.odds.Exact), heatAmong(p, g.view.Untried(), g.odds.Cell), width, brackets, coloured)
	}
	if marked {
		return reverse.Render(bracketed(symbol, brackets, width))
	}
	return bracketed(symbol, brackets, width)
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// shipSymbols draws each ship with its length, since ships may touch.
func shipSymbols(fleet game.Layout) map[game.Cell]string {
	symbols := map[game.Cell]string{}
	for _, b := range fleet {
		for i := range int(b.Length) {
			symbols[b.Cell(i)] = strconv.Itoa(int(b.Length))
		}
	}
	return symbols
}

// cursorKeys move a cursor about the board, and act at it.
func cursorKeys(cursor *game.Cell, rules game.Rules, label string, act func(game.Cell)) []key {
	rows, columns := rules.Rows, rules.Columns
	step := func(down, right int) func() {
		return func() {
			*cursor = game.At(max(min(cursor.Row()+down, rows-1), 0), max(min(cursor.Column()+right, columns-1), 0))
		}
	}
	return []key{
		{"up", "", step(-1, 0)}, {"down", "", step(1, 0)}, {"left", "", step(0, -1)}, {"right", "", step(0, 1)},
		{"home", "", step(0, -columns)}, {"end", "", step(0, columns)}, {"pgup", "", step(-rows, 0)}, {"pgdown", "", step(rows, 0)},
		{"enter", label, func() { act(*cursor) }}, {"space", "", func() { act(*cursor) }},
	}
}
