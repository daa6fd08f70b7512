package player

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/estimate"
	"example.com/battleship/internal/engine"
	"example.com/battleship/odds"
)

// ErrFinished reports a position in which every ship is sunk.
var ErrFinished = errors.New("every ship is sunk")

// Options set up an Engine. The zero value is the default engine.
type Options struct {
	// A nil Prior stands for odds.Default here, though it is uniform in package odds.
	Prior  odds.Prior
	Effort Effort
	// Varied gives each Shooter a random variation of the prior, which also expects
	// ships beside wrecks, so that nobody can foresee where it looks last. It plays at
	// Fast, since a search would undo that. The prior wary of NamedOptions includes it.
	Varied bool
	// TimeLimit, if positive, makes a Shooter drop to cheaper play before its
	// thinking in one game passes it. A seed then no longer replays exactly.
	TimeLimit time.Duration
}

// An Engine chooses shots under one set of rules. It is safe for concurrent use.
type Engine struct {
	options Options
	start   *game.Position
	model   *estimate.Model
	idle    sync.Pool // of *engine.Thinker, whose room is worth keeping
}

// NewEngine returns an engine for the rules, or what is wrong with them.
func NewEngine(rules game.Rules, options Options) (*Engine, error) {
	start, err := game.NewPosition(rules)
	if err != nil {
		return nil, err
	}
	rules = start.Rules() // a copy that the caller cannot change
	if len(options.Prior) == 0 {
		options.Prior = odds.Default(rules)
	}
	if options.Effort > Deep {
		return nil, fmt.Errorf("unknown %s: use Fast, Normal or Deep", options.Effort)
	}
	model, err := estimate.NewModel(rules, options.Prior...)
	if err != nil {
		return nil, err
	}
	return &Engine{options: options, start: start, model: model}, nil
}

// Best returns the cell to fire at, always the same for the same position. The
// error is ErrFinished, the context's, or game.ErrImpossible if the engine
// notices that no layout fits; odds.Check looks harder for that.
func (e *Engine) Best(ctx context.Context, position *game.Position) (game.Cell, error) {
	cells, err := e.Choices(ctx, position, 1)
	if err != nil {
		return 0, err
	}
	return cells[0], nil
}

// Choices returns up to n cells to fire at, best first. The first is that of
// Best, and so are the errors.
func (e *Engine) Choices(ctx context.Context, position *game.Position, n int) ([]game.Cell, error) {
	return e.advise(ctx, position, n, (*engine.Thinker).Choices)
}

// Volley returns n cells to call together, or all that are untried if those are
// fewer. They are chosen as a whole. The errors are those of Best.
func (e *Engine) Volley(ctx context.Context, position *game.Position, n int) ([]game.Cell, error) {
	return e.advise(ctx, position, n, func(t *engine.Thinker, position *game.Position, best game.Cell, n int) []game.Cell {
		return t.Volley(position, best, n, nil)
	})
}

// advise finds the best shot, and has the thinker that found it make that n cells.
func (e *Engine) advise(ctx context.Context, position *game.Position, n int, more func(*engine.Thinker, *game.Position, game.Cell, int) []game.Cell) ([]game.Cell, error) {
	if !position.Rules().Equal(e.model.Rules) {
		return nil, errors.New("the position has other rules than the engine")
	}
	if position.Finished() {
		return nil, cmp.Or(ctx.Err(), ErrFinished)
	}
	t := e.thinker()
	defer e.idle.Put(t)
	best, err := t.Shot(ctx, position, e.options.Effort.budget(), nil)
	if err = cmp.Or(ctx.Err(), err); err != nil || n < 1 {
		return nil, err
	}
	return more(t, position, best, n), nil
}

func (e *Engine) thinker() *engine.Thinker {
	if t, ok := e.idle.Get().(*engine.Thinker); ok {
		return t
	}
	return engine.NewThinker(e.start, e.model)
}

// NewShooter starts a game. The randomness settles ties and near ties, so that
// no fixed layout can exploit one order of shots.
func (e *Engine) NewShooter(random *rand.Rand) Shooter {
	if e.options.Varied {
		e = &Engine{options: e.options, start: e.start, model: engine.Vary(e.model, random)}
		e.options.Effort = Fast
	}
	return &engineShooter{engine: e, random: random, belief: engine.NewBelief(e.start)}
}

type engineShooter struct {
	engine *Engine
	random *rand.Rand
	belief *engine.Belief
	spent  time.Duration
}

// StartFrom takes up a game at a position.
func (s *engineShooter) StartFrom(position *game.Position) { s.belief = engine.NewBelief(position) }

func (s *engineShooter) Aim() game.Cell {
	ctx, budget, began := context.Background(), s.engine.options.Effort.budget(), time.Now()
	if whole := s.engine.options.TimeLimit; whole > 0 {
		// The last third is kept for fast play and for what is not thinking.
		allowed := (whole/3*2 - s.spent) / 4
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, allowed)
		defer cancel()
		budget = budget.Within(allowed)
	}
	if !s.belief.Position.Finished() {
		t := s.engine.thinker()
		defer s.engine.idle.Put(t)
		cell, err := t.Shot(ctx, s.belief.Position, budget, s.random)
		if s.spent += time.Since(began); err == nil && s.belief.Position.Untried().Has(cell) {
			return cell
		}
	}
	return engine.Guess(s.belief.Position.Untried(), s.belief.Position.Hits())
}

func (s *engineShooter) Volley(n int) []game.Cell {
	first := s.Aim()
	t := s.engine.thinker()
	defer s.engine.idle.Put(t)
	return t.Volley(s.belief.Position, first, n, s.random)
}

func (s *engineShooter) Observe(shot game.Shot) error {
	t := s.engine.thinker()
	defer s.engine.idle.Put(t)
	return s.belief.Add(shot, t.Check)
}
