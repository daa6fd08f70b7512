package main

import (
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
func fitHidden(s size) string {
	rules := game.Classic()
	p := &pool{size: s, rules: rules, worth: asTheyAre}
	p.add("uniform", 2, 47.4, likeliest(rules, odds.Uniform()[0]))
	p.add("human", 1.5, 45.3, likeliest(rules, odds.Human(rules)[0]))
	p.addNamed("density", 1, 0)
	p.addNamed("hunter", 3, 51.6)
	p.members = append(p.members, &member{"knowing", 0, 44, 3.3, func(style *hiding.Style) newShooter { return likeliest(rules, style.Part(rules)) }})
	return berthsImport + "var hidden = " + render(p.fit(hiding.Fit{Step: 0.2}))
}

// fitWary fits the prior under which no berth lasts much longer than another:
// it is a style of hiding, fitted against the engine that expects that style.
func fitWary(s size) string {
	rules := game.Classic()
	p := &pool{size: s, rules: rules, worth: asTheyAre}
	p.members = []*member{{name: "engine", say: 1, shooter: func(style *hiding.Style) newShooter {
		return must(player.NewEngine(rules, player.Options{Prior: odds.Prior{style.Part(rules)}, Effort: player.Fast, Varied: true})).NewShooter
	}}}
	return berthsImport + "var wary = berths.LogWeights" + renderWeights(&p.fit(hiding.Fit{Step: 0.14, Temperature: 0.3}).Berths)
}

// heldOut reports whether a sparring partner is one of the third that no
// fit meets, or the one that learns, which in single games is only density.
func heldOut(name string) bool {
	return slices.Index(player.Sparring(), name)%3 == 2 || name == "density-learner"
}

// boldFloors are the least that bold fleets should last against the shooters
// that matter most. Against the others it is what human fleets last.
var boldFloors = map[string]map[string]float64{
	"classic":      {"density": 56, "uniform": 55, "human": 50.5, "engine": 55, "hunter": 52},
	"russian":      {"density": 65, "engine": 60},
	"gamepigeon-8": {"density": 37, "engine": 33},
	"hackerrank":   {"density": 87},
}

// fitBold fits a style for each kind of preset.
func fitBold(s size) string {
	text := berthsImport + "var bold = []fitted{\n"
	for _, preset := range []string{"classic", "russian", "german", "gamepigeon-8", "gamepigeon-9", "line", "hackerrank"} {
		rules := must(game.Preset(preset))
		style := hiding.Bold(rules)
		if *onlyPreset == "" || *onlyPreset == preset {
			log.Print(preset)
			// The classic game, which is played most, gets the most fleets and needs the most various ones.
			own, temperature := s, 0.2
			if preset != "classic" {
				own.rounds, own.games, temperature = (2*s.rounds+2)/3, (s.games+1)/2, 0.1
			}
			style = boldPool(own, rules, boldFloors[preset]).fit(hiding.Fit{Start: hiding.Sheltered(), Step: 1.4, Temperature: temperature, Terms: true})
		}
		text += fmt.Sprintf("// %s\n{%d, %d, %d, %s},\n", preset, rules.Touch, rules.Fleet[0].Length, rules.Cells().Len(), render(style))
	}
	return text + "}"
}

// boldPool returns a pool to which a fleet is worth the chance that the engine,
// firing first, sinks a uniform fleet before it is sunk.
func boldPool(s size, rules game.Rules, floors map[string]float64) *pool {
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
	draw := func(placer string) []game.Layout {
		return arena.Fleets(must(player.NamedPlacer(placer, rules)), 4*s.games, s.seed)
	}
	ours, _ := p.play(p.members[0], -1, nil, draw("uniform"))
	var race distuv.Normal
	race.Mu, race.Sigma = stat.MeanStdDev(ours, nil)
	// The scale makes a shot near the mean worth 1.
	p.worth = func(shots float64) float64 { return race.CDF(shots+0.5) / race.Prob(race.Mu) }
	human := draw("human")
	for _, m := range p.members {
		if m.floor == 0 {
			_, m.floor = p.play(m, -1, nil, human)
		}
	}
	return p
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
