package notation

import (
	"slices"

	"example.com/battleship/game"
)

// turns returns the moves, each with its volley under game.TurnSalvo. Their
// numbers must be those of one side in one game.
func (p *parser) turns(calls []call) (moves []Move, err error) {
	numbered, salvo := keep(calls, func(c call) bool { return c.number != noNumber }), p.rules.Turn == game.TurnSalvo
	// Markdown lets every item of a list be "1."
	alike := every(numbered, func(c call) bool { return c.number == numbered[0].number })
	// Two shots to a line could be one from each side, but more are a list.
	listed := longestLine(calls) > 2
	for i := 1; i < len(numbered); i++ {
		switch last, c := numbered[i-1], numbered[i]; {
		case c.number < last.number:
			return nil, errorAt(c.Line, "move %d comes after move %d, but a record holds the shots of one game in their order", c.number, last.number)
		case c.number > last.number, salvo, p.rules.Turn == game.TurnAgain && last.Result != game.Miss, last.Cell == c.Cell, alike && last.Line != c.Line:
		case listed && c.Line == last.Line:
			p.note(c.Line, "the shots of a move are all taken for the same side's")
		default:
			return nil, offer(errorAt(c.Line, "move %d has a second shot, but a record holds one side's shots in one game, and these rules allow one a turn", c.number),
				choicesOf("turn", "again", "salvo")...)
		}
	}
	for _, c := range calls {
		moves = append(moves, c.Move)
	}
	if !salvo || moves == nil {
		return moves, nil
	}
	most, next := len(p.rules.Fleet), 0
	for volley, size := range volleySizes(calls, most) {
		if size > most {
			p.note(calls[next].Line, "volley %d is taken to have %d shots, though the ships afloat allow at most %d: give each volley one line", volley+1, size, most)
		}
		for most = size; size > 0; size, next = size-1, next+1 {
			moves[next].Volley = volley + 1
		}
	}
	return moves, nil
}

// volleySizes takes for a volley the shots under one number, or else on a line, or
// else in a paragraph. Ships are only ever lost, so it prefers a way in which no
// volley grows. It returns nil if the text does not group the shots.
func volleySizes(calls []call, ships int) (doubtful []int) {
	sizes := func(together func(a, b call) bool) (list []int) {
		for i, c := range calls {
			if i == 0 || !together(calls[i-1], c) {
				list = append(list, 0)
			}
			list[len(list)-1]++
		}
		return list
	}
	numbered, named := calls[0].number != noNumber, every(calls, func(c call) bool { return c.ofVolley })
	// A wrapped line, or a sheet's merged cell, has its number only at the top.
	under := sizes(func(a, b call) bool { return numbered && (a.number == b.number || b.number == noNumber) })
	sharing := sizes(func(a, b call) bool {
		return a.number == b.number && (a.number != noNumber || numbered && a.Line == b.Line)
	})
	lines := sizes(func(a, b call) bool { return a.Line == b.Line })
	paragraphs := sizes(func(a, b call) bool { return b.Line-a.Line <= 1 })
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

// longestLine returns the most shots that a line has.
func longestLine(calls []call) (most int) {
	shots := map[int]int{}
	for _, c := range calls {
		shots[c.Line]++
		most = max(most, shots[c.Line])
	}
	return most
}
