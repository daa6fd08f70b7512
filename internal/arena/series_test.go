package arena

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/stats"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/player"
)

// hoarder returns a quick player whose every move depends on every shot that it
// has been taught. It tells note how many games it remembers at each game.
func hoarder(t *testing.T, note func(remembered int)) Player {
	hunter, err := player.Named("hunter", game.Classic())
	must(t, err)
	var taught func(digest uint64, games int) player.Strategy
	taught = func(digest uint64, games int) player.Strategy {
		return player.Strategy{
			Place: hunter.Place,
			NewShooter: func(random *rand.Rand) player.Shooter {
				note(games)
				return hunter.NewShooter(rand.New(rand.NewPCG(digest, random.Uint64())))
			},
			Learn: func(fired, received []game.Shot) (player.Strategy, error) {
				return taught(seed.Derive(digest, fmt.Sprint(fired, received), 0), games+1), nil
			},
		}
	}
	return Builtin(taught(0, 0))
}

func TestAPlayerRemembersForOneSeriesAgainstOneOpponent(t *testing.T) {
	for series, want := range map[int][]int{0: {0}, 3: {0, 1, 2}, 4: {0, 1, 2, 3}} {
		s := settingsFor(12, "hunter", "sweep", "random")
		s.Series, s.Gauntlet = series, true
		var got []int
		players := builtins(t, s)
		players[0] = hoarder(t, func(games int) { got = append(got, games) })
		tally, _ := runTo(t, filepath.Join(t.TempDir(), "r"), s, players, 1)
		if !slices.Equal(got, slices.Repeat(want, 24/len(want))) {
			t.Errorf("series of %d: it remembered %v games", series, got)
		}
		// Random loses every game, so this counts the blocks that intervals rest on.
		size := len(want) * (1 + len(want)%2)
		if blocks := tally.Summary().Pairings[1].Blocks; len(blocks) != size+1 || blocks[size] != 12/size {
			t.Errorf("series of %d: the blocks are %v", series, blocks)
		}
	}
}

func TestNoFleetComesTwiceInASeries(t *testing.T) {
	s := settingsFor(4, "hunter", "hunter")
	s.Series = 4
	fleets := map[string]bool{}
	match := Match{Tally: results.NewTally(s), Players: builtins(t, s), Jobs: 1, Finished: func(g *results.Game) error {
		fleets[fmt.Sprint(g.Sides[0].Fleet)], fleets[fmt.Sprint(g.Sides[1].Fleet)] = true, true
		return nil
	}}
	must(t, match.Run(t.Context()))
	if len(fleets) != 8 {
		t.Errorf("4 games had %d fleets", len(fleets))
	}
}

func TestResumeAndShardsKeepASeriesWhole(t *testing.T) {
	for _, series := range []int{3, 4} {
		s, dir := settingsFor(24, "hunter", "hunter"), t.TempDir()
		s.Series = series
		players := []Player{hoarder(t, func(int) {}), hoarder(t, func(int) {})}
		want, _ := runTo(t, filepath.Join(dir, "whole"), s, players, 1)
		lines := slices.Collect(bytes.Lines(readFile(t, filepath.Join(dir, "whole"))))

		for kept := range s.Games {
			path := filepath.Join(dir, "cut")
			must(t, os.WriteFile(path, slices.Concat(lines[:1+kept]...), 0o666))
			got, played := runTo(t, path, s, players, 3)
			if sameResult(t, got, want); played != s.Games-kept {
				t.Errorf("after %d games, %d more were played", kept, played)
			}
		}

		var merged []byte
		for index := range 5 {
			s.Shard = results.Shard{Index: index + 1, Count: 5}
			path := filepath.Join(dir, fmt.Sprint(index))
			runTo(t, path, s, players, 2)
			merged = append(merged, readFile(t, path)...)
		}
		got, err := tallyOf(merged)
		must(t, err)
		sameResult(t, got, want)
	}
}

func TestASequentialTestStopsBetweenSeries(t *testing.T) {
	s := settingsFor(4000, "hunter", "sweep")
	s.Series, s.SPRT = 4, &stats.Test{Elo0: 0, Elo1: 150}
	players := builtins(t, s)
	players[0] = hoarder(t, func(int) {})
	one, _ := runTo(t, filepath.Join(t.TempDir(), "r"), s, players, 1)
	many, _ := runTo(t, filepath.Join(t.TempDir(), "r"), s, players, 4)
	if sameResult(t, many, one); !one.Decided() || one.Summary().Games%s.Series != 0 {
		t.Errorf("got %+v", one.Summary())
	}
}
