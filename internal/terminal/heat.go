package terminal

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
)

// PositionKey explains the symbols of a drawn board.
const PositionKey = "o miss   x hit   # sunk"

// Grid lays out a board's cells, each already width wide, under their labels.
func Grid(rules game.Rules, letters notation.Letters, width int, cell func(game.Cell) string) string {
	var text strings.Builder
	labels := "  "
	for column := range rules.Columns {
		labels += PadCell(letters.Column(column), width)
	}
	text.WriteString(strings.TrimRight(labels, " ") + "\n")
	for row := range rules.Rows {
		line := fmt.Sprintf("%2s", letters.Row(row))
		for column := range rules.Columns {
			line += cell(game.At(row, column))
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

// PadCell aligns a text to the right of a cell, but for one column kept for a mark.
func PadCell(text string, width int) string { return fmt.Sprintf("%*s ", width-1, text) }

// Board shows rows of symbols in a form that the readers take back.
func Board(rules game.Rules, letters notation.Letters, rows []string) string {
	return Grid(rules, letters, 3, func(c game.Cell) string { return PadCell(string(rows[c.Row()][c.Column()]), 3) })
}

// viridis grows lighter throughout, so it reads the same to colour-blind eyes.
var viridis = lipgloss.Blend1D(32, lipgloss.Color("#440154"), lipgloss.Color("#3b528b"),
	lipgloss.Color("#21918c"), lipgloss.Color("#5ec962"), lipgloss.Color("#fde725"))

// shades stand in for colour, from the coldest cells to the hottest.
var shades = []string{" ", "░", "▒", "▓", "█"}

// HeatMap shows each untried cell's chance, and each tried cell's answer.
func HeatMap(a *board.Analysis, coloured bool) string {
	rules, heat := a.Record.Rules, grid{view: board.Draw(a.Record), odds: a.Odds, best: bestCells(a)}
	text := Grid(rules, a.Record.Letters, heatWidth(rules), func(c game.Cell) string { return heat.cell(c, heatWidth(rules), coloured) })
	if a.Finished {
		return text + "\n" + PositionKey + "\n"
	}
	return fmt.Sprintf("%s\nChance of a ship in %%, low %s high   [%s]\n%s   - %s\n", text, HeatKey(coloured),
		cmp.Or(when(len(a.Volley) > 0, "volley"), "best shot"), PositionKey, cmp.Or(when(a.Exact, "no ship can be here"), "no ship in any sample"))
}

// bestCells returns the engine's volley, or else its best shot.
func bestCells(a *board.Analysis) []game.Cell {
	if len(a.Volley) == 0 && a.Best != nil {
		return []game.Cell{a.Best.Cell}
	}
	return board.CellsOf(a.Volley)
}

func bracketed(text, brackets string, width int) string {
	if brackets == "" {
		return PadCell(text, width)
	}
	return fmt.Sprintf("%*s", width, brackets[:1]+text+brackets[1:])
}

// HeatGrid draws a figure for every cell, each shaded by its size among them.
func HeatGrid(rules game.Rules, rows [][]float64, coloured bool, format func(float64) string) string {
	figure, width := func(c game.Cell) float64 { return rows[c.Row()][c.Column()] }, heatWidth(rules)
	return Grid(rules, notation.Letters{}, width, func(c game.Cell) string {
		return heatCell(format(figure(c)), heatAmong(figure(c), rules.Cells(), figure), width, "", coloured)
	})
}

// heatWidth returns the width of a cell that keeps a heat map within 80 columns.
func heatWidth(rules game.Rules) int { return min(5, (80-len("16"))/rules.Columns) }

func heatCell(figure string, heat float64, width int, brackets string, coloured bool) string {
	text := bracketed(figure, brackets, width)
	if brackets == "" && !coloured {
		text = strings.TrimSuffix(text, " ") + byHeat(shades, heat)
	}
	if !coloured {
		return text
	}
	var ink color.Color = color.White
	if heat > 0.55 {
		ink = color.Black
	}
	return lipgloss.NewStyle().Background(byHeat(viridis, heat)).Foreground(ink).Bold(brackets != "").Render(text)
}

// heatAmong places a figure between the lowest positive one of some cells, 0, and the highest, 1.
func heatAmong(p float64, cells game.Cells, figure func(game.Cell) float64) float64 {
	low, high := p, p
	for _, c := range cells.List() {
		if other := figure(c); other > 0 {
			low, high = min(low, other), max(high, other)
		}
	}
	if high-low < 1e-9 {
		return 1
	}
	return (p - low) / (high - low)
}

// HeatKey shows the shades from low to high.
func HeatKey(coloured bool) string {
	if !coloured {
		return strings.Join(shades[1:], "")
	}
	const steps = 8
	var text strings.Builder
	for i := range steps {
		text.WriteString(lipgloss.NewStyle().Background(byHeat(viridis, float64(i)/(steps-1))).Render(" "))
	}
	return text.String()
}

// byHeat picks from a scale by a heat of 0 to 1. Only the hottest get its last step.
func byHeat[T any](scale []T, heat float64) T {
	const nearly = 0.02
	return scale[min(int((heat+nearly)*float64(len(scale)-1)), len(scale)-1)]
}

// Percent never rounds a mere likelihood to a certainty, nor shows a sampled figure as one.
func Percent(p float64, decimals int, exact bool) string {
	step := math.Pow10(-decimals)
	format := func(x float64) string { return strconv.FormatFloat(x, 'f', decimals, 64) }
	switch {
	case exact && (p == 0 || p == 1):
	case 100*p < step:
		return "<" + format(step)
	case 100*p > 100-step:
		return ">" + format(100-step)
	}
	return format(100 * p)
}
