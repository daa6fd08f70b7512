package protocol_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/player"
)

// reader fires in reading order, and counts how often it was made to think.
type reader struct {
	aims  int
	heard []string
}

func (r *reader) Aim() game.Cell {
	r.aims++
	return game.At((r.aims-1)/4, (r.aims-1)%4)
}

func (r *reader) Observe(shot game.Shot) error {
	r.heard = append(r.heard, shot.String())
	return nil
}

func rulesWith(t testing.TB, settings ...string) game.Rules {
	t.Helper()
	rules := game.Classic()
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, ": ")
		if err := rules.Set(key, value); err != nil {
			t.Fatal(err)
		}
	}
	return rules
}

func TestPlayStopsThinkingWhenTheGameEnds(t *testing.T) {
	rules := rulesWith(t, "size: 4x4", "fleet: tug 1, mark 2 boat 2")
	layout := game.Layout{{Origin: game.At(3, 3), Length: 1}, {Origin: game.At(0, 0), Length: 2, Vertical: true}}
	const (
		won  = "SANK tug\n3 3\nHIT\n3 2\n"
		lost = "MISSED\n4 4\nMISSED\n1 1\nMISSED\n"
	)
	for name, c := range map[string]struct {
		in    string
		shots int
		heard string
	}{
		"WINNER follows our sinking":   {won + "SANK mark 2 boat\nWINNER 0\n", 3, "A1 sunk tug, A2 hit, A3 sunk mark 2 boat"},
		"WINNER replaces our sinking":  {won + "WINNER 0\n", 3, "A1 sunk tug, A2 hit"},
		"a shot follows our sinking":   {won + "SANK mark 2 boat\n3 1\nWINNER 0\n", 3, "A1 sunk tug, A2 hit, A3 sunk mark 2 boat"},
		"WINNER follows their shot":    {lost + "2 1\nWINNER 1\n", 3, "A1 miss, A2 miss, A3 miss"},
		"WINNER replaces their shot":   {lost + "WINNER 1\n", 3, "A1 miss, A2 miss, A3 miss"},
		"their repeats do not sink us": {"MISSED 1 1 MISSED 1 1 MISSED 1 1 WINNER 1", 4, "A1 miss, A2 miss, A3 miss"},
		"tokens and CRLF":              {"SANK\r\ntug 3\r\n\r\n3 HIT 3 2 WINNER\r\n1\r\n", 3, "A1 sunk tug, A2 hit"},
		"no input":                     {"", 1, ""},
	} {
		t.Run(name, func(t *testing.T) {
			var out, log strings.Builder
			shooter := &reader{}
			if err := protocol.Play(strings.NewReader(c.in), &out, &log, rules, layout, shooter); err != nil {
				t.Fatal(err)
			}
			want := "4 4 0\n1 1 1\n" + "1 1\n1 2\n1 3\n1 4\n"[:4*c.shots]
			if heard := strings.Join(shooter.heard, ", "); out.String() != want || shooter.aims != c.shots || heard != c.heard || log.Len() > 0 {
				t.Errorf("printed %q after %d aims, heard %q, logged %q", &out, shooter.aims, heard, &log)
			}
		})
	}
}

// botShots returns the bot's shots, which must be legal and distinct, and its log.
func botShots(t *testing.T, rules game.Rules, in string) ([]game.Cell, string) {
	t.Helper()
	var out, log strings.Builder
	strategy, err := player.Named("engine:effort=fast", rules)
	if err != nil {
		t.Fatal(err)
	}
	layout, shooter := protocol.Deal(strategy, 1)
	if err := protocol.Play(strings.NewReader(in), &out, &log, rules, layout, shooter); err != nil {
		t.Fatal(err)
	}
	moves := protocol.MindCoding.NewReader(strings.NewReader(out.String()), rules)
	if _, err := moves.Layout(); err != nil {
		t.Fatal(err)
	}
	var shots []game.Cell
	for {
		var volley [1]game.Cell
		err := moves.Volley(volley[:])
		shot := volley[0]
		if errors.Is(err, io.EOF) {
			return shots, log.String()
		}
		if err != nil || slices.Contains(shots, shot) {
			t.Fatalf("shot %d at %s is a repeat, or illegal: %v", len(shots)+1, shot, err)
		}
		shots = append(shots, shot)
	}
}

func TestBotPlaysOnThroughImpossibleAnswers(t *testing.T) {
	for _, answer := range []string{"MISSED", "HIT", "SANK destroyer", "SANK dinghy", "SPLASH"} {
		shots, log := botShots(t, game.Classic(), strings.Repeat(answer+"\n1 1\n", 150))
		if len(shots) != 100 || strings.Count(log, "impossible") != 1 {
			t.Errorf("always %s: %d shots, log %q; want every cell once and one complaint", answer, len(shots), log)
		}
	}
}

// Whichever one answer is wrong, the engine sinks the fleet in about the usual
// number of shots. The shots of a bot that has lost the fleet are in the eighties.
func TestOneWrongAnswerDoesNotCostTheGame(t *testing.T) {
	const games, most = 60, 54
	rules := game.Classic()
	strategy, err := player.Named("engine:effort=fast,placer=uniform", rules)
	if err != nil {
		t.Fatal(err)
	}
	for _, wrong := range []game.Answer{{}, {Result: game.Hit}, {Result: game.Sunk}, {Result: game.Sunk, Ship: "battleship"}} {
		shots := 0
		for n := range games {
			fleet, shooter := protocol.Deal(strategy, uint64(n))
			referee, _ := game.NewReferee(rules, fleet)
			for fired := 0; !referee.Defeated(); fired, shots = fired+1, shots+1 {
				shot := game.Shot{Cell: shooter.Aim()}
				if shot.Answer = referee.Fire(shot.Cell); fired == n%30 {
					shot.Answer = wrong
				}
				_ = shooter.Observe(shot) // it plays on either way
			}
		}
		if t.Logf("%s: %.1f shots", wrong, float64(shots)/games); shots > most*games {
			t.Errorf("want at most %d", most)
		}
	}
}

func FuzzBot(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		in := ""
		for range 20 {
			in += fmt.Sprintln([]string{"MISSED", "HIT", "SANK 2-ship", "SANK", "7"}[random.IntN(5)], random.IntN(20)-2, random.IntN(6))
		}
		f.Add(in)
	}
	rules := rulesWith(f, "size: 4x4", "fleet: 2,3")
	f.Fuzz(func(t *testing.T, in string) {
		if shots, _ := botShots(t, rules, in); len(shots) == 0 {
			t.Error("the bot did not open the game")
		}
	})
}

func TestCheck(t *testing.T) {
	for setting, want := range map[string]string{
		"touch: none":             "",
		"fleet: 4,3,3":            "",
		"fleet: mark 2 boat 2":    "",
		"announce: sunk":          "announce: sunk",
		"announce: named":         "announce: named",
		"turn: again":             "turn: again",
		"fleet: winner 2":         `"winner"`,
		"fleet: tug 2, tug 4 x 3": `"tug 4 x"`,
	} {
		err := protocol.MindCoding.Check(rulesWith(t, setting))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", setting, err, want)
		}
	}
}
