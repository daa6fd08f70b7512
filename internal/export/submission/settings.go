package main

import (
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/engine/hiding"
)

// The bundle leaves this file out, and export writes its own in its place.

const (
	priorName            = "default"
	effortName           = "normal"
	placerName           = "bold"
	timeLimitNanoseconds = 0
	seedIsFixed          = false
	fixedSeed            = 0
	boardRows            = 10
	boardColumns         = 10
	touchRule            = 0
)

var (
	shipNames   = []string{"destroyer", "cruiser", "submarine", "battleship", "aircraft carrier"}
	shipLengths = []int{2, 3, 3, 4, 5}
	boldBerths  berths.LogWeights
	boldFleet   hiding.Terms
)
