package engine

import (
	"math"

	"example.com/battleship/game"
)

// The traits of a cell, by their places in Candidate.Traits. Each is of about
// the size of 1, and chances are shares of the likeliest cell's.
const (
	logChance   = iota
	chance      // of a hit
	sinking     // the chance of a sinking
	nearSinking // of leaving a wounded ship one hit from sinking
	slant       // of a ship one way, less that of a ship the other way
	shared      // what a miss would take from the other cells' chances

	firstClassTrait                                         // classTraits for each class, shortest first
	firstPlanTrait  = firstClassTrait + classes*classTraits // planTraits for each plan
)

// The traits that follow those of the plans.
const (
	finding         = firstPlanTrait + plannedClasses*planTraits + iota // the chance of a ship not yet found
	twoShareSquared                                                     // "two" and "three" are the classes of those lengths
	threeShareSquared
	twoShareInPlan
	threeShareInPlan
	threeShareInTwoPlan
	inBothPlans
	openBeside   // the untried cells among the cell and its four neighbours
	openDiagonal // and among the four at its corners
	onBorder     // the edges that it lies on
	byBorder     // and that it lies one cell from

	// TraitCount is how many numbers describe a cell.
	TraitCount
)

// The traits that a cell has for each class of ship not yet found.
const (
	classShare     = iota // its chance of finding one, as a share of the best
	onLattice             // the share of the class's lattices that hold it
	shareOnLattice        // the two together
	classTraits
)

// The traits that a cell has for each plan: see the fields of plan.
const (
	inPlan = iota
	logPlanOdds
	aloneInPlan
	scarceBerths
	crowdedBerths
	planTraits
)

// describe fills in the candidates' traits.
func (p *Policy) describe() {
	var sums [game.MaxCells]struct{ sinks, nears, across, shared float64 }
	for i := range p.Berths {
		b := &p.Berths[i]
		if len(b.List) < shortest || b.Chance == 0 {
			continue
		}
		along, sum := b.Chance, -float64(b.Hits)
		if b.Vertical {
			along = -along
		}
		for _, c := range b.List {
			sum += p.Cell[c]
		}
		sum *= b.Chance
		for _, c := range b.List {
			sums[c].across += along
			sums[c].shared += sum
		}
		if left := len(b.List) - b.Hits; b.Hits > 0 && left <= 2 {
			for _, c := range b.List {
				if left == 1 {
					sums[c].sinks += b.Chance
				} else {
					sums[c].nears += b.Chance
				}
			}
		}
	}
	for i := range p.plans {
		p.plans[i].draw(&p.classes[i], shortest+i, p.Berths[p.Laid:], p.cells)
	}
	scale := 1 / p.likeliest
	for i := range p.candidates {
		c, t := p.candidates[i].Cell, &p.candidates[i].Traits
		t[logChance], t[chance] = math.Log(p.Cell[c]*scale), p.Cell[c]*scale
		t[sinking], t[nearSinking] = sums[c].sinks*scale, sums[c].nears*scale
		t[slant], t[shared] = math.Abs(sums[c].across)*scale, (sums[c].shared-p.Cell[c]*p.Cell[c])*scale*scale/2
		p.describeHunt(t, c)
		p.describePlace(t, c)
	}
}

// describeHunt sets what a shot does for the search of each class of ship.
func (p *Policy) describeHunt(t *[TraitCount]float64, c game.Cell) {
	var share [classes]float64
	unfound := 0.0
	for i := range p.classes {
		k, own := &p.classes[i], t[firstClassTrait+i*classTraits:]
		on := k.lattice(shortest+i, c)
		share[i] = k.need * k.chance[c] * k.scale
		own[classShare], own[onLattice], own[shareOnLattice] = share[i], k.need*on, share[i]*on
		unfound += k.chance[c]
	}
	for i := range p.plans {
		p.plans[i].describe((*[planTraits]float64)(t[firstPlanTrait+i*planTraits:]), c)
	}
	two, three := t[firstPlanTrait+inPlan], t[firstPlanTrait+planTraits+inPlan]
	t[finding] = unfound / p.likeliest
	t[twoShareSquared], t[threeShareSquared] = share[0]*share[0], share[1]*share[1]
	t[twoShareInPlan], t[threeShareInPlan] = share[0]*two, share[1]*three
	t[threeShareInTwoPlan], t[inBothPlans] = share[1]*two, two*three
}

// surroundings holds each cell with its four neighbours, and with all eight.
var surroundings = func() (table [game.MaxCells][2]game.Cells) {
	for c := range table {
		dot := game.Berth{Origin: game.Cell(c), Length: 1}
		table[c] = [2]game.Cells{dot.Zone(game.TouchCorners), dot.Zone(game.TouchNone)}
	}
	return table
}()

// describePlace sets how open the water is round a cell, and how near the edge.
func (p *Policy) describePlace(t *[TraitCount]float64, c game.Cell) {
	rules, zones := &p.Model.Rules, &surroundings[c]
	beside, near := zones[0].And(p.untried).Len(), zones[1].And(p.untried).Len()
	t[openBeside], t[openDiagonal] = float64(beside)/4, float64(near-beside)/4
	var rings [3]float64
	rings[min(c.Row(), rules.Rows-1-c.Row(), 2)]++
	rings[min(c.Column(), rules.Columns-1-c.Column(), 2)]++
	t[onBorder], t[byBorder] = rings[0], rings[1]
}
