package engine

import (
	"context"
	"math"
	"slices"

	"example.com/battleship/game"
)

// A playout plays out an ending. Several may share one.
type playout struct {
	*ending
	room []fleet
	done <-chan struct{}
}

// misses returns the mean misses to come after firing at the cell, itself
// included. At depth 0 play goes on by favour alone; each further depth chooses
// every later shot by play-outs of the depth before. If the context ends, the
// result is meaningless.
func (p *playout) misses(ctx context.Context, f *ending, c game.Cell, depth int) float64 {
	p.ending, p.done, p.room = f, ctx.Done(), append(p.room[:0], f.fleets...)
	return float64(p.try(p.room, mask{}, slices.Index(f.cells, c), depth)) / totalWeight
}

// A coverage holds the weight of some fleets on each cell not yet fired at.
type coverage struct {
	on    [endingCells]int32
	cells mask
	total int32
}

func (t *coverage) add(fleets []fleet, fired mask, sign int32) {
	for i := range fleets {
		left, weight := fleets[i].cells.minus(fired), sign*fleets[i].weight
		t.cells, t.total = t.cells.or(left), t.total+weight
		for word := left.low; word != 0; word &= word - 1 {
			t.on[lowest(word, 0)] += weight
		}
		for word := left.high; word != 0; word &= word - 1 {
			t.on[lowest(word, 1)] += weight
		}
	}
}

// best returns the place of the most favoured cell outside skip, or -1.
func (t *coverage) best(favour *[endingCells]int32, skip mask) int {
	left, best := t.cells.minus(skip), int64(0)
	for i, word := range [2]uint64{left.low, left.high} {
		for ; word != 0; word &= word - 1 {
			place := lowest(word, i)
			if t.on[place] == t.total {
				return place
			}
			best = max(best, int64(t.on[place])*int64(favour[place])*endingCells+int64(place))
		}
	}
	if best < endingCells {
		return -1
	}
	return int(best % endingCells)
}

// play returns the weighted misses that it takes to sink the fleets, which have
// given the same answers so far. It reorders them.
func (p *playout) play(fleets []fleet, fired mask, depth int) (misses int64) {
	if len(fleets) > 2 {
		var t coverage
		t.add(fleets, fired, 1)
		favour := &p.favour[p.shortestAfloat(&fleets[0], fired)]
		for len(fleets) > 2 {
			place := t.best(favour, fired)
			if place < 0 || len(fleets) > 256 && p.stopped() {
				return misses
			}
			if depth > 0 && t.on[place] < t.total {
				place = p.choose(fleets, fired, &t, favour, depth-1)
			}
			fired = fired.or(bit(place))
			struck := fleets[separate(fleets, bit(place)):]
			if fleets = fleets[:len(fleets)-len(struck)]; len(fleets) > 2 {
				t.add(struck, fired, -1)
			}
			misses += weigh(fleets, &t) + p.answer(struck, fired, place, depth)
		}
	}
	// Of two fleets that differ, the lighter costs one miss.
	if len(fleets) == 2 && fleets[0].cells != fleets[1].cells {
		misses += int64(min(fleets[0].weight, fleets[1].weight))
	}
	return misses
}

// weigh returns the weight of the fleets, from the coverage while it is kept up.
func weigh(fleets []fleet, t *coverage) (weight int64) {
	if len(fleets) > 2 {
		return int64(t.total)
	}
	for i := range fleets {
		weight += int64(fleets[i].weight)
	}
	return weight
}

// choose returns the best of the most favoured shots, by play-outs.
func (p *playout) choose(fleets []fleet, fired mask, t *coverage, favour *[endingCells]int32, depth int) (choice int) {
	fewest, skip := int64(math.MaxInt64), fired
	for range playoutWidth {
		place := t.best(favour, skip)
		if place < 0 {
			break
		}
		if misses := p.try(fleets, fired, place, depth); misses < fewest {
			choice, fewest = place, misses
		}
		skip = skip.or(bit(place))
	}
	return choice
}

// try is play with the first shot given.
func (p *playout) try(fleets []fleet, fired mask, place, depth int) (misses int64) {
	fired = fired.or(bit(place))
	missed := separate(fleets, bit(place))
	for i := range missed {
		misses += int64(fleets[i].weight)
	}
	return misses + p.play(fleets[:missed], fired, depth) + p.answer(fleets[missed:], fired, place, depth)
}

// separate moves the fleets that lie on the cell to the end, and counts the rest.
func separate(fleets []fleet, cell mask) int {
	missed := len(fleets)
	for i := missed - 1; i >= 0; i-- {
		if fleets[i].cells.meets(cell) {
			missed--
			fleets[i], fleets[missed] = fleets[missed], fleets[i]
		}
	}
	return missed
}

// answer plays on with fleets just struck at a place, split by what they say.
func (p *playout) answer(fleets []fleet, fired mask, place, depth int) (misses int64) {
	for len(fleets) > 1 {
		said, alike := p.says(&fleets[0], fired, place), 1
		for i := 1; i < len(fleets); i++ {
			if p.says(&fleets[i], fired, place) == said {
				fleets[i], fleets[alike] = fleets[alike], fleets[i]
				alike++
			}
		}
		misses += p.play(fleets[:alike], fired, depth)
		fleets = fleets[alike:]
	}
	return misses
}

func (p *playout) says(f *fleet, fired mask, place int) reply {
	for _, number := range &f.hulls {
		if h := &p.hulls[number]; h.cells.meets(bit(place)) {
			if h.cells.minus(fired) == (mask{}) {
				return h.answers[1]
			}
			return h.answers[0]
		}
	}
	return reply{}
}

// shortestAfloat returns the length of the fleet's first ship afloat.
func (p *playout) shortestAfloat(f *fleet, fired mask) int {
	afloat := slices.IndexFunc(f.hulls[:], func(number uint16) bool { return p.hulls[number].cells.minus(fired) != mask{} })
	return p.hulls[f.hulls[max(afloat, 0)]].length
}

func (p *playout) stopped() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}
