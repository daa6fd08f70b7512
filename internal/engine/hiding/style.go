// Package hiding weighs and draws the fleets that the engine hides, and fits
// those weights against shooters.
package hiding

import (
	"math"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

// A Style is a way of hiding. The logarithm of a layout's weight is the sum of
// its berths' entries, its cells' entries, and its terms times theirs.
type Style struct {
	Berths berths.LogWeights
	Cells  [game.MaxCells]float64 // 0 but against one known shooter, who may be lopsided
	Fleet  Terms
}

// Part returns the style without its terms for the fleet as a whole.
func (s *Style) Part(rules game.Rules) berths.Part {
	return berths.Part{Scale: 1, Weight: func(_ game.Ship, b game.Berth) float64 {
		sum := *s.Berths.Entry(rules, b)
		for i := range int(b.Length) {
			sum += s.Cells[b.Cell(i)]
		}
		return math.Exp(sum)
	}}
}

// Terms holds a number for each thing that is counted in a fleet as a whole.
// The first ship of a fleet is its shortest, and mostly the last to be found.
type Terms [termCount]float64

// The places in Terms.
const (
	sideBySide      = iota // the pairs of the other ships with cells side by side
	near                   // and those that meet at all, if only at a corner
	parallel               // and those that run the same way
	distance               // and the rows and columns between their middles, in tens
	FirstSideBySide        // the same four, for the pairs with the first ship
	_
	_
	_
	wake // the cells of the board that are a ship's or next to one, in tens
	termCount
)

// count returns the terms of a layout on the board.
func count(board game.Cells, layout []*berths.Entry) (t Terms) {
	var taken game.Cells
	for i, a := range layout {
		taken = taken.Or(a.Zones[game.TouchNone])
		for j, b := range layout[:i] {
			pair := t[sideBySide:]
			if j == 0 {
				pair = t[FirstSideBySide:]
			}
			if a.Zones[game.TouchNone].Meets(b.Body()) {
				if pair[near]++; a.Zones[game.TouchCorners].Meets(b.Body()) {
					pair[sideBySide]++
				}
			}
			if a.Vertical == b.Vertical && a.Length > 1 && b.Length > 1 {
				pair[parallel]++
			}
			rows := a.Origin.Row() + a.End().Row() - b.Origin.Row() - b.End().Row()
			columns := a.Origin.Column() + a.End().Column() - b.Origin.Column() - b.End().Column()
			pair[distance] += float64(max(rows, -rows)+max(columns, -columns)) / 20
		}
	}
	t[wake] = float64(taken.And(board).Len()) / 10
	return t
}
