package odds_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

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

// warmCount returns the seconds that the odds of a position take.
func warmCount(position *game.Position) (float64, error) {
	began := time.Now()
	_, err := odds.Compute(context.Background(), position, odds.Options{})
	return time.Since(began).Seconds(), err
}

const shotsToCount = "ODDS_SHOTS_TO_COUNT"

// freshCount is warmCount as the first thing that a process does.
func freshCount(position *game.Position) (seconds float64, err error) {
	shots, err := json.Marshal(position.Shots())
	if err != nil {
		return 0, err
	}
	child := exec.CommandContext(context.Background(), os.Args[0])
	child.Env = append(os.Environ(), "GOMAXPROCS=1", shotsToCount+"="+string(shots))
	out, err := child.Output()
	if err == nil {
		_, err = fmt.Sscan(string(out), &seconds)
	}
	return seconds, err
}

func TestMain(m *testing.M) {
	var shots []game.Shot
	if json.Unmarshal([]byte(os.Getenv(shotsToCount)), &shots) != nil {
		os.Exit(m.Run())
	}
	position, _ := game.NewPosition(game.Classic())
	for _, shot := range shots {
		_ = position.Add(shot) // the parent's position took it
	}
	if seconds, err := warmCount(position); err == nil {
		fmt.Println(seconds)
	}
}

// BenchmarkEveryPosition plays a game in each iteration, and finds how many times
// faster than the baseline each position is counted. The baseline takes the same
// misses or, since it cannot take hits, the empty board.
func BenchmarkEveryPosition(b *testing.B) {
	const wanted, tries = 200, 8
	play, baselines := fastGames(b, game.Classic()), map[game.Cells]float64{}
	baseline := func(misses game.Cells) float64 {
		if baselines[misses] == 0 {
			began := odds.Clock()
			odds.Baseline(misses)
			baselines[misses] = (odds.Clock() - began).Seconds()
		}
		return baselines[misses]
	}
	for name, count := range map[string]func(*game.Position) (float64, error){"warm": warmCount, "fresh": freshCount} {
		b.Run(name, func(b *testing.B) {
			ratios := map[string][]float64{}
			for n := 0; b.Loop(); n++ {
				play(n, func(position *game.Position) {
					kind, theirs := "hits", baseline(game.Cells{})
					if position.Hits().Empty() {
						kind, theirs = "misses", baseline(position.Misses())
					}
					// A slow time may be the machine's doing, so it is taken again.
					ours := math.Inf(1)
					for try := 0; try < tries && theirs/ours < 2*wanted; try++ {
						seconds, err := count(position)
						if err != nil {
							b.Fatal(err)
						}
						ours = min(ours, seconds)
					}
					ratios[kind] = append(ratios[kind], theirs/ours)
				})
			}
			for kind, list := range ratios {
				slices.Sort(list)
				slow, _ := slices.BinarySearch(list, wanted)
				b.ReportMetric(float64(len(list)), kind+"-positions")
				b.ReportMetric(float64(slow), kind+"-under-200")
				b.ReportMetric(list[0], kind+"-worst")
				b.ReportMetric(list[len(list)/2], kind+"-median")
			}
		})
	}
}
