package player_test

import (
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"example.com/battleship/game"
	"example.com/battleship/player"
)

// The sweep fires in reading order and pursues what it finds.
func ExampleNamed() {
	rules, err := game.Preset("line")
	if err != nil {
		log.Fatal(err)
	}
	sweep, err := player.Named("sweep", rules)
	if err != nil {
		log.Fatal(err)
	}
	referee, err := game.NewReferee(rules, game.Layout{{Origin: game.At(0, 1), Length: 2}, {Origin: game.At(0, 5), Length: 3}})
	if err != nil {
		log.Fatal(err)
	}
	for shooter := sweep.NewShooter(rand.New(rand.NewPCG(1, 2))); !referee.Defeated(); {
		target := shooter.Aim()
		shot := game.Shot{Cell: target, Answer: referee.Fire(target)}
		if err := shooter.Observe(shot); err != nil {
			log.Fatal(err)
		}
		fmt.Println(shot)
	}
	// Output:
	// A1 miss
	// A2 hit
	// A3 sunk
	// A5 miss
	// A6 hit
	// A7 hit
	// A8 sunk
}

func ExampleHidden() {
	place, err := player.Hidden(game.Classic())
	if err != nil {
		log.Fatal(err)
	}
	layout := place(rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
	fmt.Println(len(layout), "ships on", layout.Cells().Len(), "cells")
	// Output: 5 ships on 17 cells
}

func ExampleNamedPlacer() {
	rules, err := game.Preset("russian")
	if err != nil {
		log.Fatal(err)
	}
	_, err = player.NamedPlacer("huddle", rules)
	fmt.Println(err)
	// Output: a huddle needs three or more ships that may lie side by side
}

func TestNamedExplainsBadNames(t *testing.T) {
	for spec, want := range map[string]string{
		"":                               `unknown player ""`,
		"admiral":                        "the built-in players are engine, random",
		"hunter:effort=fast":             `hunter has no option "effort": it takes placer`,
		"engine:":                        `no option ""`,
		"engine:prior":                   "write prior=VALUE",
		"engine:prior=flat":              `unknown prior "flat"`,
		"engine:memory=maybe":            "memory is on or off",
		"engine:effort=max":              `unknown effort "max"`,
		"engine:effort=fast,effort=deep": "effort is given twice",
		"density:placer=corner":          `unknown placer "corner"`,
	} {
		_, err := player.Named(spec, game.Classic())
		if !errors.As(err, new(*player.NameError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want a NameError with %q", spec, err, want)
		}
	}
}

func FuzzNamed(f *testing.F) {
	for _, spec := range []string{"sweep", "engine:prior=hidden,effort=fast,placer=apart", "exact:prior=\x1b[2J"} {
		f.Add(spec)
	}
	rules, err := game.Preset("line")
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, spec string) {
		strategy, err := player.Named(spec, rules)
		if err == nil && (strategy.NewShooter == nil || strategy.Place == nil) {
			t.Error("half a strategy and no error")
		}
		if err != nil && (len(err.Error()) > 600 || strings.ContainsFunc(err.Error(), unicode.IsControl)) {
			t.Errorf("the error is not fit for a terminal: %q", err)
		}
	})
}
