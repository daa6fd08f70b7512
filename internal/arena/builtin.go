package arena

import (
	"context"
	"math/rand/v2"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/player"
)

// Builtin returns a player that runs in this process, without a timeout.
func Builtin(strategy player.Strategy) Player { return builtin(strategy) }

type builtin player.Strategy

func (b builtin) sit(_ context.Context, d deal) seat {
	s, random := new(builtinSeat), rand.New(rand.NewPCG(d.Shots, 0))
	if d.turn == game.TurnSalvo {
		s.volleyer = player.Strategy(b).NewVolleyer(random)
		s.shooter = s.volleyer
	} else {
		s.shooter = b.NewShooter(random)
	}
	if !d.firesOnly {
		s.layout = b.Place(rand.New(rand.NewPCG(d.Fleet, 0)))
	}
	return s
}

// after returns a player as a game with these shots leaves it. Only a built-in
// player can have changed.
func after(p Player, fired, received []game.Shot) (Player, error) {
	b, isBuiltin := p.(builtin)
	if !isBuiltin || b.Learn == nil {
		return p, nil
	}
	next, err := b.Learn(fired, received)
	return builtin(next), err
}

type builtinSeat struct {
	layout   game.Layout
	shooter  player.Shooter
	volleyer player.Volleyer // the same, under salvo
}

func (s *builtinSeat) place() (game.Layout, error) { return s.layout, nil }

func (s *builtinSeat) aim(volley []game.Cell) error {
	if len(volley) == 1 {
		volley[0] = s.shooter.Aim()
		return nil
	}
	called := s.volleyer.Volley(len(volley))
	if len(called) != len(volley) {
		return protocol.Forfeit(protocol.Garbage, "called %d cells in a volley of %d", len(called), len(volley))
	}
	copy(volley, called)
	return nil
}

// observe ignores a complaint, since the referee's answers are true.
func (s *builtinSeat) observe(shot game.Shot) { _ = s.shooter.Observe(shot) }

func (*builtinSeat) watch(game.Cell)           {}
func (*builtinSeat) finish(*results.Game, int) {}
func (*builtinSeat) leave(*results.Side)       {}
