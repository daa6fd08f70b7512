package odds

import (
	"fmt"
	"math"

	"example.com/battleship/game"
)

// A Prior says how likely each layout is before the first shot. A layout
// weighs the sum of what each Part gives it. The nil Prior is uniform.
type Prior []Part

// A Part is one way of hiding. It gives a layout Scale times the product of
// its berths' weights, or nothing if its ships meet in a way that Touch forbids.
type Part struct {
	Scale  float64
	Weight func(game.Ship, game.Berth) float64 // from 0 to 1e300; nil weighs every berth 1
	Touch  game.Touch                          // counts only where stricter than the rules
}

// weigh returns the weight of a berth, or an error if it is not a weight.
func (p Part) weigh(ship game.Ship, b game.Berth) (float64, error) {
	if p.Weight == nil {
		return 1, nil
	}
	weight := p.Weight(ship, b)
	if !(weight >= 0 && weight <= 1e300) {
		return 0, fmt.Errorf("the prior weighs the %s at %s %g, not 0 to 1e300", ship.Name, b, weight)
	}
	return weight, nil
}

// Uniform returns the prior under which every layout is as likely as any other.
func Uniform() Prior { return Prior{{Scale: 1}} }

// Human returns the prior under which a berth weighs exp(0.7 * the share of its
// cells on the border), which matches how often people use the border.
func Human(rules game.Rules) Prior { return Prior{{Scale: 1, Weight: borderWeight(rules, 0.7)}} }

func borderWeight(rules game.Rules, pull float64) func(game.Ship, game.Berth) float64 {
	border := rules.Border()
	return func(_ game.Ship, b game.Berth) float64 {
		return math.Exp(pull * float64(b.Cells().And(border).Len()) / float64(b.Length))
	}
}
