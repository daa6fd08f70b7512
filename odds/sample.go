package odds

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/battleship/game"
)

const (
	leastTolerance = 0.0025
	// The error of the number of fleets, as a fraction of it, may be this many times a cell's.
	fleetsSlack = 2
	// Each problem gets a few rounds, which show its share, and none is trusted on fewer than...
	firstRounds = 4
	// ...this many for the whole of the posterior.
	trustedRounds = 16
)

// A sampling is a survey of each problem of a mixture.
type sampling struct {
	*mixture
	surveys   []*survey
	tolerance float64
}

// sample estimates the odds until they are within the tolerance or the allowance is
// spent. Each round goes to the problem that most lowers the error.
func (m *mixture) sample(ctx context.Context, rng *rand.Rand, a allowance, tolerance float64) (*answer, error) {
	s := sampling{mixture: m, tolerance: tolerance}
	for _, p := range m.problems {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s.surveys = append(s.surveys, newSurvey(p, rng, a.population))
	}
	for next := s.neediest(a.sample); next != nil; next = s.neediest(a.sample) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		next.round()
	}
	shares, logWeight := m.shares(s.means())
	parts := make([]chances, len(s.surveys))
	for i, v := range s.surveys {
		if v.found() {
			parts[i] = v.chances(v.sum)
		}
	}
	mixed := mix(parts, shares)
	if mixed == nil {
		return nil, ErrNotFound
	}
	plain := s.surveys[0]
	odds := &Odds{Fleets: m.fleets(wholeNumber(plain.mean())), chances: mixed}
	// The rounds may all agree by chance, and the next layout move any figure.
	least := 1 / float64(a.population*plain.rounds)
	fleets, _ := odds.Fleets.Float64()
	variance, _ := s.worstCell(shares)
	odds.StdErr, odds.FleetsStdErr = min(max(math.Sqrt(variance), least), 0.5), fleets*max(math.Sqrt(plain.totalVariance()), least)
	return &answer{Odds: odds, problems: m.problems, shares: shares, logWeight: logWeight, surveys: s.surveys}, nil
}

func (s sampling) means() []float64 {
	means := make([]float64, len(s.surveys))
	for i, v := range s.surveys {
		means[i] = v.mean()
	}
	return means
}

// neediest returns the survey to go on with, or nil if it is time to stop.
func (s sampling) neediest(work float64) *survey {
	for _, v := range s.surveys {
		if work -= v.work; v.rounds < firstRounds {
			return v
		}
	}
	shares, _ := s.shares(s.means())
	variance, needs := s.worstCell(shares)
	fleets := s.surveys[0].totalVariance() / (fleetsSlack * fleetsSlack)
	needs[0] += fleets
	for i, v := range s.surveys {
		// The number of fleets rests on the plain problem alone.
		if float64(v.rounds) < trustedRounds*shares[i] || i == 0 && v.rounds < trustedRounds {
			return v
		}
		if slices.Max(shares) == 0 {
			needs[i] = 1
		}
		needs[i] /= float64(v.rounds)
	}
	if work <= 0 || slices.Max(shares) > 0 && max(variance, fleets) <= s.tolerance*s.tolerance {
		return nil
	}
	return s.surveys[slices.Index(needs, slices.Max(needs))]
}

// worstCell returns the largest variance among the cells, by the delta method,
// and how much of it comes from each survey.
func (s sampling) worstCell(shares []float64) (worst float64, bySurvey []float64) {
	bySurvey = make([]float64, len(shares))
	parts := slices.Clone(bySurvey)
	for c := range game.MaxCells {
		var chance, variance float64
		for i, v := range s.surveys {
			if shares[i] > 0 {
				chance += shares[i] * v.chance(c)
			}
		}
		for i, v := range s.surveys {
			if shares[i] > 0 {
				parts[i] = shares[i] * shares[i] * v.variance(c, chance)
				variance += parts[i]
			}
		}
		if variance > worst {
			worst = variance
			copy(bySurvey, parts)
		}
	}
	return worst, bySurvey
}
