package memoryfile

import (
	"time"

	"example.com/battleship/game"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

// Recall returns the engine as a file's games have taught it. Learning counts
// towards options.TimeLimit, so a short one leaves out the oldest games.
func Recall(path string, rules game.Rules, options player.Options, placer string) (player.Strategy, error) {
	contents, err := readFor(path, rules)
	if err != nil {
		return player.Strategy{}, named(path, err)
	}
	if options.TimeLimit > 0 {
		learning := options.TimeLimit / 3
		contents, options.TimeLimit = contents.learnableIn(learning, options.Prior), options.TimeLimit-learning
	}
	strategy, err := contents.Teach(options, placer)
	return strategy, named(path, err)
}

// Teach returns the engine after the games. Engine.Strategy says what placer means.
func (c *Contents) Teach(options player.Options, placer string) (player.Strategy, error) {
	engine, err := player.NewEngine(c.Rules, options)
	if err != nil {
		return player.Strategy{}, err
	}
	strategy, err := engine.Strategy(placer)
	for i := 0; i < len(c.Games) && err == nil; i++ {
		strategy, err = strategy.Learn(c.Games[i].Fired, c.Games[i].Received)
	}
	return strategy, err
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
