package player

import (
	"math/rand/v2"
	"sync"

	"example.com/battleship/game"
	"example.com/battleship/internal/memory"
)

// A learner is the engine partway through a series.
type learner struct {
	rules   game.Rules
	options Options
	place   Placer         // how it hid before the first game
	evades  bool           // whether it may hide in other ways
	known   *memory.Memory // nil before the first game
}

func (l learner) learn(fired, received []game.Shot) (next Strategy, err error) {
	if l.known == nil {
		if l.known, err = memory.New(l.rules, l.options.Prior); err != nil {
			return Strategy{}, err
		}
	}
	if l.known, err = l.known.With(memory.Game{Fired: fired, Received: received}); err != nil {
		return Strategy{}, err
	}
	l.options.Prior = l.known.Prior()
	engine, err := NewEngine(l.rules, l.options)
	if err != nil {
		return Strategy{}, err
	}
	// A sampler takes a while to make, and many callers only shoot.
	placer := sync.OnceValue(func() Placer {
		if l.evades && l.known.Evasion() > 0 {
			if place, err := placerOf(l.rules, l.known.Hiding()); err == nil {
				return place
			}
		}
		return l.place
	})
	return Strategy{engine.NewShooter, func(random *rand.Rand) game.Layout { return placer()(random) }, l.learn}, nil
}
