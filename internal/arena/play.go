// Package arena plays games between built-in players and programs, for the
// judge and for matches, and keeps and sums up their results.
package arena

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/seed"
)

// A Game is a finished game.
type Game struct {
	Number int     // from 1, within its match or level
	Sides  [2]Side // the first mover first
	Winner int     // an index in Sides
}

// A Side is what one player did in a game.
type Side struct {
	Player  int         // an index in Settings.Players
	Fleet   game.Layout // incomplete if a forfeit came before the first shot
	Shots   []game.Shot // at the other side's fleet, repeats included
	Time    time.Duration
	Verdict *protocol.Verdict // nil unless this side forfeited
	Stderr  string            // the tail of a program's standard error
	Remark  string            // what a program did wrong after WINNER, at no cost
}

// Forfeited reports whether a verdict ended the game, and not a sunk fleet.
func (g *Game) Forfeited() bool { return g.Sides[1-g.Winner].Verdict != nil }

// A Player can sit in any number of games at once.
type Player interface {
	// sit starts one game. Games of different numbers may have the same luck.
	sit(ctx context.Context, luck uint64, number int) seat
}

// A seat is one player in one game. A *protocol.Verdict from it forfeits the
// game, and any other error ends the run.
type seat interface {
	place() (game.Layout, error)
	aim() (game.Cell, error)
	observe(game.Shot) // the answer to its own shot
	suffer(game.Cell)  // the opponent's shot
	// finish tells the result to a seat. The target is the opponent's fleet.
	finish(g *Game, side int, target *game.Referee)
	// leave frees the seat, also in the middle of a game.
	leave(*Side)
}

// play is the one game loop. The first player moves first, and each seat's
// luck is drawn from the deal.
func play(ctx context.Context, rules game.Rules, players [2]Player, deal uint64, number int) (*Game, error) {
	t := table{rules: rules, game: &Game{Number: number}}
	for i, player := range players {
		t.seats[i] = player.sit(ctx, seed.Derive(deal, "seat", i), number)
		defer t.seats[i].leave(&t.game.Sides[i])
	}
	last, err := t.lay()
	if err == nil {
		last, err = t.fire(ctx)
	}
	t.game.Winner = last
	if verdict, forfeited := errors.AsType[*protocol.Verdict](err); forfeited {
		t.game.Sides[last].Verdict, t.game.Winner = verdict, 1-last
		// What interrupted the run may have hit the program too.
		err = ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	for i, seat := range t.seats {
		seat.finish(t.game, i, t.fleets[1-i])
	}
	return t.game, nil
}

// A table is a game in progress. Its methods return the side that acted last.
type table struct {
	rules  game.Rules
	game   *Game
	seats  [2]seat
	fleets [2]*game.Referee
}

func (t *table) lay() (int, error) {
	for i, seat := range t.seats {
		side := &t.game.Sides[i]
		var err error
		if side.Fleet, err = seat.place(); err != nil {
			return i, err
		}
		if t.fleets[i], err = game.NewReferee(t.rules, side.Fleet); err != nil {
			return i, fmt.Errorf("a built-in player laid an illegal fleet: %w", err)
		}
		side.Shots = make([]game.Shot, 0, t.rules.Rows*t.rules.Columns)
	}
	return 0, nil
}

func (t *table) fire(ctx context.Context) (int, error) {
	// One reading of the clock a shot ends one turn and starts the next.
	start, before := time.Now(), time.Duration(0)
	for i := 0; ; {
		side, target := &t.game.Sides[i], t.fleets[1-i]
		if err := ctx.Err(); err != nil {
			return i, err
		}
		cell, err := t.seats[i].aim()
		if err != nil {
			return i, err
		}
		if len(side.Shots) == maxShots(t.rules) {
			return i, protocol.Forfeit(protocol.TooManyShots, "more than %d shots, in line %q", len(side.Shots), protocol.FormatCell(cell))
		}
		shot := game.Shot{Cell: cell, Answer: target.Fire(cell)}
		side.Shots = append(side.Shots, shot)
		t.seats[i].observe(shot)
		t.seats[1-i].suffer(cell)
		now := time.Since(start)
		side.Time, before = side.Time+now-before, now
		if target.Defeated() {
			return i, nil
		}
		if shot.Result == game.Miss || t.rules.Turn == game.TurnAlternate {
			i = 1 - i
		}
	}
}

func maxShots(rules game.Rules) int { return 2 * rules.Rows * rules.Columns }
