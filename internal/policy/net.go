package policy

import (
	"math"

	"example.com/battleship/game"
)

// A Net is a network with one hidden layer. It holds each hidden unit and then
// each output, as a bias followed by a weight for each unit of the layer before.
type Net []float64

// NetFor returns the fitted network that suits the rules. Where ships may not
// touch, a sunk ship clears the water round it, and the hunt differs.
func NetFor(rules game.Rules) Net {
	if rules.Touch == game.TouchAny {
		return touchingNet
	}
	return apartNet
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
