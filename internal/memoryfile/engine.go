package memoryfile

import (
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/memory"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

// Recall returns the engine as a file's games have taught it. Learning counts
// towards options.TimeLimit, so a short one leaves out the oldest games.
func Recall(path string, rules game.Rules, options player.Options) (player.Strategy, error) {
	began := time.Now()
	contents, err := readFor(path, rules)
	if err != nil {
		return player.Strategy{}, named(path, err)
	}
	if options.TimeLimit > 0 {
		contents = contents.learnableIn(options.TimeLimit/3, options.Prior)
	}
	known, err := contents.Learn(options.Prior)
	if err != nil {
		return player.Strategy{}, named(path, err)
	}
	if options.TimeLimit > 0 {
		options.TimeLimit = max(options.TimeLimit-time.Since(began), 1)
	}
	return Engine(rules, options, known)
}

// learnableIn returns as many of the latest games as can be learned in about
// this long, going by the time that the very latest take.
func (c *Contents) learnableIn(allowed time.Duration, base odds.Prior) *Contents {
	// A game takes longer the more layouts are known, but not twice as long.
	const trial, margin = 2, 2
	began := time.Now()
	_, _ = c.latest(trial).Learn(base) // an error comes again with the real thing
	return c.latest(max(int(allowed/(margin*time.Since(began)/trial+1)), trial))
}

func (c *Contents) latest(games int) *Contents {
	return &Contents{c.Rules, c.Games[max(len(c.Games)-games, 0):]}
}

// Engine returns the engine that fires and hides by a memory, whose prior takes
// the place of the one in the options.
func Engine(rules game.Rules, options player.Options, known *memory.Memory) (player.Strategy, error) {
	options.Prior = known.Prior()
	engine, err := player.NewEngine(rules, options)
	if err != nil {
		return player.Strategy{}, err
	}
	place, err := player.Hidden(rules)
	return player.Strategy{NewShooter: engine.NewShooter, Place: known.Placer(place)}, err
}
