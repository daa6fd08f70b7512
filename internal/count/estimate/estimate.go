package estimate

import (
	"math"
	"math/bits"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

// A Berth is one that the shots leave possible for its ship.
type Berth struct {
	*berths.Entry
	boxes  *[4]box
	Hits   int     // how many of its cells are hit
	Chance float64 // among twins only the sum of their chances has a meaning
	bias   float64
	share  float64 // its weight under the part at hand, relative to its ship's free berths
}

// An Estimator holds the latest estimate and the room to make the next. It is
// not safe for concurrent use.
type Estimator struct {
	Model  *Model
	Berths []Berth                // ship by ship
	Cell   [game.MaxCells]float64 // the chance of a ship on each cell
	Parts  []float64              // the weight of the layouts that fit, under each part
	// Width is about the most ways of covering the hits that are kept. Beyond it
	// the light ones are thinned out, and those that stay inherit their weight.
	// The first value suits games that pursue each hit; scattered hits need more.
	Width int

	hits       game.Cells
	hitList    []game.Cell
	listed     []game.Berth
	ships      []shipState
	loose      []int // the ships that have a free berth: one that covers no hit
	laid       []int32
	over       [game.MaxCells][]int32 // the laid berths over each hit
	covers     []cover
	beam, next []branch
	table      []float64 // for each berth and ship: see weighClashes
	scratch    tally
}

type shipState struct {
	free     []int32
	tally    tally
	apart    [game.MaxShips]float64 // the chance that it misses each other ship, both free
	together [game.MaxShips]float64 // the weight of the layouts with both free
}

// NewEstimator returns an estimator that has seen no position.
func (m *Model) NewEstimator() *Estimator {
	return &Estimator{Width: 128, Model: m, Berths: make([]Berth, 0, len(m.boxes)), Parts: make([]float64, len(m.Parts)), ships: make([]shipState, len(m.Ships))}
}

// Estimate replaces the estimate with one for the position. It reports whether
// it found any layout to fit; if not, every chance is 0.
func (e *Estimator) Estimate(position *game.Position) bool {
	e.list(position)
	total := 0.0
	for part := range e.Parts {
		e.Parts[part] = e.addPart(part)
		total += e.Parts[part]
	}
	e.Cell = [game.MaxCells]float64{}
	if total <= 0 {
		return false
	}
	for i := range e.Berths {
		b := &e.Berths[i]
		b.Chance /= total
		for _, c := range b.List {
			e.Cell[c] += b.Chance
		}
	}
	return true
}

// list sets Berths for the position, without their chances.
func (e *Estimator) list(position *game.Position) {
	hits, touch := position.Hits(), e.Model.Rules.Touch
	e.hits, e.hitList, e.Berths = hits, hits.AppendTo(e.hitList[:0]), e.Berths[:0]
	for ship := range e.ships {
		e.listed = position.AppendBerths(e.listed[:0], ship)
		for _, berth := range e.listed {
			if entry := e.Model.Entry(ship, berth); !entry.Touches(hits, touch) {
				e.Berths = append(e.Berths, Berth{Entry: entry, boxes: &e.Model.boxes[entry.Number], Hits: entry.Body().And(hits).Len(), bias: 1})
			}
		}
	}
	if e.Model.Bias != nil {
		var wake game.Cells
		for _, c := range e.hitList {
			wake = wake.Or(game.Berth{Origin: c, Length: 1}.Zone(game.TouchNone))
		}
		wake = wake.And(e.Model.Rules.Cells())
		for i := range e.Berths {
			e.Berths[i].bias = e.Model.Bias(e.Berths[i].Entry, wake)
		}
	}
}

// addPart adds to each berth the weight of the part's layouts that use it, and
// returns the weight of them all.
func (e *Estimator) addPart(part int) float64 {
	touch := e.Model.Parts[part].Touch
	scale := e.Model.Parts[part].Scale * e.split(part, touch) / math.Pow(hitBonus, float64(len(e.hitList)))
	if e.layCovers(touch); len(e.beam) == 0 {
		return 0
	}
	e.weighClashes(touch)
	total := e.weighCovers(scale)
	for _, ship := range e.loose {
		e.spread(ship, touch)
	}
	return total
}

// split sorts the part's berths into laid and free ones and sets their shares.
// It returns the product of the weights that the shares are relative to.
func (e *Estimator) split(part int, touch game.Touch) float64 {
	var sums, twins [game.MaxShips]float64
	e.laid, e.loose = e.laid[:0], e.loose[:0]
	for ship := range e.ships {
		e.ships[ship].free = e.ships[ship].free[:0]
	}
	stricter := touch > e.Model.Rules.Touch
	for i := range e.Berths {
		b := &e.Berths[i]
		b.share = b.Weights[part]
		switch {
		case b.share == 0 || stricter && b.Touches(e.hits, touch):
		case b.Hits > 0:
			e.laid = append(e.laid, int32(i))
		default:
			b.share *= b.bias
			e.ships[b.Ship].free = append(e.ships[b.Ship].free, int32(i))
			sums[b.Ship] += b.share
		}
	}
	product := 1.0
	for ship := len(e.ships) - 1; ship >= 0; ship-- {
		if twins[ship]++; e.Model.Twin[ship] >= 0 {
			twins[e.Model.Twin[ship]] = twins[ship]
		}
		if sums[ship] == 0 {
			sums[ship] = 1
			continue
		}
		e.loose = append(e.loose, ship)
		product *= sums[ship]
		scale := 1 / sums[ship]
		for _, i := range e.ships[ship].free {
			e.Berths[i].share *= scale
		}
	}
	for _, i := range e.laid {
		b := &e.Berths[i]
		b.share *= twins[b.Ship] / sums[b.Ship]
		for range b.Hits {
			b.share *= hitBonus
		}
	}
	return product
}

// row returns a berth's entries of e.table, one a ship, twice over.
func (e *Estimator) row(berth int32) []float64 {
	n := 2 * len(e.ships)
	return e.table[int(berth)*n:][:n]
}

// weighClashes fills the first half of each berth's row with its chance of a
// clash with each other ship, were that ship free and alone on the board.
func (e *Estimator) weighClashes(touch game.Touch) {
	size := 2 * len(e.ships) * len(e.Berths)
	e.table = slices.Grow(e.table[:0], size)[:size]
	for _, i := range e.laid {
		clear(e.row(i))
	}
	for _, other := range e.loose {
		f := &e.ships[other].tally
		f.reset(e.Model.Rules)
		for _, i := range e.ships[other].free {
			f.add(&e.Berths[i], e.Berths[i].share)
		}
		f.sum(e.Model.Rules)
		for _, i := range e.laid {
			e.row(i)[other] = f.clash(&e.Berths[i], touch)
		}
		for _, ship := range e.loose {
			if ship != other {
				e.ships[ship].apart[other] = spared(e.clashAll(e.ships[ship].free, other, touch))
			}
		}
	}
}

// clashAll notes each berth's clash with the other ship, and returns their mean.
func (e *Estimator) clashAll(berths []int32, other int, touch game.Touch) (mean float64) {
	f, column, n := &e.ships[other].tally, e.table[other:], 2*len(e.ships)
	for _, i := range berths {
		b := &e.Berths[i]
		var clash float64
		if touch == game.TouchAny { // the usual case, without a call
			clash = f.within(&b.boxes[0])
		} else {
			clash = f.clash(b, touch)
		}
		column[int(i)*n] = clash
		mean += b.share * clash
	}
	return mean
}

// weighCovers completes each cover with the ships that it leaves free. It adds
// the result to the laid berths, and to the second half of their rows by the
// ships left free. It returns the total.
func (e *Estimator) weighCovers(scale float64) (total float64) {
	n, bound := len(e.ships), uint32(1)<<len(e.ships)-1
	for _, ship := range e.loose {
		bound &^= 1 << ship
		e.ships[ship].together = [game.MaxShips]float64{}
	}
	for _, leaf := range e.beam {
		laid := e.covers[leaf.cover].ships
		if bound&^laid != 0 {
			continue
		}
		free := make([]int, 0, game.MaxShips)
		weight := leaf.weight * scale
		for rest := ^laid & (1<<n - 1); rest != 0; rest &= rest - 1 {
			ship := bits.TrailingZeros32(rest)
			for _, other := range free {
				weight *= e.ships[ship].apart[other]
			}
			free = append(free, ship)
		}
		for c := leaf.cover; c > 0; c = e.covers[c].parent {
			row := e.row(e.covers[c].berth)
			for _, ship := range free {
				weight *= spared(row[ship])
			}
		}
		for c := leaf.cover; c > 0; c = e.covers[c].parent {
			e.Berths[e.covers[c].berth].Chance += weight
			row := e.row(e.covers[c].berth)
			for _, ship := range free {
				row[n+ship] += weight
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
func (e *Estimator) spread(ship int, touch game.Touch) {
	s := &e.ships[ship]
	weight := s.together[ship]
	if weight == 0 {
		return
	}
	var alsoFree [game.MaxShips]float64
	others := make([]int, 0, game.MaxShips)
	for _, other := range e.loose {
		if other != ship && s.together[other] > 0 {
			others, alsoFree[other] = append(others, other), s.together[other]/weight
		}
	}
	blocked := false
	for _, i := range e.laid {
		b := &e.Berths[i]
		if with := e.row(i)[len(e.ships)+ship]; with > 0 && b.Hits < len(b.List) {
			if !blocked {
				blocked = true
				e.scratch.reset(e.Model.Rules)
			}
			e.scratch.add(b, with/weight)
		}
	}
	if blocked {
		e.scratch.sum(e.Model.Rules)
	}
	sum := 0.0
	for _, i := range s.free {
		b, row := &e.Berths[i], e.row(i)
		share := b.share
		for _, other := range others {
			share *= 1 - alsoFree[other]*row[other]
		}
		if blocked {
			share *= spared(e.scratch.clash(b, touch))
		}
		// The floor keeps the weight somewhere when every berth seems blocked.
		if floor := b.share * 1e-9; share < floor {
			share = floor
		}
		b.share = share
		sum += share
	}
	weight /= sum
	for _, i := range s.free {
		e.Berths[i].Chance += e.Berths[i].share * weight
	}
}
