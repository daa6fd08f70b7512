package player

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/engine/hiding"
	"example.com/battleship/internal/entry"
	"example.com/battleship/odds"
)

// A NameError reports a player, placer or option that does not exist, as
// opposed to one that cannot play under the rules.
type NameError struct{ error }

// habits gives each built-in player its own way of hiding.
var habits = map[string]string{
	"random": "uniform", "sweep": "huddle", "hunter": "apart", "density": "border", "exact": "human",
}

// Levels returns the names of the house levels, simplest first.
func Levels() []string { return []string{"random", "sweep", "hunter", "density", "exact"} }

// Named returns a built-in player: "engine", one of Levels or one of Sparring,
// with any options after a colon, as in "engine:prior=uniform,effort=fast".
//
//	placer  for all: one of Placers
//	prior   for engine and exact: default, uniform, human, wary, or hidden or bold, which know the berths that those placers like
//	effort  for engine: fast, normal or deep
//	memory  for engine: on, or off to leave Strategy.Learn nil
//
// Without options, exact takes fleets to be uniform, and each player hides in
// its own way: random uniform, sweep huddle, hunter apart, density border, exact
// human and engine bold. Where the rules leave no room for that, it hides uniformly.
func Named(spec string, rules game.Rules) (Strategy, error) {
	name, options, err := parseSpec(spec)
	if err != nil {
		return Strategy{}, &NameError{err}
	}
	if err := rules.Validate(); err != nil {
		return Strategy{}, err
	}
	if name == "engine" {
		return namedEngine(options, rules)
	}
	place, err := NamedPlacer(cmp.Or(options["placer"], habits[name], "uniform"), rules)
	if err != nil && options["placer"] == "" {
		place, err = NamedPlacer("uniform", rules)
	}
	if err != nil {
		return Strategy{}, err
	}
	strategy, err := namedShooter(name, options, rules)
	return strategy.HidingBy(place), err
}

func parseSpec(spec string) (name string, options map[string]string, err error) {
	name = entry.Kind(spec)
	known := []string{"placer"}
	switch {
	case name == "engine":
		known = append(known, "prior", "effort", "memory")
	case name == "exact":
		known = append(known, "prior")
	case habits[name] == "" && !slices.Contains(Sparring(), name):
		return "", nil, fmt.Errorf("unknown player %.40q: the built-in players are engine, %s, and the sparring partners %s",
			name, strings.Join(Levels(), ", "), strings.Join(Sparring(), ", "))
	}
	parsed, err := entry.Parse(spec, known...)
	return name, parsed.Options, err
}

func namedShooter(name string, options map[string]string, rules game.Rules) (Strategy, error) {
	table, err := berths.NewTable(rules, odds.Uniform()...)
	if err != nil {
		return Strategy{}, err
	}
	switch name {
	case "random":
		return Strategy{NewShooter: randomLevel(rules)}, nil
	case "sweep":
		return Strategy{NewShooter: sweepLevel(rules)}, nil
	case "hunter":
		return Strategy{NewShooter: hunterLevel(rules)}, nil
	case "density":
		return Strategy{NewShooter: densityLevel(table)}, nil
	case learnerName:
		return densityLearner(table, [game.MaxCells]float64{}), nil
	case "exact":
		prior, err := namedPrior(cmp.Or(options["prior"], "uniform"), rules)
		return Strategy{NewShooter: exactLevel(table, prior)}, err
	}
	return kinds[slices.Index(Sparring(), name)].strategy(table), nil
}

func namedEngine(options map[string]string, rules game.Rules) (Strategy, error) {
	settings, err := NamedOptions(cmp.Or(options["prior"], "default"), cmp.Or(options["effort"], "normal"), rules)
	if err != nil {
		return Strategy{}, err
	}
	memory := cmp.Or(options["memory"], "on")
	if memory != "on" && memory != "off" {
		return Strategy{}, &NameError{fmt.Errorf("memory is on or off, not %.40q", memory)}
	}
	engine, err := NewEngine(rules, settings)
	if err != nil {
		return Strategy{}, err
	}
	strategy, err := engine.Strategy(options["placer"])
	if memory == "off" {
		strategy.Learn = nil
	}
	return strategy, err
}

// NamedOptions returns the options of an engine, with a prior and an effort by
// the names that Named takes. The error is a *NameError.
func NamedOptions(prior, effort string, rules game.Rules) (options Options, err error) {
	if options.Prior, err = namedPrior(prior, rules); err != nil {
		return Options{}, err
	}
	if options.Effort, err = ParseEffort(effort); err != nil {
		return Options{}, &NameError{err}
	}
	options.Varied = prior == "wary"
	return options, nil
}

func namedPrior(name string, rules game.Rules) (odds.Prior, error) {
	if name == "hidden" || name == "bold" {
		if err := rules.Validate(); err != nil {
			return nil, err
		}
		way, _ := hiding.Named(name, rules)
		return odds.Prior{way.Alone(rules)}, nil
	}
	prior, err := odds.NamedPrior(name, rules)
	if err != nil {
		return nil, &NameError{fmt.Errorf("unknown prior %.40q: use default, uniform, human, wary, hidden or bold", name)}
	}
	return prior, nil
}
