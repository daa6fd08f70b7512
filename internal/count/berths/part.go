package berths

import (
	"errors"
	"fmt"
	"math"

	"example.com/battleship/game"
)

// A Part is one way of hiding. Package odds names and describes it. It is no
// named type here, so that an odds.Part can be assigned to it.
type Part = struct {
	Scale  float64
	Weight func(game.Ship, game.Berth) float64
	Touch  game.Touch
}

// Convert returns parts as another type: Part or odds.Part.
func Convert[To, From ~Part](parts []From) []To {
	converted := make([]To, len(parts))
	for i, part := range parts {
		converted[i] = To(part)
	}
	return converted
}

func usable(weight float64) bool { return weight >= 0 && weight <= 1e300 }

// CheckParts returns an error for the first part of a prior that has an
// unusable scale or touch rule, or if no part counts for anything.
func CheckParts[P ~Part](parts []P) error {
	err := errors.New("every part of the prior has a scale of 0")
	for i, part := range Convert[Part](parts) {
		if !usable(part.Scale) || part.Touch > game.TouchNone {
			return fmt.Errorf("part %d of the prior needs a known touch rule and a scale of 0 to 1e300", i+1)
		}
		if part.Scale > 0 {
			err = nil
		}
	}
	return err
}

// weigh returns the weight of a berth, or an error if it is not a weight.
func weigh(p Part, ship game.Ship, b game.Berth) (float64, error) {
	if p.Weight == nil {
		return 1, nil
	}
	weight := p.Weight(ship, b)
	if !usable(weight) {
		return 0, fmt.Errorf("the prior weighs the %s at %s %g, not 0 to 1e300", ship.Name, b, weight)
	}
	return weight, nil
}

// The pulls of the border: that of people, who put 39% of a classic fleet's
// cells there, and a strong one, which puts 74% there.
const (
	HumanPull  = 0.7
	StrongPull = 3
)

// NearBorder returns the part under which a berth weighs exp(pull * the share
// of its cells on the border).
func NearBorder(rules game.Rules, pull float64) Part {
	border := rules.Border()
	return Part{Scale: 1, Weight: func(_ game.Ship, b game.Berth) float64 {
		return math.Exp(pull * float64(b.Cells().And(border).Len()) / float64(b.Length))
	}}
}
