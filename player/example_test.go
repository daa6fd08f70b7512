package player_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"example.com/battleship/notation"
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
