package engine

import (
	"context"
	"math"
	"slices"
	"sync"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

// The search judges shots by playing the game to its end over every layout that
// is left. The layouts are played together and split by their answers, so a
// play-out costs about a third of a microsecond for each.

// listLayouts fills t.ending with every layout, and reports whether they are within reach.
func (t *Thinker) listLayouts(position *game.Position, budget Budget) bool {
	if budget.reach == 0 {
		return false
	}
	// Each ship's effective number of berths gives a guess that spares hopeless
	// walks. It is far too high where ships may not touch.
	var sums, squares [game.MaxShips]float64
	var open game.Cells
	for _, b := range t.policy.Berths {
		sums[b.Ship] += b.Chance
		squares[b.Ship] += b.Chance * b.Chance
		open = open.Or(b.Body())
	}
	model, guess := t.policy.Model, 1.0
	for ship := range model.Ships {
		guess *= sums[ship] * sums[ship] / squares[ship]
	}
	return (guess < float64(reachMargin*budget.reach) || model.Rules.Touch != game.TouchAny) &&
		t.ending.reset(model.Rules, open.And(position.Untried()).List(), t.policy.Berths) &&
		t.walker.Walk(position.Hits(), reachMargin*budget.reach, func(layout game.Layout) bool {
			return len(t.ending.fleets) < budget.reach && t.ending.add(layout, model.Weigh(layout))
		}) == berths.Exhausted
}

// search plays out the best candidates over the ending, as deep as the budget allows.
func (t *Thinker) search(ctx context.Context, budget Budget) (choice game.Cell, ok bool) {
	t.ending.ready(t.policy.favour)
	t.ranked = slices.DeleteFunc(t.ranked, func(c *Candidate) bool { return !t.ending.covers(c.Cell) })
	tried, depth := t.ranked[:min(budget.width, len(t.ranked))], 0
	for i := range tried {
		t.promote(i)
	}
	for work := len(t.ending.fleets) * len(tried) * nesting; work <= budget.work && depth < budget.depth; work *= nesting {
		depth++
	}
	if t.plays == nil {
		t.plays = make([]playout, Deep.width)
	}
	misses := make([]float64, len(tried))
	var running sync.WaitGroup
	for i, candidate := range tried {
		if !budget.parallel {
			misses[i] = t.plays[0].misses(ctx, &t.ending, candidate.Cell, depth)
			continue
		}
		running.Add(1)
		go func() {
			defer running.Done()
			misses[i] = t.plays[i].misses(ctx, &t.ending, candidate.Cell, depth)
		}()
	}
	running.Wait()
	least := math.Inf(1)
	for i, candidate := range tried {
		if cost := misses[i] - scoreWorth*candidate.Score; cost < least {
			choice, least = candidate.Cell, cost
		}
	}
	return choice, len(tried) > 0 && ctx.Err() == nil
}
