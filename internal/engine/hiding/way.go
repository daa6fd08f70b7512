package hiding

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/odds"
)

// A Way is all that a placer goes by, here and in the exported C file.
type Way struct {
	Part       berths.Part
	Fleet      Terms
	LeastPairs int // of ships side by side
}

// Way returns the way of hiding in a style.
func (s *Style) Way(rules game.Rules) Way { return Way{Part: s.Part(rules), Fleet: s.Fleet} }

// Alone returns what a style's way gives each ship taken alone, which is all of
// it that a prior can know.
func (w Way) Alone(rules game.Rules) berths.Part {
	board := rules.Cells()
	return berths.Part{Scale: 1, Weight: func(ship game.Ship, b game.Berth) float64 {
		return w.Part.Weight(ship, b) * math.Exp(w.Fleet[wake]*float64(b.Zone(game.TouchNone).And(board).Len())/10)
	}}
}

// Named returns the way of a built-in placer, if there is one of that name.
func Named(name string, rules game.Rules) (way Way, known bool) {
	switch name {
	case "uniform":
	case "apart":
		way.Part.Touch = game.TouchNone
	case "human":
		way.Part = berths.NearBorder(rules, berths.HumanPull)
	case "border":
		way.Part = berths.NearBorder(rules, berths.StrongPull)
	case "huddle":
		way.LeastPairs = 3
	case "hidden":
		way = Hidden(rules).Way(rules)
	case "bold":
		way = Bold(rules).Way(rules)
	default:
		return way, false
	}
	way.Part.Scale = 1
	return way, true
}

// A Draw returns a random layout.
type Draw = func(*rand.Rand) game.Layout

// Placer returns the way's draw. It is an error if the rules leave no room for it.
func (w Way) Placer(rules game.Rules) (Draw, error) {
	if w.Fleet != (Terms{}) {
		placer, err := NewPlacer(rules, w.Part, w.Fleet)
		if err != nil {
			return nil, err
		}
		return placer.Draw, nil
	}
	sampler, err := odds.NewSampler(rules, w.Part)
	switch {
	case err != nil && w.Part.Touch == game.TouchNone:
		return nil, fmt.Errorf("the ships cannot be laid apart: %w", err)
	case err != nil:
		return nil, err
	case w.LeastPairs > 0:
		return huddle(rules, sampler.Draw, w.LeastPairs)
	}
	return sampler.Draw, nil
}

// huddle draws layouts until one has so many pairs of ships side by side. It
// first makes sure that they are common enough for that to end soon.
func huddle(rules game.Rules, draw Draw, pairs int) (Draw, error) {
	const trials, enough = 20000, 8
	// On a board of one line, each ship has at most one neighbour ahead.
	inLine := min(rules.Rows, rules.Columns) == 1 && len(rules.Fleet) <= pairs
	if rules.Touch != game.TouchAny || len(rules.Fleet) < pairs || inLine {
		return nil, errors.New("a huddle needs three or more ships that may lie side by side")
	}
	random := rand.New(rand.NewPCG(1, 1))
	for trial, found := 0, 0; found < enough; trial++ {
		if trial == trials {
			return nil, errors.New("under these rules three pairs of ships hardly ever lie side by side, so there is no huddle")
		}
		if pairsSideBySide(draw(random)) >= pairs {
			found++
		}
	}
	return func(random *rand.Rand) game.Layout {
		for {
			if layout := draw(random); pairsSideBySide(layout) >= pairs {
				return layout
			}
		}
	}, nil
}

func pairsSideBySide(layout game.Layout) int {
	pairs := 0
	for i, berth := range layout {
		zone := berth.Zone(game.TouchCorners)
		for _, other := range layout[:i] {
			if zone.Meets(other.Cells()) {
				pairs++
			}
		}
	}
	return pairs
}
