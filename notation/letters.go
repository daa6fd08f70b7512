package notation

import (
	"strconv"

	"example.com/battleship/game"
)

// The Russian game skips Ё and Й.
var (
	latin    = []rune("ABCDEFGHIJKLMNOP")
	cyrillic = []rune("АБВГДЕЖЗИКЛМНОПР")
)

// Letters say how a text names cells. The zero value names them as package game
// does: a Latin letter for the row, then a number for the column.
type Letters struct {
	Columns  bool // the letter is the column and the number the row
	Cyrillic bool
}

// Row returns the label of a row, counted from 0.
func (l Letters) Row(row int) string { return l.label(row, !l.Columns) }

// Column returns the label of a column, counted from 0.
func (l Letters) Column(column int) string { return l.label(column, l.Columns) }

// Cell returns the name of a cell, letter first.
func (l Letters) Cell(c game.Cell) string {
	if l.Columns {
		return l.Column(c.Column()) + l.Row(c.Row())
	}
	return l.Row(c.Row()) + l.Column(c.Column())
}

// Berth returns the two ends of a berth, such as "E5-E7", or its only cell.
func (l Letters) Berth(b game.Berth) string {
	if b.Length == 1 {
		return l.Cell(b.Origin)
	}
	return l.Cell(b.Origin) + "-" + l.Cell(b.End())
}

func (l Letters) label(i int, lettered bool) string {
	switch {
	case !lettered:
		return strconv.Itoa(i + 1)
	case l.Cyrillic:
		return string(cyrillic[i])
	}
	return string(latin[i])
}
