package export

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/odds"
)

func TestFilesFitWhateverTheSettings(t *testing.T) {
	for _, rules := range []string{"classic", "hackerrank", "size: 16x15; fleet: 2,3,4,5,6,7", "size: 16x16; fleet: 1,2,3,4,5,6,7,8,9,10"} {
		for _, prior := range []string{"default", "wary"} {
			s := settingsFor(t, rules)
			s.Prior = prior
			source, err := CSource(s)
			if t.Logf("%s, %s: %d bytes of C", rules, prior, len(source)); err != nil {
				t.Error(err)
			}
		}
	}
	for _, preset := range game.Presets() {
		if _, err := GoSource(settingsFor(t, preset+"; announce: type; turn: alternate")); err != nil {
			t.Errorf("%s: %v", preset, err)
		}
	}
}

func TestAFileOverTheLimitIsRefused(t *testing.T) {
	s := Defaults()
	s.Rules = rulesOf(t, "size: 16x16; fleet: 1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1")
	for i := range s.Rules.Fleet {
		s.Rules.Fleet[i].Name = fmt.Sprint(strings.Repeat("艦", 38), i)
	}
	if _, err := CSource(s); err == nil || !strings.Contains(err.Error(), "the limit is 25000") {
		t.Errorf("error %v", err)
	}
	s.Readable = true
	if _, err := CSource(s); err != nil {
		t.Errorf("a readable file has no limit: %v", err)
	}
}

func TestCRefusesWhatItCannotHold(t *testing.T) {
	for want, part := range map[string]odds.Part{
		"corners only":      {Scale: 1, Touch: game.TouchCorners},
		"too far from 1":    {Scale: 1, Weight: func(game.Ship, game.Berth) float64 { return 0 }},
		"a mirror image":    {Scale: 1, Weight: func(_ game.Ship, b game.Berth) float64 { return float64(1 + b.Origin.Row()) }},
		"submarine at A1-A": {Scale: 1, Weight: func(s game.Ship, _ game.Berth) float64 { return float64(len(s.Name)) }},
	} {
		if _, err := cPart(classic, part); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want one with %q", err, want)
		}
	}
}

// judgesCompiler is the line in the published source of MindCoding's platform.
const judgesCompiler = "gcc -DONLINE_JUDGE -std=gnu11 -Wall -Wextra -O2 -Werror"

// Every compiler must also give the same moves from the same seed, from the short file and the readable one.
func TestCCompilesSilently(t *testing.T) {
	t.Parallel()
	const strict = " -Wall -Wextra -pedantic -Werror"
	inputs := map[string]string{
		"classic":    strings.Repeat("MISSED 1 1\n", 20) + strings.Repeat("HIT 1 1\n", 4),
		"hackerrank": "10\n-m-h--dd--\n" + strings.Repeat("----m-----\n", 9),
	}
	for rules, input := range inputs {
		first := ""
		for _, build := range []struct {
			compiler string
			readable bool
		}{
			{judgesCompiler, false},
			{judgesCompiler + " -Wshadow", true},
			{"gcc -std=c99" + strict, false},
			{"clang -std=c99" + strict, false},
			{"g++ -x c++ -std=c++98 -O2" + strict, false},
			{"clang++ -x c++ -std=c++98" + strict, false},
			{"g++ -x c++ -std=c++20" + strict, true},
		} {
			t.Run(rules+" "+build.compiler, func(t *testing.T) {
				s := settingsFor(t, rules)
				s.Readable = build.readable
				said := output(t, buildC(t, build.compiler, s), input)
				if first = cmp.Or(first, said); said != first || said == "" {
					t.Errorf("it plays %q, and the first compiler's %q", said, first)
				}
			})
		}
	}
}

func TestCMathematicsHasNineDigits(t *testing.T) {
	t.Parallel()
	lines := ask(t, buildProbe(t, Defaults()), "numbers")
	if len(lines) < 100 {
		t.Fatalf("only %d numbers", len(lines))
	}
	for _, line := range lines {
		x := line[0]
		for i, want := range []float64{math.Sqrt(x), math.Log(x), math.Exp(min(x, 30)), math.Exp(-min(x, 30))} {
			if got := line[1+i]; !(math.Abs(got/want-1) < 1e-9) {
				t.Errorf("function %d of %g is %g, not %g", i, x, got, want)
			}
		}
	}
}

