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

// A contest answers shots, and knows whose turn it is: a *game.Duel, or a solo.
type contest interface {
	Turn() int
	Volley() int
	Fire(game.Cell) game.Shot
	Shots(side int) []game.Shot
	Over() bool
}

// A liveGame is a game in progress.
type liveGame struct {
	rules game.Rules
	game  *results.Game
	seats [2]seat
}

// play is the one game loop. It fills in an empty game, in which the first seat
// moves first.
func play(ctx context.Context, rules game.Rules, g *results.Game, seats ...seat) error {
	l := liveGame{rules, g, [2]seat(seats)}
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
func (l *liveGame) blame(ctx context.Context, side int, err error) error {
	verdict, forfeited := errors.AsType[*results.Verdict](err)
	if !forfeited {
		return err
	}
	l.game.Sides[side].Verdict, l.game.Winner = verdict, 1-side
	return ctx.Err() // what interrupted the run may have hit the program too
}

func (l *liveGame) lay(ctx context.Context) (err error) {
	for side, seat := range l.seats {
		// Where entries may be broken, one must not win just because it was never asked.
		if d, speaks := seat.(*dialogue); l.game.Forfeited() && (!speaks || !d.KeepGoing) {
			break
		}
		l.game.Sides[side].Fleet, err = seat.place()
		if err = l.blame(ctx, side, err); err != nil {
			break
		}
	}
	return err
}

func (l *liveGame) begin() (contest, error) {
	if _, alone := l.seats[1].(target); alone {
		fleet, err := game.NewReferee(l.rules, l.game.Sides[1].Fleet)
		return &solo{l.rules, fleet, [2][]game.Shot{l.game.Sides[0].Shots}}, err
	}
	return game.NewDuel(l.rules, l.game.Sides[0].Fleet, l.game.Sides[1].Fleet)
}

// fire returns the side that acted last.
func (l *liveGame) fire(ctx context.Context) (int, error) {
	duel, err := l.begin()
	if err != nil {
		return 0, fmt.Errorf("a player laid an illegal fleet: %w", err)
	}
	defer func() { l.game.Sides[0].Shots, l.game.Sides[1].Shots = duel.Shots(0), duel.Shots(1) }()
	// One reading of the clock a volley ends one turn and starts the next.
	start, before := time.Now(), time.Duration(0)
	_, timed := duel.(*game.Duel)
	room, board, most := make([]game.Cell, len(l.rules.Fleet)), l.rules.Cells(), results.MaxShots(l.rules)
	var fired [2]int
	for over := false; !over; {
		i, volley := duel.Turn(), room[:duel.Volley()]
		if err := ctx.Err(); err != nil {
			return i, err
		}
		if err := l.seats[i].aim(volley); err != nil {
			return i, err
		}
		for n := 0; n < len(volley) && !over; n++ {
			cell := volley[n]
			if !board.Has(cell) {
				return i, results.OffBoard.Verdict("the shot %s is off the board", cell)
			}
			if fired[i]++; fired[i] > most {
				return i, results.TooManyShots.Verdict("more than %d shots, the last at %s", most, cell)
			}
			shot := duel.Fire(cell)
			l.seats[i].observe(shot)
			l.seats[1-i].watch(cell)
			over = shot.Result != game.Miss && duel.Over()
		}
		if timed {
			now := time.Since(start)
			l.game.Sides[i].Time, before = l.game.Sides[i].Time+now-before, now
		}
	}
	return duel.Turn(), nil
}

// A target is a seat that lays a given fleet, and never has a turn.
type target struct{ *builtinSeat }

// A solo is a game in which only side 0 fires. It loses no ship, so under
// salvo its volleys stay as large as the fleet.
type solo struct {
	rules game.Rules
	fleet *game.Referee
	shots [2][]game.Shot
}

func (*solo) Turn() int                    { return 0 }
func (s *solo) Shots(side int) []game.Shot { return s.shots[side] }
func (s *solo) Over() bool                 { return s.fleet.Defeated() }

func (s *solo) Volley() int {
	if s.rules.Turn != game.TurnSalvo {
		return 1
	}
	untried := s.rules.Cells()
	for _, shot := range s.shots[0] {
		untried = untried.Without(shot.Cell)
	}
	return min(len(s.rules.Fleet), untried.Len())
}

func (s *solo) Fire(c game.Cell) game.Shot {
	shot := game.Shot{Cell: c, Answer: s.fleet.Fire(c)}
	s.shots[0] = append(s.shots[0], shot)
	return shot
}
