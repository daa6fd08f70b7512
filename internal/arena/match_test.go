package arena

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/battleship/game"
	"example.com/battleship/internal/stats"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/player"
)

var presetGames = flag.Int("preset-games", 2000, "games of each preset that a match is held to a bench by")

func settingsFor(games int, players ...string) results.Settings {
	return results.Settings{Rules: game.Classic(), Players: players, Games: games, Seed: 7, Limits: results.Limits{Timeout: time.Minute}, Shard: results.Shard{Index: 1, Count: 1}}
}

func builtins(t fataler, s results.Settings) (players []Player) {
	for _, name := range s.Players {
		strategy, err := player.Named(name, s.Rules)
		must(t, err)
		players = append(players, Builtin(strategy))
	}
	return players
}

// runTo plays a match into a file, new or not, and returns its tally and the
// number of games that this run played.
func runTo(t fataler, path string, s results.Settings, players []Player, jobs int) (tally *results.Tally, played int) {
	t.Helper()
	out, tally, err := results.OpenJournal(path, s, new(results.Resume))
	must(t, err)
	match := Match{Tally: tally, Players: players, Jobs: jobs, Out: out, Finished: func(*results.Game) error {
		played++
		return nil
	}}
	must(t, errors.Join(match.Run(context.Background()), out.Close()))
	return tally, played
}

func readFile(t fataler, path string) []byte {
	text, err := os.ReadFile(path)
	must(t, err)
	return text
}

