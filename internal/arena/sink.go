package arena

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/internal/workers"
	"example.com/battleship/player"
)

// Sink returns the shots with which a shooter sinks a fleet, one at a time.
func Sink(ctx context.Context, rules game.Rules, fleet game.Layout, shooter player.Shooter) ([]game.Shot, error) {
	rules.Turn = game.TurnAlternate
	side, err := sink(ctx, rules, fleet, &builtinSeat{shooter: shooter}, nil)
	if err == nil && side.Verdict != nil {
		err = side.Verdict
	}
	return side.Shots, err
}

// SinkAll returns the shots with which any player, a program too, sinks each of
// the fleets. It learns nothing from one to the next. A forfeit is an error.
func SinkAll(ctx context.Context, rules game.Rules, p Player, fleets []game.Layout, runSeed uint64, jobs int) ([][]game.Shot, error) {
	shots := make([][]game.Shot, len(fleets))
	return shots, workers.Run(ctx, jobs, len(fleets), func(ctx context.Context, i int) error {
		luck := seed.Derive(runSeed, "shooter", i)
		d := deal{Luck: results.Luck{Shots: luck, Program: luck}, turn: rules.Turn, firesOnly: true, state: new(stateFolder)}
		defer d.state.remove()
		side, err := sink(ctx, rules, fleets[i], p.sit(ctx, d), nil)
		if shots[i] = side.Shots; err == nil && side.Verdict != nil {
			err = errors.New(strings.TrimSpace(fmt.Sprintf("the player forfeits a game, %v\n%s", side.Verdict, results.Quoted(side.Stderr))))
		}
		return err
	})
}

// sink lets a seat fire until a fleet is sunk, or it forfeits. Its shots go in
// room, which may be nil.
func sink(ctx context.Context, rules game.Rules, fleet game.Layout, shooter seat, room []game.Shot) (*results.Side, error) {
	g := &results.Game{Sides: [2]results.Side{{Shots: room[:0]}}}
	return &g.Sides[0], play(ctx, rules, g, shooter, &target{builtinSeat{layout: fleet}})
}

// A target is a seat that lays a given fleet, and never has a turn.
type target struct{ builtinSeat }

// A solo is a game in which only side 0 fires. It loses no ship, so under
// salvo its volleys stay as large as the fleet.
type solo struct {
	fleet *game.Referee
	rules game.Rules
	shots [2][]game.Shot
}

func newSolo(rules game.Rules, g *results.Game) (s *solo, err error) {
	s = &solo{rules: rules}
	s.shots[0] = slices.Grow(g.Sides[0].Shots, rules.Rows*rules.Columns)
	s.fleet, err = game.NewReferee(rules, g.Sides[1].Fleet)
	return s, err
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
