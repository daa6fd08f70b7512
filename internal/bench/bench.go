// Package bench measures how many shots shooters need to sink a placer's fleets.
package bench

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/battleship/game"
	"example.com/battleship/internal/seed"
	"example.com/battleship/player"
)

// An Entrant is a shooter under the name that the results give it.
type Entrant struct {
	Name            string
	player.Strategy // its Place plays no part
}

// A Bench is one run: every entrant fires at the same Games fleets. Its result
// does not depend on Jobs, and only under the contrary placer on the order of
// the entrants.
type Bench struct {
	Rules      game.Rules
	Entrants   []Entrant
	PlacerName string
	Opponent   Opponent
	Games      int // a whole number of series
	Series     int // the games for which entrants remember; 0 and 1 are no memory
	Seed       uint64
	Jobs       int
}

// New returns a bench of built-in shooters and a built-in placer, for the
// caller to set Games, Seed and Jobs.
func New(rules game.Rules, placer string, shooters ...string) (Bench, error) {
	b := Bench{Rules: rules, PlacerName: placer}
	for _, name := range shooters {
		strategy, err := player.Named(name, rules)
		if err != nil {
			return b, err
		}
		b.Entrants = append(b.Entrants, Entrant{name, strategy})
	}
	var err error
	b.Opponent, err = namedOpponent(placer, rules)
	return b, err
}

// Run plays the games and calls done, from any goroutine, after each fleet. If
// it stops early, it returns the error and the result of the series finished.
func (b Bench) Run(ctx context.Context, done func()) (Result, error) {
	var (
		next  atomic.Int64
		mutex sync.Mutex
	)
	b.Series = max(b.Series, 1)
	count := b.Games / b.Series
	totals := newTally(len(b.Entrants), b.Series)
	workers, ctx := errgroup.WithContext(ctx)
	for range min(b.Jobs, count) {
		workers.Go(func() error {
			for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
				played, err := b.playSeries(ctx, index, done)
				if err != nil {
					return err
				}
				mutex.Lock()
				totals.add(played)
				mutex.Unlock()
			}
			return nil
		})
	}
	err := workers.Wait()
	return totals.result(b), err
}

// A round is one fleet with each entrant's shots at it.
type round struct {
	index  int
	layout game.Layout
	shots  [][]game.Shot
}

func (b Bench) playSeries(ctx context.Context, series int, done func()) ([]round, error) {
	rounds, entrants, hide := make([]round, b.Series), slices.Clone(b.Entrants), b.Opponent()
	var last []game.Shot
	for n := range rounds {
		index := series*b.Series + n
		layout, err := hide(seed.Rand(b.Seed, "fleet", index), last)
		if err != nil {
			return nil, err
		}
		rounds[n] = round{index: index, layout: layout}
		for i, entrant := range entrants {
			// Entrants share their luck as well as the fleet, which narrows the
			// error of a difference between two that play alike.
			shots, err := Play(ctx, b.Rules, layout, entrant.NewShooter(seed.Rand(b.Seed, "shooter", index)))
			if err == nil && entrant.Learn != nil && n+1 < b.Series {
				entrants[i].Strategy, err = entrant.Learn(shots, nil)
			}
			if err != nil {
				return nil, fmt.Errorf("%s in game %d: %w", entrant.Name, index+1, err)
			}
			rounds[n].shots = append(rounds[n].shots, shots)
		}
		last = rounds[n].shots[0]
		done()
	}
	return rounds, nil
}

// Play returns the shots with which a shooter sinks a fleet.
func Play(ctx context.Context, rules game.Rules, layout game.Layout, shooter player.Shooter) ([]game.Shot, error) {
	referee, err := game.NewReferee(rules, layout)
	if err != nil {
		return nil, err
	}
	cells := rules.Rows * rules.Columns
	shots := make([]game.Shot, 0, cells)
	for !referee.Defeated() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if len(shots) == cells {
			return nil, fmt.Errorf("the fleet is afloat after %d shots", cells)
		}
		target := shooter.Aim()
		shot := game.Shot{Cell: target, Answer: referee.Fire(target)}
		if err := shooter.Observe(shot); err != nil {
			return nil, err
		}
		shots = append(shots, shot)
	}
	return shots, nil
}
