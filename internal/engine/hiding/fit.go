package hiding

import (
	"cmp"
	"errors"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"example.com/battleship/game"
)

// doubt shrinks the gain of a rare feature, as if so many more fleets had shown none.
const doubt = 30

// A Fit finds a style whose fleets last long. Each round draws fleets by the
// style so far and has them scored. A regression tells what each berth and term
// adds to the score, and its weight moves by that: a natural gradient.
type Fit struct {
	Rules          game.Rules
	Start          Style
	Rounds, Fleets int
	Kept           int // the last rounds, whose mean is the result; a third unless given
	// Step is the log weight that a feature gains in a round for each shot that
	// it adds. Temperature is the shots that a unit of log weight must add to
	// stay: it keeps the fleets various.
	Step, Temperature float64
	Terms, Lopsided   bool // whether to fit Style.Fleet, and Style.Cells
}

// A Scorer returns what each fleet of a round is worth, in shots.
type Scorer func(round int, style *Style, fleets []game.Layout) ([]float64, error)

// Run returns the mean style of the last rounds.
func (f Fit) Run(random *rand.Rand, score Scorer) (*Style, error) {
	style, mean, kept := f.Start, new(Style), cmp.Or(f.Kept, (f.Rounds+2)/3)
	placer, err := NewPlacer(f.Rules, style.Part(f.Rules), style.Fleet)
	if err != nil {
		return nil, err
	}
	weights, means := f.numbers(&style), f.numbers(mean)
	for round := range f.Rounds {
		if placer, err = placer.With(style.Part(f.Rules), style.Fleet); err != nil {
			return nil, err
		}
		fleets, features := make([]game.Layout, f.Fleets), mat.NewDense(f.Fleets, len(weights), nil)
		for i := range fleets {
			fleets[i] = placer.Draw(random)
			for j, n := range f.numbers(placer.features(fleets[i])) {
				features.Set(i, j, *n)
			}
		}
		scores, err := score(round, &style, fleets)
		if err != nil {
			return nil, err
		}
		// The cost of a weight is charged to the fleets, so that it is doubted alike.
		for i := range scores {
			for j, weight := range weights {
				scores[i] -= f.Temperature * *weight * features.At(i, j)
			}
		}
		gains, err := regress(features, scores)
		if err != nil {
			return nil, err
		}
		for j, weight := range weights {
			if *weight += f.Step * gains[j]; round >= f.Rounds-kept {
				*means[j] += *weight / float64(kept)
			}
		}
	}
	return mean, nil
}

// numbers returns those of a style that are fitted, always in the same order.
func (f Fit) numbers(s *Style) (list []*float64) {
	for length := range s.Berths {
		for side := range s.Berths[length] {
			for end := range s.Berths[length][side] {
				list = append(list, &s.Berths[length][side][end])
			}
		}
	}
	for term := 0; f.Terms && term < len(s.Fleet); term++ {
		list = append(list, &s.Fleet[term])
	}
	if f.Lopsided {
		for _, c := range f.Rules.Cells().List() {
			list = append(list, &s.Cells[c])
		}
	}
	return list
}

// features returns how often each number of a style counts in a layout's weight.
func (p *Placer) features(layout game.Layout) *Style {
	rules := p.table.Rules
	s := &Style{Fleet: count(rules.Cells(), p.entries(layout))}
	for _, b := range layout {
		*s.Berths.Entry(rules, b)++
	}
	for _, c := range layout.Cells().List() {
		s.Cells[c]++
	}
	return s
}

// regress returns the slopes of a ridge regression. It centres the scores in place.
func regress(features *mat.Dense, scores []float64) ([]float64, error) {
	rows, columns := features.Dims()
	var moments mat.SymDense
	stat.CovarianceMatrix(&moments, features, nil)
	moments.ScaleSym(float64(rows-1), &moments)
	for j := range columns {
		moments.SetSym(j, j, moments.At(j, j)+doubt)
	}
	floats.AddConst(-stat.Mean(scores, nil), scores)
	var slopes mat.VecDense
	slopes.MulVec(features.T(), mat.NewVecDense(rows, scores))
	var factors mat.Cholesky
	if !factors.Factorize(&moments) {
		return nil, errors.New("the fit has diverged")
	}
	err := factors.SolveVecTo(&slopes, &slopes)
	return slopes.RawVector().Data, err
}
