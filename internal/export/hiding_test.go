package export

import (
	"fmt"
	"math"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/hiding"
	"example.com/battleship/player"
)

// fleetsOfC returns fleets that the probe hides, with the logarithms of their weights.
func fleetsOfC(t testing.TB, rules game.Rules, probe string, count int) (drawn []game.Layout, logWeights []float64) {
	var all []game.Berth
	for _, ship := range rules.Fleet {
		all = append(all, rules.Berths(ship.Length)...)
	}
	for _, line := range ask(t, probe, fmt.Sprintln("fleets", count)) {
		var fleet game.Layout
		for _, place := range line[:len(rules.Fleet)] {
			fleet = append(fleet, all[int(place)])
		}
		drawn, logWeights = append(drawn, fleet), append(logWeights, line[len(fleet)])
	}
	return drawn, logWeights
}

// census counts the fleets by each ship's distances from the edges, by where
// the destroyer lies, and by their pairs of ships that touch in each way.
func census(fleets []game.Layout) map[string]float64 {
	counts := map[string]float64{}
	for _, fleet := range fleets {
		var pairs [game.TouchNone + 1]int
		for ship, b := range fleet {
			counts[fmt.Sprint(classic.Fleet[ship].Name, " ", kindOf(classic, b))]++
			counts[fmt.Sprint("ships ", kindOf(classic, b).side, " from an edge")]++
			for _, other := range fleet[:ship] {
				for touch := range pairs {
					if b.Zone(game.Touch(touch)).Meets(other.Cells()) {
						pairs[touch]++
					}
				}
			}
		}
		counts[fmt.Sprint("destroyer at ", fleet[0])]++
		for touch, count := range pairs {
			counts[fmt.Sprint(count, " pairs against touch: ", game.Touch(touch))]++
		}
	}
	return counts
}

// starkestGap returns the count in which the C file's fleets differ most from a
// placer's, and by about how many standard errors.
func starkestGap(t *testing.T, inC, inGo string) (what string, errors float64) {
	const count = 1000
	s, drawn, fleet := seeded(1), make([]game.Layout, count), fleets(t, classic, inGo)
	s.Placer = inC
	for n := range drawn {
		drawn[n] = fleet(n)
	}
	hidden, _ := fleetsOfC(t, classic, buildProbe(t, s), count)
	ours, theirs := census(hidden), census(drawn)
	for _, counts := range []map[string]float64{ours, theirs} {
		for key := range counts {
			if gap := math.Abs(ours[key]-theirs[key]) / math.Sqrt(ours[key]+theirs[key]); gap > errors {
				what, errors = fmt.Sprintf("%s: %v in C, %v in Go", key, ours[key], theirs[key]), gap
			}
		}
	}
	return what, errors
}

func TestCHidesAsGo(t *testing.T) {
	t.Parallel()
	// Chance takes one of 300 counts this far once in 500 runs.
	const tolerance = 4.5
	for _, placer := range player.Placers() {
		t.Run(placer, func(t *testing.T) {
			if what, errors := starkestGap(t, placer, placer); errors > tolerance {
				t.Errorf("%s, which is %.1f standard errors", what, errors)
			}
		})
	}
	if _, errors := starkestGap(t, "human", "uniform"); errors <= 2*tolerance {
		t.Errorf("the test tells human fleets from uniform ones by only %.1f standard errors", errors)
	}
}

func TestCWeighsFleetsAsGo(t *testing.T) {
	t.Parallel()
	for _, preset := range []string{"classic", "hackerrank"} {
		// Every term gets a weight here, since a fit may leave one at 0.
		s := settingsFor(t, preset)
		style := *hiding.Bold(s.Rules)
		fitted := cNumbers(style.Fleet[:])
		for term := range style.Fleet {
			style.Fleet[term] = float64(1+term) / 100
		}
		placer, err := hiding.NewPlacer(s.Rules, style.Part(s.Rules), style.Fleet)
		check(t, err)
		drawn, logWeights := fleetsOfC(t, s.Rules, buildProbe(t, s, fitted, cNumbers(style.Fleet[:])), 200)
		for i, fleet := range drawn {
			if want := math.Log(placer.Weigh(fleet)); !(math.Abs(logWeights[i]-want) < 1e-5) {
				t.Fatalf("%s: the log-weight of %v is %g in C and %g in Go", preset, fleet, logWeights[i], want)
			}
		}
	}
}
