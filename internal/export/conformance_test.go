package export

import (
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/estimate"
	"example.com/battleship/internal/engine"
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
	return compile(t, "gcc -O1", shorten(source+string(probe)))
}

// ask returns the numbers on each line that the probe prints.
func ask(t testing.TB, probe, requests string) (lines [][]float64) {
	t.Helper()
	command := exec.Command(probe)
	command.Stdin = strings.NewReader(requests)
	said, err := command.Output()
	check(t, err)
	for line := range strings.Lines(string(said)) {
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

func cellInC(c game.Cell) int { return c.Row()*classic.Columns + c.Column() }

// answerInC numbers an answer as c/position.h does.
func answerInC(answer game.Answer) int {
	if answer.Result == game.Sunk {
		return slices.IndexFunc(classic.Fleet, func(s game.Ship) bool { return s.Name == answer.Ship })
	}
	return len(classic.Fleet) + int(answer.Result-game.Miss)
}

// newExam takes every position of a game by each shooter against each placer.
func newExam(t *testing.T, priorName string, shooters, placers []string) (e exam) {
	options, err := player.NamedOptions(priorName, "fast", classic)
	check(t, err)
	model, err := estimate.NewModel(classic, options.Prior...)
	check(t, err)
	if options.Varied {
		model = engine.Vary(model, luckOfC(luck))
	}
	policy := engine.NewPolicy(model, engine.NetFor(classic))
	policy.Width = engine.FastCovers
	for n, shooter := range shooters {
		for _, placer := range placers {
			position, err := game.NewPosition(classic)
			check(t, err)
			e.requests += "new\n"
			for _, shot := range sink(t, named(t, shooter).NewShooter(seed.Rand(1, placer, n)), fleets(t, placer)(n)) {
				scores := map[int]float64{}
				policy.Read(position)
				for _, candidate := range policy.Rank() {
					scores[cellInC(candidate.Cell)] = candidate.Score
				}
				e.scores = append(e.scores, scores)
				e.requests += fmt.Sprintln("scores shot", cellInC(shot.Cell), answerInC(shot.Answer))
				check(t, position.Add(shot))
			}
		}
	}
	return e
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
	for _, prior := range []string{"default", "uniform", "human", "wary", "hidden", "bold"} {
		t.Run(prior, func(t *testing.T) {
			s := seeded(luck)
			s.Prior = prior
			probe := buildProbe(t, s)
			// Random shots leave scattered hits, which crowd the beam.
			e := newExam(t, prior, []string{"engine:effort=fast", "engine:effort=fast", "hunter", "random"}, []string{"uniform", "border", "huddle", "apart"})
			if unlike := e.mark(t, ask(t, probe, e.requests)); unlike > mostTipped {
				t.Errorf("the C file has drifted from the Go engine in %d of %d positions", unlike, len(e.scores))
			}
		})
	}
}

func TestAChangeInAnyTraitIsNoticed(t *testing.T) {
	t.Parallel()
	probe := buildProbe(t, Defaults(),
		"static int candidate_count;", "static int candidate_count, changed;",
		"    estimate();", `    static int asked; if (!asked) asked = scanf("%d", &changed); estimate();`,
		"c->score = dot(", "traits[changed] *= 1.01; c->score = dot(")
	e := newExam(t, "default", []string{"engine:effort=fast"}, []string{"uniform", "border"})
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
		program, inGo := buildC(t, "gcc -O2 -Wall -Wextra", s), named(t, "engine:effort=fast,prior="+prior)
		fleet, unlike := fleets(t, placer), 0
		for n := range games {
			if !firesAlike(t, program, sink(t, inGo.NewShooter(luckOfC(luck)), fleet(n))) {
				unlike++
			}
		}
		// Rounding may tip a rare game.
		if unlike > 1 {
			t.Errorf("%d of %d games under the prior %s differ", unlike, games, prior)
		}
	}
}
