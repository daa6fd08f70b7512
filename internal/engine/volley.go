package engine

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"example.com/battleship/game"
)

// Choices returns the cell that Shot has just chosen, and up to n-1 others: the
// policy's candidates by their score, and then the other cells by their chance.
func (t *Thinker) Choices(position *game.Position, best game.Cell, n int) []game.Cell {
	cells, rest := []game.Cell{best}, position.Untried().Without(best)
	for i := range t.ranked {
		if c := t.promote(i).Cell; rest.Has(c) {
			cells, rest = append(cells, c), rest.Without(c)
		}
	}
	chance := &t.policy.Cell
	others := slices.DeleteFunc(rest.List(), func(c game.Cell) bool { return chance[c] == 0 })
	slices.SortStableFunc(others, func(a, b game.Cell) int { return cmp.Compare(chance[b], chance[a]) })
	cells = append(cells, others...)
	return cells[:min(n, len(cells))]
}

// Volley returns the first cell and n-1 more to call with it, or all that are
// untried. Each is the best shot supposing some answers to those before it: a
// hit where that is likely enough, and else a miss. So no two test the same
// berths, and the calls on a wounded ship follow one line.
func (t *Thinker) Volley(position *game.Position, first game.Cell, n int, random *rand.Rand) []game.Cell {
	if n == 1 {
		return []game.Cell{first}
	}
	cells, supposed := []game.Cell{first}, position.Clone()
	t.policy.Read(position)
	for untried := position.Untried().Without(first); len(cells) < n && !untried.Empty(); {
		if t.suppose(supposed, cells[len(cells)-1], likelyHit); supposed.Finished() {
			// The shots to spare go where that would be wrong.
			supposed = position.Clone()
			for _, c := range cells {
				t.policy.Read(supposed)
				t.suppose(supposed, c, Certain)
			}
		}
		cell := Guess(untried, position.Hits())
		if !supposed.Finished() {
			if best, err := t.Shot(context.Background(), supposed, Fast, random); err == nil {
				cell = best
			}
		}
		cells, untried = append(cells, cell), untried.Without(cell)
	}
	return cells
}

// suppose adds a shot to the position last read: a hit on the likeliest berth if
// the cell has the least chance, and else a miss.
func (t *Thinker) suppose(position *game.Position, c game.Cell, least float64) {
	shot, rules, most := game.Shot{Cell: c}, &t.policy.Model.Rules, 0.0
	for _, b := range t.policy.Berths {
		if t.policy.Cell[c] >= least && b.Chance > most && b.Body().Has(c) {
			shot.Answer, most = rules.Announce.AnswerAt(rules.Fleet[b.Ship], b.Berth, b.Hits == len(b.List)-1), b.Chance
		}
	}
	_ = position.Add(shot) // the cell is untried, and the answer one under the rules
}
