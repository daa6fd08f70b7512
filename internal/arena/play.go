// Package arena plays games between built-in players and programs: those of the
// judge, of a match and of a bench.
package arena

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/store/results"
)

// A Player can sit in any number of games at once.
type Player interface {
	sit(ctx context.Context, d deal) seat
}

// A deal is what a player starts one game with.
type deal struct {
	results.Luck
	turn      game.Turn
	firesOnly bool // nobody fires back, so its fleet plays no part

	inSeries int // the games of its series before this one
	state    *stateFolder
	player   int // whose state is meant
}

// A seat is one player in one game. A *results.Verdict from it forfeits the
// game, and any other error ends the run.
type seat interface {
	place() (game.Layout, error)
	aim(volley []game.Cell) error // it fills the volley, which is one cell unless the rules are salvo
	observe(game.Shot)            // the answer to its own shot
	watch(game.Cell)              // the opponent's shot
	finish(g *results.Game, side int)
	// leave frees the seat, also in the middle of a game.
	leave(*results.Side)
}

// A liveGame is a game in progress.
type liveGame struct {
	*results.Game
	rules game.Rules
	seats []seat
}

// play is the one game loop. It fills in an empty game, in which the first seat
// moves first. A seat alone fires at the fleet that the other side has already.
func play(ctx context.Context, rules game.Rules, g *results.Game, seats ...seat) error {
	l := liveGame{g, rules, seats}
	for i, seat := range seats {
		defer seat.leave(&g.Sides[i])
	}
	err := l.lay(ctx)
	if err == nil && !g.Forfeited() {
		g.Winner, err = l.fire(ctx)
		err = l.blame(ctx, g.Winner, err)
	}
	for i := 0; i < len(seats) && err == nil; i++ {
		seats[i].finish(g, i)
	}
	return err
}

// blame lets a side forfeit if its error is a verdict, and returns any other.
func (l liveGame) blame(ctx context.Context, side int, err error) error {
	verdict, forfeited := errors.AsType[*results.Verdict](err)
	if !forfeited {
		return err
	}
	l.Sides[side].Verdict, l.Winner = verdict, 1-side
	return ctx.Err() // what interrupted the run may have hit the program too
}

func (l liveGame) lay(ctx context.Context) (err error) {
	for side, seat := range l.seats {
		// Where entries may be broken, one must not win just because it was never asked.
		if d, speaks := seat.(*dialogue); l.Forfeited() && (!speaks || !d.KeepGoing) {
			break
		}
		l.Sides[side].Fleet, err = seat.place()
		if err = l.blame(ctx, side, err); err != nil {
			break
		}
	}
	return err
}

func (l liveGame) begin() (*game.Duel, error) {
	if len(l.seats) == 1 {
		return game.NewSolo(l.rules, l.Sides[1].Fleet, l.Sides[0].Shots)
	}
	return game.NewDuel(l.rules, l.Sides[0].Fleet, l.Sides[1].Fleet)
}

// fire returns the side that acted last.
func (l liveGame) fire(ctx context.Context) (int, error) {
	duel, err := l.begin()
	if err != nil {
		return 0, fmt.Errorf("a player laid an illegal fleet: %w", err)
	}
	defer func() { l.Sides[0].Shots, l.Sides[1].Shots = duel.Shots(0), duel.Shots(1) }()
	// One reading of the clock a volley ends one turn and starts the next.
	start, before, opposed := time.Now(), time.Duration(0), len(l.seats) == 2
	room, board, most := make([]game.Cell, len(l.rules.Fleet)), l.rules.Cells(), results.MaxShots(l.rules)
	for !duel.Over() {
		i, volley := duel.Turn(), room[:duel.Volley()]
		if err := ctx.Err(); err != nil {
			return i, err
		}
		if err := l.seats[i].aim(volley); err != nil {
			return i, err
		}
		for _, cell := range volley {
			switch {
			case duel.Over():
			case !board.Has(cell):
				return i, results.OffBoard.Verdict("the shot %s is off the board", cell)
			case len(duel.Shots(i)) == most:
				return i, results.TooManyShots.Verdict("more than %d shots, the last at %s", most, cell)
			default:
				if l.seats[i].observe(duel.Fire(cell)); opposed {
					l.seats[1-i].watch(cell)
				}
			}
		}
		if opposed { // a bench shows no times
			now := time.Since(start)
			l.Sides[i].Time, before = l.Sides[i].Time+now-before, now
		}
	}
	return duel.Turn(), nil
}
