package player

import (
	"cmp"
	"math/rand/v2"
	"sync"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/memory"
)

// Strategy returns the engine as a whole player, which learns over a series. It
// hides by one of Placers, or by bold if placer is "". From bold and from hidden
// it learns where the opponent looks last, and it gives up bold for hidden once
// its fleets are found early.
func (e *Engine) Strategy(placer string) (Strategy, error) {
	placer = cmp.Or(placer, DefaultPlacer)
	place, err := NamedPlacer(placer, e.start.Rules())
	if err != nil {
		return Strategy{}, err
	}
	first := learner{engine: e, place: place, placer: placer}
	return Strategy{e.NewShooter, place, first.learn}, nil
}

// A learner is the engine partway through a series.
type learner struct {
	engine *Engine        // how it fired before the first game
	place  Placer         // and how it hid
	placer string         // by name
	known  *memory.Memory // nil before the first game
}

func (l learner) learn(fired, received []game.Shot) (next Strategy, err error) {
	rules, options := l.engine.start.Rules(), l.engine.options
	if l.known == nil {
		if l.known, err = memory.New(rules, options.Prior); err != nil {
			return Strategy{}, err
		}
		if l.placer == "hidden" {
			l.known = l.known.Studied()
		}
	}
	if l.known, err = l.known.With(memory.Game{Fired: fired, Received: received}); err != nil {
		return Strategy{}, err
	}
	// A caller that goes through many past games plays only after the last.
	taught := sync.OnceValue(func() *Engine {
		options.Prior = l.known.Prior()
		if engine, err := NewEngine(rules, options); err == nil {
			return engine
		}
		return l.engine
	})
	place := l.place
	if l.placer == "bold" || l.placer == "hidden" {
		place = l.known.Placer(place)
	}
	return Strategy{func(random *rand.Rand) Shooter { return taught().NewShooter(random) }, place, l.learn}, nil
}
