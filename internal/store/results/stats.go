package results

import "math"

// z is the normal quantile of the intervals, which are all at 95%.
const z = 1.959963984540054

// An Estimate is a mean with its standard error.
type Estimate struct {
	Mean   float64 `json:"mean"`
	StdErr float64 `json:"stderr"`
}

// A Mean sums values in groups, such as the games of a series. Those of a group
// may depend on each other, so its error counts groups. Sums of whole numbers
// are exact, and so do not show in which order the games finished.
type Mean struct{ groups, total, count, totalSquares, products, countSquares float64 }

// Add takes in a group of so many values, which may be none.
func (m *Mean) Add(total float64, count int) {
	t, n := total, float64(count)
	*m = Mean{m.groups + min(n, 1), m.total + t, m.count + n, m.totalSquares + t*t, m.products + t*n, m.countSquares + n*n}
}

// Estimate returns the mean, which is NaN if it is of nothing. Its error is that
// of a ratio, as groups may differ in size. Fewer than two groups have none.
func (m Mean) Estimate() Estimate {
	e := Estimate{Mean: m.total / m.count}
	if m.groups > 1 {
		squares := m.totalSquares - 2*e.Mean*m.products + e.Mean*e.Mean*m.countSquares
		e.StdErr = math.Sqrt(max(squares, 0)/(m.groups-1)/m.groups) * (m.groups / m.count)
	}
	return e
}

// MeanOf returns the mean of independent values.
func MeanOf(values []float64) Estimate {
	var m Mean
	for _, value := range values {
		m.Add(value, 1)
	}
	return m.Estimate()
}

// Minus returns the difference of two independent estimates.
func (e Estimate) Minus(other Estimate) Estimate {
	return Estimate{e.Mean - other.Mean, math.Hypot(e.StdErr, other.StdErr)}
}

// An Interval is the lowest and the highest plausible value.
type Interval [2]float64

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
