package main

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/workers"
)

// patience is the share of a later surprise that a move still answers for.
const patience = 0.95

// A move is one shot of a practice game, with what it taught.
type move struct {
	view      view
	forced    bool
	departure [engine.TraitCount]float64 // the chosen cell's traits, less their mean under the policy
	boldness  float64                    // the same for its score
	value     float64                    // the shots left, as the critic saw it before the move
	regret    float64                    // how many more they turned out to be, luck aside
}

// An episode is one practice game.
type episode struct {
	lesson int
	moves  []move
	luck   float64
}

// playAll plays games first to first+count on all cores.
func playAll(lessons []lesson, actor, judge engine.Net, runSeed uint64, first, count int) []episode {
	episodes := make([]episode, count)
	_ = workers.Run(context.Background(), runtime.GOMAXPROCS(0), count, func(_ context.Context, i int) error {
		random, which := seed.Rand(runSeed, "practice", first+i), 0
		for left := random.Float64() - lessons[0].share; left > 0 && which+1 < len(lessons); left -= lessons[which].share {
			which++
		}
		episodes[i] = pupil{lessons[which], which, engine.NewPolicy(lessons[which].model, actor), judge}.play(random)
		return nil
	})
	return episodes
}

type pupil struct {
	lesson
	index  int
	policy *engine.Policy
	judge  engine.Net
}

// play plays one game. Its length is mostly luck, which would drown the small
// differences between good shots. So the critic values every answer that a shot
// might have got, and a move answers only for their mean. A game in which the
// estimate loses track of the fleet teaches nothing.
func (p pupil) play(random *rand.Rand) episode {
	referee := must(game.NewReferee(p.rules, p.sampler.Draw(random)))
	e, position := episode{lesson: p.index}, p.start.Clone()
	value, ok := p.value(position)
	for ok && !position.Finished() {
		m := move{view: p.view(), value: value}
		cell := m.choose(p.policy.Rank(), random)
		answer := referee.Fire(cell)
		expected, chance := 0.0, 1.0
		for _, other := range p.outcomes(cell) {
			if after := position.Clone(); other.answer != answer && other.chance > 1e-4 && after.Add(game.Shot{Cell: cell, Answer: other.answer}) == nil {
				if v, ok := p.value(after); ok {
					expected, chance = expected+other.chance*v, chance-other.chance
				}
			}
		}
		if ok = position.Add(game.Shot{Cell: cell, Answer: answer}) == nil; ok {
			value, ok = p.value(position)
		}
		expected += chance * value
		m.regret = 1 + expected - m.value
		e.moves, e.luck = append(e.moves, m), e.luck+value-expected
	}
	if !ok {
		return episode{lesson: -1}
	}
	for i := len(e.moves) - 2; i >= 0; i-- {
		e.moves[i].regret += patience * e.moves[i+1].regret
	}
	return e
}

// value reads the position and returns the shots that the critic thinks are left.
func (p pupil) value(position *game.Position) (float64, bool) {
	if position.Finished() {
		return 0, true
	}
	if !p.policy.Read(position) {
		return 0, false
	}
	v := p.view()
	var hidden [criticWidth]float64
	return shotsLeft(p.judge, &v, &hidden), true
}

func (p pupil) view() (v view) {
	copy(v[:], p.policy.Stage[:])
	v[engine.StageSize+p.index] = 1
	return v
}

type outcome struct {
	answer game.Answer
	chance float64
}

// outcomes returns the answers that a shot may get in the position last read.
func (p pupil) outcomes(cell game.Cell) []outcome {
	list := []outcome{{chance: 1 - p.policy.Cell[cell]}}
	for i := range p.policy.Berths {
		if b := &p.policy.Berths[i]; b.Body().Has(cell) {
			answer := p.rules.Announce.AnswerAt(p.rules.Fleet[b.Ship], b.Berth, b.Hits == len(b.List)-1)
			j := slices.IndexFunc(list, func(o outcome) bool { return o.answer == answer })
			if j < 0 {
				j, list = len(list), append(list, outcome{answer: answer})
			}
			list[j].chance += b.Chance
		}
	}
	return list
}

// choose draws a candidate in proportion to exp(score), and notes how it
// differs from the others.
func (m *move) choose(candidates []engine.Candidate, random *rand.Rand) game.Cell {
	best := math.Inf(-1)
	for i := range candidates {
		best = max(best, candidates[i].Score)
	}
	var weights [game.MaxCells]float64
	chosen, total := &candidates[0], 0.0
	for i := range candidates {
		weights[i] = math.Exp(candidates[i].Score - best)
		if total += weights[i]; random.Float64()*total < weights[i] {
			chosen = &candidates[i]
		}
	}
	m.forced, m.departure, m.boldness = len(candidates) == 1, chosen.Traits, chosen.Score
	for i := range candidates {
		share := weights[i] / total
		m.boldness -= share * candidates[i].Score
		for j := range m.departure {
			m.departure[j] -= share * candidates[i].Traits[j]
		}
	}
	return chosen.Cell
}
