package notation_test

import (
	"fmt"
	"log"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/notation"
)

func ExampleRead() {
	record, err := notation.Read(strings.NewReader("1. e-5: Miss.\n2. 6 6 HIT\n3. f7,s,dest\n"), nil)
	if err != nil {
		log.Fatal(err)
	}
	position, err := record.Position()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(position.Shots())
	// Output: [E5 miss F6 hit F7 sunk destroyer]
}

func ExampleRead_drawn() {
	record, err := notation.Read(strings.NewReader("d d m - - h - - - -"), notation.Settings{"rules": "line"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(record.Board.Rows(record.Rules))
	// Output: [##o..x....]
}

func ExampleRead_error() {
	_, err := notation.Read(strings.NewReader("E5 miss\nF6 hit\nF7 sunk c\n"), nil)
	fmt.Println(err)
	// Output: line 3: "c" could be more than one ship: cruiser, aircraft carrier
}

func ExampleChoices() {
	_, err := notation.Read(strings.NewReader("player,cell,result\nAnn,E5,miss\nBob,A1,hit\n"), nil)
	fmt.Println(err)
	for _, choice := range notation.Choices(err) {
		fmt.Println(choice.Key, choice.Value)
	}
	// Output:
	// line 3: column "player" has "Ann", "Bob", but a record holds one side's shots in one game
	// where player=Ann
	// where player=Bob
	// where player=*
}

func ExampleReadLayout() {
	layout, err := notation.ReadLayout(strings.NewReader("rules: line\n.###.##..."), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Scan(layout.Rules, layout.Ships))
	// Output: smash: the whole fleet is accounted for <nil>
}

func ExampleFormat() {
	fmt.Print(notation.Format(game.Classic(), []game.Shot{
		{Cell: game.At(5, 5), Answer: game.Answer{Result: game.Hit}},
		{Cell: game.At(5, 6), Answer: game.Answer{Result: game.Sunk, Ship: "destroyer"}},
	}))
	// Output:
	// rules: classic
	//
	// F6 hit
	// F7 sunk destroyer
}

func ExampleLetters() {
	c := game.At(2, 3)
	fmt.Println(c, notation.Letters{Columns: true}.Cell(c), notation.Letters{Columns: true, Cyrillic: true}.Cell(c))
	// Output: C4 D3 Г3
}
