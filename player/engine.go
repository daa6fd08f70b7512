package player

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/odds"
)

// ErrFinished reports a position in which every ship is sunk.
var ErrFinished = errors.New("every ship is sunk")

// Options set up an Engine. The zero value is the default engine.
type Options struct {
	Prior  odds.Prior // nil stands for odds.Default
	Effort Effort
	// TimeLimit, if positive, makes a Shooter drop to cheaper play before its
	// thinking in one game passes it. A seed then no longer replays exactly.
	TimeLimit time.Duration
}

// An Engine chooses shots under one set of rules. It is safe for concurrent use.
type Engine struct {
	start *game.Position
}

// NewEngine returns an engine for the rules, or what is wrong with them.
func NewEngine(rules game.Rules, _ Options) (*Engine, error) {
	start, err := game.NewPosition(rules)
	if err != nil {
		return nil, err
	}
	return &Engine{start}, nil
}

// Best returns the cell to fire at. It gives the same cell for the same position.
func (e *Engine) Best(ctx context.Context, position *game.Position) (game.Cell, error) {
	if position.Finished() || position.Untried().Empty() {
		return 0, ErrFinished
	}
	var score [256]int
	for ship := range position.Rules().Fleet {
		for _, berth := range position.AppendBerths(nil, ship) {
			for _, c := range berth.Cells().List() {
				score[c] += 1 << (4 * min(berth.Cells().And(position.Hits()).Len(), 4))
			}
		}
	}
	best := position.Untried().First()
	for _, c := range position.Untried().List() {
		if score[c] > score[best] {
			best = c
		}
	}
	return best, ctx.Err()
}

// NewShooter starts a game.
func (e *Engine) NewShooter(*rand.Rand) Shooter { return &engineShooter{e, e.start.Clone()} }

type engineShooter struct {
	engine   *Engine
	position *game.Position
}

func (s *engineShooter) Aim() game.Cell {
	c, _ := s.engine.Best(context.Background(), s.position)
	return c
}

func (s *engineShooter) Observe(shot game.Shot) error { return s.position.Add(shot) }
