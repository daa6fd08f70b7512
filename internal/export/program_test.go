package export

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/bits"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/seed"
	"example.com/battleship/player"
)

// This file builds exported programs and plays the judge to them.

var classic = game.Classic()

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// seeded returns the default settings with a fixed seed.
func seeded(n uint64) Settings {
	s := Defaults()
	s.Seed = &n
	return s
}

func rulesOf(t testing.TB, text string) game.Rules {
	rules, err := game.ParseRules(text)
	check(t, err)
	return rules
}

// settingsFor returns seeded settings, with the protocol that the rules need.
func settingsFor(t testing.TB, rules string) Settings {
	s := seeded(luck)
	if s.Rules = rulesOf(t, rules); s.Rules.Announce == game.AnnounceReveal {
		s.Protocol = protocol.HackerRank
	}
	return s
}

// output returns what a program prints for its whole input.
func output(t testing.TB, program, input string) string {
	t.Helper()
	command := exec.Command(program)
	command.Stdin = strings.NewReader(input)
	said, err := command.Output()
	check(t, err)
	return string(said)
}

// tryCompiler builds a C program by a command such as "gcc -O2". It is an error if that prints anything.
func tryCompiler(t testing.TB, command, source string) (program string, err error) {
	words, dir := strings.Fields(command), t.TempDir()
	file, program := filepath.Join(dir, "bot.c"), filepath.Join(dir, "bot.exe")
	check(t, os.WriteFile(file, []byte(source), 0o644))
	if said, err := exec.Command(words[0], append(words[1:], "-o", program, file)...).CombinedOutput(); err != nil || len(said) > 0 {
		return "", fmt.Errorf("%s: %v\n%s", command, err, said) //nolint:errorlint // it may be nil
	}
	return program, nil
}

// compile builds a C program. It skips the test if the command cannot even build an empty one.
func compile(t testing.TB, command, source string) (program string) {
	t.Helper()
	program, err := tryCompiler(t, command, source)
	if err != nil {
		if _, err := tryCompiler(t, command, "int main(void) { return 0; }\n"); err != nil {
			t.Skipf("the C file is not checked, as an empty program does not build: %v", err)
		}
		t.Fatal(err)
	}
	return program
}

func buildC(t testing.TB, command string, s Settings) (program string) {
	t.Helper()
	source, err := CSource(s)
	check(t, err)
	return compile(t, command, string(source))
}

// goBuild runs "go build" in a folder, with a compiler that may be an older one.
func goBuild(t testing.TB, compiler, dir, target string) (program string) {
	t.Helper()
	program = filepath.Join(t.TempDir(), "program.exe")
	command := exec.Command(compiler, "build", "-o", program, target)
	command.Dir, command.Env = dir, append(os.Environ(), "GOROOT=")
	if said, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	return program
}

// buildGo compiles the Go file alone in a folder, as a judge does.
func buildGo(t testing.TB, compiler string, s Settings) (program string) {
	t.Helper()
	source, err := GoSource(s)
	check(t, err)
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "main.go"), source, 0o644))
	return goBuild(t, compiler, dir, "main.go")
}

// botCommand returns the command line of the built-in bot with the settings.
func botCommand(battleship string, s Settings) []string {
	args := []string{battleship, "bot", "--prior", s.Prior, "--effort", s.Effort, "--placer", s.Placer, "--seed", fmt.Sprint(*s.Seed)}
	for key, value := range s.Rules.Map() {
		args = append(args, "--"+key, value)
	}
	return args
}

// A transcript is what a program did in one game.
type transcript struct {
	fleet game.Layout
	shots []game.Cell
	heard string
	cpu   time.Duration
}

// A judge returns its words for the latest shot of a game.
type judge func(transcript) string

// converse runs a program for one game. The game lasts until the judge
// says WINNER, and the program must then end with status 0.
func converse(t testing.TB, rules game.Rules, reply judge, args ...string) (did transcript) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	command, complaints := exec.CommandContext(ctx, args[0], args[1:]...), new(bytes.Buffer)
	command.Stderr = complaints
	in, err := command.StdinPipe()
	check(t, err)
	out, err := command.StdoutPipe()
	check(t, err)
	check(t, command.Start())
	moves := protocol.MindCoding.NewReader(out, rules)
	did.fleet, err = moves.Layout()
	for said := ""; err == nil && !strings.Contains(strings.ToUpper(said), "WINNER"); {
		var shot [1]game.Cell
		if err = moves.Volley(shot[:]); slices.Contains(did.shots, shot[0]) && err == nil {
			err = fmt.Errorf("a second shot at %s", shot[0])
		}
		if err == nil {
			did.shots = append(did.shots, shot[0])
			said = reply(did)
			did.heard += said
			_, err = fmt.Fprint(in, said)
		}
	}
	if err == nil && moves.Rest() {
		err = fmt.Errorf("%s after the game", moves.Line())
	}
	if err != nil {
		cancel()
	}
	if exit := command.Wait(); err != nil || exit != nil {
		t.Fatalf("after %v: %v; exit: %v\n%s", did.shots, err, exit, complaints)
	}
	did.cpu = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	return did
}

// fleets returns a placer's fleets by number.
func fleets(t testing.TB, rules game.Rules, placer string) func(n int) game.Layout {
	place, err := player.NamedPlacer(placer, rules)
	check(t, err)
	return func(n int) game.Layout { return place(seed.Rand(1, placer, n)) }
}

// sink returns the shots with which a shooter sinks a fleet.
func sink(t testing.TB, rules game.Rules, shooter player.Shooter, fleet game.Layout) (shots []game.Shot) {
	referee, err := game.NewReferee(rules, fleet)
	check(t, err)
	for !referee.Defeated() {
		target := shooter.Aim()
		shots = append(shots, game.Shot{Cell: target, Answer: referee.Fire(target)})
		check(t, shooter.Observe(shots[len(shots)-1]))
	}
	return shots
}

func named(t testing.TB, rules game.Rules, spec string) player.Strategy {
	strategy, err := player.Named(spec, rules)
	check(t, err)
	return strategy
}

// sfc32 is the generator of c/random.h.
type sfc32 struct{ a, b, c, counter uint32 }

// Uint64 puts the bits where Float64 reads them as random_share does.
func (s *sfc32) Uint64() uint64 {
	next := s.a + s.b + s.counter
	*s = sfc32{s.b ^ s.b>>9, s.c + s.c<<3, bits.RotateLeft32(s.c, 21) + next, s.counter + 1}
	return uint64(next) << 21
}

// luckOfC returns the random numbers that the C file fires by under a seed.
func luckOfC(seed uint64) *rand.Rand {
	const forShots = 1
	s := &sfc32{a: uint32(seed) ^ forShots, b: uint32(seed >> 32)}
	for range 12 {
		s.Uint64()
	}
	return rand.New(s)
}

// firesAsC reports whether the Go engine, with the luck of a C file that has
// these settings, fires the file's shots when it hears the same words.
func firesAsC(t testing.TB, s Settings, did transcript) bool {
	shooter := named(t, s.Rules, "engine:effort=fast,prior="+s.Prior).NewShooter(luckOfC(*s.Seed))
	var said strings.Builder
	// With all the words at hand, a bot that looks for WINNER would see it before its time.
	heard := strings.ReplaceAll(did.heard, "WINNER", "END")
	check(t, protocol.Play(strings.NewReader(heard), &said, io.Discard, s.Rules, did.fleet, shooter))
	want := protocol.FormatLayout(did.fleet)
	for _, shot := range did.shots {
		want += protocol.FormatCell(shot) + "\n"
	}
	return said.String() == want
}
