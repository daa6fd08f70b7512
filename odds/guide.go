package odds

import (
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

// A guide says in what stages a population lays the ships, and guesses the
// promise of a draft: the weight of all the ways to finish it. Any guesses leave
// the estimates unbiased. Good ones lower their variance.
type guide struct {
	*problem
	root   berths.Node
	forced []int
	ids    []int // the live berths

	stages    []stage // one for each hit, and then one for each ship, which may cover none
	hitStages int
	turn      []int        // by berth: its hit's stage, or else hitStages + its group
	zones     []game.Cells // by berth, for those that cover a hit
	work      float64      // done so far, by the guide and by those who follow it
}

type stage struct {
	hit     game.Cell
	options []option // the berths that cover the hit, and no earlier stage's

	group, left int      // in place of a hit: lay a ship of this group, if this many are left...
	free        *lottery // ...on one of these berths

	// After the stage, promise is taken to be the product of the appeal of each
	// berth laid, and of each group's outlook for the number of its ships left.
	appeal  []float32
	outlook [][game.MaxShips + 1]float64
}

type option struct {
	body  game.Cells
	id    uint16
	group uint8
}

func newGuide(p *problem) *guide {
	g := &guide{problem: p, turn: make([]int, len(p.Weight)), zones: make([]game.Cells, len(p.Weight))}
	g.root, g.forced = p.settle()
	g.ids = g.root.Live.AppendTo(nil, 0)
	free := g.stageHits()
	for group := range p.Groups {
		for left := int(g.root.Left[group]); left > 0; left-- {
			g.stages = append(g.stages, stage{group: group, left: left})
		}
	}
	f := meanField{guide: g}
	f.guess()
	expected := make([]float64, len(p.Groups)) // ships that cover no hit
	for _, id := range free.AppendTo(nil, 0) {
		expected[p.Berths[id].Group] += f.chance[id]
	}
	f.setAppeal(expected)
	f.setOutlook(expected)
	for i := g.hitStages; i < len(g.stages); i++ {
		s := &g.stages[i]
		s.free = newLottery(p.Of(s.group, free), s.appeal[s.group*p.Span():])
	}
	return g
}

// stageHits adds a stage for each hit, always for the one with the fewest
// berths not yet dealt with. It returns the berths that cover no hit.
func (g *guide) stageHits() berths.Set {
	n := berths.Node{Live: slices.Clone(g.root.Live), Need: g.root.Need, Cells: game.MaxCells}
	for ; !n.Need.Empty(); g.hitStages++ {
		var s stage
		s.hit, _ = g.TightestHit(&n)
		for _, id := range n.Live.AppendShared(nil, g.Over(s.hit)) {
			b := g.Berths[id]
			s.options = append(s.options, option{b.Cells(), uint16(id), b.Group})
			g.turn[id], g.zones[id] = g.hitStages, b.Zone(g.Rules.Touch)
		}
		n.Live.Difference(n.Live, g.Over(s.hit))
		n.Need, g.stages = n.Need.Without(s.hit), append(g.stages, s)
	}
	for _, id := range n.Live.AppendTo(nil, 0) {
		g.turn[id] = g.hitStages + int(g.Berths[id].Group)
	}
	return n.Live
}
