package engine

import (
	"math"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/estimate"
)

// plannedClasses is how many of the classes, shortest first, get a plan.
const plannedClasses = 2

// A plan is a soft answer to: which few cells meet every berth of one class?
// Unlike a lattice it bends round the shots already fired. Belief propagation
// finds it, starting from the lattices.
type plan struct {
	need    float64
	cells   [game.MaxCells]plannedCell
	demands []demand
}

type plannedCell struct {
	odds    float64 // that the cell is among the few
	prior   float64 // the same before any demand pulls
	slack   float64 // the product of its demands' slacks
	alone   float64 // the berths that no other cell of the plan meets
	scarce  float64 // the berths, each against the best cell that it has
	crowded float64 // the berths, each by the worth of its other cells
}

// A demand is a berth that the plan should meet.
type demand struct {
	cells        [3]game.Cell
	weight, need float64
	slack        [3]float64 // the factor by which each cell's odds would be lower without it
}

func (p *plan) draw(k *class, length int, free []estimate.Berth, cells []game.Cell) {
	if p.need = 0; k.need < LeastNeed {
		return
	}
	p.need = k.need
	for _, c := range cells {
		on := k.lattice(length, c)
		p.cells[c] = plannedCell{odds: (0.15 + on) / (1.15 - on), prior: CellCost * (0.7 + 0.6*on), slack: 1}
	}
	p.listDemands(length, free)
	for i := range p.demands {
		d := &p.demands[i]
		d.weight *= k.scale
		d.need = 1 - 1/(1+BerthCost*2*float64(length)*d.weight)
		best, sum := 1e-9, 0.0
		for _, c := range d.cells[:length] {
			best, sum = max(best, k.chance[c]*k.scale), sum+k.chance[c]*k.scale
		}
		scarce := d.weight / best
		for _, c := range d.cells[:length] {
			p.cells[c].scarce += scarce
			p.cells[c].crowded += d.weight * (sum - k.chance[c]*k.scale)
		}
	}
	for range PlanSweeps {
		for _, c := range cells {
			p.cells[c].alone = 0
		}
		p.sweep(length == 3)
		for _, c := range cells {
			cell := &p.cells[c]
			cell.odds, cell.slack = cell.prior/cell.slack, 1
		}
	}
}

// sweep moves each demand's slacks half way to what its other cells' odds call
// for. It is much of a game's time, which is why its loop over the cells is written out.
func (p *plan) sweep(third bool) {
	for i := range p.demands {
		d := &p.demands[i]
		a, b, c := &p.cells[d.cells[0]], &p.cells[d.cells[1]], &p.cells[d.cells[2]]
		// But for this demand, each cell would be left out one time in so many.
		x, y, z := 1+a.odds*d.slack[0], 1+b.odds*d.slack[1], 1.0
		if third {
			z += c.odds * d.slack[2]
		}
		missed := d.need / (x * y * z)
		a.pull(&d.slack[0], missed*x, d.weight)
		b.pull(&d.slack[1], missed*y, d.weight)
		if third {
			c.pull(&d.slack[2], missed*z, d.weight)
		}
	}
}

// pull takes in a demand that only this cell would meet, with the chance alone.
func (c *plannedCell) pull(slack *float64, alone, weight float64) {
	next := math.Sqrt(*slack * (1 - alone))
	*slack = next
	c.slack *= next
	c.alone += weight * alone
}

// listDemands lists the free berths of one length, each once for all ships.
func (p *plan) listDemands(length int, free []estimate.Berth) {
	var place [game.Directions][game.MaxCells]int16
	p.demands = p.demands[:0]
	for i := range free {
		b := &free[i]
		if int(b.Length) != length || b.Chance == 0 {
			continue
		}
		slot := &place[b.Direction()][b.Origin]
		if *slot == 0 {
			p.demands = append(p.demands, demand{})
			*slot = int16(len(p.demands))
			d := &p.demands[*slot-1]
			for j := range d.cells {
				d.cells[j], d.slack[j] = b.Cell(j), 1
			}
		}
		p.demands[*slot-1].weight += b.Chance
	}
}

// describe sets the cell's traits for this plan.
func (p *plan) describe(t *[planTraits]float64, c game.Cell) {
	if cell := &p.cells[c]; p.need > 0 {
		t[inPlan], t[logPlanOdds] = p.need*cell.odds/(1+cell.odds), p.need*math.Log(cell.odds)/4
		t[aloneInPlan], t[scarceBerths], t[crowdedBerths] = p.need*cell.alone, p.need*cell.scarce, p.need*cell.crowded
	}
}
