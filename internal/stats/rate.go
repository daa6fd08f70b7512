package stats

import "math"

// z is the normal quantile of the intervals, which are all at 95%.
const z = 1.959963984540054

// An Interval is the lowest and the highest plausible value.
type Interval [2]float64

// Percent returns an interval of rates in percent.
func (i Interval) Percent() Interval { return Interval{100 * i[0], 100 * i[1]} }

func around(middle, variance float64) Interval {
	reach := z * math.Sqrt(max(variance, 0))
	return Interval{max(middle-reach, 0), min(middle+reach, 1)}
}

// Wilson returns the interval of the win rate in independent games.
func Wilson(wins, games int) Interval {
	if games == 0 {
		return Interval{0, 1}
	}
	w, n := float64(wins), float64(games)
	interval := around((w+z*z/2)/(n+z*z), (w*(n-w)/n+z*z/4)/((n+z*z)*(n+z*z)))
	// Rounding must not leave 0 or 1 outside.
	return Interval{min(interval[0], w/n), max(interval[1], w/n)}
}

// MeanRate returns the mean of several independent win rates, and its interval.
// Two more wins and two more losses are spread over the rates, as Agresti
// and Coull do for one, so that a clean sweep does not look certain. Every
// rate needs a game.
func MeanRate(wins, games []int) (float64, Interval) {
	if len(games) == 1 {
		return float64(wins[0]) / float64(games[0]), Wilson(wins[0], games[0])
	}
	k := float64(len(games))
	var mean, middle, variance float64
	for i := range games {
		n := float64(games[i]) + 4/k
		p := (float64(wins[i]) + 2/k) / n
		mean += float64(wins[i]) / float64(games[i])
		middle += p
		variance += p * (1 - p) / n
	}
	return mean / k, around(middle/k, variance/(k*k))
}

// Blocks counts blocks of games, such as pairs, by how many games of the block
// a player won. The games of a block depend on each other, and blocks do not,
// so the block is the unit of every estimate.
type Blocks []int

// score returns the win rate within a block of so many wins.
func (b Blocks) score(wins int) float64 { return float64(wins) / float64(len(b)-1) }

// Interval returns the interval of the win rate. It adds one block lost and
// one won, as Bonett and Price do for pairs, which keeps it honest when blocks
// are few or all alike.
func (b Blocks) Interval() Interval {
	n, sum, squares := 2.0, 1.0, 1.0
	for wins, count := range b {
		x := b.score(wins)
		n += float64(count)
		sum += float64(count) * x
		squares += float64(count) * x * x
	}
	mean := sum / n
	return around(mean, (squares/n-mean*mean)/n)
}

// Elo returns the difference in rating that a win rate stands for. It is
// infinite at 0 and 1.
func Elo(rate float64) float64 { return 400 * math.Log10(rate/(1-rate)) }

// Rate is the inverse of Elo.
func Rate(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }
