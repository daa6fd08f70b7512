package berths

import (
	"math"
	"slices"

	"example.com/battleship/game"
)

// A Node is a tree with some ships laid. Counting, sampling and checking all
// branch in the same way: on the hits first, then on the ships that are free.
type Node struct {
	Live    Set                  // the berths that clash with no ship laid, of groups with ships left
	Need    game.Cells           // the hits not yet covered
	Left    [game.MaxShips]uint8 // ships to lay, by group
	Ships   int                  // and in all
	Cells   int                  // their total length
	options []int                // room for the berths to branch on
}

// Root returns the node with no ship laid.
func (t *Tree) Root() Node {
	root := Node{Live: slices.Clone(t.Open), Need: t.Hits, Ships: len(t.Rules.Fleet)}
	for g, group := range t.Groups {
		root.Left[g] = uint8(len(group.Ships))
		root.Cells += len(group.Ships) * group.Length
	}
	return root
}

// Path returns the root, followed by room for a node for each ship.
func (t *Tree) Path() []Node {
	nodes := append(make([]Node, 0, len(t.Rules.Fleet)+1), t.Root())
	for len(nodes) < cap(nodes) {
		nodes = append(nodes, Node{Live: make(Set, len(t.Open))})
	}
	return nodes
}

// Lay makes child the node with one more ship laid.
func (t *Tree) Lay(child, n *Node, id int) {
	b := t.Berths[id]
	child.Live.Difference(n.Live, t.Clashes(id))
	child.Need, child.Left, child.Ships, child.Cells = n.Need, n.Left, n.Ships-1, n.Cells-int(b.Length)
	if !n.Need.Empty() {
		child.Need = n.Need.Minus(b.Cells())
	}
	if child.Left[b.Group]--; child.Left[b.Group] == 0 {
		clear(t.Of(int(b.Group), child.Live))
	}
}

// Set makes n a copy of another node.
func (n *Node) Set(other *Node) {
	copy(n.Live, other.Live)
	n.Need, n.Left, n.Ships, n.Cells = other.Need, other.Left, other.Ships, other.Cells
}

// TightestHit returns the needed cell with the fewest berths over it, and their
// number: 0 at a dead end.
func (t *Tree) TightestHit(n *Node) (hit game.Cell, fewest int) {
	if n.Need.Len() > n.Cells {
		return 0, 0
	}
	fewest = math.MaxInt
	for rest := n.Need; fewest > 1 && !rest.Empty(); {
		c := rest.First()
		if berths := n.Live.Shared(t.Over(c)); berths < fewest {
			hit, fewest = c, berths
		}
		rest = rest.Without(c)
	}
	return hit, fewest
}

// TightestGroup returns the group that narrows the search most for each branch
// that it opens: few berths, long ships. It returns -1 at a dead end.
func (t *Tree) TightestGroup(n *Node) int {
	tightest, fewest, length := -1, 0, 0
	for g, group := range t.Groups {
		if n.Left[g] == 0 {
			continue
		}
		berths := t.Of(g, n.Live).Len()
		if berths < int(n.Left[g]) {
			return -1
		}
		if tightest < 0 || berths*length < fewest*group.Length {
			tightest, fewest, length = g, berths, group.Length
		}
	}
	return tightest
}

// Branches returns the berths to try at a node with ships left. Each layout
// uses one of them, or several if they are for twins. So a walk that drops each
// berth from n.Live once it has been tried meets each layout once.
func (t *Tree) Branches(n *Node) []int {
	n.options = n.options[:0]
	if n.Need.Empty() {
		if g := t.TightestGroup(n); g >= 0 {
			n.options = t.Of(g, n.Live).AppendTo(n.options, g*t.Span())
		}
	} else if hit, berths := t.TightestHit(n); berths > 0 && (n.Ships <= 2 || t.TightestGroup(n) >= 0) {
		n.options = n.Live.AppendShared(n.options, t.Over(hit))
	}
	return n.options
}
