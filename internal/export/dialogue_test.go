package export

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
)

// This file holds the C file, the Go file and the bot command to one way of hearing a judge.

// A round is what a judge has to tell after a shot.
type round struct {
	number        int
	fired         string // the shot that is answered
	answer        string // as our own judge words it
	shot, outcome string // the judge's shot, and the answer to that
}

// ours words a round as our own judge does.
func ours(r round) string { return r.answer + "\n" + r.shot + "\n" }

// renaming words rounds as ours does, with each first of a pair of texts replaced by the second.
func renaming(pairs ...string) func(round) string {
	return func(r round) string { return strings.NewReplacer(pairs...).Replace(ours(r)) }
}

func nameless(r round) string {
	r.answer, _, _ = strings.Cut(r.answer, " ")
	return ours(r)
}

// dialogues are ways in which another judge might speak. One that tells the same as
// another must get the same moves.
var dialogues = []struct {
	name, sameAs string
	word         func(round) string
}{
	{"ours", "", ours},
	{"underscore", "ours", renaming("aircraft carrier", "aircraft_carrier")},
	{"hit and sank", "ours", renaming("SANK", "HIT\nSANK")},
	{"own answer", "ours", func(r round) string { return ours(r) + r.outcome + "\n" }},
	{"echo first", "ours", func(r round) string { return r.fired + " " + ours(r) }},
	{"echo last", "ours", func(r round) string { return r.answer + " " + r.fired + "\n" + r.shot + "\n" }},
	{"sentences", "ours", renaming("SANK", "You sunk my", "MISSED", "Miss!")},
	{"no names", "", nameless},
	{"unknown names", "no names", func(r round) string { return strings.Replace(nameless(r), "SANK", "SANK ship", 1) }},
	{"carrier", "", renaming("aircraft carrier", "carrier")},
	{"one name for two", "", renaming("submarine", "cruiser")},
	{"another edition", "", renaming("destroyer", "patrol boat", "cruiser", "destroyer")},
	{"no sinkings", "", func(r round) string { return strings.Replace(nameless(r), "SANK", "HIT", 1) }},
	{"one wrong answer", "", func(r round) string {
		if r.number == 3 {
			r.answer = "SANK battleship"
		}
		return ours(r)
	}},
}

// speaking returns a judge that guards a fleet. It fires at all but one cell of
// the player's ships, so it sinks some of them and never wins.
func speaking(t testing.TB, rules game.Rules, fleet game.Layout, word func(round) string) judge {
	guard, err := game.NewReferee(rules, fleet)
	check(t, err)
	var own *game.Referee
	return func(did transcript) string {
		if own == nil {
			own, err = game.NewReferee(rules, did.fleet)
			check(t, err)
		}
		n, targets := len(did.shots)-1, did.fleet.Cells().List()[1:]
		answer := guard.Fire(did.shots[n])
		if guard.Defeated() {
			return "WINNER 0\n"
		}
		target := targets[n%len(targets)]
		return word(round{n, protocol.FormatCell(did.shots[n]), protocol.FormatAnswer(answer), protocol.FormatCell(target), protocol.FormatAnswer(own.Fire(target))})
	}
}

func truthful(t testing.TB, rules game.Rules, fleet game.Layout) judge {
	return speaking(t, rules, fleet, ours)
}

// reword changes what should not matter: letter case, separators, line ends, and how words fall on lines.
func reword(random *rand.Rand) func(round) string {
	gaps := []string{" ", "  ", "\t", "\n", "\r\n", "\r\n\r\n", "_", "-", ", ", ": ", ". ", " (", "!\n"}
	return func(r round) (text string) {
		for word := range strings.FieldsSeq(strings.ReplaceAll(ours(r), "-", " ")) {
			cases := []string{strings.ToLower(word), strings.ToUpper(word), strings.ToUpper(word[:1]) + strings.ToLower(word[1:])}
			text += cases[random.IntN(len(cases))] + gaps[random.IntN(len(gaps))]
		}
		return text
	}
}

// bots are the three programs, with one set of settings.
type bots struct {
	Settings
	inC, inGo string
	builtIn   []string
}

func buildBots(t *testing.T, battleship, rules string) bots {
	s := settingsFor(t, rules)
	s.Effort = "fast"
	return bots{s, buildC(t, judgesCompiler, s), buildGo(t, "go", s), botCommand(battleship, s)}
}

