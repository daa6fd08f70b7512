package engine

import "time"

// This file holds the engine's tunable numbers. Those that are fitted are in fitted.go.

// The choice among the candidates.
const (
	// Jitter is the most that chance adds to a score. It costs no shots, and
	// makes the order of a hunt hard to foresee.
	Jitter = 2
	// Variation is the most that Vary adds to the logarithm of a cell's weight.
	Variation = 0.41
	// Packing, over its length squared, is what it adds to a berth's for each cell
	// that is near both it and a hit. With more, fleets gain by spreading out.
	Packing = 0.25
	// LeastShare is the lowest chance worth a thought, as a share of the best.
	// It is no ratio of small counts, which rounding would tip either way.
	LeastShare = 0.2999
	// Certain is a chance that only rounding keeps from 1.
	Certain = 1 - 1e-9
	// likelyHit is the chance from which a volley takes a call to be a hit.
	likelyHit = 0.4
	// proofBudget is the most ships laid to prove that a layout fits, and
	// lastProofBudget the most when there is no other way to a shot.
	proofBudget     = 1000
	lastProofBudget = 50_000
)

// The plan for the hunt.
const (
	PlanSweeps = 6
	// A set of cells weighs CellCost for each cell in it, and about
	// 1/BerthCost for each berth of ordinary chance that it misses.
	CellCost  = 0.15
	BerthCost = 30
	// LeastNeed is the chance of an unfound ship below which it gets no plan.
	LeastNeed = 0.02
)

// The search.
const (
	// scoreWorth is the misses that a unit of the policy's score counts for
	// against play-outs, whose later shots are cruder than the engine's.
	scoreWorth = 0.003
	// playoutWidth is how many shots a nested play-out tries at each turn, and
	// nesting about how many times more work each depth then takes.
	playoutWidth = 3
	nesting      = 25
	// reachMargin is how many times the reach a guess of the layouts, or the
	// ships laid in listing them, may come to.
	reachMargin = 4
	// slowPlayout is what a slow processor takes to play out one layout.
	slowPlayout = 500 * time.Nanosecond
)

// planFavour is how much a play-out prefers the cells of each plan.
var planFavour = [plannedClasses]float64{0.5, 0.3}

// A Budget bounds the work on one shot. It counts steps, not time, so a seed
// replays exactly.
type Budget struct {
	covers   int  // the most ways of covering the hits that are weighed
	counted  int  // the largest board of ships that keep apart on which the odds are counted
	reach    int  // the most layouts that are listed
	work     int  // about the most layouts that are played out, counting every time
	width    int  // the most shots that are compared
	depth    int  // the deepest nesting of play-outs
	parallel bool // whether they are played out at once
}

// FastCovers is the covers of the Fast budget, which the C file shares.
const FastCovers = 256

// The budgets of the three efforts.
var (
	Fast   = Budget{covers: FastCovers}
	Normal = Budget{covers: 2048, counted: 81, reach: 3000, work: 40_000, width: 4, depth: 1}
	Deep   = Budget{covers: 4096, counted: 100, reach: 10_000, work: 2_000_000, width: 6, depth: 2, parallel: true}
)

// Within cuts the budget to what a slow processor does in the given time.
func (b Budget) Within(allowed time.Duration) Budget {
	b.work = int(min(time.Duration(b.work), allowed/slowPlayout))
	if b.reach = min(b.reach, b.work/max(b.width, 1)); b.reach <= 0 {
		return Fast
	}
	return b
}
