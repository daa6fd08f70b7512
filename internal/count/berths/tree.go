package berths

import (
	"math"
	"slices"

	"example.com/battleship/game"
)

// GroupWords is the most words of a Set that one group takes up.
const GroupWords = (2*(game.MaxSide+1)*(game.MaxSide+1) + 63) / 64

// A Tree is a position under one part of a prior, reduced to what laying ships
// needs: weighted berths, which of them clash, and cells to cover. It works out
// clashes as they are asked for, so it is not safe for concurrent use until all are known.
//
// Berths are numbered so that each group fills whole words of a Set:
//
//	| group 0: horizontal by origin, vertical by origin, padding | group 1: ...
//
// where an origin is its Place.
type Tree struct {
	Rules       game.Rules // with the part's touch rule
	Margin      int        // 1 where ships must keep apart: a row and a column past the board
	Width, Area int        // with the margin
	Hits        game.Cells
	Groups      []Group // longest first
	Open        Set     // the berths that are possible and weigh something
	Berths      []Member
	Weight      []float64
	// A layout of the groups stands for Orders layouts of the fleet, and weighs
	// exp(LogScale) times the product of its weights.
	Orders   int64
	LogScale float64
	Even     bool // every weight is a whole number, and so is every sum
	Pruned   bool // the part has ruled out a berth that the position allows

	words    int      // of a set, for each group
	covering []uint64 // a set for each cell
	clashing []uint64 // the sets that Clashes has worked out so far
	found    []int32  // by berth: where its set ends in clashing, or 0
}

// A Group is ships that nothing in the tree tells apart: twins, and also ships
// of different names whose berths and weights are the same.
type Group struct {
	Length int
	Ships  []int
}

// A Member is a berth of one group.
type Member struct {
	game.Berth
	Group uint8
}

// NewTree returns the tree of a position, or what is wrong with the part's weights.
func NewTree(position *game.Position, part Part) (*Tree, error) { return newTree(position, part, true) }

// newTree groups ships of different names only if asked to: later shots may tell them apart.
func newTree(position *game.Position, part Part, acrossNames bool) (*Tree, error) {
	t := &Tree{Rules: position.Rules(), Hits: position.Hits(), Orders: 1, Even: true}
	t.Rules.Touch = max(t.Rules.Touch, part.Touch)
	t.Margin = min(int(t.Rules.Touch), 1)
	t.Width = t.Rules.Columns + t.Margin
	t.Area = t.Width * (t.Rules.Rows + t.Margin)
	t.words = (2*t.Area + 63) / 64
	fleet := t.Rules.Fleet
	t.Weight = make([]float64, 0, len(fleet)*t.Span())
	berths := make([]game.Berth, 0, 2*t.Area)
	for ship := len(fleet) - 1; ship >= 0; ship-- {
		berths = appendViable(berths[:0], position, ship, t.Rules.Touch)
		if err := t.enlist(ship, berths, part, acrossNames); err != nil {
			return nil, err
		}
	}
	t.index()
	return t, nil
}

// Place returns a cell's index on the board with its margin.
func (t *Tree) Place(c game.Cell) int { return c.Row()*t.Width + c.Column() }

// Number returns the number of a group's berth.
func (t *Tree) Number(group int, b game.Berth) int {
	return group*t.Span() + int(b.Direction())*t.Area + t.Place(b.Origin)
}

// Span returns how many berth numbers a group takes up.
func (t *Tree) Span() int { return t.words * 64 }

// enlist weighs a ship's berths and puts the ship in its group.
func (t *Tree) enlist(ship int, berths []game.Berth, part Part, acrossNames bool) error {
	own := t.Rules.Fleet[ship]
	weights := t.Weight[len(t.Weight):][:t.Span()]
	clear(weights)
	heaviest := 0.0
	for _, b := range berths {
		weight, err := weigh(part, own, b)
		if err != nil {
			return err
		}
		weights[t.Number(0, b)], t.Pruned = weight, t.Pruned || weight == 0
		if weight > heaviest {
			heaviest = weight
		}
	}
	if part.Weight != nil && heaviest > 0 {
		t.LogScale += math.Log(heaviest)
		for i := range weights {
			weights[i] /= heaviest
			t.Even = t.Even && (weights[i] == 0 || weights[i] == 1)
		}
	}
	for i := range t.Groups {
		g := &t.Groups[i]
		if g.Length == own.Length && (acrossNames || t.Twins(g, ship) > 0) && slices.Equal(weights, t.Weight[i*t.Span():][:t.Span()]) {
			g.Ships = append(g.Ships, ship)
			t.Orders = t.Orders * int64(len(g.Ships)) / int64(t.Twins(g, ship))
			return nil
		}
	}
	t.Groups = append(t.Groups, Group{own.Length, []int{ship}})
	t.Weight = t.Weight[:len(t.Weight)+t.Span()]
	return nil
}

// Twins returns how many ships of the group have this one's name.
func (t *Tree) Twins(g *Group, ship int) (n int) {
	for _, other := range g.Ships {
		if t.Rules.Fleet[other] == t.Rules.Fleet[ship] {
			n++
		}
	}
	return n
}

// index builds the sets from the weights.
func (t *Tree) index() {
	size := len(t.Groups) * t.words
	t.Open, t.Berths = make(Set, size), make([]Member, len(t.Weight))
	t.covering, t.found = make([]uint64, t.Area*size), make([]int32, len(t.Weight))
	cells := t.Rules.Cells().List()
	for g, group := range t.Groups {
		for direction := range game.Directions {
			for _, origin := range cells {
				b := game.Berth{Origin: origin, Length: uint8(group.Length), Vertical: direction == game.Down}
				id := t.Number(g, b)
				if t.Weight[id] == 0 {
					continue
				}
				t.Berths[id] = Member{b, uint8(g)}
				t.Open.Add(id)
				for i := range group.Length {
					t.Over(b.Cell(i)).Add(id)
				}
			}
		}
	}
}

// Reweighed returns the tree with other weights for its open berths.
func (t Tree) Reweighed(weight func(id int) float64) *Tree {
	ids := t.Open.AppendTo(nil, 0)
	t.Open, t.Weight = make(Set, len(t.Open)), make([]float64, len(t.Weight))
	t.clashing, t.found = nil, make([]int32, len(t.Weight))
	for _, id := range ids {
		if t.Weight[id] = weight(id); t.Weight[id] > 0 {
			t.Open.Add(id)
		}
	}
	return &t
}

// Over returns the berths that cover a cell.
func (t *Tree) Over(c game.Cell) Set { return t.covering[t.Place(c)*len(t.Open):][:len(t.Open)] }

// Clashes returns the berths that may not lie with an open one, itself included.
func (t *Tree) Clashes(id int) Set {
	if t.found[id] == 0 {
		t.findClashes(id)
	}
	end := int(t.found[id])
	return t.clashing[end-len(t.Open) : end]
}

func (t *Tree) findClashes(id int) {
	t.clashing = append(t.clashing, make([]uint64, len(t.Open))...)
	t.found[id] = int32(len(t.clashing))
	clashes := t.clashing[len(t.clashing)-len(t.Open):]
	var room [3 * game.MaxSide]game.Cell
	for _, c := range t.Berths[id].Zone(t.Rules.Touch).And(t.Rules.Cells()).AppendTo(room[:0]) {
		for i, word := range t.Over(c) {
			clashes[i] |= word
		}
	}
}

// Of returns one group's words of a set.
func (t *Tree) Of(g int, s Set) Set { return s[g*t.words:][:t.words] }
