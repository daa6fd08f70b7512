package search

import (
	"math"
	"slices"
)

// Width is how many shots a play-out of depth 1 or more tries at each turn.
const Width = 3

// A tally holds the weight of some fleets on each cell not yet fired at.
type tally struct {
	on    [maxCells]int32
	cells mask
	total int32
}

func (t *tally) add(fleets []fleet, fired mask, sign int32) {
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
func (t *tally) best(favour *[maxCells]int32, skip mask) int {
	left, best := t.cells.minus(skip), int64(0)
	for i, word := range [2]uint64{left.low, left.high} {
		for ; word != 0; word &= word - 1 {
			place := lowest(word, i)
			if t.on[place] == t.total {
				return place
			}
			best = max(best, int64(t.on[place])*int64(favour[place])*maxCells+int64(place))
		}
	}
	if best < maxCells {
		return -1
	}
	return int(best % maxCells)
}

// play returns the weighted misses that it takes to sink the fleets, which have
// given the same answers so far. It reorders them.
func (j *Judge) play(fleets []fleet, fired mask, depth int) (misses int64) {
	if len(fleets) > 2 {
		var t tally
		t.add(fleets, fired, 1)
		favour := &j.favour[j.shortest(&fleets[0], fired)]
		for len(fleets) > 2 {
			place := t.best(favour, fired)
			if place < 0 || len(fleets) > 256 && j.stopped() {
				return misses
			}
			if depth > 0 && t.on[place] < t.total {
				place = j.choose(fleets, fired, &t, favour, depth-1)
			}
			fired = fired.or(bit(place))
			struck := fleets[part(fleets, bit(place)):]
			if fleets = fleets[:len(fleets)-len(struck)]; len(fleets) > 2 {
				t.add(struck, fired, -1)
			}
			misses += weigh(fleets, &t) + j.answer(struck, fired, place, depth)
		}
	}
	// Of two fleets that differ, the lighter costs one miss.
	if len(fleets) == 2 && fleets[0].cells != fleets[1].cells {
		misses += int64(min(fleets[0].weight, fleets[1].weight))
	}
	return misses
}

// weigh returns the weight of the fleets, from the tally while it is kept up.
func weigh(fleets []fleet, t *tally) (weight int64) {
	if len(fleets) > 2 {
		return int64(t.total)
	}
	for i := range fleets {
		weight += int64(fleets[i].weight)
	}
	return weight
}

// choose returns the best of the most favoured shots, by play-outs.
func (j *Judge) choose(fleets []fleet, fired mask, t *tally, favour *[maxCells]int32, depth int) (choice int) {
	fewest, skip := int64(math.MaxInt64), fired
	for range Width {
		place := t.best(favour, skip)
		if place < 0 {
			break
		}
		if misses := j.try(fleets, fired, place, depth); misses < fewest {
			choice, fewest = place, misses
		}
		skip = skip.or(bit(place))
	}
	return choice
}

// try is play with the first shot given.
func (j *Judge) try(fleets []fleet, fired mask, place, depth int) (misses int64) {
	fired = fired.or(bit(place))
	missed := part(fleets, bit(place))
	for i := range missed {
		misses += int64(fleets[i].weight)
	}
	return misses + j.play(fleets[:missed], fired, depth) + j.answer(fleets[missed:], fired, place, depth)
}

// part moves the fleets that lie on the cell to the end, and counts the rest.
func part(fleets []fleet, cell mask) int {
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
func (j *Judge) answer(fleets []fleet, fired mask, place, depth int) (misses int64) {
	for len(fleets) > 1 {
		said, alike := j.says(&fleets[0], fired, place), 1
		for i := 1; i < len(fleets); i++ {
			if j.says(&fleets[i], fired, place) == said {
				fleets[i], fleets[alike] = fleets[alike], fleets[i]
				alike++
			}
		}
		misses += j.play(fleets[:alike], fired, depth)
		fleets = fleets[alike:]
	}
	return misses
}

func (j *Judge) says(f *fleet, fired mask, place int) uint8 {
	for _, number := range &f.hulls {
		if h := &j.hulls[number]; h.cells.meets(bit(place)) {
			if h.cells.minus(fired) == (mask{}) {
				return h.answers[1]
			}
			return h.answers[0]
		}
	}
	return 0
}

// shortest returns the length of the fleet's first ship afloat.
func (j *Judge) shortest(f *fleet, fired mask) int {
	afloat := slices.IndexFunc(f.hulls[:], func(number uint16) bool { return j.hulls[number].cells.minus(fired) != mask{} })
	return j.hulls[f.hulls[max(afloat, 0)]].length
}

func (j *Judge) stopped() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}
