package main

import (
	"cmp"
	"fmt"
	"log"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/engine/hiding"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

func asTheyAre(shots float64) float64 { return shots }

// fitHidden fits the classic berths against a pool with one shooter who knows
// the weights, which keeps them from growing predictable.
func fitHidden(s size) (string, error) {
	rules := game.Classic()
	p := &pool{size: s, rules: rules, worth: asTheyAre}
	p.add("uniform", 2, 47.4, likeliest(rules, odds.Uniform()[0]))
	p.add("human", 1.5, 45.3, likeliest(rules, odds.Human(rules)[0]))
	p.addNamed("density", 1, 0)
	p.addNamed("hunter", 3, 51.6)
	p.members = append(p.members, &member{"knowing", 0, 44, 3.3, func(style *hiding.Style) newShooter { return likeliest(rules, style.Part(rules)) }})
	style, err := p.fit(hiding.Fit{Step: 0.2})
	if err != nil {
		return "", err
	}
	return berthsImport + "var hidden = " + render(style), nil
}

// heldOut reports whether a sparring partner is one of the third that no
// fit meets, or the one that learns, which in single games is only density.
func heldOut(name string) bool {
	return slices.Index(player.Sparring(), name)%3 == 2 || name == "density-learner"
}

// boldFloors are the least that bold fleets should last against the shooters
// that matter most. Against the others it is what hidden fleets last.
var boldFloors = map[string]map[string]float64{
	"classic":      {"density": 56, "uniform": 55, "human": 50.5, "engine": 55, "hunter": 52},
	"russian":      {"density": 65, "engine": 60},
	"gamepigeon-8": {"density": 37, "engine": 33},
}

// fitBold fits a style for each kind of preset. All but the classic game get a
// smaller share of the fleets.
func fitBold(s size) (string, error) {
	text := berthsImport + "var bold = []fitted{\n"
	for _, preset := range []string{"classic", "russian", "german", "gamepigeon-8", "gamepigeon-9", "line"} {
		rules, err := game.Preset(preset)
		if err != nil {
			return "", err
		}
		log.Print(preset)
		// The classic game, which is played most, needs the most various fleets.
		own, temperature := s, 0.2
		if preset != "classic" {
			own.rounds, own.games, temperature = (2*s.rounds+2)/3, (s.games+1)/2, 0.1
		}
		p, err := boldPool(own, rules, boldFloors[preset])
		if err != nil {
			return "", err
		}
		style, err := p.fit(hiding.Fit{Start: hiding.Sheltered(), Step: 1.4, Temperature: temperature, Terms: true})
		if err != nil {
			return "", err
		}
		text += fmt.Sprintf("// %s\n{%d, %d, %d, %s},\n", preset, rules.Touch, rules.Fleet[0].Length, rules.Cells().Len(), render(style))
	}
	return text + "}", nil
}

// boldPool returns a pool to which a fleet is worth the chance that the engine,
// firing first, sinks a uniform fleet before it is sunk.
func boldPool(s size, rules game.Rules, floors map[string]float64) (*pool, error) {
	p := &pool{size: s, rules: rules}
	p.addNamed("engine:effort=fast", 2, floors["engine"])
	p.addNamed("density", 2, floors["density"])
	p.addNamed("hunter", 2, floors["hunter"])
	p.add("uniform", 1, floors["uniform"], likeliest(rules, odds.Uniform()[0]))
	p.add("human", 1, floors["human"], likeliest(rules, odds.Human(rules)[0]))
	for _, name := range player.Sparring() {
		if !heldOut(name) {
			p.addNamed(name, 1, 0)
		}
	}
	uniform, err := draw(s, rules, "uniform")
	if err != nil || p.err != nil {
		return nil, cmp.Or(err, p.err)
	}
	ours, _, err := p.play(p.members[0], -1, nil, uniform)
	if err != nil {
		return nil, err
	}
	var race distuv.Normal
	race.Mu, race.Sigma = stat.MeanStdDev(ours, nil)
	// The scale makes a shot near the mean worth 1.
	p.worth = func(shots float64) float64 { return race.CDF(shots+0.5) / race.Prob(race.Mu) }
	hidden, err := draw(s, rules, "hidden")
	for _, m := range p.members {
		if m.floor == 0 && err == nil {
			_, m.floor, err = p.play(m, -1, nil, hidden)
		}
	}
	return p, err
}

// draw returns four times a round's fleets by a named placer.
func draw(s size, rules game.Rules, placer string) ([]game.Layout, error) {
	place, err := player.NamedPlacer(placer, rules)
	if err != nil {
		return nil, err
	}
	return arena.Fleets(place, 4*s.games, s.seed), nil
}

const berthsImport = "import \"example.com/battleship/internal/count/berths\"\n\n"

// render returns a style as Go source.
func render(style *hiding.Style) string {
	text := "Style{\nBerths: berths.LogWeights" + renderWeights(&style.Berths) + ",\n"
	if style.Fleet != (hiding.Terms{}) {
		text += "Fleet: Terms" + list(style.Fleet[:]) + ",\n"
	}
	return text + "}"
}

func renderWeights(weights *berths.LogWeights) string {
	text := "{\n"
	for _, sides := range weights {
		var rows []string
		for _, ends := range sides {
			rows = append(rows, list(ends[:]))
		}
		for len(rows) > 0 && rows[len(rows)-1] == "{}" {
			rows = rows[:len(rows)-1]
		}
		text += "{" + strings.Join(rows, ", ") + "},\n"
	}
	return text + "}"
}

// list returns numbers in braces, less any zeros at the end.
func list(numbers []float64) string {
	var items []string
	for _, x := range numbers {
		items = append(items, decimal(x))
	}
	for len(items) > 0 && items[len(items)-1] == "0" {
		items = items[:len(items)-1]
	}
	return "{" + strings.Join(items, ", ") + "}"
}
