// Package measure tells how good a player of one's own is, as the commands
// bench and match do, without its becoming a process.
//
// Make the player a player.Strategy. Games run on several goroutines, each with
// a Shooter of its own. The same Options give the same figures on any number of
// cores, if the players draw their luck only from the source that they are given.
package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/player"
)

const defaultGames = 1000

// Options set up a run. The zero value plays 1,000 games with the seed 0, on all cores.
type Options struct {
	Games int
	Seed  uint64
	Jobs  int // games played at once
}

func (o Options) filled() (Options, error) {
	if o.Games < 0 || o.Games > results.MaxGames || o.Jobs < 0 {
		return o, fmt.Errorf("games must be 0 to %d, and jobs 0 or more", results.MaxGames)
	}
	return Options{cmp.Or(o.Games, defaultGames), o.Seed, cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))}, nil
}

// An Estimate is a mean number of shots, with its standard error.
type Estimate struct{ Mean, StdErr float64 }

// Shots are what a bench found of one shooter.
type Shots struct {
	Needed Estimate // to sink a fleet
	Extra  Estimate // more than the first shooter, fleet by fleet
}

// Bench lets each shooter sink the same fleets, and returns their figures in
// order. A nil placer lays them uniformly. A shooter needs only NewShooter. It is
// an error if one fires off the board, or more than twice as often as there are cells.
func Bench(ctx context.Context, rules game.Rules, place player.Placer, options Options, shooters ...player.Strategy) ([]Shots, error) {
	options, err := options.filled()
	if err = cmp.Or(err, rules.Validate()); err == nil && place == nil {
		place, err = player.NamedPlacer("uniform", rules)
	}
	if err != nil {
		return nil, err
	}
	b := arena.Bench{Rules: rules, Opponent: arena.Steady(place), Games: options.Games, Seed: options.Seed, Jobs: options.Jobs}
	for i, shooter := range shooters {
		if shooter.NewShooter == nil {
			return nil, fmt.Errorf("shooter %d has no NewShooter", i+1)
		}
		b.Entrants = append(b.Entrants, arena.Entrant{Name: fmt.Sprint("shooter ", i+1), Player: arena.Builtin(shooter)})
	}
	result, err := b.Run(ctx, func() {})
	if err != nil {
		return nil, err
	}
	shots := make([]Shots, len(shooters))
	for i, s := range result.Shooters {
		if err := faultOf(s.Name, s.Forfeits); err != nil {
			return nil, err
		}
		shots[i].Needed = Estimate{float64(s.Mean), s.StdErr}
		for _, d := range result.Differences {
			if d.Shooter == s.Name && d.Minus == result.Shooters[0].Name {
				shots[i].Extra = Estimate{float64(d.Mean), d.StdErr}
			}
		}
	}
	return shots, nil
}

// A Score is how one player fared against another.
type Score struct {
	Games, Wins int
	Interval    [2]float64 // of its win rate, from 0 to 1, at 95%
}

// Match plays pairs of games with the first move swapped, so Options.Games must
// be even, and returns the first player's score. Nobody learns between games. A
// player without Place hides uniformly. The faults that Bench names are errors
// here too, and so is an illegal fleet.
func Match(ctx context.Context, rules game.Rules, options Options, first, second player.Strategy) (Score, error) {
	options, err := options.filled()
	if err = cmp.Or(err, rules.Validate()); err != nil {
		return Score{}, err
	}
	if options.Games%2 != 0 {
		return Score{}, errors.New("games must be even, as they come in pairs")
	}
	match := arena.Match{Jobs: options.Jobs, Tally: results.NewTally(results.Settings{
		Rules: rules, Players: []string{"the first player", "the second player"}, Games: options.Games, Seed: options.Seed,
		Shard: results.Shard{Index: 1, Count: 1},
	})}
	for i, strategy := range [2]player.Strategy{first, second} {
		if strategy.NewShooter == nil {
			return Score{}, fmt.Errorf("%s has no NewShooter", match.Tally.Players[i])
		}
		if strategy.Place == nil {
			if strategy.Place, err = player.NamedPlacer("uniform", rules); err != nil {
				return Score{}, err
			}
		}
		match.Players = append(match.Players, arena.Builtin(strategy))
	}
	err = match.Run(ctx)
	players := match.Tally.Summary().Players
	own, other := players[0], players[1]
	if err = cmp.Or(err, faultOf(own.Name, own.Forfeits), faultOf(other.Name, other.Forfeits)); err != nil {
		return Score{}, err
	}
	return Score{own.Games, own.Wins, [2]float64{own.WinRateInterval[0] / 100, own.WinRateInterval[1] / 100}}, nil
}

func faultOf(name string, forfeits results.Forfeits) error {
	if len(forfeits.First) == 0 {
		return nil
	}
	return fmt.Errorf("%s in game %d: %s", name, forfeits.First[0].Game, forfeits.First[0].Detail)
}
