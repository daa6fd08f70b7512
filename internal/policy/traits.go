package policy

import (
	"math"

	"example.com/battleship/game"
)

// TraitCount is how many numbers describe a cell. The first is the logarithm of
// its chance as a share of the best.
const TraitCount = 17 + 3*classes + 2*planTraits

// describe fills in the candidates' traits, each of about the size of 1.
func (r *Ranker) describe() {
	var (
		sinks  [256]float64 // the chance of a sinking
		nears  [256]float64 // the chance of leaving a wounded ship one hit from it
		slant  [256]float64 // the chance of a horizontal ship, less that of a vertical one
		shared [256]float64 // what a miss would take from the other cells' chances
	)
	for i := range r.Berths {
		b := &r.Berths[i]
		along, sum := b.Chance, -float64(b.Hits)
		if b.Vertical {
			along = -along
		}
		for _, c := range b.List {
			sum += r.Cell[c]
		}
		for _, c := range b.List {
			slant[c] += along
			shared[c] += b.Chance * (sum - r.Cell[c])
			if left := len(b.List) - b.Hits; left == 1 {
				sinks[c] += b.Chance
			} else if left == 2 && b.Hits > 0 {
				nears[c] += b.Chance
			}
		}
	}
	r.plans = [2]plan{}
	for i := range r.plans {
		r.plans[i].draw(&r.classes[i+1], i+2, r.Berths, r.cells)
	}
	scale := 1 / r.likeliest
	for i := range r.candidates {
		c := r.candidates[i].Cell
		traits := append(r.candidates[i].Traits[:0], math.Log(r.Cell[c]*scale), r.Cell[c]*scale,
			sinks[c]*scale, nears[c]*scale, math.Abs(slant[c])*scale, shared[c]*scale*scale/2)
		r.appendPlace(r.appendHunt(traits, c), c)
	}
}

// appendHunt appends what a shot does for the search of each class of ship.
func (r *Ranker) appendHunt(traits []float64, c game.Cell) []float64 {
	var share, lattice [classes]float64
	hunting := 0.0
	for i := range r.classes {
		k := &r.classes[i]
		on := k.lattice(i+1, c)
		share[i], lattice[i] = k.need*k.chance[c]*k.scale, k.need*on
		traits = append(traits, share[i], lattice[i], share[i]*on)
		hunting += k.chance[c]
	}
	two, three := &r.plans[0], &r.plans[1]
	return append(three.appendTraits(two.appendTraits(traits, c), c), hunting/r.likeliest,
		share[1]*share[1], share[2]*share[2], share[1]*two.holds(c), share[2]*three.holds(c), share[2]*two.holds(c), two.holds(c)*three.holds(c))
}

// appendPlace appends how open the water is round a cell, and how near the edge.
func (r *Ranker) appendPlace(traits []float64, c game.Cell) []float64 {
	around := game.Berth{Origin: c, Length: 1}
	beside, near := around.Zone(game.TouchCorners).And(r.untried).Len(), around.Zone(game.TouchNone).And(r.untried).Len()
	var rings [3]float64
	rings[min(c.Row(), r.rules.Rows-1-c.Row(), 2)]++
	rings[min(c.Column(), r.rules.Columns-1-c.Column(), 2)]++
	return append(traits, float64(beside)/4, float64(near-beside)/4, rings[0], rings[1])
}
