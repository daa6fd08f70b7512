package odds

import (
	"math"
	"math/bits"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

const (
	crowdingRounds, scalingRounds = 4, 40
	// No guess rules anything out. Each keeps at least this much...
	leastGuess = 1e-9
	// ...and no way to cover a hit is taken as more certain than this.
	surest = 0.9
)

// A meanField guesses each berth's chance, as if each saw the others only through their chances.
type meanField struct {
	*guide
	chance []float64
	room   []float64 // the chance that no other ship is in the berth's way
	mass   []float64 // by turn: the chance of the berths in the way of the one at hand
	rivals berths.Set
}

// guess scales the chances until each hit is covered once and each group has its
// ships, and between times lowers those of the berths that others crowd.
func (f *meanField) guess() {
	f.chance, f.room = slices.Clone(f.Weight), slices.Repeat([]float64{1}, len(f.Weight))
	f.mass, f.rivals = make([]float64, f.hitStages+len(f.Groups)), make(berths.Set, len(f.Open))
	var sets [][]int
	var sums []float64
	for _, hit := range f.root.Need.List() {
		sets, sums = append(sets, f.root.Live.AppendShared(nil, f.Over(hit))), append(sums, 1)
	}
	for g := range f.Groups {
		sets, sums = append(sets, f.Of(g, f.root.Live).AppendTo(nil, g*f.Span())), append(sums, float64(f.root.Left[g]))
	}
	for round := 0; ; round++ {
		for range scalingRounds {
			for i, set := range sets {
				f.scale(set, sums[i])
			}
		}
		if round == crowdingRounds {
			return
		}
		next := slices.Clone(f.chance)
		for _, id := range f.ids {
			f.weighRivals(id)
			room := 1.0
			for turn := range f.mass {
				room *= f.spared(turn, 1)
			}
			room = math.Sqrt(room * f.room[id]) // half a step, or the guesses swing
			next[id], f.room[id] = f.chance[id]*room/f.room[id], room
		}
		f.chance = next
	}
}

func (f *meanField) scale(ids []int, to float64) {
	sum := 0.0
	for _, id := range ids {
		sum += f.chance[id]
	}
	factor := to / max(sum, leastPromise)
	for _, id := range ids {
		f.chance[id] = max(f.chance[id]*factor, leastGuess)
	}
	f.work += float64(3 * len(ids))
}

// weighRivals sets mass for a berth. Those that share a hit with it do not
// count, since scaling has already set them against it.
func (f *meanField) weighRivals(id int) {
	clear(f.mass)
	copy(f.rivals, f.Clashes(id))
	f.rivals.Intersect(f.root.Live)
	for hits := f.Berths[id].Cells().And(f.root.Need); !hits.Empty(); hits = hits.Without(hits.First()) {
		f.rivals.Difference(f.rivals, f.Over(hits.First()))
	}
	for i, word := range f.rivals {
		for ; word != 0; word &= word - 1 {
			rival := i<<6 + bits.TrailingZeros64(word)
			f.mass[f.turn[rival]] += f.chance[rival]
		}
	}
	g := int(f.Berths[id].Group)
	f.mass[f.hitStages+g] *= 1 - 1/float64(f.root.Left[g])
	f.work += float64(2*f.rivals.Len() + 4*len(f.mass) + 3*len(f.rivals))
}

// spared returns the chance that a share of one turn's berths leaves room for the berth at hand.
func (f *meanField) spared(turn int, share float64) float64 {
	switch {
	case f.mass[turn] == 0:
		return 1
	case turn < f.hitStages:
		return 1 - surest*min(f.mass[turn], 1) // they exclude each other
	}
	return math.Exp(-share * f.mass[turn])
}

// setAppeal counts against each berth only the crowding by the stages still to come.
func (f *meanField) setAppeal(expected []float64) {
	for i := range f.stages {
		f.stages[i].appeal = make([]float32, len(f.Weight))
	}
	for _, id := range f.ids {
		f.weighRivals(id)
		appeal := f.chance[id] / f.room[id]
		for i := len(f.stages) - 1; i >= 0; i-- {
			s := &f.stages[i]
			s.appeal[id] = float32(min(max(appeal, leastGuess), 1/leastGuess))
			if i < f.hitStages {
				appeal *= f.spared(i, 1)
			} else if share := expected[s.group] - float64(s.left-1); share > 0 {
				appeal *= f.spared(f.hitStages+s.group, min(share, 1)/expected[s.group])
			}
		}
	}
}

// setOutlook takes the free ships of a group to be a Poisson number, and each
// hit still to come to need one more by a chance of its own.
func (f *meanField) setOutlook(expected []float64) {
	outlook := make([][game.MaxShips + 1]float64, len(f.Groups))
	for g := range outlook {
		outlook[g][0] = 1
		for left := 1; left <= game.MaxShips; left++ {
			outlook[g][left] = outlook[g][left-1] * max(expected[g], leastGuess) / float64(left)
		}
	}
	for i := len(f.stages) - 1; i >= 0; i-- {
		if f.stages[i].outlook = outlook; i >= f.hitStages {
			continue
		}
		outlook = slices.Clone(outlook)
		var needs [game.MaxShips]float64
		for _, o := range f.stages[i].options {
			needs[o.group] += surest * f.chance[o.id]
		}
		for g := range outlook {
			need := min(needs[g], surest)
			for left := game.MaxShips; left > 0; left-- {
				outlook[g][left] += need * (outlook[g][left-1] - outlook[g][left])
			}
			outlook[g][0] *= 1 - need
		}
	}
}
