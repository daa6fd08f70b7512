// Package stats tells what games show, and how surely: means, win rates,
// ratings and a sequential test. It knows nothing of Battleship.
package stats

import "math"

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
