package export

import (
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/estimate"
	"example.com/battleship/internal/engine"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/seed"
	"example.com/battleship/player"
)

// scoreTolerance is far below the noise that the engine adds to a score.
// The C file's numbers are rounded, so the two sides cannot agree to the last bit.
const scoreTolerance = 1e-4

// mostTipped is how many positions may differ all the same. Rounding can tip which
// cells are worth a thought, or which covers a crowded beam drops.
const mostTipped = 4

// luck seeds the C file, and the Go engine that must play as it does.
const luck = 1<<40 + 7

// buildProbe compiles the bot with testdata/probe.c for its main, after
// replacing each first of a pair of texts by the second.
func buildProbe(t testing.TB, s Settings, changes ...string) (program string) {
	t.Helper()
	source, err := joinedC(s)
	check(t, err)
	for change := range slices.Chunk(append(changes, "int main(", "int play("), 2) {
		if strings.Count(source, change[0]) != 1 {
			t.Fatalf("the C does not hold %q once", change[0])
		}
		source = strings.Replace(source, change[0], change[1], 1)
	}
	probe, err := os.ReadFile("testdata/probe.c")
	check(t, err)
	return compile(t, "gcc -O1 -DDRAWN="+fmt.Sprint(int(s.Protocol/protocol.HackerRank)), source+string(probe))
}

// ask returns the numbers on each line that the probe prints.
func ask(t testing.TB, probe, requests string) (lines [][]float64) {
	t.Helper()
	for line := range strings.Lines(output(t, probe, requests)) {
		var numbers []float64
		for word := range strings.FieldsSeq(line) {
			number, err := strconv.ParseFloat(word, 64)
			check(t, err)
			numbers = append(numbers, number)
		}
		lines = append(lines, numbers)
	}
	return lines
}

// An exam is the positions of some games, with the scores that Go gives in each.
type exam struct {
	requests string
	scores   []map[int]float64 // by the C file's number for a cell
}

// newExam takes every position of a game by each shooter against each placer.
// The C file gets each one as its protocol tells it.
func newExam(t *testing.T, s Settings, shooters, placers []string) (e exam) {
	options, err := player.NamedOptions(s.Prior, "fast", s.Rules)
	check(t, err)
	model, err := estimate.NewModel(s.Rules, options.Prior...)
	check(t, err)
	if options.Varied {
		model = engine.Vary(model, luckOfC(luck))
	}
	policy := engine.NewPolicy(model, engine.NetFor(s.Rules))
	policy.Width = engine.FastCovers
	for n, shooter := range shooters {
		for _, placer := range placers {
			position, err := game.NewPosition(s.Rules)
			check(t, err)
			e.requests += "new\n"
			shots := sink(t, s.Rules, named(t, s.Rules, shooter).NewShooter(seed.Rand(1, placer, n)), fleets(t, s.Rules, placer)(n))
			for i, shot := range shots {
				if s.Protocol == protocol.HackerRank {
					board, drawn := draw(t, s.Rules, shots[:i])
					e.requests, e.scores = e.requests+"new board "+board+"scores\n", append(e.scores, scores(policy, drawn))
					continue
				}
				e.requests += fmt.Sprintln("scores shot", cellInC(s.Rules, shot.Cell), protocol.FormatAnswer(shot.Answer), "1 1")
				e.scores = append(e.scores, scores(policy, position))
				check(t, position.Add(shot))
			}
		}
	}
	return e
}

func cellInC(rules game.Rules, c game.Cell) int { return c.Row()*rules.Columns + c.Column() }

func scores(policy *engine.Policy, position *game.Position) map[int]float64 {
	byCell := map[int]float64{}
	policy.Read(position)
	for _, candidate := range policy.Rank() {
		byCell[cellInC(position.Rules(), candidate.Cell)] = candidate.Score
	}
	return byCell
}

