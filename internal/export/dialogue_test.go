package export

import (
	"fmt"
	"math/rand/v2"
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
	{"sentences", "ours", renaming("SANK", "You sunk my", "MISSED", "Miss!")},
	{"no names", "", nameless},
	{"unknown names", "no names", func(r round) string { return strings.Replace(nameless(r), "SANK", "SANK ship", 1) }},
	{"carrier", "", renaming("aircraft carrier", "carrier")},
	{"one name for two", "", renaming("submarine", "cruiser")},
	{"another edition", "", renaming("destroyer", "patrol boat", "cruiser", "destroyer")},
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
		answer, target := guard.Fire(did.shots[n]), targets[n%len(targets)]
		if guard.Defeated() {
			return "WINNER 0\n"
		}
		return word(round{n, protocol.FormatAnswer(answer), protocol.FormatCell(target), protocol.FormatAnswer(own.Fire(target))})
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

// play has each bot meet a new judge. The C file must fire as Go's code does with its
// luck, and the Go file as the command does. It returns the shots of the two files.
func (b bots) play(t *testing.T, newJudge func() judge) (shots [2]string) {
	t.Helper()
	inC, inGo := converse(t, b.Rules, newJudge(), b.inC), converse(t, b.Rules, newJudge(), b.inGo)
	if !firesAsC(t, b.Settings, inC) {
		t.Errorf("C and Go fire differently on hearing %q", inC.heard)
	}
	if builtIn := converse(t, b.Rules, newJudge(), b.builtIn...); !slices.Equal(inGo.shots, builtIn.shots) {
		t.Errorf("the Go file fires %v, and the command %v", inGo.shots, builtIn.shots)
	}
	return [2]string{string(inC.shots), string(inGo.shots)}
}

func TestBotsHearAlike(t *testing.T) {
	t.Parallel()
	battleship := goBuild(t, "go", "../..", "./cmd/battleship")
	b := buildBots(t, battleship, "classic")
	t.Run("dialogues", b.testDialogues)
	t.Run("a judge that plays on", b.testJudgeThatPlaysOn)
	t.Run("rewording", b.testRewording)
	t.Run("rewording names with numbers", buildBots(t, battleship, `size: 7x8; fleet: ["2-ship" 2, "2-ship" 2, "mark 2" 3, "mark 2 b" 4]`).testRewording)
}

func (b bots) testDialogues(t *testing.T) {
	// A bot that has lost track of the fleet needs over 60.
	const games, mostShots = 4, 55
	fleet, moves := fleets(t, b.Rules, "uniform"), map[string][games][2]string{}
	for _, d := range dialogues {
		var played [games][2]string
		shots := 0
		for n := range played {
			played[n] = b.play(t, func() judge { return speaking(t, b.Rules, fleet(n), d.word) })
			shots += len(played[n][0]) + len(played[n][1])
		}
		if moves[d.name] = played; d.sameAs != "" && played != moves[d.sameAs] {
			t.Errorf("%s: the moves are not those for %s", d.name, d.sameAs)
		}
		if shots > 2*games*mostShots {
			t.Errorf("%s: %d shots a game", d.name, shots/2/games)
		}
	}
}

// The judge waits for a move, although it has sunk the bot's fleet, or has said that its own is sunk.
func (b bots) testJudgeThatPlaysOn(t *testing.T) {
	for _, answer := range []string{"MISSED", "HIT"} {
		b.play(t, func() judge {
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

func (b bots) testRewording(t *testing.T) {
	for n := range 8 {
		fleet := fleets(t, b.Rules, "uniform")(n)
		want := b.play(t, func() judge { return truthful(t, b.Rules, fleet) })
		got := b.play(t, func() judge { return speaking(t, b.Rules, fleet, reword(rand.New(rand.NewPCG(uint64(n), 0)))) })
		if got != want {
			t.Errorf("game %d: other words change the moves", n)
		}
	}
}
