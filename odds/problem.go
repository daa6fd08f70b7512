package odds

import (
	"math"
	"slices"

	"example.com/battleship/game"
)

// A problem is a position under one part of a prior, reduced to what counting
// and sampling need: weighted berths, which of them clash, and cells to cover.
//
// Berths are numbered so that each group fills whole words of a set:
//
//	| group 0: horizontal by origin, vertical by origin, padding | group 1: ...
//
// where an origin is row*width + column on the grid.
type problem struct {
	grid
	rules  game.Rules // with the part's touch rule
	hits   game.Cells
	groups []group // longest first
	words  int     // of a set, for each group
	open   set     // the berths that are possible and weigh something
	berths []berth
	weight []float64
	// A layout of the groups stands for orders layouts of the fleet, and weighs
	// exp(logScale) times the product of its weights, which are at most 1.
	orders   int64
	logScale float64
	even     bool // every open berth has weight 1, so sums are whole numbers
	pruned   bool // the part has ruled out a berth that the position allows

	covering []uint64 // a set for each cell
	clashing []uint64 // the sets that clashes has worked out so far
	found    []int32  // by berth: where its set ends in clashing, or 0
}

// A group is ships that nothing in the problem tells apart: twins, and also
// ships of different names whose berths and weights are the same.
type group struct {
	length int
	ships  []int
}

type berth struct {
	game.Berth
	group uint8
}

func newProblem(position *game.Position, part Part) (*problem, error) {
	p := &problem{rules: position.Rules(), hits: position.Hits(), orders: 1, even: true}
	p.rules.Touch = max(p.rules.Touch, part.Touch)
	p.grid = newGrid(p.rules)
	p.words = (2*p.area + 63) / 64
	fleet := p.rules.Fleet
	p.weight = make([]float64, 0, len(fleet)*p.span())
	berths := make([]game.Berth, 0, 2*p.area)
	for ship := len(fleet) - 1; ship >= 0; ship-- {
		berths = position.AppendBerths(berths[:0], ship)
		if err := p.enlist(ship, berths, part); err != nil {
			return nil, err
		}
	}
	p.index()
	return p, nil
}

// span returns how many berth numbers a group takes up.
func (p *problem) span() int { return p.words * 64 }

// enlist weighs a ship's berths and puts the ship in its group.
func (p *problem) enlist(ship int, berths []game.Berth, part Part) error {
	own := p.rules.Fleet[ship]
	weights := p.weight[len(p.weight):][:p.span()]
	clear(weights)
	for _, b := range berths {
		// No other ship could cover a hit that this berth touches.
		if p.rules.Touch != game.TouchAny && b.Zone(p.rules.Touch).Minus(b.Cells()).Meets(p.hits) {
			continue
		}
		weight, err := part.weigh(own, b)
		if err != nil {
			return err
		}
		at := p.place(b.Origin)
		if b.Vertical {
			at += p.area
		}
		weights[at], p.pruned = weight, p.pruned || weight == 0
	}
	if heaviest := slices.Max(weights); part.Weight != nil && heaviest > 0 {
		p.logScale += math.Log(heaviest)
		for i := range weights {
			weights[i] /= heaviest
			p.even = p.even && (weights[i] == 0 || weights[i] == 1)
		}
	}
	for i := range p.groups {
		if g := &p.groups[i]; g.length == own.Length && slices.Equal(weights, p.weight[i*p.span():][:p.span()]) {
			g.ships = append(g.ships, ship)
			p.orders = p.orders * int64(len(g.ships)) / int64(p.twins(g, ship))
			return nil
		}
	}
	p.groups = append(p.groups, group{own.Length, []int{ship}})
	p.weight = p.weight[:len(p.weight)+p.span()]
	return nil
}

// twins returns how many ships of the group have this one's name.
func (p *problem) twins(g *group, ship int) (n int) {
	for _, other := range g.ships {
		if p.rules.Fleet[other] == p.rules.Fleet[ship] {
			n++
		}
	}
	return n
}

// index builds the sets from the weights.
func (p *problem) index() {
	size := len(p.groups) * p.words
	p.open, p.berths = make(set, size), make([]berth, len(p.weight))
	p.covering, p.found = make([]uint64, p.area*size), make([]int32, len(p.weight))
	cells := p.rules.Cells().List()
	for g, group := range p.groups {
		for direction := range 2 {
			for _, origin := range cells {
				id := g*p.span() + direction*p.area + p.place(origin)
				if p.weight[id] == 0 {
					continue
				}
				b := game.Berth{Origin: origin, Length: uint8(group.length), Vertical: direction == 1}
				p.berths[id] = berth{b, uint8(g)}
				p.open.add(id)
				for i := range group.length {
					p.over(b.Cell(i)).add(id)
				}
			}
		}
	}
}

// unweighted returns the same problem with every open berth weighing 1.
func (p *problem) unweighted() *problem {
	even := *p
	even.even, even.weight = true, make([]float64, len(p.weight))
	even.clashing, even.found = nil, make([]int32, len(p.weight))
	for _, id := range p.open.appendTo(nil, 0) {
		even.weight[id] = 1
	}
	return &even
}

// over returns the berths that cover a cell.
func (p *problem) over(c game.Cell) set { return p.covering[p.place(c)*len(p.open):][:len(p.open)] }

// clashes returns the berths that may not lie with an open one, itself included.
func (p *problem) clashes(id int) set {
	if p.found[id] == 0 {
		p.findClashes(id)
	}
	end := int(p.found[id])
	return p.clashing[end-len(p.open) : end]
}

func (p *problem) findClashes(id int) {
	p.clashing = append(p.clashing, make([]uint64, len(p.open))...)
	p.found[id] = int32(len(p.clashing))
	clashes := p.clashing[len(p.clashing)-len(p.open):]
	var room [3 * game.MaxSide]game.Cell
	for _, c := range p.berths[id].Zone(p.rules.Touch).And(p.rules.Cells()).AppendTo(room[:0]) {
		for i, word := range p.over(c) {
			clashes[i] |= word
		}
	}
}

// of returns one group's words of a set.
func (p *problem) of(g int, s set) set { return s[g*p.words:][:p.words] }
