package stats

import (
	"encoding/json"
	"math"
)

// A Number may be NaN, as the mean of nothing is, or infinite. JSON has both as null.
type Number float64

// Ratio returns the mean of so many whole numbers.
func Ratio(sum, count int) Number { return Number(sum) / Number(count) }

// Finite reports whether it is neither.
func (n Number) Finite() bool { return math.Abs(float64(n)) < math.Inf(1) }

// MarshalJSON implements json.Marshaler.
func (n Number) MarshalJSON() ([]byte, error) {
	if !n.Finite() {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}
