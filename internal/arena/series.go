package arena

import (
	"cmp"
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

// A series runs games in a row, over which its players remember: built-in ones
// by learning, and programs in their folders. Every game is in a series, if
// only of one. The caller counts the games, and removes the state.
type series struct {
	rules          game.Rules
	players        []Player // as the games so far have left them
	played, length int
	state          stateFolder
}

func newSeries(rules game.Rules, length int, players ...Player) *series {
	if length > 1 {
		players = slices.Clone(players)
	}
	return &series{rules: rules, players: players, length: length}
}

func (s *series) sit(ctx context.Context, player int, luck results.Luck, firesOnly bool) seat {
	return s.players[player].sit(ctx, deal{luck, s.rules.Turn, firesOnly, s.played, &s.state, player})
}

// duel plays a game that has only its players so far.
func (s *series) duel(ctx context.Context, g *results.Game, luck [2]results.Luck) error {
	return play(ctx, s.rules, g, s.sit(ctx, g.Sides[0].Player, luck[0], false), s.sit(ctx, g.Sides[1].Player, luck[1], false))
}

// lay has a player lay a fleet or forfeit, and then stops it.
func (s *series) lay(ctx context.Context, player int, luck uint64) (side *results.Side, err error) {
	side, seat := new(results.Side), s.sit(ctx, player, results.Luck{Fleet: luck, Program: luck}, false)
	defer seat.leave(side)
	if side.Fleet, err = seat.place(); errors.As(err, &side.Verdict) {
		side.Fleet, err = nil, nil
	}
	return side, cmp.Or(ctx.Err(), err) // what interrupted the run may have hit the program too
}

// sink has a player fire until a fleet is sunk, or it forfeits. Its shots go in
// room, which may be nil.
func (s *series) sink(ctx context.Context, player int, luck uint64, fleet game.Layout, room []game.Shot) (*results.Side, error) {
	g := &results.Game{Sides: [2]results.Side{{Shots: room}, {Fleet: fleet}}}
	return &g.Sides[0], play(ctx, s.rules, g, s.sit(ctx, player, results.Luck{Shots: luck, Program: luck}, true))
}

// learn teaches a player the game just played, unless that was the last.
func (s *series) learn(player int, fired, received []game.Shot) error {
	b, isBuiltin := s.players[player].(builtin)
	if !isBuiltin || b.Learn == nil || s.played+1 >= s.length {
		return nil
	}
	next, err := b.Learn(fired, received)
	s.players[player] = builtin(next)
	return err
}

// Sink returns the shots with which a shooter sinks a fleet, one at a time.
func Sink(ctx context.Context, rules game.Rules, fleet game.Layout, shooter player.Shooter) ([]game.Shot, error) {
	rules.Turn = game.TurnAlternate
	g := &results.Game{Sides: [2]results.Side{1: {Fleet: fleet}}}
	err := play(ctx, rules, g, &builtinSeat{shooter: shooter})
	return g.Sides[0].Shots, cmp.Or(err, forfeitOf(&g.Sides[0]))
}

// Lasts returns how many shots a player needs for each of the fleets. It learns
// nothing from one to the next. A forfeit is an error.
func Lasts(ctx context.Context, rules game.Rules, p Player, fleets []game.Layout, runSeed uint64, jobs int) ([]float64, error) {
	shots := make([]float64, len(fleets))
	return shots, workers.Run(ctx, jobs, len(fleets), func(ctx context.Context, i int) error {
		s := newSeries(rules, 1, p)
		defer s.state.remove()
		side, err := s.sink(ctx, 0, seed.Derive(runSeed, "shooter", i), fleets[i], nil)
		shots[i] = float64(len(side.Shots))
		return cmp.Or(err, forfeitOf(side))
	})
}

func forfeitOf(side *results.Side) error {
	if side.Verdict == nil {
		return nil
	}
	return errors.New(strings.TrimSpace(fmt.Sprintf("the player forfeits a game, %v\n%s", side.Verdict, results.Quoted(side.Stderr))))
}
