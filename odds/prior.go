package odds

import (
	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

// A Prior says how likely each layout is before the first shot. A layout
// weighs the sum of what each Part gives it. The nil Prior is uniform.
type Prior []Part

// A Part is one way of hiding. It gives a layout Scale times the product of
// its berths' weights, or nothing if its ships meet in a way that Touch forbids.
// Its fields are:
//
//	Scale  float64
//	Weight func(game.Ship, game.Berth) float64 // from 0 to 1e300; nil weighs every berth 1
//	Touch  game.Touch                          // counts only where stricter than the rules
type Part berths.Part

// Uniform returns the prior under which every layout is as likely as any other.
func Uniform() Prior { return Prior{{Scale: 1}} }

// Human returns the prior under which a berth weighs exp(0.7 * the share of its
// cells on the border), which matches how often people use the border.
func Human(rules game.Rules) Prior { return Prior{berths.NearBorder(rules, berths.HumanPull)} }
