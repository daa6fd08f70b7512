// Package export writes the bot as one source file for an online judge.
//
// The Go file is the program in the folder submission, bundled ahead of time so
// that an installed binary needs neither the sources nor a Go toolchain. The C
// file is a program in the folder c, joined and shortened, with the rules and
// every fitted number taken from the Go engine. Each part of the C has a twin in
// Go, and the tests fail if the two differ.
package export

import (
	"fmt"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/player"
)

//go:generate go run ../../tools/embed

// Settings are what the bot command takes as flags. The caller has checked them.
type Settings struct {
	Rules                 game.Rules
	Protocol              protocol.Protocol // MindCoding or, in C, HackerRank
	Prior, Effort, Placer string
	TimeLimit             time.Duration
	Seed                  *uint64 // nil makes every run differ
	Readable              bool    // with its names and comments, whatever its size
}

// Defaults returns the settings of the bot without flags.
func Defaults() Settings {
	return Settings{Rules: game.Classic(), Prior: "default", Effort: "normal", Placer: player.DefaultPlacer}
}

func (s Settings) seed() uint64 {
	if s.Seed == nil {
		return 0
	}
	return *s.Seed
}

// within refuses a file that a judge would.
func within(limit int, source []byte) ([]byte, error) {
	if len(source) > limit {
		return nil, fmt.Errorf("the file would take %d bytes, and the limit is %d: try fewer lengths of ship, or shorter names", len(source), limit)
	}
	return source, nil
}
