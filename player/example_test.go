package player_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/notation"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

func ExampleEngine_Best() {
	record, err := notation.Read(strings.NewReader("E5 miss\nF6 hit\nF7 hit\nF8 miss\n"), nil)
	if err != nil {
		log.Fatal(err)
	}
	position, err := record.Position()
	if err != nil {
		log.Fatal(err)
	}
	engine, err := player.NewEngine(position.Rules(), player.Options{})
	if err != nil {
		log.Fatal(err)
	}
	best, err := engine.Best(context.Background(), position)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(best)
	// Output: F5
}

// No prior means the default one to the engine, and the uniform one to package
// odds. After many misses in the middle, only the default one expects the border.
func ExampleOptions() {
	const misses = "E5 F6 D4 G7 C6 F3 H5 E8 C3 H8 B5 I6 D9 G2 D7 G4 E2 F9 B7 I4"
	position, err := game.NewPosition(game.Classic())
	if err != nil {
		log.Fatal(err)
	}
	for name := range strings.FieldsSeq(misses) {
		shot, err := game.ParseShot(name + " miss")
		if err = errors.Join(err, position.Add(shot)); err != nil {
			log.Fatal(err)
		}
	}
	for _, prior := range []odds.Prior{nil, odds.Default(game.Classic())} {
		o, err := odds.Compute(context.Background(), position, odds.Options{Prior: prior})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("odds of A1: %.2f\n", o.Cell(game.At(0, 0)))
	}
	var shots []game.Cell
	for _, prior := range []odds.Prior{nil, odds.Default(game.Classic())} {
		engine, err := player.NewEngine(game.Classic(), player.Options{Prior: prior})
		if err != nil {
			log.Fatal(err)
		}
		best, err := engine.Best(context.Background(), position)
		if err != nil {
			log.Fatal(err)
		}
		shots = append(shots, best)
	}
	fmt.Println("the same shot:", shots[0] == shots[1])
	// Output:
	// odds of A1: 0.23
	// odds of A1: 0.32
	// the same shot: true
}

// An engine made with Options learns over a series through its Strategy.
func ExampleEngine_Strategy() {
	rules, random := game.Classic(), rand.New(rand.NewPCG(1, 2))
	engine, err := player.NewEngine(rules, player.Options{Prior: odds.Uniform(), Effort: player.Fast})
	if err != nil {
		log.Fatal(err)
	}
	strategy, err := engine.Strategy(player.DefaultPlacer)
	if err != nil {
		log.Fatal(err)
	}
	sameFleet := strategy.Place(random)
	var shots []game.Shot
	for range 4 {
		shots = nil
		referee, err := game.NewReferee(rules, sameFleet)
		for shooter := strategy.NewShooter(random); err == nil && !referee.Defeated(); {
			cell := shooter.Aim()
			shots = append(shots, game.Shot{Cell: cell, Answer: referee.Fire(cell)})
			err = shooter.Observe(shots[len(shots)-1])
		}
		if err == nil {
			strategy, err = strategy.Learn(shots, nil)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(len(shots), "shots in the fourth game")
	// Output: 17 shots in the fourth game
}
