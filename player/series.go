package player

import (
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
	place := l.place
	if l.evades {
		place = l.known.Placer(place)
	}
	return Strategy{engine.NewShooter, place, l.learn}, nil
}
