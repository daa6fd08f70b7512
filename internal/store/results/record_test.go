package results

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/stats"
)

// shortGame is won by the second mover, at ships on A1-A3. The first has hit one cell and missed once.
func shortGame(number, first int) *Game {
	fleet := game.Layout{{Length: 3}}
	return &Game{Number: number, Winner: 1, Sides: [2]Side{
		{Player: first, Fleet: fleet, Shots: []game.Shot{{Cell: 0}, {Cell: 5}}},
		{Player: 1 - first, Fleet: fleet, Shots: []game.Shot{{Cell: 0}, {Cell: 1}, {Cell: 2}}},
	}}
}

func TestWhatAGameTellsOfTheShotsNeeded(t *testing.T) {
	// With one miss and three cells to hit, the loser needed at least 4 shots.
	for turn, tooFew := range map[game.Turn]int{game.TurnAlternate: 2, game.TurnAgain: 3, game.TurnSalvo: 0} {
		var got, want stats.Lengths
		addLength(&got, shortGame(1, 0), 0, turn)
		addLength(&got, shortGame(1, 0), 1, turn)
		if tooFew > 0 {
			want.Add(tooFew, false)
			want.Add(3, true)
		}
		if !maps.Equal(got, want) {
			t.Errorf("turn %s: got %v", turn, got)
		}
	}
}

func TestAGameThatBothForfeitedIsNobodysWin(t *testing.T) {
	tally := NewTally(settingsFor(2, "a", "b"))
	both := &Game{Number: 2, Sides: [2]Side{{Player: 1, Verdict: Crash.Verdict("")}, {Player: 0, Verdict: Timeout.Verdict("")}}}
	must(t, tally.Add(shortGame(1, 0)))
	must(t, tally.Add(both))
	s := tally.Summary()
	if a, b := s.Players[0], s.Players[1]; s.FirstMoverWins != 0 || s.Pairings[0].Wins != [2]int{0, 1} || a.Count() != 1 || b.Count() != 1 || b.WinRate != 50 || b.MeanShotsToWin != 3 {
		t.Errorf("got %+v", s)
	}
}

func TestASequentialTestCountsOnlyWholePairsUpToItsDecision(t *testing.T) {
	tally, counted := NewTally(settingsFor(100, "a", "b")), 0
	tally.Retest(&stats.Test{Elo0: 0, Elo1: 100})
	tally.League.Counted = func(*Game) error {
		counted++
		return nil
	}
	for number := 100; number > 0; number-- {
		must(t, tally.Add(shortGame(number, 1-number%2)))
	}
	if s := tally.Summary(); s.SPRT.Decision != stats.AcceptH0 || s.Games != counted || counted%2 != 0 || counted > 50 {
		t.Errorf("%d games were counted, for %+v", counted, s)
	}
}

func TestALateMatchCountsInTheLeaguesTerms(t *testing.T) {
	league := NewTally(settingsFor(10, "a", "b")).League
	must(t, league.Join(gauntlet(2, "late", "b")))
	var counted []string
	league.Counted = func(g *Game) error {
		counted = append(counted, fmt.Sprint(g.Number, " ", league.Names[g.Sides[g.Winner].Player]))
		return nil
	}
	second := shortGame(2, 1)
	second.Winner, second.Sides[0].Shots, second.Sides[1].Shots = 0, second.Sides[1].Shots, second.Sides[0].Shots
	must(t, league.Matches[1].Add(shortGame(1, 0)))
	must(t, league.Matches[1].Add(second))
	p := league.Summary().Pairings[1]
	if !slices.Equal(counted, []string{"11 b", "12 b"}) || p.Players != [2]int{2, 1} || !slices.Equal(p.Blocks, []int{1, 0, 0}) || p.ShotsNeeded[0] != nil || p.ShotsNeeded[1].Mean != 3 {
		t.Errorf("counted %q, for %s", counted, encodeLine(p))
	}
}

func TestTheJudgeNumbersAForfeitWithinItsLevel(t *testing.T) {
	s := gauntlet(3, "bot", "random", "sweep")
	s.Judge = true
	tally := NewTally(s)
	must(t, tally.Add(&Game{Number: 6, Winner: 1, Sides: [2]Side{{Verdict: Crash.Verdict("")}, {Player: 2}}}))
	if level := tally.Scorecard().Levels[1]; level.Name != "sweep" || level.First[0].Game != 3 || tally.Summary().Players[0].First[0].Game != 6 {
		t.Errorf("got %s", encodeLine(level))
	}
}
