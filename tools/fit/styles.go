package main

import (
	"fmt"
	"log"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/engine/hiding"
	"example.com/battleship/internal/seed"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

// fitWary fits the weights under which no berth lasts longer than another: a
// style of hiding, fitted against the engine that expects that style. Any noise
// that is left in them is a blind spot, so most of the rounds go into their mean.
func fitWary(s size) string {
	rules := game.Classic()
	f := hiding.Fit{Rules: rules, Rounds: s.rounds, Fleets: s.games, Kept: (4*s.rounds + 4) / 5, Step: 0.12, Temperature: 0.05}
	for _, ship := range rules.Fleet {
		for _, b := range rules.Berths(ship.Length) {
			*f.Start.Berths.Entry(rules, b) = math.Log(odds.Human(rules)[0].Weight(ship, b))
		}
	}
	style := must(f.Run(seed.Rand(s.seed, "fleets", 0), func(round int, style *hiding.Style, fleets []game.Layout) ([]float64, error) {
		engine := must(player.NewEngine(rules, player.Options{Prior: odds.Prior{style.Part(rules)}, Effort: player.Fast, Varied: true}))
		lasted := play(rules, engine.NewShooter, fleets, seed.Derive(s.seed, "games", round))
		log.Printf("round %d: %.2f shots", round+1, stat.Mean(lasted, nil))
		return lasted, nil
	}))
	return berthsImport + "var wary = berths.LogWeights" + renderWeights(&style.Berths)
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
	"hackerrank":   {"density": 92}, // out of reach, so that it keeps half of the say
}

// fitBold fits a style for each kind of preset.
func fitBold(s size) string {
	text := berthsImport + "var bold = []fitted{\n"
	for _, preset := range []string{"classic", "russian", "german", "gamepigeon-8", "gamepigeon-9", "line", "hackerrank"} {
		rules := must(game.Preset(preset))
		style := hiding.Bold(rules)
		if *onlyPreset == "" || *onlyPreset == preset {
			style = fitBoldFor(preset, rules, s)
		}
		text += fmt.Sprintf("// %s\n{%d, %d, %d, %s},\n", preset, rules.Touch, berths.Shortest(rules), rules.Cells().Len(), render(style))
	}
	return text + "}"
}

func fitBoldFor(preset string, rules game.Rules, s size) *hiding.Style {
	log.Print(preset)
	// A fit that starts from nothing is slow to find that the first ship lasts
	// beside another, as that pays only in a corner.
	f := hiding.Fit{Step: 1.4, Temperature: 0.1, Terms: true}
	f.Start.Fleet[hiding.FirstSideBySide] = 3
	// The classic game, which is played most, needs the most various fleets. It gets
	// the most games, as does hackerrank, where one game says the least.
	if preset == "classic" {
		f.Temperature = 0.2
	} else if preset != "hackerrank" {
		s.rounds, s.games = (2*s.rounds+2)/3, (s.games+1)/2
	}
	f.Rules, f.Rounds, f.Fleets = rules, s.rounds, s.games
	return must(f.Run(seed.Rand(s.seed, "fleets", 0), boldPool(s, rules, boldFloors[preset]).score))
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
	ours, _ := p.play(p.members[0], -1, draw("uniform"))
	var race distuv.Normal
	race.Mu, race.Sigma = stat.MeanStdDev(ours, nil)
	// The scale makes a shot near the mean worth 1.
	p.worth = func(shots float64) float64 { return race.CDF(shots+0.5) / race.Prob(race.Mu) }
	human := draw("human")
	for _, m := range p.members {
		if m.floor == 0 {
			_, m.floor = p.play(m, -1, human)
		}
	}
	return p
}

const berthsImport = "import \"example.com/battleship/internal/count/berths\"\n\n"

// render returns a style as Go source.
func render(style *hiding.Style) string {
	return "Style{\nBerths: berths.LogWeights" + renderWeights(&style.Berths) + ",\nFleet: Terms" + list(style.Fleet[:]) + ",\n}"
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
