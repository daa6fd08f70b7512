package berths

import "example.com/battleship/game"

// An Outcome says why a walk ended.
type Outcome uint8

// The outcomes of a walk.
const (
	Exhausted Outcome = iota // it has visited every layout, perhaps none
	Stopped                  // the visitor wanted no more
	GaveUp                   // its budget ran out
)

// A Walker visits the layouts of a tree by backtracking. It is not safe for
// concurrent use.
type Walker struct {
	tree   *Tree
	path   []Node
	layout game.Layout
	visit  func(game.Layout) bool
	budget int
	room   []game.Berth
}

// NewWalker returns a walker over the tree's layouts.
func (t *Tree) NewWalker() *Walker {
	return &Walker{tree: t, path: t.Path(), layout: make(game.Layout, len(t.Rules.Fleet))}
}

// NewGameWalker returns a walker that can Follow a game from its start.
func NewGameWalker(start *game.Position) *Walker {
	t, _ := newTree(start, Part{}, false) // only weights can be wrong
	return t.NewWalker()
}

// Follow narrows or widens the walker's tree to a position of the same rules.
// The walker must come from NewGameWalker.
func (w *Walker) Follow(position *game.Position) {
	t := w.tree
	clear(t.Open)
	for g, group := range t.Groups {
		w.room = appendViable(w.room[:0], position, group.Ships[0], t.Rules.Touch)
		for _, b := range w.room {
			t.Open.Add(t.Number(g, b))
		}
	}
}

// Walk visits each layout that covers the needed cells, which must include the
// hits, for as long as visit returns true and it has laid no more ships than the
// budget. It meets a layout once for all orders of the ships of a group. The
// layout is only valid during the visit.
func (w *Walker) Walk(need game.Cells, budget int, visit func(game.Layout) bool) Outcome {
	w.visit, w.budget, w.path[0].Need = visit, budget, need
	copy(w.path[0].Live, w.tree.Open)
	return w.walk(w.path)
}

// Find returns a layout that covers the needed cells and Stopped, or else nil
// and why there is none. The layout is only valid until the next walk.
func (w *Walker) Find(need game.Cells, budget int) (game.Layout, Outcome) {
	if outcome := w.Walk(need, budget, func(game.Layout) bool { return false }); outcome != Stopped {
		return nil, outcome
	}
	return w.layout, Stopped
}

func (w *Walker) walk(path []Node) Outcome {
	t, n := w.tree, &path[0]
	if n.Ships == 0 {
		if n.Need.Empty() && !w.visit(w.layout) {
			return Stopped
		}
		return Exhausted
	}
	for _, id := range t.Branches(n) {
		if w.budget--; w.budget < 0 {
			return GaveUp
		}
		b := t.Berths[id]
		w.layout[t.Groups[b.Group].Ships[n.Left[b.Group]-1]] = b.Berth
		t.Lay(&path[1], n, id)
		if outcome := w.walk(path[1:]); outcome != Exhausted {
			return outcome
		}
		n.Live.Remove(id)
	}
	return Exhausted
}
