package arena

import (
	"context"
	"math/rand/v2"

	"example.com/battleship/game"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/player"
)

// Builtin returns a player that runs in this process, without a timeout.
func Builtin(strategy player.Strategy) Player { return builtin(strategy) }

type builtin player.Strategy

func (b builtin) sit(_ context.Context, d deal) seat {
	s, random := new(builtinSeat), rand.New(rand.NewPCG(d.Shots, 0))
	switch {
	case b.NewShooter == nil: // the placer of a bench
	case d.turn == game.TurnSalvo:
		s.shooter = player.Strategy(b).NewVolleyer(random)
	default:
		s.shooter = b.NewShooter(random)
	}
	if !d.firesOnly {
		s.layout = b.Place(rand.New(rand.NewPCG(d.Fleet, 0)))
	}
	return s
}

type builtinSeat struct {
	layout  game.Layout
	shooter player.Shooter // a player.Volleyer under salvo
}

func (s *builtinSeat) place() (game.Layout, error) { return s.layout, nil }

func (s *builtinSeat) aim(volley []game.Cell) error {
	if len(volley) == 1 {
		volley[0] = s.shooter.Aim()
		return nil
	}
	called := s.shooter.(player.Volleyer).Volley(len(volley))
	if len(called) != len(volley) {
		return results.Garbage.Verdict("called %d cells in a volley of %d", len(called), len(volley))
	}
	copy(volley, called)
	return nil
}

// observe ignores a complaint, since the referee's answers are true.
func (s *builtinSeat) observe(shot game.Shot) { _ = s.shooter.Observe(shot) }

func (*builtinSeat) watch(game.Cell)           {}
func (*builtinSeat) finish(*results.Game, int) {}
func (*builtinSeat) leave(*results.Side)       {}
