package engine

import (
	"math"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/count/estimate"
)

const (
	// StageSize is how many numbers describe the stage of a game.
	StageSize = 5 + 4*classes
	// Hidden is the width of the network between the stage and the traits' weights.
	Hidden = 12
)

// A Candidate is a cell worth a thought.
type Candidate struct {
	Cell   game.Cell
	Score  float64
	Traits [TraitCount]float64
}

// A Policy ranks shots without search. It holds what it has read of one
// position, so it is not safe for concurrent use.
//
// The likeliest cell is not the best: the last ship found sets the length of a
// game, so a shot should also leave few others needed to find it. A cell scores
// a weighted sum of its traits, such as its chance and its part in a plan for
// the hunt, and a small network sets the weights from the stage of the game.
type Policy struct {
	*estimate.Estimator
	Stage [StageSize]float64

	net        Net
	byChance   bool // whether the position last read is scored without the network
	untried    game.Cells
	cells      []game.Cell // untried, and perhaps a ship's
	likeliest  float64
	classes    [classes]class
	plans      [plannedClasses]plan
	candidates []Candidate
}

// NewPolicy returns a policy that scores with the network, or by chance alone
// if that is nil.
func NewPolicy(model *estimate.Model, net Net) *Policy {
	return &Policy{Estimator: model.NewEstimator(), net: net}
}

// Read estimates the odds and the stage. It reports whether it found an untried
// cell that may hold a ship.
func (p *Policy) Read(position *game.Position) bool {
	if !p.Estimate(position) {
		return false
	}
	p.byChance = p.net == nil || berths.Shortest(p.Model.Rules) < shortest && !p.leaveSingles()
	p.untried = position.Untried()
	if left := p.listCells(); !p.byChance {
		p.readStage(left)
	}
	return len(p.cells) > 0
}

// leaveSingles takes the ships of one cell out of the cells' chances, and reports
// true, if a longer ship is afloat. Any shot is as good a search for those ships
// as another, so only the hunt for the longer ones can be made shorter.
func (p *Policy) leaveSingles() (longer bool) {
	var chances [game.MaxCells]float64
	for i := range p.Berths {
		if b := &p.Berths[i]; len(b.List) >= shortest && b.Hits < len(b.List) && b.Chance > 0 {
			for _, c := range b.List {
				chances[c], longer = chances[c]+b.Chance, true
			}
		}
	}
	if longer {
		p.Cell = chances
	}
	return longer
}

// listCells lists the untried cells that have a chance, and returns the sum of those.
func (p *Policy) listCells() (sum float64) {
	all := p.untried.AppendTo(p.cells[:0])
	p.cells, p.likeliest = all[:0], 0
	for _, c := range all {
		if p.Cell[c] > 0 {
			p.cells, p.likeliest, sum = append(p.cells, c), max(p.likeliest, p.Cell[c]), sum+p.Cell[c]
		}
	}
	return sum
}

// readStage sums up the classes and the stage, given the hits still to come.
func (p *Policy) readStage(left float64) {
	p.classes = [classes]class{}
	doubt, wounds := 0.0, 0.0
	for i := range p.Berths {
		b := &p.Berths[i]
		if len(b.List) < shortest {
			continue
		}
		k := &p.classes[min(len(b.List), longest)-shortest]
		if b.Hits == 0 {
			k.unfound += b.Chance
			for _, c := range b.List {
				k.chance[c] += b.Chance
			}
		} else if b.Hits < len(b.List) && b.Chance > 0 {
			k.wounded += b.Chance
			wounds += b.Chance * float64(b.Hits)
			doubt -= b.Chance * math.Log(b.Chance)
		}
	}
	stage := append(p.Stage[:0], p.likeliest, left/16, float64(len(p.cells))/100, doubt/3, min(wounds/2, 3))
	for i := range p.classes {
		k := &p.classes[i]
		k.weighLattices(shortest+i, p.cells)
		stage = append(stage, min(k.unfound, 4), min(k.wounded, 2), k.need*min(k.horizon/20, 3), k.need*k.settled)
	}
}

// Rank scores the candidates of the position last read, in reading order. A
// certain hit stands alone: it must be fired anyway, and may tell something.
func (p *Policy) Rank() []Candidate {
	p.candidates = p.candidates[:0]
	for _, c := range p.cells {
		if p.Cell[c] > Certain {
			return append(p.candidates[:0], Candidate{Cell: c})
		}
		if p.Cell[c] >= LeastShare*p.likeliest {
			// At this scale a unit of score is a hundredth of the best chance.
			p.candidates = append(p.candidates, Candidate{Cell: c, Score: 100 * p.Cell[c] / p.likeliest})
		}
	}
	if p.byChance {
		return p.candidates
	}
	p.describe()
	var hidden [Hidden]float64
	var weights [TraitCount]float64
	p.net.Apply(p.Stage[:], hidden[:], weights[:])
	for i := range p.candidates {
		p.candidates[i].Score = dot(weights[:], p.candidates[i].Traits[:])
	}
	return p.candidates
}

// favour returns the factor by which a cell of the position last ranked is
// worth more than its chance, while the shortest ship afloat has the length.
func (p *Policy) favour(length int, c game.Cell) float64 {
	i := length - shortest
	if p.byChance || i < 0 || i >= plannedClasses || p.plans[i].need == 0 || p.Cell[c] == 0 {
		return 1
	}
	odds := p.plans[i].cells[c].odds
	return 1 + planFavour[i]*odds/(1+odds)
}
