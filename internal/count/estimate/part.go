package estimate

import (
	"cmp"
	"math"

	"example.com/battleship/game"
)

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

// setShares weighs the berths by a part. It returns the weight of leaving
// every ship free, and the ships that have a free berth.
func (e *Estimator) setShares(part int) (product float64, loose shipSet) {
	product = 1
	for ship := range e.ships {
		s := &e.ships[ship]
		if s.kind == ship {
			own, allowed, shares, sum := e.Berths[s.from:s.to], e.allowed[s.from:s.to], e.shares[s.from:s.to], 0.0
			for i := range own {
				shares[i] = own[i].Weights[part] * allowed[i]
				sum += shares[i]
			}
			s.sum = sum
		}
		if sum := e.kindOf(ship).sum; sum > 0 {
			product, loose = product*sum, loose|1<<ship
		}
	}
	for i, b := range e.Berths[:e.Laid] {
		share := b.Weights[part] * e.allowed[i] * e.Model.choices[b.Ship] / cmp.Or(e.kindOf(b.Ship).sum, 1)
		for range b.Hits {
			share *= hitBonus
		}
		e.shares[i] = share
	}
	return product, loose
}

// weighClashes sets the clashes of each kind of loose ship with the laid berths
// and with the free berths of the others.
func (e *Estimator) weighClashes(loose []int) {
	var once, twice shipSet
	for _, ship := range loose {
		s := &e.ships[ship]
		s.freeWith, s.together = sized(s.freeWith, e.Laid), [game.MaxShips]float64{}
		clear(s.freeWith)
		once, twice = once|1<<s.kind, twice|once&(1<<s.kind)
	}
	kinds := once.list(make([]int, 0, game.MaxShips))
	for _, kind := range kinds {
		k := &e.ships[kind]
		k.clashes = sized(k.clashes, len(e.Berths))
		e.field.fill(&e.Model.Rules, e.shapes[k.from:k.to], e.shares[k.from:], 1/k.sum)
		e.field.weigh(e.touch, e.shapes[:e.Laid], e.shares, k.clashes)
		for _, other := range kinds {
			if o := &e.ships[other]; other != kind || twice>>kind&1 != 0 {
				o.apart[kind] = spared(e.field.weigh(e.touch, e.shapes[o.from:o.to], e.shares[o.from:], k.clashes[o.from:]) / o.sum)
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
			k := e.kindOf(ship)
			for _, other := range free[:i] {
				weight *= k.apart[e.ships[other].kind]
			}
			for c := leaf.cover; c > 0; c = e.covers[c].parent {
				weight *= spared(k.clashes[e.covers[c].berth])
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
	s, k := &e.ships[ship], e.kindOf(ship)
	weight, wounded := s.together[ship], false
	if weight == 0 {
		return
	}
	for i, b := range e.Berths[:e.Laid] {
		// A wreck is in no free berth's way.
		if b.Hits == len(b.List) {
			s.freeWith[i] = 0
		}
		wounded = wounded || s.freeWith[i] > 0
	}
	shares := e.shares[k.from:k.to]
	room := e.room[:len(shares)]
	if clear(room); wounded {
		e.field.fill(&e.Model.Rules, e.shapes[:e.Laid], s.freeWith, 1/weight)
		e.field.weigh(e.touch, e.shapes[k.from:k.to], shares, room)
	}
	for i, clash := range room {
		room[i] = spared(clash)
	}
	for _, other := range loose {
		if other != ship {
			alsoFree := s.together[other] / weight
			for i, clash := range e.kindOf(other).clashes[k.from:][:len(room)] {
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
