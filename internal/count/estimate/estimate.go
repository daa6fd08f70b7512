package estimate

import (
	"math"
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
	bias   float64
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

	// By berth, under the part at hand.
	touch   game.Touch
	boxes   []box
	allowed []float64 // its bias, or 0 if it touches a hit
	shares  []float64 // its weight, relative to its ship's free berths
	room    []float64 // the chance that no other ship is in its way

	over       [game.MaxCells][]int32 // the laid berths over each hit
	covers     []cover
	beam, next []branch
	field      field
}

type shipState struct {
	listed   []game.Berth
	from, to int                    // its free berths
	clashes  []float64              // by berth: the chance of a clash with this ship, were it free and alone
	freeWith []float64              // by laid berth: the weight of the layouts that use it and leave this ship free
	apart    [game.MaxShips]float64 // the chance that it misses each other ship, both free
	together [game.MaxShips]float64 // the weight of the layouts with both free
}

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
	for i := range e.Berths {
		b := &e.Berths[i]
		chance := b.Chance / total
		b.Chance = chance
		for _, c := range b.List {
			e.Cell[c] += chance
		}
	}
	return true
}

// list sets Berths for the position, without their chances.
func (e *Estimator) list(position *game.Position) {
	hits, touch := position.Hits(), e.Model.Rules.Touch
	e.hits, e.hitList, e.Berths = hits, hits.AppendTo(e.hitList[:0]), e.Berths[:0]
	var reach [game.MaxShips]game.Cells // of each ship's laid berths
	var reached, shared game.Cells
	for ship := range e.ships {
		s := &e.ships[ship]
		all := position.AppendBerths(s.listed[:0], ship)
		s.listed = all[:0]
		for _, berth := range all {
			switch entry := e.Model.Entry(ship, berth); {
			case !entry.Zones[touch].Meets(hits):
				s.listed = append(s.listed, berth)
			case !entry.Touches(hits, touch):
				e.Berths = append(e.Berths, Berth{entry, entry.Body().And(hits).Len(), 0, 1})
				reach[ship] = reach[ship].Or(entry.Body())
			}
		}
		reached, shared = reached.Or(reach[ship]), shared.Or(reached.And(reach[ship]))
	}
	e.Laid = len(e.Berths)
	for ship := range e.ships {
		s := &e.ships[ship]
		// A ship that alone can explain some hit, as a wreck does, is never free.
		if s.from = len(e.Berths); !reach[ship].Minus(shared).Meets(hits) {
			for _, berth := range s.listed {
				e.Berths = append(e.Berths, Berth{e.Model.Entry(ship, berth), 0, 0, 1})
			}
		}
		s.to = len(e.Berths)
	}
	n := len(e.Berths)
	e.boxes, e.allowed, e.shares, e.room = sized(e.boxes, n), sized(e.allowed, n), sized(e.shares, n), sized(e.room, n)
	if e.Model.Bias != nil {
		var near game.Cells
		for _, c := range e.hitList {
			near = near.Or(game.Berth{Origin: c, Length: 1}.Zone(game.TouchNone))
		}
		near = near.And(e.Model.Rules.Cells())
		for i := e.Laid; i < n; i++ {
			e.Berths[i].bias = e.Model.Bias(e.Berths[i].Entry, near)
		}
	}
}

// setTouch readies the berths for the parts that have a touch rule.
func (e *Estimator) setTouch(touch game.Touch) {
	e.touch = touch
	boxes, stricter := e.Model.boxes[min(touch, 1)], touch > e.Model.Rules.Touch
	for i := range e.Berths {
		b := &e.Berths[i]
		if e.boxes[i], e.allowed[i] = boxes[b.Number], b.bias; stricter && b.Touches(e.hits, touch) {
			e.allowed[i] = 0
		}
	}
}

// addPart adds to each berth the weight of the part's layouts that use it, and
// returns the weight of them all.
func (e *Estimator) addPart(part int) float64 {
	product, loose := e.setShares(part)
	e.layCovers()
	var left shipSet // free in some cover
	for _, leaf := range e.beam {
		left |= ^e.covers[leaf.cover].ships
	}
	loose &= left
	ships := loose.list(make([]int, 0, game.MaxShips))
	e.weighClashes(ships)
	total := e.weighCovers(loose, e.Model.Parts[part].Scale*product/math.Pow(hitBonus, float64(len(e.hitList))))
	for _, ship := range ships {
		e.spread(ship, ships)
	}
	return total
}

