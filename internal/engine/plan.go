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
	odds    [game.MaxCells]float64 // that the cell is among the few
	alone   [game.MaxCells]float64 // the berths that no other cell of the plan meets
	scarce  [game.MaxCells]float64 // the berths, each against the best cell that it has
	crowded [game.MaxCells]float64 // the berths, each by the worth of its other cells
}

// A demand is a berth that the plan should meet.
type demand struct {
	cells        []game.Cell
	weight, need float64
	pull         [3]float64 // the factor by which it raises each cell's odds
}

func (p *plan) draw(k *class, length int, berths []estimate.Berth, cells []game.Cell) {
	if k.need < LeastNeed {
		return
	}
	var room [200]demand
	demands := appendDemands(room[:0], length, berths)
	for i := range demands {
		d := &demands[i]
		d.weight *= k.scale
		d.need = 1 - 1/(1+BerthCost*2*float64(length)*d.weight)
		best, sum := 1e-9, 0.0
		for _, c := range d.cells {
			best, sum = max(best, k.chance[c]*k.scale), sum+k.chance[c]*k.scale
		}
		for _, c := range d.cells {
			p.scarce[c] += d.weight / best
			p.crowded[c] += d.weight * (sum - k.chance[c]*k.scale)
		}
	}
	var bias, next [game.MaxCells]float64
	for _, c := range cells {
		on := k.lattice(length, c)
		bias[c], p.odds[c] = CellCost*(0.7+0.6*on), (0.15+on)/(1.15-on)
	}
	for range PlanSweeps {
		next, p.alone = bias, [game.MaxCells]float64{}
		for i := range demands {
			p.relax(&demands[i], &next)
		}
		p.odds = next
	}
	p.need = k.need
}

// relax moves the demand's pulls half way to what the other cells' odds call for.
func (p *plan) relax(d *demand, next *[game.MaxCells]float64) {
	var spared [3]float64
	missed := d.need
	for i, c := range d.cells {
		spared[i] = d.pull[i] / (d.pull[i] + p.odds[c])
		missed *= spared[i]
	}
	for i, c := range d.cells {
		alone := missed / spared[i]
		d.pull[i] = math.Sqrt(d.pull[i] / (1 - alone))
		next[c] *= d.pull[i]
		p.alone[c] += d.weight * alone
	}
}

// appendDemands appends the unhit berths of one length, each once for all ships.
func appendDemands(demands []demand, length int, berths []estimate.Berth) []demand {
	var place [game.Directions][game.MaxCells]int16
	for i := range berths {
		b := &berths[i]
		if len(b.List) != length || b.Hits > 0 || b.Chance == 0 {
			continue
		}
		slot := &place[b.Direction()][b.Origin]
		if *slot == 0 {
			demands = append(demands, demand{cells: b.List, pull: [3]float64{1, 1, 1}})
			*slot = int16(len(demands))
		}
		demands[*slot-1].weight += b.Chance
	}
	return demands
}

// holds returns how surely the cell is in the plan, and the plan needed.
func (p *plan) holds(c game.Cell) float64 { return p.need * p.odds[c] / (1 + p.odds[c]) }

// describe sets the cell's traits for this plan.
func (p *plan) describe(t []float64, c game.Cell) {
	if clear(t[:planTraits]); p.need > 0 {
		t[inPlan], t[logPlanOdds] = p.holds(c), p.need*math.Log(p.odds[c])/4
		t[aloneInPlan], t[scarceBerths], t[crowdedBerths] = p.need*p.alone[c], p.need*p.scarce[c], p.need*p.crowded[c]
	}
}
