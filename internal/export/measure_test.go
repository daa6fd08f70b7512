package export

import (
	"bufio"
	"cmp"
	"fmt"
	"os/exec"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/seed"
)

// These benchmarks give the figures of docs/contest.md. An iteration is a game.

func reportMean(b *testing.B, name string, values []float64) {
	mean, deviation := stat.MeanStdDev(values, nil)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(mean, name)
	b.ReportMetric(stat.StdErr(deviation, float64(len(values))), name+"-error")
}

// BenchmarkDialogues has the C file sink the same uniform fleets under each way of
// speaking, and counts the games in which the Go engine fires otherwise with the same luck.
func BenchmarkDialogues(b *testing.B) {
	programs := make([]string, 10)
	for luck := range programs {
		programs[luck] = buildC(b, judgesCompiler, seeded(uint64(luck)))
	}
	for _, d := range dialogues {
		b.Run(d.name, func(b *testing.B) {
			var shots []float64
			fleet, unlike := fleets(b, classic, "uniform"), 0.0
			for n := 0; b.Loop(); n++ {
				luck := n % len(programs)
				did := converse(b, classic, speaking(b, classic, fleet(n), d.word), programs[luck])
				if shots = append(shots, float64(len(did.shots))); !firesAsC(b, seeded(uint64(luck)), did) {
					unlike++
				}
			}
			reportMean(b, "shots", shots)
			b.ReportMetric(unlike, "unlike-games")
		})
	}
}

// BenchmarkHackerRank has the C file, which starts afresh from each board, sink uniform
// fleets while density sinks its own. One process stands for the 75 of a game.
func BenchmarkHackerRank(b *testing.B) {
	s := settingsFor(b, "hackerrank")
	s.Seed = nil
	probe := buildProbe(b, s)
	command := exec.CommandContext(b.Context(), probe)
	in, err := command.StdinPipe()
	check(b, err)
	out, err := command.StdoutPipe()
	check(b, err)
	check(b, command.Start())
	var shots, wins []float64
	moves, fleet, density := bufio.NewReader(out), fleets(b, s.Rules, "uniform"), named(b, s.Rules, "density")
	own, _ := fleetsOfC(b, s.Rules, probe, b.N)
	for n := range b.N {
		referee, err := game.NewReferee(s.Rules, fleet(n))
		check(b, err)
		judge, fired := protocol.HackerRank.NewWriter(s.Rules), 0
		for ; !referee.Defeated(); fired++ {
			var cell int
			fmt.Fprintln(in, "new board", judge.AskShots(1), "aim")
			_, err := fmt.Fscanln(moves, &cell)
			check(b, err)
			target := game.At(cell/s.Rules.Columns, cell%s.Rules.Columns)
			judge.Fired(game.Shot{Cell: target, Answer: referee.Fire(target)})
		}
		theirs := len(sink(b, s.Rules, density.NewShooter(seed.Rand(1, "density", n)), own[n]))
		// A tie goes to the first mover, which each side is half the time.
		shots, wins = append(shots, float64(fired)), append(wins, 50*float64(1+cmp.Compare(theirs, fired)))
	}
	reportMean(b, "shots", shots)
	reportMean(b, "%wins", wins)
}

// BenchmarkHiding has shooters sink the C file's fleets and the Go engine's.
func BenchmarkHiding(b *testing.B) {
	probe, fleet := buildProbe(b, seeded(1)), fleets(b, classic, Defaults().Placer)
	for _, name := range []string{"hunter", "density"} {
		b.Run(name, func(b *testing.B) {
			var gaps []float64
			shooter := named(b, classic, name)
			drawn, _ := fleetsOfC(b, classic, probe, b.N)
			for n, hidden := range drawn {
				inC := sink(b, classic, shooter.NewShooter(seed.Rand(1, name, n)), hidden)
				inGo := sink(b, classic, shooter.NewShooter(seed.Rand(1, name, n)), fleet(n))
				gaps = append(gaps, float64(len(inC)-len(inGo)))
			}
			reportMean(b, "gap", gaps)
		})
	}
}

// BenchmarkProcessorTime has the two exported files take turns at the same
// fleets, and counts each process from its start.
func BenchmarkProcessorTime(b *testing.B) {
	s := Defaults()
	s.Effort = "fast"
	inC, inGo, fleet := buildC(b, judgesCompiler, s), buildGo(b, "go", s), fleets(b, classic, "uniform")
	var byC, byGo, slowest time.Duration
	for n := 0; b.Loop(); n++ {
		spent := converse(b, classic, truthful(b, classic, fleet(n)), inC).cpu
		byC, slowest = byC+spent, max(slowest, spent)
		byGo += converse(b, classic, truthful(b, classic, fleet(n)), inGo).cpu
	}
	b.ReportMetric(float64(byC)/float64(b.N), "ns/op")
	b.ReportMetric(float64(slowest), "slowest-ns")
	b.ReportMetric(float64(byC)/float64(byGo), "C/Go")
}
