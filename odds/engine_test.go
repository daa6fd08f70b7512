package odds_test

import (
	"math/rand/v2"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

// fastGames returns the function that plays the engine's n-th game at Fast against
// a uniform fleet, and calls see, if not nil, before each shot.
func fastGames(b *testing.B, rules game.Rules) func(n int, see func(*game.Position)) {
	b.Helper()
	engine, err := player.NewEngine(rules, player.Options{Effort: player.Fast})
	if err != nil {
		b.Fatal(err)
	}
	sampler, err := odds.NewSampler(rules, odds.Part{})
	if err != nil {
		b.Fatal(err)
	}
	return func(n int, see func(*game.Position)) {
		random := rand.New(rand.NewPCG(uint64(n), 24))
		referee, err := game.NewReferee(rules, sampler.Draw(random))
		position, _ := game.NewPosition(rules)
		for shooter := engine.NewShooter(random); err == nil && !referee.Defeated(); {
			shot := game.Shot{Cell: shooter.Aim()}
			if shot.Answer = referee.Fire(shot.Cell); see != nil {
				see(position)
				_ = position.Add(shot) // as Observe would refuse it too
			}
			err = shooter.Observe(shot)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkFastGame stands here because the baseline does.
func BenchmarkFastGame(b *testing.B) {
	const games = 100
	play := fastGames(b, game.Classic())
	odds.Race(b, game.Cells{}, games, func() {
		for n := range games {
			play(n, nil)
		}
	})
}
