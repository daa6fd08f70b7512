package arena

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/player"
)

// fataler is what testing.T, testing.B and rapid.T have in common.
type fataler interface {
	Helper()
	Fatal(...any)
}

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// canal is a game of one ship of two cells, on one row of six.
var canal = game.Rules{Rows: 1, Columns: 6, Fleet: []game.Ship{{Name: "tug", Length: 2}}, Announce: game.AnnounceType}

// scripted fires at a list of cells, round and round.
type scripted struct {
	cells []game.Cell
	fired int
}

func (s *scripted) Aim() game.Cell { return s.cells[s.fired%len(s.cells)] }

func (s *scripted) Observe(game.Shot) error {
	s.fired++
	return nil
}

func scriptedPlayer(layout game.Layout, cells ...game.Cell) Player {
	return Builtin(player.Strategy{
		NewShooter: func(*rand.Rand) player.Shooter { return &scripted{cells: cells} },
		Place:      func(*rand.Rand) game.Layout { return layout },
	})
}

func playOne(ctx context.Context, rules game.Rules, first, second Player) (*results.Game, error) {
	g, s := &results.Game{Sides: [2]results.Side{{Player: 0}, {Player: 1}}}, newSeries(rules, 1, first, second)
	defer s.state.remove()
	if err := s.duel(ctx, g, [2]results.Luck{}); err != nil {
		return nil, err
	}
	return g, nil
}

func within(rules game.Rules, timeout time.Duration) Terms {
	return Terms{Rules: rules, Limits: results.Limits{Timeout: timeout}}
}

// tugAt1 is on the first two cells.
var tugAt1 = game.Layout{{Length: 2}}

// caller lays its tug on the first two cells, and fires at these cells.
func caller(heard io.Writer, cells ...game.Cell) Player {
	said := protocol.FormatLayout(tugAt1)
	for _, c := range cells {
		said += protocol.FormatCell(c) + "\n"
	}
	return Streams(strings.NewReader(said), heard, within(canal, time.Minute))
}

// firstMoverHears is what the protocol tells a player, worked out without the
// game loop. Both tugs are on the first two cells.
func firstMoverHears(ours, theirs []game.Cell) (heard string, rounds int, won bool) {
	var struck [2][6]bool
	sunk := func(side int) bool { return struck[side][0] && struck[side][1] }
	for i, c := range ours {
		switch struck[0][c] = true; {
		case sunk(0):
			return heard + "SANK tug\nWINNER 0\n", i + 1, true
		case c < 2:
			heard += "HIT\n"
		default:
			heard += "MISSED\n"
		}
		heard += fmt.Sprintf("1 %d\n", theirs[i]+1)
		if struck[1][theirs[i]] = true; sunk(1) {
			return heard + "WINNER 1\n", i + 1, false
		}
	}
	panic("the shots cover the board")
}

func TestBothProgramsHearAFirstMoversDialogue(t *testing.T) {
	// Some repeats, and then every cell.
	shots := rapid.Custom(func(t *rapid.T) []game.Cell {
		all := []game.Cell{0, 1, 2, 3, 4, 5}
		return append(rapid.SliceOfN(rapid.SampledFrom(all), 0, 4).Draw(t, "any"), rapid.Permutation(all).Draw(t, "all")...)
	})
	rapid.Check(t, func(t *rapid.T) {
		cells := [2][]game.Cell{shots.Draw(t, "first"), shots.Draw(t, "second")}
		var heard [2]strings.Builder
		g, err := playOne(context.Background(), canal, caller(&heard[0], cells[0]...), caller(&heard[1], cells[1]...))
		must(t, err)
		for i := range heard {
			if want, _, _ := firstMoverHears(cells[i], cells[1-i]); heard[i].String() != want {
				t.Errorf("side %d heard %q, want %q", i, &heard[i], want)
			}
		}
		_, rounds, won := firstMoverHears(cells[0], cells[1])
		if (g.Winner == 0) != won || len(g.Sides[0].Shots) != rounds || len(g.Sides[1].Shots) != rounds-1+g.Winner || g.Forfeited() {
			t.Errorf("got %+v, want %d rounds and a first mover's win: %t", g, rounds, won)
		}
	})
}

func TestADeadHeatGoesToTheFirstMover(t *testing.T) {
	var heard strings.Builder
	g, err := playOne(t.Context(), canal, scriptedPlayer(tugAt1, 0, 1), caller(&heard, 0, 1))
	must(t, err)
	if g.Winner != 0 || heard.String() != "HIT\n1 1\nSANK tug\nWINNER 0\n" {
		t.Errorf("side %d won, and the second heard %q", g.Winner, &heard)
	}
}

func TestAHitEarnsAnotherShot(t *testing.T) {
	rules := canal
	rules.Turn = game.TurnAgain
	g, err := playOne(t.Context(), rules, scriptedPlayer(tugAt1, 0, 5, 1), scriptedPlayer(tugAt1, 0, 1))
	must(t, err)
	if g.Winner != 1 || len(g.Sides[0].Shots) != 2 || len(g.Sides[1].Shots) != 2 {
		t.Errorf("got %+v", g)
	}
}

