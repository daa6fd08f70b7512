package game_test

import (
	"fmt"
	"log"

	"example.com/battleship/game"
)

// A referee answers shots, and a position keeps what the answers tell.
func Example() {
	rules, err := game.Preset("line")
	if err != nil {
		log.Fatal(err)
	}
	referee, err := game.NewReferee(rules, game.Layout{{Origin: game.At(0, 5), Length: 2}, {Origin: game.At(0, 1), Length: 3}})
	if err != nil {
		log.Fatal(err)
	}
	position, err := game.NewPosition(rules)
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range []game.Cell{game.At(0, 4), game.At(0, 5), game.At(0, 6)} {
		shot := game.Shot{Cell: cell, Answer: referee.Fire(cell)}
		if err := position.Add(shot); err != nil {
			log.Fatal(err)
		}
		fmt.Println(shot)
	}
	fmt.Println("the submarine may lie on", position.AppendBerths(nil, 1))
	// Output:
	// A5 miss
	// A6 hit
	// A7 sunk
	// the submarine may lie on [A1-A3 A2-A4 A8-A10]
}

func ExampleRules_Set() {
	rules := game.Classic()
	fmt.Println(rules.Set("fleet", "4,3,3,2"), rules.Set("size", "8x8"), rules.Validate())
	fmt.Println(rules.Set("touch", "sides"))
	// Output:
	// <nil> <nil> <nil>
	// touch: "sides" is not one of any, corners, none
}
