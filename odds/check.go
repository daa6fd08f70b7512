package odds

import (
	"context"
	"math/rand/v2"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

const (
	firstSearch  = 5000 // nodes, enough for all but a few positions
	searchRounds = 8    // populations, which find their way in most of the rest
)

// Check returns nil if some layout fits the position, game.ErrImpossible if it
// is proved that none does, and ErrTooLarge if it can tell neither within a
// fixed amount of work. It usually takes a small fraction of Compute's time.
func Check(ctx context.Context, position *game.Position) error {
	p, err := newProblem(position, Part{})
	if err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	switch _, outcome := p.NewWalker().Find(p.Hits, firstSearch); outcome {
	case berths.Stopped:
		return nil
	case berths.Exhausted:
		return game.ErrImpossible
	case berths.GaveUp:
	}
	for s := newSurvey(p, rand.New(rand.NewPCG(0, 0)), usual.population); s.rounds < searchRounds; {
		if s.round(); s.found() {
			return nil
		}
	}
	d := dispatcher{allowance: usual}
	defer d.close()
	t, err := d.tally(ctx, p)
	if err == nil && t.total == 0 {
		return game.ErrImpossible
	}
	return err
}
