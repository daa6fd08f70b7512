package estimate

import (
	"math/bits"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

// A Berth is one that the shots leave possible for its ship. It is laid if it
// covers a hit, and otherwise free.
type Berth struct {
	*berths.Entry
	Hits   int     // how many of its cells are hit
	Chance float64 // among twins only the sum of their chances has a meaning
}

// An Estimator holds the latest estimate and the room to make the next. It is
// not safe for concurrent use.
type Estimator struct {
	Model  *Model
	Berths []Berth                // the laid ones and then the free ones, each ship by ship
	Laid   int                    // how many are laid
	Cell   [game.MaxCells]float64 // the chance of a ship on each cell
	Parts  []float64              // the weight of the layouts that fit, under each part
	// Width is about the most ways of covering the hits that are kept. Beyond it
	// the light ones are thinned out, and those that stay inherit their weight.
	// The first value suits games that pursue each hit; scattered hits need more.
	Width int

	hits    game.Cells
	hitList []game.Cell
	ships   []shipState
	listed  []game.Berth
	shapes  []shape // by berth
	bias    []float64

	// By berth, under the part at hand.
	touch   game.Touch
	allowed []float64 // its bias, or 0 if it touches a hit
	shares  []float64 // its weight; if it is laid, relative to leaving its ship free
	room    []float64 // the chance that no other ship is in its way

	over       [game.MaxCells][]int32 // the laid berths over each hit
	covers     []cover
	beam, next []branch
	field      field
}

type shipState struct {
	free     []*berths.Entry
	from, to int                    // their places in Berths
	freeWith []float64              // by laid berth: the weight of the layouts that use it and leave this ship free
	together [game.MaxShips]float64 // the weight of the layouts that leave it and each other ship free

	// Ships whose free berths and weights are the same are of one kind, and the
	// first of them stands for all.
	kind    int
	sum     float64                // of the shares of its free berths
	clashes []float64              // by berth: the chance of a clash with this kind, were it free and alone
	apart   [game.MaxShips]float64 // the chance that it misses each kind, both free
}

func (e *Estimator) kindOf(ship int) *shipState { return &e.ships[e.ships[ship].kind] }

// A shipSet has a bit for each ship of the fleet.
type shipSet uint32

// list appends the ships to an empty list.
func (s shipSet) list(ships []int) []int {
	for ; s != 0; s &= s - 1 {
		ships = append(ships, bits.TrailingZeros32(uint32(s)))
	}
	return ships
}

// sized returns a slice of n values, in the room of an old one.
func sized[T any](old []T, n int) []T { return slices.Grow(old[:0], n)[:n] }

// NewEstimator returns an estimator that has seen no position.
func (m *Model) NewEstimator() *Estimator {
	return &Estimator{Width: 128, Model: m, Parts: make([]float64, len(m.Parts)), ships: make([]shipState, len(m.Ships))}
}

// Estimate replaces the estimate with one for the position. It reports whether
// it found any layout to fit; if not, every chance is 0.
func (e *Estimator) Estimate(position *game.Position) bool {
	e.list(position)
	total := 0.0
	for i, part := range e.Model.Parts {
		if i == 0 || part.Touch != e.touch {
			e.setTouch(part.Touch)
		}
		e.Parts[i] = e.addPart(i)
		total += e.Parts[i]
	}
	e.Cell = [game.MaxCells]float64{}
	if total <= 0 {
		return false
	}
	scale := 1 / total
	for i := range e.Berths {
		b := &e.Berths[i]
		chance := b.Chance * scale
		b.Chance = chance
		for _, c := range b.List {
			e.Cell[c] += chance
		}
	}
	return true
}

// list sets Berths for the position, without their chances.
func (e *Estimator) list(position *game.Position) {
	e.hits, e.Berths = position.Hits(), e.Berths[:0]
	var reach [game.MaxShips]game.Cells // of each ship's laid berths
	var reached, shared game.Cells
	for ship := range e.ships {
		reach[ship] = e.listLaid(position, ship)
		reached, shared = reached.Or(reach[ship]), shared.Or(reached.And(reach[ship]))
	}
	e.Laid = len(e.Berths)
	for ship := range e.ships {
		s := &e.ships[ship]
		// A ship that alone can explain some hit, as a wreck does, is never free.
		if reach[ship].Minus(shared).Meets(e.hits) {
			s.free = s.free[:0]
		}
		s.from, s.to, s.kind = len(e.Berths), len(e.Berths)+len(s.free), ship
		if e.Model.asLast[ship] && slices.EqualFunc(s.free, e.ships[ship-1].free, func(a, b *berths.Entry) bool { return a.Berth == b.Berth }) {
			s.kind = e.ships[ship-1].kind
		}
		for _, entry := range s.free {
			e.Berths = append(e.Berths, Berth{Entry: entry})
		}
	}
	n := len(e.Berths)
	e.shapes, e.bias, e.allowed, e.shares, e.room = sized(e.shapes, n), sized(e.bias, n), sized(e.allowed, n), sized(e.shares, n), sized(e.room, n)
	shapes, bias, all := e.shapes[:n], e.bias[:n], e.Model.shapes
	for i, b := range e.Berths {
		shapes[i], bias[i] = all[b.Number], 1
	}
	if e.Model.Bias != nil {
		var near game.Cells
		for _, c := range e.hits.List() {
			near = near.Or(game.Berth{Origin: c, Length: 1}.Zone(game.TouchNone))
		}
		near = near.And(e.Model.Rules.Cells())
		for i := e.Laid; i < n; i++ {
			bias[i] = e.Model.Bias(e.Berths[i].Entry, near)
		}
	}
}

// listLaid appends a ship's laid berths to Berths, and sets its free ones aside.
// It returns the cells of the laid ones.
func (e *Estimator) listLaid(position *game.Position, ship int) (reach game.Cells) {
	e.listed = position.AppendBerths(e.listed[:0], ship)
	free, table, touch := e.ships[ship].free[:0], e.Model.Table, e.Model.Rules.Touch
	for _, berth := range e.listed {
		if entry := table.Entry(ship, berth); !entry.Zones[touch].Meets(e.hits) {
			free = append(free, entry)
		} else if !entry.Touches(e.hits, touch) {
			e.Berths, reach = append(e.Berths, Berth{entry, entry.Body().And(e.hits).Len(), 0}), reach.Or(entry.Body())
		}
	}
	e.ships[ship].free = free
	return reach
}

// setTouch readies the berths for the parts that have a touch rule.
func (e *Estimator) setTouch(touch game.Touch) {
	e.touch = touch
	if copy(e.allowed, e.bias); touch > e.Model.Rules.Touch {
		for i, b := range e.Berths {
			if b.Touches(e.hits, touch) {
				e.allowed[i] = 0
			}
		}
	}
	e.listHits()
}