// play has each bot meet the judges of some games, and returns the shots of the two files.
// The Go file must fire as the command does, and the C file as Go's code does with its luck.
// One game may differ there: rounding can tip it, and so can where each gives up a hard proof.
func (b bots) play(t *testing.T, games int, newJudge func(game int) judge) (shots []string) {
	t.Helper()
	unlike := 0
	for n := range games {
		inC, inGo := converse(t, b.Rules, newJudge(n), b.inC), converse(t, b.Rules, newJudge(n), b.inGo)
		if !firesAsC(t, b.Settings, inC) {
			if unlike++; unlike > 1 {
				t.Errorf("C and Go again fire differently, on hearing %q", inC.heard)
			}
		}
		if builtIn := converse(t, b.Rules, newJudge(n), b.builtIn...); !slices.Equal(inGo.shots, builtIn.shots) {
			t.Errorf("the Go file fires %v, and the command %v", inGo.shots, builtIn.shots)
		}
		shots = append(shots, string(inC.shots), string(inGo.shots))
	}
	return shots
}

func TestBotsHearAlike(t *testing.T) {
	t.Parallel()
	battleship := goBuild(t, "go", "../..", "./cmd/battleship")
	b := buildBots(t, battleship, "classic")
	t.Run("dialogues", b.testDialogues)
	t.Run("a judge that plays on", b.testJudgeThatPlaysOn)
	t.Run("a curt judge", b.testCurtJudge)
	t.Run("rewording", b.testRewording)
	t.Run("rewording names with numbers", buildBots(t, battleship, `size: 7x8; fleet: ["2-ship" 2, "2-ship" 2, "mark 2" 3, "mark 2 b" 4]`).testRewording)
}

func (b bots) testDialogues(t *testing.T) {
	// A bot that has lost track of the fleet needs about 80.
	const games, mostShots = 4, 60
	fleet, moves := fleets(t, b.Rules, "uniform"), map[string][]string{}
	for _, d := range dialogues {
		played := b.play(t, games, func(n int) judge { return speaking(t, b.Rules, fleet(n), d.word) })
		if moves[d.name] = played; d.sameAs != "" && !slices.Equal(played, moves[d.sameAs]) {
			t.Errorf("%s: the moves are not those for %s", d.name, d.sameAs)
		}
		if shots := len(strings.Join(played, "")) / len(played); shots > mostShots {
			t.Errorf("%s: %d shots a game", d.name, shots)
		}
	}
}

// The judge waits for a move, although it has sunk the bot's fleet, or has said that its own is sunk.
func (b bots) testJudgeThatPlaysOn(t *testing.T) {
	for _, answer := range []string{"MISSED", "HIT"} {
		b.play(t, 1, func(int) judge {
			return func(did transcript) string {
				targets := did.fleet.Cells().List()
				if answer == "HIT" {
					targets = targets[:1]
				}
				if n := len(did.shots) - 1; n < 19 {
					return fmt.Sprintln(answer, protocol.FormatCell(targets[n%len(targets)]))
				}
				return "WINNER 1\n"
			}
		})
	}
}

// A judge may leave without reading, or give a round no answer at all.
func (b bots) testCurtJudge(t *testing.T) {
	for _, args := range [][]string{{b.inC}, {b.inGo}, b.builtIn} {
		unread, closed, err := os.Pipe()
		check(t, errors.Join(err, unread.Close()))
		command, complaints := exec.Command(args[0], args[1:]...), new(bytes.Buffer)
		command.Stdin, command.Stdout, command.Stderr = strings.NewReader("MISSED\n1 1\n"), closed, complaints
		if err := errors.Join(command.Run(), closed.Close()); err != nil || complaints.Len() > 0 {
			t.Errorf("%s on a closed pipe: %v, %q", args, err, complaints)
		}
		converse(t, b.Rules, func(did transcript) string { return []string{"?\n1 1\n", "WINNER 1\n"}[len(did.shots)-1] }, args...)
	}
}

func (b bots) testRewording(t *testing.T) {
	const games = 6
	fleet := fleets(t, b.Rules, "uniform")
	want := b.play(t, games, func(n int) judge { return truthful(t, b.Rules, fleet(n)) })
	got := b.play(t, games, func(n int) judge { return speaking(t, b.Rules, fleet(n), reword(rand.New(rand.NewPCG(uint64(n), 0)))) })
	if !slices.Equal(got, want) {
		t.Error("other words change the moves")
	}
}