// setShares weighs the berths by a part. It returns the product of the weights
// that the shares are relative to, and the ships that have a free berth.
func (e *Estimator) setShares(part int) (product float64, loose shipSet) {
	shares, allowed := e.shares[:len(e.Berths)], e.allowed[:len(e.Berths)]
	for i := range e.Berths {
		shares[i] = e.Berths[i].Weights[part] * allowed[i]
	}
	var scales, twins [game.MaxShips]float64
	product = 1
	for ship := len(e.ships) - 1; ship >= 0; ship-- {
		if twins[ship]++; e.Model.Twin[ship] >= 0 {
			twins[e.Model.Twin[ship]] = twins[ship]
		}
		own, sum := shares[e.ships[ship].from:e.ships[ship].to], 0.0
		for _, share := range own {
			sum += share
		}
		if scales[ship] = twins[ship]; sum > 0 {
			scale := 1 / sum
			for i := range own {
				own[i] *= scale
			}
			product, loose, scales[ship] = product*sum, loose|1<<ship, twins[ship]*scale
		}
	}
	for i, b := range e.Berths[:e.Laid] {
		shares[i] *= scales[b.Ship]
		for range b.Hits {
			shares[i] *= hitBonus
		}
	}
	return product, loose
}

// weighClashes sets each loose ship's clashes with the laid berths and with the
// free berths of the others.
func (e *Estimator) weighClashes(loose []int) {
	for _, ship := range loose {
		s := &e.ships[ship]
		s.clashes, s.freeWith, s.together = sized(s.clashes, len(e.Berths)), sized(s.freeWith, e.Laid), [game.MaxShips]float64{}
		clear(s.freeWith)
		e.field.fill(&e.Model.Rules, e.touch, e.boxes[s.from:s.to], e.shares[s.from:])
		e.field.weigh(e.boxes[:e.Laid], e.shares, s.clashes)
		for _, other := range loose {
			if o := &e.ships[other]; other != ship {
				o.apart[ship] = spared(e.field.weigh(e.boxes[o.from:o.to], e.shares[o.from:], s.clashes[o.from:]))
			}
		}
	}
}

// weighCovers completes each cover with the ships that it leaves free, if all are
// loose. It credits the laid berths and those ships with the weight, and returns the total.
func (e *Estimator) weighCovers(loose shipSet, scale float64) (total float64) {
	room := make([]int, 0, game.MaxShips)
	for _, leaf := range e.beam {
		left := (1<<len(e.ships) - 1) &^ e.covers[leaf.cover].ships
		if left&^loose != 0 {
			continue
		}
		free, weight := left.list(room), leaf.weight*scale
		for i, ship := range free {
			s := &e.ships[ship]
			for _, other := range free[:i] {
				weight *= s.apart[other]
			}
			for c := leaf.cover; c > 0; c = e.covers[c].parent {
				weight *= spared(s.clashes[e.covers[c].berth])
			}
		}
		for c := leaf.cover; c > 0; c = e.covers[c].parent {
			berth := e.covers[c].berth
			e.Berths[berth].Chance += weight
			for _, ship := range free {
				e.ships[ship].freeWith[berth] += weight
			}
		}
		for _, ship := range free {
			for _, other := range free {
				e.ships[ship].together[other] += weight
			}
		}
		total += weight
	}
	return total
}

// spread shares the weight of the layouts that leave a ship free among its free
// berths, each by its chance of clashing with no other ship.
func (e *Estimator) spread(ship int, loose []int) {
	s := &e.ships[ship]
	weight, wounded := s.together[ship], false
	if weight == 0 {
		return
	}
	for i, b := range e.Berths[:e.Laid] {
		// A wreck is in no free berth's way.
		if s.freeWith[i] /= weight; b.Hits == len(b.List) {
			s.freeWith[i] = 0
		}
		wounded = wounded || s.freeWith[i] > 0
	}
	shares := e.shares[s.from:s.to]
	room := e.room[:len(shares)]
	if clear(room); wounded {
		e.field.fill(&e.Model.Rules, e.touch, e.boxes[:e.Laid], s.freeWith)
		e.field.weigh(e.boxes[s.from:s.to], shares, room)
	}
	for i, clash := range room {
		room[i] = spared(clash)
	}
	for _, other := range loose {
		if other != ship {
			alsoFree := s.together[other] / weight
			for i, clash := range e.ships[other].clashes[s.from:][:len(room)] {
				room[i] *= 1 - alsoFree*clash
			}
		}
	}
	sum := 0.0
	for i, left := range room {
		// Some is kept, so that the weight goes somewhere when every berth seems blocked.
		if left < 1e-9 {
			left = 1e-9
		}
		room[i] = left * shares[i]
		sum += room[i]
	}
	weight /= sum
	own := e.Berths[s.from:][:len(room)]
	for i, share := range room {
		own[i].Chance += share * weight
	}
}
