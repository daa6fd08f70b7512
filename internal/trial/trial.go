// Package trial makes random rules and positions for the tests of other packages.
package trial

import (
	"math/rand/v2"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/odds"
)

// Rules returns rules that have a layout, on a board of 3 to side rows and columns.
func Rules(random *rand.Rand, side int) game.Rules {
	fleets := []string{"2", "2,2", "3,2", "a 2, b 2", "3,2,1", "2,1,1,1", "a 2, b 3, c 3"}
	for {
		rules := game.Rules{
			Rows: 3 + random.IntN(side-2), Columns: 3 + random.IntN(side-2),
			Touch: game.Touch(random.IntN(3)), Announce: game.Announce(random.IntN(5)),
		}
		if rules.Set("fleet", fleets[random.IntN(len(fleets))]) == nil {
			if _, err := odds.NewSampler(rules, odds.Uniform()[0]); err == nil {
				return rules
			}
		}
	}
}

// Position returns an unfinished game against a uniform fleet after at most the
// given shots, which fall at random, with a few more on ships.
func Position(tb testing.TB, random *rand.Rand, rules game.Rules, shots int) *game.Position {
	tb.Helper()
	sampler, err := odds.NewSampler(rules, odds.Uniform()[0])
	if err != nil {
		tb.Fatal(err)
	}
	layout := sampler.Draw(random)
	referee, err := game.NewReferee(rules, layout)
	if err != nil {
		tb.Fatal(err)
	}
	position, err := game.NewPosition(rules)
	if err != nil {
		tb.Fatal(err)
	}
	for range shots {
		cells, afloat := position.Untried().List(), position.Untried().And(layout.Cells()).List()
		if len(afloat) == 1 {
			break
		}
		if random.IntN(8) == 0 {
			cells = afloat
		}
		cell := cells[random.IntN(len(cells))]
		if err := position.Add(game.Shot{Cell: cell, Answer: referee.Fire(cell)}); err != nil {
			tb.Fatal(err)
		}
	}
	return position
}
