//go:build unix

package arena

import (
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/store/results"
)

// BenchmarkReferee plays the longest classic game without a repeated shot,
// between players that cost next to nothing, and tallies it.
func BenchmarkReferee(b *testing.B) {
	s := settingsFor(b.N+b.N%2, "a", "b")
	var layout game.Layout
	for i, ship := range s.Rules.Fleet {
		layout = append(layout, game.Berth{Origin: game.At(5+i, 10-ship.Length), Length: uint8(ship.Length)})
	}
	trivial := scriptedPlayer(layout, s.Rules.Cells().List()...)
	match := Match{Tally: results.NewTally(s), Players: []Player{trivial, trivial}, Jobs: 1}
	b.ReportAllocs()
	start := cpuTime()
	must(b, match.Run(b.Context()))
	b.ReportMetric(float64(cpuTime()-start)/float64(s.Games), "cpu-ns/game")
	if summary := match.Tally.Summary(); summary.FirstMoverWins != s.Games || summary.Players[0].MeanShotsToWin != 100 {
		b.Fatalf("got %+v", summary)
	}
}

// cpuTime is a clock that a busy machine does not move.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it cannot fail for this process
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

var began = time.Now()

func wallTime() time.Duration { return time.Since(began) }

// fastest keeps the shorter of a time and that of some work.
func fastest(clock func() time.Duration, best *time.Duration, work func()) {
	start := clock()
	work()
	if took := clock() - start; *best == 0 || took < *best {
		*best = took
	}
}

// BenchmarkTwoJobs reports how much faster two jobs are than one. It needs
// two idle cores.
func BenchmarkTwoJobs(b *testing.B) {
	s := settingsFor(400, "density", "hunter")
	players := builtins(b, s)
	var times [2]time.Duration
	for b.Loop() {
		var tallies [2]*results.Tally
		for i := range times {
			fastest(wallTime, &times[i], func() { tallies[i], _ = runTo(b, filepath.Join(b.TempDir(), "r"), s, players, i+1) })
		}
		sameResult(b, tallies[0], tallies[1])
	}
	b.ReportMetric(times[0].Seconds()/times[1].Seconds(), "speedup")
}

// BenchmarkTenTimesTheGames reports the ratios of CPU time, and of the memory
// still in use at the end, for a match and for reading its results.
func BenchmarkTenTimesTheGames(b *testing.B) {
	var times [2][2]time.Duration
	var memory [2][2]uint64
	for b.Loop() {
		for size, games := range []int{2000, 20_000} {
			s, path := settingsFor(games, "hunter", "sweep"), filepath.Join(b.TempDir(), "r")
			players := builtins(b, s)
			var played, read *results.Tally
			fastest(cpuTime, &times[0][size], func() { played, _ = runTo(b, path, s, players, 1) })
			memory[0][size] = liveMemory()
			fastest(cpuTime, &times[1][size], func() { read = readTally(b, path) })
			memory[1][size] = liveMemory()
			sameResult(b, read, played)
		}
	}
	for i, name := range []string{"match", "report"} {
		b.ReportMetric(times[i][1].Seconds()/times[i][0].Seconds(), name+"-time")
		b.ReportMetric(float64(memory[i][1])/float64(memory[i][0]), name+"-memory")
	}
}

func readTally(b *testing.B, path string) *results.Tally {
	file, err := os.Open(path)
	must(b, err)
	reader, err := results.NewReader(file)
	must(b, err)
	tally := results.NewTally(reader.Settings())
	must(b, reader.AddTo(tally, nil))
	must(b, file.Close())
	return tally
}

func liveMemory() uint64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}

// BenchmarkBench plays the shooters that cost least beside the refereeing.
func BenchmarkBench(b *testing.B) {
	bench, err := NewBench(Terms{Rules: game.Classic()}, "uniform", "hunter", "sweep")
	must(b, err)
	bench.Games, bench.Jobs = b.N, 1
	b.ReportAllocs()
	_, err = bench.Run(b.Context(), func() {})
	must(b, err)
}