func tallyOf(text []byte) (*results.Tally, error) {
	reader, err := results.NewReader(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	tally := results.NewTally(reader.Settings())
	return tally, reader.AddTo(tally, nil)
}

func sameResult(t fataler, got, want *results.Tally) {
	t.Helper()
	var texts [2][]byte
	for n, summary := range [2]results.Summary{got.Summary(), want.Summary()} {
		for i := range summary.Players {
			summary.Players[i].SecondsPerMove = 0
		}
		text, err := json.Marshal(summary)
		must(t, err)
		texts[n] = text
	}
	if !bytes.Equal(texts[0], texts[1]) {
		t.Fatal("got ", string(texts[0]), "want ", string(texts[1]))
	}
}

func TestTwinsSplitEveryPair(t *testing.T) {
	s := settingsFor(40, "hunter", "hunter")
	tally, _ := runTo(t, filepath.Join(t.TempDir(), "r"), s, builtins(t, s), 2)
	summary := tally.Summary()
	if !slices.Equal(summary.Pairings[0].Blocks, stats.Blocks{0, 20, 0}) || summary.Players[1].Name != "hunter #2" {
		t.Errorf("got %+v", summary)
	}
}

func TestResumeFromAnyCutEndsLikeAnUnbrokenRun(t *testing.T) {
	tested := settingsFor(2000, "hunter", "sweep")
	tested.SPRT = &stats.Test{Elo0: 0, Elo1: 150}
	for _, s := range []results.Settings{settingsFor(6, "hunter", "sweep", "random"), tested} {
		dir, players := t.TempDir(), builtins(t, s)
		want, _ := runTo(t, filepath.Join(dir, "whole"), s, players, 1)
		whole := readFile(t, filepath.Join(dir, "whole"))
		if want.Decided() != (s.SPRT != nil) {
			t.Fatalf("got %+v", want.Summary())
		}
		rapid.Check(t, func(t *rapid.T) {
			// The ends of lines are where a cut is most delicate.
			cut := rapid.IntRange(0, len(whole)-1).Draw(t, "cut")
			if rapid.Bool().Draw(t, "at an end") {
				cut += bytes.IndexByte(whole[cut:], '\n') + rapid.IntRange(-1, 1).Draw(t, "offset")
			}
			path := filepath.Join(dir, "cut")
			must(t, os.WriteFile(path, whole[:cut], 0o666))
			got, played := runTo(t, path, s, players, rapid.IntRange(1, 4).Draw(t, "jobs"))
			sameResult(t, got, want)

			kept := whole[:bytes.LastIndexByte(whole[:min(cut+1, len(whole))], '\n')+1]
			text := readFile(t, path)
			if !bytes.HasPrefix(text, kept) || bytes.Count(text, []byte("\n")) != max(bytes.Count(kept, []byte("\n")), 1)+played {
				t.Fatal("a finished game was lost, or played again")
			}
			reported, err := tallyOf(text)
			must(t, err)
			sameResult(t, reported, want)
		})
	}
}

func TestShardsInAnyOrderMergeIntoTheWhole(t *testing.T) {
	s := settingsFor(8, "hunter", "sweep", "random")
	players := builtins(t, s)
	want, _ := runTo(t, filepath.Join(t.TempDir(), "whole"), s, players, 1)
	for _, count := range []int{2, 3, 5, 13} {
		var all []byte
		for index := count; index > 0; index-- {
			s.Shard = results.Shard{Index: index, Count: count}
			path := filepath.Join(t.TempDir(), "shard")
			runTo(t, path, s, players, 3)
			all = append(all, readFile(t, path)...)
		}
		got, err := tallyOf(all)
		must(t, err)
		sameResult(t, got, want)
	}
}

func TestAFileThatIsNotOursToContinueIsLeftAlone(t *testing.T) {
	s := settingsFor(4, "hunter", "sweep")
	s.Shard.Count = 2
	path := filepath.Join(t.TempDir(), "r")
	runTo(t, path, s, builtins(t, s), 1)
	good := string(readFile(t, path))
	for want, change := range map[string]func(*results.Settings, *string){
		"seed 7, not 8":            func(s *results.Settings, _ *string) { s.Seed++ },
		"games 4, not 6":           func(s *results.Settings, _ *string) { s.Games = 6 },
		"timeout 1m0s":             func(s *results.Settings, _ *string) { s.Timeout *= 2 },
		`touch "any", not "none"`:  func(s *results.Settings, _ *string) { s.Rules.Touch = game.TouchNone },
		`"hunter", not "sweep"`:    func(s *results.Settings, _ *string) { s.Players = []string{"sweep", "hunter"} },
		"shard 1/2, not 2/2":       func(s *results.Settings, _ *string) { s.Shard.Index = 2 },
		"not a results file":       func(_ *results.Settings, text *string) { *text = "my notes" },
		"bare carriage return":     func(_ *results.Settings, text *string) { *text = strings.ReplaceAll(good, "\n", "\r") },
		"line 4: not a game":       func(_ *results.Settings, text *string) { *text = good + "{\"game\":\n" },
		"line 5: game 1 is repeat": func(_ *results.Settings, text *string) { *text = good + good },
	} {
		changed, text := s, good+`{"torn`
		change(&changed, &text)
		must(t, os.WriteFile(path, []byte(text), 0o666))
		if _, _, err := results.OpenJournal(path, changed, new(results.Resume)); err == nil || !strings.Contains(err.Error(), want) || string(readFile(t, path)) != text {
			t.Errorf("got %v, want %q and the file as it was", err, want)
		}
	}
}

func TestTwoMatchesCannotShareAFile(t *testing.T) {
	s, path := settingsFor(2, "a", "b"), filepath.Join(t.TempDir(), "r")
	first, _, err := results.OpenJournal(path, s, new(results.Resume))
	must(t, err)
	if _, _, err := results.OpenJournal(path, s, new(results.Resume)); err == nil || !strings.Contains(err.Error(), "another process") {
		t.Errorf("got %v", err)
	}
	must(t, first.Close())
}

func TestAMatchTellsTheShotsThatABenchFinds(t *testing.T) {
	s := settingsFor(1000, "hunter:placer=uniform", "density:placer=uniform", "sweep:placer=uniform")
	s.Gauntlet = true
	match := Match{Tally: results.NewTally(s), Players: builtins(t, s), Jobs: 2}
	must(t, match.Run(t.Context()))
	b, err := NewBench(Terms{Rules: s.Rules}, "uniform", "hunter", "density")
	must(t, err)
	b.Games, b.Jobs = 1000, 2
	players, benched := match.Tally.Summary().Players, mustRun(t, b).Shooters
	// Density's fleets meet only hunter, so they last as long as hunter needs.
	for _, c := range []struct {
		got  *stats.Estimate
		want Shooting
	}{{players[0].ShotsNeeded, benched[0]}, {players[1].FleetLasts, benched[0]}, {players[1].ShotsNeeded, benched[1]}} {
		if c.got == nil || math.Abs(c.got.Mean-float64(c.want.Mean)) > 3*math.Hypot(c.got.StdErr, c.want.StdErr) {
			t.Errorf("got %+v, where a bench finds %+v", c.got, c.want.Figure)
		}
	}
	if sweep := players[2]; sweep.ShotsNeeded != nil || sweep.MeanShots > 60 {
		t.Errorf("sweep, which needs 80 shots and seldom gets them, has %+v", sweep.ShotsNeeded)
	}
}

// Under "turn: again" a loser's shots tell of its hits, which must not bias the estimate.
func TestEveryPresetTellsTheShotsThatABenchFinds(t *testing.T) {
	t.Parallel()
	for _, preset := range game.Presets() {
		s := settingsFor(*presetGames, "hunter:placer=uniform", "hunter:placer=uniform")
		s.Rules, _ = game.Preset(preset)
		s.Series = 2 // so that the two do not share their luck
		hunter, err := player.Named(s.Players[0], s.Rules)
		must(t, err)
		// Crowded fleets are slow to draw, so both runs use a few.
		fleets := Fleets(hunter.Place, 50, 1)
		match := Match{Tally: results.NewTally(s), Players: slices.Repeat([]Player{Builtin(hidingIn(fleets, hunter))}, 2), Jobs: 2}
		must(t, match.Run(t.Context()))
		record := match.Tally.Summary().Players[0]
		// Hunter would need 65 shots against random, which sinks few of its ships, and 60 against itself.
		if s.Rules.Turn == game.TurnSalvo && record.ShotsNeeded == nil && record.FleetLasts == nil {
			continue
		}
		b := Bench{Rules: s.Rules, Entrants: []Entrant{{"hunter", Builtin(hunter)}}, Opponent: listed(fleets), Games: s.Games, Jobs: 2}
		benched := mustRun(t, b).Shooters[0]
		want := stats.Estimate{Mean: float64(benched.Mean), StdErr: benched.StdErr}
		t.Logf("%-13s to the end %.2f, needed %.2f, lasts %.2f", preset, want, *record.ShotsNeeded, *record.FleetLasts)
		for _, got := range []*stats.Estimate{record.ShotsNeeded, record.FleetLasts} {
			if off := got.Minus(want); math.Abs(off.Mean) > 3.5*off.StdErr {
				t.Errorf("%s: got %+v, want %+v", preset, *got, want)
			}
		}
	}
}

// Hunter wins three games in ten, and those are some ten shots shorter than it needs.
func TestAShortMatchDoesNotFlatterTheOutclassed(t *testing.T) {
	const matches = 20
	s := settingsFor(50, "hunter:placer=uniform", "density:placer=uniform")
	b, err := NewBench(Terms{Rules: s.Rules}, "uniform", "hunter")
	must(t, err)
	b.Games, b.Jobs = 2000, 2
	needs, flattered := float64(mustRun(t, b).Shooters[0].Mean), 0
	for s.Seed = range uint64(matches) {
		match := Match{Tally: results.NewTally(s), Players: builtins(t, s), Jobs: 2}
		must(t, match.Run(t.Context()))
		if e := match.Tally.Summary().Players[0].ShotsNeeded; e != nil && e.Mean < needs-1 {
			flattered++
		}
	}
	if flattered > 1 {
		t.Errorf("%d of %d matches told over a shot less than the %g of a bench", flattered, matches, needs)
	}
}

func TestASalvoMatchIsReadBackVolleyByVolley(t *testing.T) {
	s, path := settingsFor(4, "hunter", "random"), filepath.Join(t.TempDir(), "r")
	s.Rules, _ = game.Preset("salvo")
	want, _ := runTo(t, path, s, builtins(t, s), 1)
	reader, err := results.NewReader(bytes.NewReader(readFile(t, path)))
	must(t, err)
	got := results.NewTally(reader.Settings())
	must(t, reader.AddTo(got, func(g *results.Game) error {
		volleys := g.Record(s.Rules, 1-g.Winner).Volleys()
		if len(volleys[0]) != 5 || len(volleys[len(volleys)-1]) == 5 || g.Sides[0].Repeats()+g.Sides[1].Repeats() > 0 {
			t.Errorf("the loser's volleys are %v", volleys)
		}
		return nil
	}))
	sameResult(t, got, want)
}
