package board

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/notation"
)

// VolleySize returns how many cells the next volley has, or 0 if there are no volleys.
func (s Sheet) VolleySize() int { return cmp.Or(s.Afloat, NextVolley(s.Record)) }

// Pick makes some cells those of the next volley.
func (s Sheet) Pick(ctx context.Context, cells []game.Cell) (Sheet, error) {
	if len(cells) >= len(s.Picked) { // dropping one is always allowed
		if err := s.checkShots(ctx, cells, s.VolleySize()); err != nil {
			return s, err
		}
	}
	s.Picked = cells
	return s, nil
}

// toggled returns the cells with one more picked or dropped.
func toggled(picked []game.Cell, c game.Cell) []game.Cell {
	if i := slices.Index(picked, c); i >= 0 {
		return slices.Delete(slices.Clone(picked), i, i+1)
	}
	return append(slices.Clip(picked), c)
}

// Joins reports whether Fire takes some cells for forgotten ones of the latest
// volley: that one has room for them, and they are too few for a volley of their own.
// Until the user says how many ships are afloat, one of them may just have sunk.
func (s Sheet) Joins(cells []game.Cell) bool {
	last, least := len(s.latest()), cmp.Or(s.Afloat, s.VolleySize()-1)
	if !s.Salvo() || last == 0 || len(cells) == 0 || len(cells) >= least {
		return false
	}
	s.Record = s.Record.UpTo(len(s.Record.Moves) - last)
	return last+len(cells) <= s.VolleySize()
}

// sinkingsLast puts the shots of a volley in an order that fits if any does. They
// may have been called in another order than they were picked.
func sinkingsLast(volley []notation.Move) []notation.Move {
	return slices.SortedStableFunc(slices.Values(volley), func(a, b notation.Move) int {
		return cmp.Compare(a.Result/game.Sunk, b.Result/game.Sunk)
	})
}

// Assuming adds to the Assumed shots those of some cells that are in the latest volley.
func (s Sheet) Assuming(cells []game.Cell) Sheet {
	for _, move := range s.latest() {
		if slices.Contains(cells, move.Cell) {
			s.Assumed = s.Assumed.With(move.Cell)
		}
	}
	return s
}

// checkAnswered keeps an assumed hit from passing for the user's answer, as it would behind another volley.
func (s Sheet) checkAnswered() error {
	for _, move := range s.latest() {
		if s.Assumed.Has(move.Cell) && move.Result != game.Miss {
			return fmt.Errorf("the hit at %s is only a guess: first answer it, or the shot that did hit", s.Record.Letters.Cell(move.Cell))
		}
	}
	return nil
}

func (s Sheet) latest() []notation.Move { return lastOf(s.Record.Volleys()) }

func lastOf(turns [][]notation.Move) []notation.Move {
	if len(turns) == 0 {
		return nil
	}
	return turns[len(turns)-1]
}

// told returns the record without its assumed misses, which are never to blame.
func (s Sheet) told() *notation.Record {
	record := *s.Record
	record.Moves = slices.DeleteFunc(slices.Clone(record.Moves), func(m notation.Move) bool {
		return s.Assumed.Has(m.Cell) && m.Result == game.Miss
	})
	return &record
}

// maybeHit returns the cells that are hits, or that may turn out to be.
func (s Sheet) maybeHit() game.Cells {
	marks := drawAsTold(s.Record).Marks
	return marks.Hits.Or(marks.Sunk).Or(s.Assumed)
}

// given returns the guess that has the user's answers and, of the assumed shots,
// only the hits that a sinking needs. It is possible if any guess is.
func (s Sheet) given(ctx context.Context) guess {
	rules, first := s.Record.Rules, len(s.Record.Moves)-max(len(s.latest()), s.Assumed.Len())
	g := guess{s.Record.UpTo(first), s.Record.Moves[first:], s.Assumed}
	sinkings := slices.DeleteFunc(slices.Clone(g.volley), func(m notation.Move) bool {
		return m.Result != game.Sunk || s.Assumed.Has(m.Cell) || s.Assumed.Empty()
	})
	for _, sinking := range sinkings {
		g.open = g.open.With(sinking.Cell)
	}
	for _, sinking := range sinkings {
		options := []guess{g.with(only(sinking.Cell), sinking.Answer)}
		hit := rules.Announce.Answer(game.Ship{Name: sinking.Ship}, false)
		for _, berth := range slices.Backward(game.Frames(sinking.Cell, rules.Fleet, s.maybeHit())) {
			options = append(options, options[0].with(berth.Cells().And(s.Assumed).And(g.open), hit))
		}
		g = firstPossible(ctx, options)
	}
	return g
}

// guessed makes the assumed answers anew: misses, as far as those that the user gave allow.
func (s Sheet) guessed(ctx context.Context) Sheet {
	if s.Assumed.Empty() {
		return s
	}
	g := s.given(ctx)
	for _, move := range g.volley {
		if g.open.Has(move.Cell) {
			options := []guess{g.with(g.open, game.Answer{Result: game.Miss})}
			for _, answer := range conceivable(s.Record.Rules, s.maybeHit(), move.Cell) {
				options = append(options, g.with(only(move.Cell), answer))
			}
			g = firstPossible(ctx, options)
		}
	}
	s.Record = g.record()
	return s
}

// A guess is the latest volley, with some of its answers still open.
type guess struct {
	before *notation.Record
	volley []notation.Move
	open   game.Cells
}

func (g guess) with(cells game.Cells, answer game.Answer) guess {
	g.volley, g.open = slices.Clone(g.volley), g.open.Minus(cells)
	for i, move := range g.volley {
		if cells.Has(move.Cell) {
			g.volley[i].Answer = answer
		}
	}
	return g
}

func (g guess) record() *notation.Record {
	record := *g.before
	record.Moves = append(record.Moves, slices.DeleteFunc(sinkingsLast(g.volley), func(m notation.Move) bool { return g.open.Has(m.Cell) })...)
	return &record
}

// firstPossible returns the very first if none is possible.
func firstPossible(ctx context.Context, options []guess) guess {
	return options[max(slices.IndexFunc(options, func(g guess) bool { return !checking(ctx).refutes(g.record()) }), 0)]
}
