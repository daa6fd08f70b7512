package odds

import (
	"math"
	"math/rand/v2"

	"example.com/battleship/game"
)

// A survey estimates one problem from independent rounds, each a population.
// The layouts of a round are related, so errors come from how the rounds differ.
type survey struct {
	population
	rounds int
	sum    tally // over the rounds

	// Sums over the rounds, of their totals and of their weights on each cell.
	// They are in units of the first total above 0, so that squares stay in range.
	unit, totals, squares float64
	cells                 [game.MaxCells]struct{ weights, squares, products float64 }
}

func newSurvey(p *problem, rng *rand.Rand, size int) *survey {
	return &survey{population: population{guide: newGuide(p), rng: rng, size: size}, sum: tally{share: make([]float64, len(p.Weight))}}
}

func (s *survey) round() {
	s.grow()
	s.rounds++
	total, shares := 0.0, make([]float64, len(s.Weight))
	var room [game.MaxShips]int
	for i := range s.drafts {
		laid, weight := s.layout(room[:0], &s.drafts[i])
		for _, id := range laid {
			shares[id] += weight
		}
		total += weight
	}
	if s.work += float64(50*len(s.drafts) + 4*len(shares)); total == 0 {
		return
	}
	if s.sum.total += total; s.unit == 0 {
		s.unit = total
	}
	var cells [game.MaxCells]float64
	for id, share := range shares {
		s.sum.share[id] += share
		for i := range int(s.Berths[id].Length) {
			cells[s.Berths[id].Cell(i)] += share
		}
	}
	total /= s.unit
	s.totals, s.squares = s.totals+total, s.squares+total*total
	for c, weight := range cells {
		weight /= s.unit
		sums := &s.cells[c]
		sums.weights, sums.squares, sums.products = sums.weights+weight, sums.squares+weight*weight, sums.products+weight*total
	}
}

func (s *survey) found() bool { return s.unit > 0 }

// mean returns the estimate of the problem's total weight.
func (s *survey) mean() float64 { return s.sum.total / float64(s.rounds) }

// chance returns the estimate for a cell, if any layout was found.
func (s *survey) chance(c int) float64 { return s.cells[c].weights / s.totals }

// variance returns that of the mean over the rounds of a cell's weight less p
// times the total, as a fraction of the mean total. Some layout must have been found.
func (s *survey) variance(c int, p float64) float64 {
	sums := &s.cells[c]
	return s.varianceOf(sums.weights-p*s.totals, sums.squares-2*p*sums.products+p*p*s.squares)
}

// totalVariance returns that of mean, as a fraction of it.
func (s *survey) totalVariance() float64 {
	if !s.found() {
		return 1
	}
	return s.varianceOf(s.totals, s.squares)
}

// varianceOf widens the variance seen for two reasons. Few rounds tell it only
// roughly, as in Student's distribution. And totals that differ widely are
// skewed: the rare round that carries much of the weight has most often not come.
func (s *survey) varianceOf(sum, squares float64) float64 {
	n := float64(s.rounds)
	seen := max(0, squares-sum*sum/n) / (s.totals * s.totals)
	spread := math.Sqrt(max(0, n*s.squares/(s.totals*s.totals)-1))
	return seen * n / (n - 3) * (1 + spread) * (1 + spread)
}
