// Submission is the program that the export command prints as one file.
package main

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/hiding"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/seed"
	"example.com/battleship/player"
)

func main() {
	signal.Ignore(syscall.SIGPIPE)
	if err := playGame(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// Bold takes the place of hiding.Bold in the bundle, which so holds the style
// for its own rules and not that of every preset.
func Bold(game.Rules) *hiding.Style { return &hiding.Style{Berths: boldBerths, Fleet: boldFleet} }

func playGame() error {
	rules := game.Rules{Rows: boardRows, Columns: boardColumns, Touch: touchRule, Announce: game.AnnounceType}
	for i, name := range shipNames {
		rules.Fleet = append(rules.Fleet, game.Ship{Name: name, Length: shipLengths[i]})
	}
	options, err := player.NamedOptions(priorName, effortName, rules)
	if err != nil {
		return err
	}
	options.TimeLimit = timeLimitNanoseconds
	runSeed := uint64(fixedSeed)
	if !seedIsFixed {
		runSeed = seed.Fresh()
	}
	engine, err := player.NewEngine(rules, options)
	if err != nil {
		return err
	}
	place, err := player.NamedPlacer(placerName, rules)
	if err != nil {
		return err
	}
	layout, shooter := protocol.Deal(player.Strategy{NewShooter: engine.NewShooter, Place: place}, runSeed)
	return protocol.Play(os.Stdin, os.Stdout, os.Stderr, rules, layout, shooter)
}
