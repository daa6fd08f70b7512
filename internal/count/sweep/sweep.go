// Package sweep counts layouts by sweeping over the cells, at a cost that grows
// with the width of the board and hardly with the number of ships.
//
// At each free cell in turn, the sweep passes or lays a whole ship that starts
// there. All that the rest of the board needs to know of those choices is which
// of its cells are still free, and the load: how many ships of each group are
// laid. A node is a set of free cells, an edge is a choice, and a layout is a
// path from the first node to the last that lays the full load.
//
// Plan.Build makes that graph, and notes for each node the loads that lie on such a
// path. Weigh then carries one number for each of them forwards, and back again
// to find each berth's share. Nothing is subtracted, so nothing cancels.
package sweep

import (
	"context"
	"errors"
	"math"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

// ErrTooLarge reports a graph that needs more than its budget.
var ErrTooLarge = errors.New("the position is too large to count exactly")

// A Budget is the most that a graph may take to build and to weigh once. Work is
// about nanoseconds, but is reckoned from the graph and never by the clock.
type Budget struct {
	Work  float64
	Bytes int
}

// A Plan is the order in which to sweep the cells, for the ways to finish a root: any node of a tree.
type Plan struct {
	// Work forecasts the work of building the graph and weighing it once. It is
	// often off by half, and is +Inf if there are too many loads.
	Work float64

	tree  *berths.Tree
	root  *berths.Node
	cells []game.Cell
}

// A node's work grows with its loads, and more slowly once most are unused. Of
// the nodes forecast, fewer are met the more hits there are to cover.
const (
	nodeWork, loadWork, unusedWork = 250, 6, 0.4
	usedLoads                      = 128
	hitsToHalve                    = 16
)

// NewPlan returns the plan for a root, which must not change afterwards.
func NewPlan(t *berths.Tree, root *berths.Node) *Plan {
	loads := 1.0
	for _, ships := range root.Left {
		loads *= float64(ships + 1)
	}
	p := &Plan{Work: math.Inf(1), tree: t, root: root}
	if loads <= mostLoads {
		nodes := p.order() / (1 + float64(root.Need.Len())/hitsToHalve)
		p.Work = nodes * (nodeWork + loadWork*min(loads, usedLoads) + unusedWork*loads)
	}
	return p
}

// Build returns the graph, ErrTooLarge, or the context's error. It waits while
// other graphs take up the memory that all of them share, so the caller must
// Release this one before it builds another.
func (p *Plan) Build(ctx context.Context, budget Budget) (*Graph, error) {
	course := p.plot()
	if course == nil {
		return nil, ErrTooLarge
	}
	g := &Graph{berths: p.tree.Berths, loads: newLoads(p.root.Left[:len(p.tree.Groups)]), meter: meter{budget: budget}}
	b := newBuilder(g, course)
	err := b.explore(ctx)
	if err == nil {
		err = b.prune(ctx)
	}
	if err != nil {
		g.Release()
		return nil, err
	}
	return g, nil
}

// A Graph holds every way to finish a root. It is not safe for concurrent use.
type Graph struct {
	berths []berths.Member
	loads  *loads
	layers []layer  // one for each cell in the order of the sweep, and one for the end
	firsts []uint16 // by block: its first load
	values []block[float64]
	meter  meter
}

// A layer holds the nodes that have the same first free cell.
type layer struct {
	moves []move
	nodes []node
	edges []edge // node by node
}

// A node's values are a run of blocks: those with a load that a layout has there.
type node struct {
	start         uint32
	blocks, edges uint16
}

// An edge leads to a run of blocks. Until the graph is pruned, start is instead
// the number of a node, and blocks its layer.
type edge struct {
	start        uint32
	blocks, move uint16
}

// Each layer has room for this many edges past its last, for a pass to read ahead.
const lookAhead = 6

// Release lets other graphs have this one's share of the memory.
func (g *Graph) Release() { g.meter.release() }
