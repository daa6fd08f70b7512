package arena

import (
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/battleship/internal/arena/process"
	"example.com/battleship/internal/store/results"
)

var leakGames = flag.Int("leak-games", 24, "games that TestMisbehavingProgramsLeakNothing plays, at least")

const legalFleet = `printf '%s 1 0\n' 1 2 3 4 5; `

var misbehaviours = []struct {
	script string
	cause  results.Cause
}{
	{`echo 1 1 0 1 1 1; sleep 60`, results.Overlap},
	{legalFleet + `echo 0 0; sleep 60`, results.OffBoard},
	{legalFleet + `yes`, results.Garbage},
	{`exec cat /dev/zero`, results.EndlessLine},
	{`trap '' TERM; sleep 60 & sleep 60`, results.Timeout},
	{`while :; do echo chatter >&2; sleep 0.1; done`, results.Timeout},
	{legalFleet + `sleep 60 & echo 1 1; read answer; kill -KILL $$`, results.Crash},
	{`setsid sleep 60 & setsid true & sleep 0.01; exit 3`, results.Crash},
	{legalFleet + `sleep 60 &`, results.EarlyExit},
	{legalFleet + `exec <&- >&-; sleep 60`, results.EarlyExit},
	// These lose in the ordinary way, and then do not leave.
	{legalFleet + `yes 1 1`, ""},
	{legalFleet + `yes 1 1 | head -100; sleep 60`, ""},
}

// resources counts this process's children, zombies included, and open files.
func resources(t *testing.T) (children, files int) {
	lists, err := filepath.Glob("/proc/self/task/*/children")
	must(t, err)
	for _, list := range lists {
		pids, _ := os.ReadFile(list) // the thread may have ended
		children += len(strings.Fields(string(pids)))
	}
	open, err := os.ReadDir("/proc/self/fd")
	must(t, err)
	return children, len(open)
}

func TestMisbehavingProgramsLeakNothing(t *testing.T) {
	pairs := (*leakGames-1)/(2*len(misbehaviours)) + 1
	s := settingsFor(2*pairs, "hunter")
	s.Gauntlet = true
	players := builtins(t, s)
	for _, m := range misbehaviours {
		timeout := time.Minute
		if m.cause == results.Timeout {
			timeout = 200 * time.Millisecond
		}
		program, err := Program(process.Command{Argv: []string{"sh", "-c", m.script}}, within(s.Rules, timeout))
		must(t, err)
		s.Players, players = append(s.Players, m.script), append(players, program)
	}

	_, filesBefore := resources(t)
	goroutines := runtime.NumGoroutine()
	match := Match{Tally: results.NewTally(s), Players: players, Jobs: 16}
	must(t, match.Run(t.Context()))

	// Orphans become this process's children, so none can hide from the count.
	if children, files := resources(t); children > 0 || files > filesBefore {
		t.Errorf("%d processes and %d files are left", children, files-filesBefore)
	}
	for deadline := time.Now().Add(10 * time.Second); runtime.NumGoroutine() > goroutines; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines are left", runtime.NumGoroutine()-goroutines)
		}
	}
	summary := match.Tally.Summary()
	t.Logf("%d games", summary.Games)
	for i, m := range misbehaviours {
		record, want := summary.Players[i+1], s.Games
		if m.cause == "" {
			want = 0
		}
		if record.Games != s.Games || record.Wins > 0 || record.Verdicts[m.cause] != want || len(record.Verdicts) != min(want, 1) {
			t.Errorf("%s: %d wins in %d games, with verdicts %v %v", m.script, record.Wins, record.Games, record.Verdicts, record.First)
		}
	}
}
