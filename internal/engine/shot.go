// Package engine chooses one shot. Thinker.Shot shows the whole way from a
// position to a cell: estimate the odds, score the cells by the policy, search
// if the layouts are few, and prove that some layout covers the choice.
package engine

import (
	"context"
	"math/rand/v2"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/count/estimate"
)

// A Thinker holds the room to choose shots under one model. It is not safe for
// concurrent use.
type Thinker struct {
	policy *Policy
	walker *berths.Walker
	ranked []*Candidate
	ending ending
	plays  []playout
}

// NewThinker returns a thinker for the games that begin at start.
func NewThinker(start *game.Position, model *estimate.Model) *Thinker {
	return &Thinker{policy: NewPolicy(model, NetFor(model.Rules)), walker: berths.NewGameWalker(start)}
}

// Shot returns the cell to fire at in an unfinished position. Without randomness
// it is always the same. If the context ends it does without the search. The
// error is game.ErrImpossible, if it has proved that no layout fits.
func (t *Thinker) Shot(ctx context.Context, position *game.Position, budget Budget, random *rand.Rand) (game.Cell, error) {
	t.rank(ctx, position, budget, random)
	t.walker.Follow(position)
	if len(t.ranked) > 1 && t.listLayouts(position, budget) {
		if cell, ok := t.search(ctx, budget); ok {
			return cell, nil
		}
	}
	// An estimate can give a chance to a cell that no whole layout covers.
	for i := range t.ranked {
		cell := t.promote(i).Cell
		if _, outcome := t.walker.Find(position.Hits().With(cell), proofBudget); outcome != berths.Exhausted {
			return cell, nil
		}
	}
	// The estimate has lost the fleet, as when the prior rules it out.
	layout, outcome := t.walker.Find(position.Hits(), lastProofBudget)
	switch outcome {
	case berths.Exhausted:
		return 0, game.ErrImpossible
	case berths.Stopped:
		return Guess(layout.Cells().And(position.Untried()), position.Hits()), nil
	default:
		return Guess(position.Untried(), position.Hits()), nil
	}
}

// rank leaves the policy's candidates in t.ranked.
func (t *Thinker) rank(ctx context.Context, position *game.Position, budget Budget, random *rand.Rand) {
	t.ranked, t.policy.Width = t.ranked[:0], budget.covers
	if !t.policy.Read(position) {
		return
	}
	// Where ships keep apart and crowd the board, the estimate is rough enough to cost shots.
	if rules := &t.policy.Model.Rules; t.policy.net == nil && rules.Touch == game.TouchNone && rules.Rows*rules.Columns <= budget.counted {
		if chance := Counted(ctx, position, t.policy.Model.Parts); chance != nil {
			for c := range t.policy.Cell {
				t.policy.Cell[c] = chance(game.Cell(c))
			}
			t.policy.listCells()
		}
	}
	candidates := t.policy.Rank()
	for i := range candidates {
		if random != nil {
			candidates[i].Score += Jitter * random.Float64()
		}
		t.ranked = append(t.ranked, &candidates[i])
	}
}

// promote moves the best of the candidates from place i on to that place. The
// first is mostly all that is wanted, so they are never sorted.
func (t *Thinker) promote(i int) *Candidate {
	rest, at := t.ranked[i:], 0
	for j, candidate := range rest {
		if candidate.Score > rest[at].Score {
			at = j
		}
	}
	best := rest[at]
	copy(rest[1:], rest[:at])
	rest[0] = best
	return best
}

// Guess picks among some cells without odds: beside hits, or else on one colour
// of a checkerboard.
func Guess(cells, hits game.Cells) (choice game.Cell) {
	best := -1
	for _, c := range cells.List() {
		beside := game.Berth{Origin: c, Length: 1}.Zone(game.TouchCorners).And(hits).Len()
		if score := 2*beside + (c.Row()+c.Column())%2; score > best {
			choice, best = c, score
		}
	}
	return choice
}

// Check returns game.ErrImpossible if it soon proves that no layout fits.
func (t *Thinker) Check(position *game.Position) error {
	t.walker.Follow(position)
	if _, outcome := t.walker.Find(position.Hits(), proofBudget); outcome == berths.Exhausted {
		return game.ErrImpossible
	}
	return nil
}
