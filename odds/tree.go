package odds

import (
	"math"

	"example.com/battleship/game"
)

// A node is a problem with some ships laid. Counting, sampling and checking
// all walk the same tree of nodes: hits first, then the ships that are free.
type node struct {
	live    set                  // the berths that clash with no ship laid, of groups with ships left
	need    game.Cells           // the hits not yet covered
	left    [game.MaxShips]uint8 // ships to lay, by group
	ships   int                  // and in all
	cells   int                  // their total length
	options []int                // room for the berths to branch on
}

// path returns room for a walk from the root, which is the first node.
func (p *problem) path() []node {
	nodes := make([]node, len(p.rules.Fleet)+1+seriesShips) // a level for each ship laid and hit excused
	for i := range nodes {
		nodes[i].live = make(set, len(p.open))
	}
	root := &nodes[0]
	copy(root.live, p.open)
	root.need, root.ships = p.hits, len(p.rules.Fleet)
	for g, group := range p.groups {
		root.left[g] = uint8(len(group.ships))
		root.cells += len(group.ships) * group.length
	}
	return nodes
}

// visit returns about the nanoseconds that it takes to make a node and branch on it.
func (p *problem) visit(n *node) float64 { return float64(70 + len(p.open)*(2+n.need.Len())) }

// lay makes child the node with one more ship laid.
func (p *problem) lay(child, n *node, id int) {
	b := p.berths[id]
	child.live.difference(n.live, p.clashes(id))
	child.need, child.left, child.ships, child.cells = n.need, n.left, n.ships-1, n.cells-int(b.Length)
	if !n.need.Empty() {
		child.need = n.need.Minus(b.Cells())
	}
	if child.left[b.group]--; child.left[b.group] == 0 {
		clear(p.of(int(b.group), child.live))
	}
}

// excuse makes n a copy of its parent that need not cover the hit.
func (n *node) excuse(parent *node, hit game.Cell) {
	copy(n.live, parent.live)
	n.need, n.left, n.ships, n.cells = parent.need.Without(hit), parent.left, parent.ships, parent.cells
}

// tightestHit returns the needed cell with the fewest berths over it, and their
// number: 0 at a dead end.
func (p *problem) tightestHit(n *node) (hit game.Cell, fewest int) {
	if n.need.Len() > n.cells {
		return 0, 0
	}
	fewest = math.MaxInt
	for rest := n.need; fewest > 1 && !rest.Empty(); {
		c := rest.First()
		if berths := n.live.shared(p.over(c)); berths < fewest {
			hit, fewest = c, berths
		}
		rest = rest.Without(c)
	}
	return hit, fewest
}

// tightestGroup returns the group that narrows the search most for each branch
// that it opens: few berths, long ships. It returns -1 at a dead end.
func (p *problem) tightestGroup(n *node) int {
	tightest, fewest, length := -1, 0, 0
	for g, group := range p.groups {
		if n.left[g] == 0 {
			continue
		}
		berths := p.of(g, n.live).len()
		if berths < int(n.left[g]) {
			return -1
		}
		if tightest < 0 || berths*length < fewest*group.length {
			tightest, fewest, length = g, berths, group.length
		}
	}
	return tightest
}

// branches returns the berths to try at a node with ships left. Each layout
// uses one of them, or several if they are for twins. So a walk that drops each
// berth from n.live once it has been tried meets each layout once.
func (p *problem) branches(n *node) []int {
	n.options = n.options[:0]
	if n.need.Empty() {
		if g := p.tightestGroup(n); g >= 0 {
			n.options = p.of(g, n.live).appendTo(n.options, g*p.span())
		}
	} else if hit, berths := p.tightestHit(n); berths > 0 && (n.ships <= 2 || p.tightestGroup(n) >= 0) {
		n.options = n.live.appendShared(n.options, p.over(hit))
	}
	return n.options
}