// draw returns the board that HackerRank shows after the shots, as text and as a position.
func draw(t *testing.T, rules game.Rules, shots []game.Shot) (string, *game.Position) {
	var cells [game.Sunk + 1]game.Cells
	judge := protocol.HackerRank.NewWriter(rules)
	for _, shot := range shots {
		judge.Fired(shot)
		cells[shot.Result] = cells[shot.Result].With(shot.Cell).Or(shot.Wreck.Cells())
	}
	position, err := game.DrawnPosition(rules, cells[game.Miss], cells[game.Hit].Minus(cells[game.Sunk]), cells[game.Sunk])
	check(t, err)
	return judge.AskShots(1), position
}

// mark returns the number of positions in which the two sides' candidates or scores differ.
func (e exam) mark(t *testing.T, lines [][]float64) (unlike int) {
	if len(lines) != len(e.scores) {
		t.Fatalf("%d answers for %d positions", len(lines), len(e.scores))
	}
	for i, line := range lines {
		scores := map[int]float64{}
		for pair := range slices.Chunk(line, 2) {
			scores[int(pair[0])] = pair[1]
		}
		if !maps.EqualFunc(scores, e.scores[i], func(a, b float64) bool { return math.Abs(a-b) <= scoreTolerance }) {
			unlike++
		}
	}
	return unlike
}

func TestCScoresAsGo(t *testing.T) {
	t.Parallel()
	for _, c := range [][2]string{
		{"classic", "default"}, {"classic", "uniform"}, {"classic", "human"}, {"classic", "wary"}, {"classic", "hidden"}, {"classic", "bold"},
		{"hackerrank", "default"}, {"hackerrank", "wary"},
		{`size: 7x12; fleet: ["a" 7, "b" 3, "b" 3, "c" 1, "d" 2]`, "default"}, // with the network
		{"size: 7x6; fleet: 2,2,2,3,3,4", "default"},                          // and too crowded for it
	} {
		t.Run(c[0]+" "+c[1], func(t *testing.T) {
			s := settingsFor(t, c[0])
			s.Prior = c[1]
			probe := buildProbe(t, s)
			// Random shots leave scattered hits, which crowd the beam.
			e := newExam(t, s, []string{"engine:effort=fast", "engine:effort=fast", "hunter", "random"}, []string{"uniform", "border", "huddle"})
			if unlike := e.mark(t, ask(t, probe, e.requests)); unlike > mostTipped {
				t.Errorf("the C file has drifted from the Go engine in %d of %d positions", unlike, len(e.scores))
			}
		})
	}
}

func TestAChangeInAnyTraitIsNoticed(t *testing.T) {
	t.Parallel()
	probe := buildProbe(t, Defaults(),
		"static int candidate_count;", "#include <stdio.h>\nstatic int candidate_count, changed;",
		"    estimate();", `    static int asked; if (!asked) asked = scanf("%d", &changed); estimate();`,
		"c->score = dot(", "traits[changed] *= 1.01; c->score = dot(")
	e := newExam(t, Defaults(), []string{"engine:effort=fast"}, []string{"uniform", "border"})
	for trait := range engine.TraitCount {
		requests := strings.Replace(e.requests, "scores", fmt.Sprint("scores ", trait), 1)
		if unlike := e.mark(t, ask(t, probe, requests)); unlike <= mostTipped {
			t.Errorf("with trait %d larger by 1%% in C, only %d of %d positions differ", trait, unlike, len(e.scores))
		}
	}
}

// Given the same luck, the exported file and the engine fire the same shots.
// This holds together what scores do not show: the noise, and the proof that a layout fits.
func TestCFiresAsGo(t *testing.T) {
	t.Parallel()
	const games = 50
	for prior, placer := range map[string]string{"default": "huddle", "wary": "uniform"} {
		s := seeded(luck)
		s.Prior = prior
		program, fleet, unlike := buildC(t, "gcc -O2", s), fleets(t, classic, placer), 0
		for n := range games {
			if !firesAsC(t, s, converse(t, classic, truthful(t, classic, fleet(n)), program)) {
				unlike++
			}
		}
		// Rounding may tip a rare game.
		if unlike > 1 {
			t.Errorf("%d of %d games under the prior %s differ", unlike, games, prior)
		}
	}
}
