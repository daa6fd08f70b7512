package arena

import (
	"context"

	"example.com/battleship/game"
	"example.com/battleship/internal/seed"
	"example.com/battleship/player"
)

// Builtin returns a player that runs in this process, without a timeout.
func Builtin(strategy player.Strategy) Player { return builtin(strategy) }

type builtin player.Strategy

func (b builtin) sit(_ context.Context, luck uint64, _ int) seat {
	return &builtinSeat{b.Place(seed.Rand(luck, "fleet", 0)), b.NewShooter(seed.Rand(luck, "shots", 0))}
}

// after returns a player as the game in which it had this side leaves it. Only
// a built-in player can have changed.
func after(p Player, g *Game, side int) (Player, error) {
	b, isBuiltin := p.(builtin)
	if !isBuiltin || b.Learn == nil {
		return p, nil
	}
	next, err := b.Learn(g.Sides[side].Shots, g.Sides[1-side].Shots)
	return builtin(next), err
}

type builtinSeat struct {
	layout  game.Layout
	shooter player.Shooter
}

func (s *builtinSeat) place() (game.Layout, error) { return s.layout, nil }
func (s *builtinSeat) aim() (game.Cell, error)     { return s.shooter.Aim(), nil }

// observe ignores a complaint, since the referee's answers are true.
func (s *builtinSeat) observe(shot game.Shot) { _ = s.shooter.Observe(shot) }

func (*builtinSeat) suffer(game.Cell)                 {}
func (*builtinSeat) finish(*Game, int, *game.Referee) {}
func (*builtinSeat) leave(*Side)                      {}