func TestCDiffersFromRunToRun(t *testing.T) {
	t.Parallel()
	const runs = 100
	program, hidden, fired := buildC(t, "gcc -O2", Defaults()), map[string]bool{}, map[string]bool{}
	for range runs {
		did := converse(t, classic, func(did transcript) string {
			if len(did.shots) == 50 {
				return "WINNER 1\n"
			}
			return "MISSED\n1 1\n"
		}, program)
		hidden[fmt.Sprint(did.fleet)], fired[string(did.shots)] = true, true
	}
	// Good fleets and good shots are few enough for a pair of runs to agree now and then.
	if t.Logf("%d fleets and %d orders of shots", len(hidden), len(fired)); len(hidden) < runs-5 || len(fired) < runs-10 {
		t.Errorf("in %d runs", runs)
	}
}

// liar replies at random, for as long as the program may be expected to fire.
func liar(rules game.Rules, random *rand.Rand) judge {
	hits := random.Float64()
	return func(did transcript) string {
		answer := "MISSED"
		switch luck := random.Float64() / hits; {
		case luck < 0.1:
			answer = "SANK " + rules.Fleet[random.IntN(len(rules.Fleet))].Name
		case luck < 0.15:
			answer = []string{"SPLASH", "SANK", "SANK canoe", "\xff\x01", "SANK " + strings.Repeat("x", 500)}[random.IntN(5)]
		case luck < 0.7:
			answer = "HIT"
		}
		if len(did.shots) == rules.Cells().Len() {
			return answer + "\n1 1\nWINNER 1\n"
		}
		return answer + "\n" + []string{"1 1", "0 0", "11 -3", "99999999999999999999 5", "3 x 17"}[random.IntN(5)] + "\n"
	}
}

func TestCUnderSanitizers(t *testing.T) {
	t.Parallel()
	const sanitizing = "clang -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all"
	for text, games := range map[string]int{"classic": 8, "size: 5x7; fleet: 1,1,2,5,5,7,7": 3} {
		s := settingsFor(t, text)
		program := buildC(t, sanitizing, s)
		for n := range games {
			converse(t, s.Rules, truthful(t, s.Rules, fleets(t, s.Rules, "uniform")(n)), program)
			converse(t, s.Rules, liar(s.Rules, rand.New(rand.NewPCG(uint64(n), 0))), program)
		}
	}
	program, random := buildC(t, sanitizing, settingsFor(t, "hackerrank")), rand.New(rand.NewPCG(1, 1))
	for untried := 1; untried <= 100; untried += 3 {
		board := []byte(strings.Repeat("-", 100))
		for _, cell := range random.Perm(100)[untried:] {
			board[cell] = "mmmmmmhd"[random.IntN(8)]
		}
		var row, column int
		if _, err := fmt.Sscan(output(t, program, "10\n"+string(board)), &row, &column); err != nil || board[10*row+column] != '-' {
			t.Errorf("on %s it fires at %d %d; error %v", board, row, column, err)
		}
	}
}

// Fleets that hardly ever fit by chance are laid all the same.
func TestCPlaysOnCrowdedBoards(t *testing.T) {
	t.Parallel()
	for _, rules := range []string{"size: 6x6; fleet: 3,3,3,3,3,3,3,3,3,3,3", "size: 1x1; fleet: 1"} {
		s := settingsFor(t, rules)
		converse(t, s.Rules, truthful(t, s.Rules, fleets(t, s.Rules, "uniform")(0)), buildC(t, judgesCompiler, s))
	}
}

func TestCEndsQuietly(t *testing.T) {
	t.Parallel()
	program := buildC(t, "gcc", seeded(1))
	var sinkOwn string
	for _, cell := range converse(t, classic, truthful(t, classic, fleets(t, classic, "uniform")(0)), program).fleet.Cells().List() {
		sinkOwn += "MISSED\n" + protocol.FormatCell(cell) + "\n"
	}
	for input, shots := range map[string]int{
		"":                                  1,
		"WINNER 1\n":                        1,
		"MISSED\nWINNER 1\nMISSED\n1 1\n":   1,
		"MISSED\n4":                         1,
		"MISSED\n4 4\n":                     2,
		"missed 4\r\n4 HIT\r\n5 5 Winner 1": 3,
		sinkOwn + "WINNER 1\n":              17,
		sinkOwn + "MISSED\n1 1\n":           19,
		strings.Repeat("HIT\n1 1\n", 150):   100,
	} {
		command := exec.Command(program)
		command.Stdin = strings.NewReader(input)
		said, err := command.CombinedOutput()
		if err != nil || bytes.Count(said, []byte("\n")) != len(classic.Fleet)+shots {
			t.Errorf("given %q it prints %q, want %d shots; error %v", input, said, shots, err)
		}
	}
}