func TestTheShotPastTwiceTheCellsForfeits(t *testing.T) {
	g, err := playOne(t.Context(), canal, scriptedPlayer(tugAt1, 5), scriptedPlayer(tugAt1, 5))
	must(t, err)
	if first := g.Sides[0]; g.Winner != 1 || len(first.Shots) != 12 || first.Verdict.Cause != results.TooManyShots {
		t.Errorf("got %+v", g)
	}
}

// talk plays a player who prints each text after a pause, and then stays silent.
func talk(ctx context.Context, pause time.Duration, texts ...string) (*results.Game, error) {
	in, out := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		for _, text := range texts {
			time.Sleep(pause)
			_, _ = io.WriteString(out, text)
		}
	}()
	g, err := playOne(ctx, canal, Streams(in, io.Discard, within(canal, time.Second)), scriptedPlayer(tugAt1, 5))
	err = errors.Join(err, in.Close())
	<-done
	return g, err
}

func TestTheTimeoutIsForEachMove(t *testing.T) {
	for want, texts := range map[string][]string{
		"":                       {"1 1 0\n", "1 3\n", "1 2\n", "1 1\n"},
		"is a flush missing":     nil,
		`after line "1 1 0"`:     {"1 1 0\n"},
		`the end of line "1 3"`:  {"1 1 0\n", "1 3"},
		`"x y", after line "1 4`: {"1 1 0\n", "1 4\n", "\n", "\n", "1 1\n"},
	} {
		synctest.Test(t, func(t *testing.T) {
			g, err := talk(t.Context(), 900*time.Millisecond, texts...)
			must(t, err)
			side := g.Sides[0]
			if want == "" && (g.Winner != 0 || side.Time != 2700*time.Millisecond) {
				t.Errorf("a slow but timely player: %+v", side)
			}
			if want != "" && (side.Verdict == nil || side.Verdict.Cause != results.Timeout || !strings.Contains(side.Verdict.Detail, want)) {
				t.Errorf("%q: got %v, want a timeout with %s", texts, side.Verdict, want)
			}
		})
	}
}

// A mute host's player prints nothing, except in the games that it is told to play.
type mute struct {
	streams
	starts *int
	plays  func(start int) bool
}

func (m *mute) start() (pipes, error) {
	if *m.starts++; m.plays(*m.starts) {
		return pipes{in: strings.NewReader("1 1 0 1 1 1 2"), out: io.Discard}, nil
	}
	m.in, m.out = io.Pipe()
	return pipes{in: m.in, out: io.Discard}, nil
}

func (m *mute) leave(*results.Side) { (&link{pipes: pipes(m.streams)}).endInput() }

func TestAPlayerThatKeepsTimingOutForfeitsTheRestAtOnce(t *testing.T) {
	const games = 4 * mostLate
	for name, c := range map[string]struct {
		keepGoing        bool
		plays            func(start int) bool
		starts, timeouts int
	}{
		"always":           {true, func(int) bool { return false }, mostLate, games},
		"from game 4":      {true, func(start int) bool { return start < 4 }, 3 + mostLate, games - 3},
		"never quite":      {true, func(start int) bool { return start%mostLate == 0 }, games, games - 4},
		"outside a league": {false, func(int) bool { return false }, games, games},
	} {
		synctest.Test(t, func(t *testing.T) {
			s, starts := settingsFor(games, "mute", "scripted"), 0
			s.Rules = canal
			p := &speaker{Terms: within(canal, time.Second), newHost: func(context.Context, deal) host { return &mute{starts: &starts, plays: c.plays} }}
			p.KeepGoing = c.keepGoing
			match := Match{Tally: results.NewTally(s), Players: []Player{p, scriptedPlayer(tugAt1, 5)}, Jobs: 1}
			must(t, match.Run(t.Context()))
			if got := match.Tally.Summary().Players[0].Verdicts[results.Timeout]; starts != c.starts || got != c.timeouts {
				t.Errorf("%s: %d starts and %d timeouts, want %d and %d", name, starts, got, c.starts, c.timeouts)
			}
		})
	}
}

func TestAnInterruptIsNoForfeit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second/2, cancel)
		if g, err := talk(ctx, 0, "1 1 0\n"); g != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("got %+v, %v", g, err)
		}
	})
}

func TestAPlayerThatNeverReadsCannotBlockTheJudge(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		unread, heard := io.Pipe()
		g, err := playOne(t.Context(), canal, caller(heard, 3, 4), scriptedPlayer(tugAt1, 5))
		must(t, errors.Join(err, unread.Close()))
		if verdict := g.Sides[0].Verdict; verdict == nil || !strings.Contains(verdict.Detail, "did not read its input") {
			t.Errorf("got %v", verdict)
		}
	})
}

func TestAStallOfTheJudgeIsNotHeldAgainstThePlayer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := &link{ctx: t.Context()}
		l.allow(time.Second)
		time.Sleep(time.Hour) // as after Ctrl-Z
		must(t, l.await(func() { time.Sleep(time.Second / 2) }))
	})
}
