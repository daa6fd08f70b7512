package player

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/odds"
)

func drawLayouts(t *testing.T, placer string, rules game.Rules, n int) []game.Layout {
	t.Helper()
	place, err := NamedPlacer(placer, rules)
	if err != nil {
		t.Fatalf("%s: %v", placer, err)
	}
	layouts, random := make([]game.Layout, n), rand.New(rand.NewPCG(1, 2))
	for i := range layouts {
		layouts[i] = place(random)
		if _, err := game.NewReferee(rules, layouts[i]); err != nil {
			t.Fatalf("%s: %v", placer, err)
		}
	}
	return layouts
}

func TestBorderShares(t *testing.T) {
	rules := game.Classic()
	for placer, want := range map[string]float64{"uniform": 0.295, "human": 0.39, "border": 0.74} {
		const games = 10000
		cells := 0
		for _, layout := range drawLayouts(t, placer, rules, games) {
			cells += layout.Cells().And(rules.Border()).Len()
		}
		if share := float64(cells) / (17 * games); math.Abs(share-want) > 0.01 {
			t.Errorf("%s has %.3f of its cells on the border, want %.3f", placer, share, want)
		}
	}
}

func TestApartNeverTouches(t *testing.T) {
	for _, layout := range drawLayouts(t, "apart", game.Classic(), 500) {
		if _, err := game.NewReferee(rulesWith(t, "classic", "touch", "none"), layout); err != nil {
			t.Fatal(err)
		}
	}
}

func TestHuddleHasThreePairsSideBySide(t *testing.T) {
	for _, layout := range drawLayouts(t, "huddle", game.Classic(), 100) {
		pairs := 0
		for i := range layout {
			for j := range i {
				pair := game.Rules{Rows: 10, Columns: 10, Touch: game.TouchCorners, Fleet: []game.Ship{game.Classic().Fleet[j], game.Classic().Fleet[i]}}
				if _, err := game.NewReferee(pair, game.Layout{layout[j], layout[i]}); err != nil {
					pairs++
				}
			}
		}
		if pairs < 3 {
			t.Fatalf("%v has %d pairs side by side", layout, pairs)
		}
	}
}

func TestHiddenIsNoShortList(t *testing.T) {
	for _, preset := range []string{"classic", "hasbro", "russian", "gamepigeon-9"} {
		const games = 200
		seen := map[game.Cells]bool{}
		for _, layout := range drawLayouts(t, "hidden", rulesWith(t, preset), games) {
			seen[layout.Cells()] = true
		}
		if len(seen) < games {
			t.Errorf("%s: only %d of %d layouts differ", preset, len(seen), games)
		}
	}
}

func TestBoldIsNoShortList(t *testing.T) {
	seen := map[game.Cells]bool{}
	for _, layout := range drawLayouts(t, "bold", game.Classic(), 4000) {
		seen[layout.Cells()] = true
	}
	if t.Logf("%d of 4,000 fleets cover different cells", len(seen)); len(seen) < 3800 {
		t.Error("that is fewer than 3,800")
	}
}

// A prior that knew less than that would flatter the placer.
func TestThePriorHiddenKnowsHowItsPlacerLeansToTheBorder(t *testing.T) {
	const games = 1500
	for _, preset := range []string{"classic", "hackerrank"} {
		rules, drawn, expected := rulesWith(t, preset), 0.0, 0.0
		for _, layout := range drawLayouts(t, "hidden", rules, games) {
			drawn += float64(layout.Cells().And(rules.Border()).Len()) / games
		}
		start, _ := game.NewPosition(rules)
		options, _ := NamedOptions("hidden", "fast", rules)
		chances, err := odds.Compute(t.Context(), start, odds.Options{Prior: options.Prior, Quick: true})
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range rules.Border().List() {
			expected += chances.Cell(c)
		}
		if leans := drawn > 6; math.Abs(drawn-expected) > 0.5 || leans != (preset == "classic") {
			t.Errorf("%s: %.2f cells on the border, and the prior expects %.2f", preset, drawn, expected)
		}
	}
}

func TestPlacersRefuseRulesWithNoRoomForThem(t *testing.T) {
	for _, test := range []struct {
		placer string
		rules  game.Rules
	}{
		{"apart", rulesWith(t, "classic", "size", "5x5")},
		{"huddle", rulesWith(t, "russian")},
		{"huddle", rulesWith(t, "classic", "size", "1x16", "fleet", "2,2,2")},
	} {
		if _, err := NamedPlacer(test.placer, test.rules); err == nil || errors.As(err, new(*NameError)) {
			t.Errorf("%s on %s: error %v", test.placer, test.rules.Get("size"), err)
		}
	}
}
