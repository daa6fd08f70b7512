package engine

import (
	"math"

	"example.com/battleship/game"
)

// A Net is a network with one hidden layer. It holds each hidden unit and then
// each output, as a bias followed by a weight for each unit of the layer before.
type Net []float64

// NetFor returns the fitted network, or nil for rules too unlike those that it
// learned: a crowded board, many ships, or ships of one cell that it cannot
// ignore, since they clear the water round them or pass for hits on the others.
func NetFor(rules game.Rules) Net {
	filled, ships := 0, 0
	for _, ship := range rules.Fleet {
		if ship.Length >= shortest {
			filled, ships = filled+ship.Length, ships+1
		} else if rules.Touch != game.TouchAny || rules.Announce == game.AnnounceHit {
			return nil
		}
	}
	if rules.Touch != game.TouchAny {
		filled += filled / 2 // for the water that must part them
	}
	if ships > 6 || filled*10 > rules.Rows*rules.Columns*3 {
		return nil
	}
	return fitted
}

// Apply fills hidden and out, whose lengths give the network its shape.
func (n Net) Apply(in, hidden, out []float64) {
	for i := range hidden {
		sum := n[0] + dot(in, n[1:])
		hidden[i], n = sum/math.Sqrt(1+sum*sum), n[1+len(in):]
	}
	for i := range out {
		out[i], n = n[0]+dot(hidden, n[1:]), n[1+len(hidden):]
	}
}

func dot(a, b []float64) (sum float64) {
	b = b[:len(a)]
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}
