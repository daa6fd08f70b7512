package memory

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/count/estimate"
	"example.com/battleship/odds"
)

// The forecasters. Each gives every habit a chance for the next game.
const (
	forgetful = iota // the base prior, whatever happened
	sticky           // the opponent keeps a habit until they change it
	mixing           // the opponent draws a habit afresh each game
	forecasters
)

// hideouts is the belief about where the opponent hides. Every game is first
// predicted and then learned from, so a habit or a forecaster gains trust only
// by giving the answers a better chance than the others gave.
type hideouts struct {
	model     *estimate.Model // of the base prior
	base      odds.Prior
	played    int
	favourite favourites
	layouts   []layout
	ours      searches // where we look last
	fixed     []habit
	habits    []habit   // the base prior's parts come first
	opening   []float64 // the habits' chances for an opponent about to change
	chances   [forecasters][]float64
	trust     [forecasters]float64
}

func newHideouts(start *game.Position, model *estimate.Model, base odds.Prior) hideouts {
	h := hideouts{model: model, base: base, fixed: fixedHabits(model, base), ours: searches{rules: start.Rules()}, trust: [forecasters]float64{0.2, 0.5, 0.3}}
	h.describe()
	known := make([]float64, len(h.habits))
	copy(known, h.weigh(start, base).Parts)
	h.opening = slices.Clone(normalize(known))
	for i := range h.opening {
		h.opening[i] *= 1 - novelty
		if i >= len(base) {
			h.opening[i] = novelty / float64(len(h.habits)-len(base))
		}
	}
	h.chances = [forecasters][]float64{known, h.opening, h.opening}
	return h
}

// with returns the belief after a game that ended in the position.
func (h hideouts) with(position *game.Position) hideouts {
	if len(position.Shots()) == 0 {
		return h
	}
	// Every habit gets its turn here, also those too unlikely for play.
	chances := blend(h.forecast(), h.opening, fickleness)
	seen := h.weigh(position, h.mix(chances, 0))
	fits, rest := make([]float64, len(h.habits)), seen.Parts
	var layoutShares []float64
	for i, habit := range h.habits {
		layoutShares, rest = rest[:len(habit.parts)], rest[len(habit.parts):] // the layouts come last
		if chances[i] > 0 {
			fits[i] = floats.Sum(layoutShares) / chances[i]
		}
	}
	total := floats.Sum(seen.Parts)
	if total <= 0 {
		return h
	}

	h.played++
	for f, before := range h.chances {
		after := floats.MulTo(make([]float64, len(before)), before, fits)
		h.trust[f] *= floats.Sum(after) / total
		switch normalize(after); f {
		case sticky:
			h.chances[f] = normalize(blend(after, h.opening, fickleness))
		case mixing:
			rate := max(1/float64(h.played+1), slowestRate)
			h.chances[f] = normalize(blend(blend(before, after, rate), h.opening, fickleness*rate))
		}
	}
	copy(h.trust[:], blend(normalize(h.trust[:]), []float64{1. / 3, 1. / 3, 1. / 3}, fickleness))

	berths := new(byBerth[float64])
	for _, b := range seen.Berths {
		if b.Chance > 1e-6 {
			*berths.at(b.Berth) += b.Chance
		}
	}
	h.favourite = h.favourite.with(berths)
	h.layouts = withLayout(h.layouts, layoutShares, total, berths)
	h.ours = h.ours.with(cellWaits(position.Shots()))
	h.describe()
	return h
}

// forecast returns each habit's chance in the next game.
func (h hideouts) forecast() []float64 {
	if h.played == 0 {
		return h.chances[forgetful]
	}
	chances := make([]float64, len(h.habits))
	for f, trust := range h.trust {
		floats.AddScaled(chances, trust, h.chances[f])
	}
	return chances
}

// mix returns the habits' parts, scaled by their chances. It leaves out those
// below the least chance, but never the first, so that nothing the base prior
// allows becomes impossible.
func (h hideouts) mix(chances []float64, least float64) (prior odds.Prior) {
	for i, habit := range h.habits {
		for _, part := range habit.parts {
			if part.Scale *= chances[i]; i < len(h.base) && part.Touch == game.TouchAny || chances[i] >= least {
				prior = append(prior, part)
			}
		}
	}
	return prior
}

func (h hideouts) prior() odds.Prior {
	if h.played == 0 {
		return h.base
	}
	return h.mix(h.forecast(), negligible)
}

func (h hideouts) named() (list []Habit) {
	for i, chance := range h.forecast() {
		if at := slices.IndexFunc(list, func(other Habit) bool { return other.Name == h.habits[i].name }); at >= 0 {
			list[at].Chance += chance
		} else {
			list = append(list, Habit{h.habits[i].name, chance})
		}
	}
	return list
}

// weigh returns the estimate of the position under the prior.
func (h hideouts) weigh(position *game.Position, prior odds.Prior) *estimate.Estimator {
	e, _ := h.model.Estimate(position, berths.Convert[berths.Part](prior)...) // New has checked the base, and the habits are sound
	return e
}

// normalize scales the values in place to a sum of 1, unless they are all 0.
func normalize(values []float64) []float64 {
	if total := floats.Sum(values); total > 0 {
		floats.Scale(1/total, values)
	}
	return values
}

// blend returns a, moved the given share of the way to b.
func blend(a, b []float64, share float64) []float64 {
	step := floats.SubTo(make([]float64, len(a)), b, a)
	return floats.AddScaledTo(step, a, share, step)
}
