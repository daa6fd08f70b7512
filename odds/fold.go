package odds

import (
	"math/rand/v2"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/series"
)

// A fold is a symmetric problem, such as an empty board, made smaller. One ship
// keeps only the first of each set of berths that mirror each other, and that
// weighs for them all. Each layout then stands for its mirror images.
type fold struct {
	*problem
	mirrors [][]int // each berth's image under each symmetry but the identity
}

// fold returns the problem as it is, unless it is symmetric and more than one sum.
func (p *problem) fold() fold {
	f, lone := fold{problem: p}, 0
	for lone < len(p.Groups) && len(p.Groups[lone].Ships) > 1 {
		lone++
	}
	if lone == len(p.Groups) || !p.Hits.Empty() || len(p.Rules.Fleet) <= series.Most(p.Rules.Touch) {
		return f
	}
	for way := 1; way < 4 || way < 8 && p.Rules.Rows == p.Rules.Columns; way++ {
		if images := p.images(way); images != nil {
			f.mirrors = append(f.mirrors, images)
		}
	}
	if f.mirrors == nil {
		return f
	}
	f.problem = &problem{p.Reweighed(func(id int) float64 {
		if int(p.Berths[id].Group) != lone {
			return p.Weight[id]
		}
		if orbit := f.orbit(id); orbit[0] == id {
			return p.Weight[id] * float64(len(orbit))
		}
		return 0
	})}
	return f
}

// images returns each berth's image when the board is flipped down, across and over
// its diagonal, by the bits of way. It returns nil if any has another weight.
func (p *problem) images(way int) []int {
	images := make([]int, len(p.Weight))
	for _, id := range p.Open.AppendTo(nil, 0) {
		b := p.Berths[id]
		row, column := b.Origin.Row(), b.Origin.Column()
		if way&1 != 0 {
			row = p.Rules.Rows - 1 - b.End().Row()
		}
		if way&2 != 0 {
			column = p.Rules.Columns - 1 - b.End().Column()
		}
		if way&4 != 0 {
			row, column, b.Vertical = column, row, !b.Vertical && b.Length > 1
		}
		b.Origin = game.At(row, column)
		if images[id] = p.Number(int(b.Group), b.Berth); p.Weight[images[id]] != p.Weight[id] {
			return nil
		}
	}
	return images
}

// orbit returns a berth and its images, in order.
func (f fold) orbit(id int) []int {
	orbit := append(make([]int, 0, 8), id)
	for _, images := range f.mirrors {
		orbit = append(orbit, images[id])
	}
	slices.Sort(orbit)
	return slices.Compact(orbit)
}

// unfold turns the fold's tally into that of the whole problem, in place. It
// returns the largest sum that it has used.
func (f fold) unfold(whole *problem, t tally) (largest float64) {
	for _, id := range whole.Open.AppendTo(nil, 0) {
		if orbit, sum := f.orbit(id), 0.0; orbit[0] == id {
			for _, image := range orbit {
				sum += t.share[image]
			}
			for _, image := range orbit {
				t.share[image] = sum / float64(len(orbit))
			}
			largest = max(largest, sum)
		}
	}
	return max(largest, t.total)
}

// turn makes a layout of the fold one of those that it stands for.
func (f fold) turn(rng *rand.Rand, laid []int) []int {
	if f.mirrors == nil {
		return laid
	}
	if way := rng.IntN(1 + len(f.mirrors)); way > 0 {
		for i, id := range laid {
			laid[i] = f.mirrors[way-1][id]
		}
	}
	return laid
}
