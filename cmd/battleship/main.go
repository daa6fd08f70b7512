// Battleship is a Battleship engine, with a judge, an arena and an analysis board.
package main

import (
	"os"

	"example.com/battleship/internal/cli"
)

func main() { os.Exit(cli.Main()) }
