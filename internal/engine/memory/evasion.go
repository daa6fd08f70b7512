package memory

import (
	"math"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/engine/hiding"
	"example.com/battleship/odds"
)

// evasion is the belief about how to hide from the opponent. It starts from one
// style, and leans from there to where they look last for as long as that pays.
// Whenever its fleets are found early, it rests on uniform ones, which nobody
// can foresee, and then tries again from the style hidden.
type evasion struct {
	searches
	way             hiding.Way
	shortfall       float64 // of the latest run of fleets, in shots
	rest, nextRest  int     // the games of uniform fleets still to come, and after the next time that we are found out
	evasive, steady wait    // what hiding with and without evasion would have met lately
}

// studied returns the belief that starts from the style hidden.
func (e evasion) studied() evasion {
	e.way, e.shortfall = hiding.Hidden(e.rules).Way(e.rules), 0
	return e
}

// with returns the belief after a game with these shots from the opponent.
func (e evasion) with(shots []game.Shot) evasion {
	if len(shots) == 0 {
		return e
	}
	next, cells := e, cellWaits(shots)
	next.searches = e.searches.with(cells)
	next.evasive, next.steady = wait{}.plus(e.evasive, payFading), wait{}.plus(e.steady, payFading)
	for i, ship := range e.rules.Fleet {
		if e.usual[1].finds == 0 || i > 0 && ship.Length == e.rules.Fleet[i-1].Length {
			continue
		}
		var evasive, steady wait
		var evasiveWeight, steadyWeight float64
		for _, berth := range e.rules.Berths(ship.Length) {
			now, with, without := cells.of(berth), e.weight(ship, berth, 1), e.weight(ship, berth, 0)
			evasive, evasiveWeight = evasive.plus(now, with), evasiveWeight+with
			steady, steadyWeight = steady.plus(now, without), steadyWeight+without
		}
		next.evasive, next.steady = next.evasive.plus(evasive, 1/evasiveWeight), next.steady.plus(steady, 1/steadyWeight)
	}
	if e.rest > 0 {
		next.rest--
		return next
	}
	par, lasted := pace(e.rules, shots)
	if next.shortfall = max(0, e.shortfall+par-lasted); next.shortfall > nerve*par {
		next = next.studied()
		next.rest, next.nextRest = e.nextRest, restGrowth*e.nextRest
	}
	return next
}

// pace returns about the shots that a uniform fleet lasts against a good shooter,
// and what ours lasted against these shots or, if they stop short, would have.
func pace(rules game.Rules, shots []game.Shot) (par, lasted float64) {
	cells, ships := float64(rules.Cells().Len()), 0.0
	for _, ship := range rules.Fleet {
		ships += float64(ship.Length)
	}
	// A hunt for the shortest ship crosses about this much of the water.
	crossed := 1 / float64(berths.Shortest(rules)+1)
	if rules.Touch != game.TouchAny {
		crossed *= 0.8
	}
	par = ships + (cells-ships)*crossed
	for _, shot := range shots {
		if lasted++; shot.Result != game.Miss {
			lasted -= par / ships
		}
	}
	return par, lasted + par
}

// trust returns how far to evade, by how much longer that would lately have lasted.
func (e evasion) trust() float64 {
	if e.steady.finds == 0 || e.rest > 0 {
		return 0
	}
	evasive := e.evasive.plus(e.steady, 1/e.steady.finds)
	pay := math.Log(evasive.shots / evasive.finds * e.steady.finds / e.steady.shots)
	return min(max(pay/fullPay, 0), 1)
}

func (e evasion) weight(ship game.Ship, b game.Berth, trust float64) float64 {
	return e.way.Part.Weight(ship, b) * math.Pow(e.relativeLateness(b), boldness*trust)
}

// next returns how to hide in the next game.
func (e evasion) next() hiding.Way {
	if e.rest > 0 {
		return hiding.Way{Part: odds.Uniform()[0]}
	}
	way, trust := e.way, e.trust()
	way.Part.Weight = func(ship game.Ship, b game.Berth) float64 { return e.weight(ship, b, trust) }
	return way
}
