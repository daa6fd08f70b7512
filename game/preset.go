package game

import (
	"fmt"
	"slices"
	"strings"
)

// Presets returns the names that Preset knows, the default first.
func Presets() []string {
	return []string{"classic", "hasbro", "russian", "german", "gamepigeon-8", "gamepigeon-9", "gamepigeon-10", "line", "salvo", "hackerrank"}
}

// Preset returns a well-known set of rules by its name, in any letter case.
func Preset(name string) (Rules, error) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "classic":
		return Classic(), nil
	case "hasbro":
		return boxGame(TurnAlternate), nil
	case "salvo":
		return boxGame(TurnSalvo), nil
	case "russian", "gamepigeon-10":
		return paperGame(10, TurnAgain, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4), nil
	case "german":
		return paperGame(10, TurnAlternate, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5), nil
	case "gamepigeon-8":
		return paperGame(8, TurnAgain, 2, 2, 2, 3, 3, 3, 4), nil
	case "gamepigeon-9":
		return paperGame(9, TurnAgain, 3, 3, 3, 3, 3, 4, 4, 4), nil
	case "hackerrank":
		return Rules{10, 10, unnamedFleet(1, 1, 2, 2, 3, 4, 5), TouchAny, AnnounceReveal, TurnAlternate}, nil
	case "line":
		return Rules{1, 10, []Ship{{"destroyer", 2}, {"submarine", 3}}, TouchNone, AnnounceSunk, TurnAlternate}, nil
	}
	return Rules{}, fmt.Errorf("unknown rules %.40q: the presets are %s", name, strings.Join(Presets(), ", "))
}

// Name returns the first preset with these rules, or "" if there is none.
func (r Rules) Name() string {
	names := Presets()
	i := slices.IndexFunc(names, func(name string) bool {
		preset, err := Preset(name)
		return err == nil && preset.Equal(r)
	})
	if i < 0 {
		return ""
	}
	return names[i]
}

// boxGame returns the game that Hasbro sells.
func boxGame(turn Turn) Rules {
	fleet := []Ship{{"patrol boat", 2}, {"destroyer", 3}, {"submarine", 3}, {"battleship", 4}, {"carrier", 5}}
	return Rules{10, 10, fleet, TouchAny, AnnounceNamed, turn}
}

// paperGame returns a square game of unnamed ships that may not touch.
func paperGame(side int, turn Turn, lengths ...int) Rules {
	return Rules{side, side, unnamedFleet(lengths...), TouchNone, AnnounceSunk, turn}
}

func unnamedFleet(lengths ...int) (fleet []Ship) {
	for _, length := range lengths {
		fleet = append(fleet, unnamed(length))
	}
	return fleet
}
