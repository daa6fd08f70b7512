package engine

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/count/estimate"
	"example.com/battleship/internal/trial"
	"example.com/battleship/odds"
)

type weighted struct {
	layout game.Layout
	weight float64
}

// solver finds the fewest weighted misses by trying everything, with the referee.
type solver struct{ rules game.Rules }

func (s solver) best(fleets []weighted, fired game.Cells) float64 {
	var open game.Cells
	for _, f := range fleets {
		open = open.Or(f.layout.Cells().Minus(fired))
	}
	if len(fleets) < 2 || open.Empty() {
		return 0
	}
	least := math.Inf(1)
	for _, c := range open.List() {
		if least = min(least, s.after(fleets, fired, c)); least == 0 {
			break
		}
	}
	return least
}

func (s solver) after(fleets []weighted, fired game.Cells, c game.Cell) (misses float64) {
	groups := map[game.Answer][]weighted{}
	for _, f := range fleets {
		referee, _ := game.NewReferee(s.rules, f.layout)
		for _, earlier := range fired.List() {
			referee.Fire(earlier)
		}
		answer := referee.Fire(c)
		if groups[answer] = append(groups[answer], f); answer.Result == game.Miss {
			misses += f.weight
		}
	}
	for _, group := range groups {
		misses += s.best(group, fired.With(c))
	}
	return misses
}

func TestDeeperPlayOutsApproachPerfectPlay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var gaps [4]float64
	const positions = 100
	for done := 0; done < positions; {
		rules := trial.Rules(random, 4)
		position := trial.Position(t, random, rules, 4+random.IntN(6))
		if position.Untried().Len() > 8 {
			continue
		}
		model, err := estimate.NewModel(rules, odds.Human(rules)...)
		if err != nil {
			t.Fatal(err)
		}
		e := model.NewEstimator()
		e.Estimate(position)
		var field ending
		var fleets []weighted
		total := 0.0
		field.reset(rules, position.Untried().List(), e.Berths)
		start, _ := game.NewPosition(rules)
		walker := berths.NewGameWalker(start)
		walker.Follow(position)
		walker.Walk(position.Hits(), math.MaxInt, func(layout game.Layout) bool {
			f := weighted{slices.Clone(layout), e.Model.Weigh(layout)}
			fleets, total = append(fleets, f), total+f.weight
			return field.add(layout, f.weight)
		})
		// With fewer layouts the likeliest cell is nearly always perfect play.
		if len(fleets) < 8 {
			continue
		}
		done++
		field.ready(func(int, game.Cell) float64 { return 1 })
		first := position.Untried().First()
		perfect, before := solver{rules}.after(fleets, position.Hits().Or(position.Misses()), first)/total, math.Inf(1)
		for depth := range gaps {
			misses := new(playout).misses(t.Context(), &field, first, depth)
			if misses < perfect-1e-6 || misses > before+1e-6 {
				t.Fatalf("%v after %v: %g misses at depth %d, %g at the depth before, %g in perfect play", rules, position.Shots(), misses, depth, before, perfect)
			}
			gaps[depth], before = gaps[depth]+(misses-perfect)/positions, misses
		}
	}
	if t.Log(gaps); gaps[1] >= gaps[0] || gaps[3] > 0.01 {
		t.Errorf("mean misses above perfect play, by depth: %.4f", gaps)
	}
}

func TestTheSearchChoosesBetterShotsThanThePolicy(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	saved := 0.0
	for changed := 0; changed < 15; {
		rules := trial.Rules(random, 4)
		position, g := trial.Position(t, random, rules, 4+random.IntN(6)), newTrialGround(t, rules)
		usual, searched := g.shot(position, Fast), g.shot(position, Normal)
		if position.Untried().Len() > 7 || usual == searched {
			continue
		}
		var fleets []weighted
		g.walker.Walk(position.Hits(), math.MaxInt, func(layout game.Layout) bool {
			fleets = append(fleets, weighted{slices.Clone(layout), 1})
			return true
		})
		fired := position.Hits().Or(position.Misses())
		saved += (solver{rules}.after(fleets, fired, usual) - solver{rules}.after(fleets, fired, searched)) / float64(len(fleets))
		changed++
	}
	if t.Log(saved); saved <= 0 {
		t.Errorf("the shots that the search changed save %g misses", saved)
	}
}
