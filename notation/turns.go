package notation

import (
	"fmt"
	"slices"

	"example.com/battleship/game"
)

// turns returns the moves, each with its volley under game.TurnSalvo.
func (p *parser) turns(calls []call, remedies ...Choice) (moves []Move) {
	p.checkNumbers(calls, remedies)
	for _, c := range calls {
		moves = append(moves, c.Move)
	}
	if p.rules.Turn != game.TurnSalvo || moves == nil {
		return moves
	}
	most, next := len(p.rules.Fleet), 0
	for volley, size := range volleySizes(calls, most) {
		if size > most {
			p.at(calls[next].Line).note("volley %d is taken to have %d shots, though the ships afloat allow at most %d: give each volley one line", volley+1, size, most)
		}
		for most = size; size > 0; size, next = size-1, next+1 {
			moves[next].Volley = volley + 1
		}
	}
	return moves
}

// checkNumbers refuses move numbers that cannot be those of one side in one game.
func (p *parser) checkNumbers(calls []call, remedies []Choice) {
	numbered := keep(calls, func(c call) bool { return c.number != noNumber })
	// Markdown lets every item of a list be "1."
	alike := every(numbered, func(c call) bool { return c.number == numbered[0].number })
	// Two shots to a line could be one from each side, but more are a list.
	listed := longestLine(calls) > 2
	for i := 1; i < len(numbered); i++ {
		switch last, c := numbered[i-1], numbered[i]; {
		case c.number < last.number:
			p.at(c.Line).refuse(fmt.Errorf("move %d comes after move %d, but a record holds the shots of one game in their order", c.number, last.number), remedies...)
		case c.number > last.number, p.rules.Turn == game.TurnSalvo, p.rules.Turn == game.TurnAgain && last.Result != game.Miss, last.Cell == c.Cell, alike && last.Line != c.Line:
		case listed && c.Line == last.Line:
			p.at(c.Line).note("the shots of a move are all taken for the same side's")
		default:
			p.at(c.Line).refuse(fmt.Errorf("move %d has a second shot, but a record holds one side's shots in one game, and these rules allow one a turn", c.number),
				append(choicesOf("turn", "again", "salvo"), remedies...)...)
		}
	}
}

// volleySizes takes for a volley the shots under one number, or else on a line, or
// else in a paragraph. Ships are only ever lost, so it prefers a way in which no
// volley grows. It returns nil if the text does not group the shots.
func volleySizes(calls []call, ships int) (doubtful []int) {
	numbered, named := calls[0].number != noNumber, every(calls, func(c call) bool { return c.ofVolley })
	// A wrapped line, or a sheet's merged cell, has its number only at the top.
	under := runs(calls, func(a, b call) bool { return numbered && (a.number == b.number || b.number == noNumber) })
	sharing := runs(calls, func(a, b call) bool {
		return a.number == b.number && (a.number != noNumber || numbered && a.Line == b.Line)
	})
	lines := runs(calls, shareLine)
	paragraphs := runs(calls, func(a, b call) bool { return b.Line-a.Line <= 1 })
	for _, way := range []struct {
		sizes []int
		fits  bool
	}{
		{under, under[0] > 1 && slices.Max(under) <= ships},
		{sharing, slices.Max(sharing) <= game.MaxShips},
		{lines, slices.Max(lines) <= game.MaxShips},
		{paragraphs, len(paragraphs) > 1 && slices.Max(paragraphs) <= ships},
	} {
		if !way.fits || len(way.sizes) == len(calls) && !named {
			continue
		}
		if way.sizes[0] <= ships && slices.IsSortedFunc(way.sizes, func(a, b int) int { return b - a }) {
			return way.sizes
		}
		if doubtful == nil {
			doubtful = way.sizes
		}
	}
	return doubtful
}

// runs returns the sizes of the runs of calls that belong together.
func runs(calls []call, together func(a, b call) bool) (sizes []int) {
	for i, c := range calls {
		if i == 0 || !together(calls[i-1], c) {
			sizes = append(sizes, 0)
		}
		sizes[len(sizes)-1]++
	}
	return sizes
}

func shareLine(a, b call) bool { return a.Line == b.Line }

// longestLine returns the most shots that a line has.
func longestLine(calls []call) int { return slices.Max(append(runs(calls, shareLine), 0)) }
