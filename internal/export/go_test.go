package export

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"
)

func TestGoFilePlaysAsBot(t *testing.T) { testGoFile(t, "go") }

// TestGoFileUnderGo122 takes the old compiler from BATTLESHIP_GO122, or go1.22.12 from the PATH.
func TestGoFileUnderGo122(t *testing.T) {
	compiler, err := exec.LookPath(cmp.Or(os.Getenv("BATTLESHIP_GO122"), "go1.22.12"))
	if err != nil {
		t.Skip("set BATTLESHIP_GO122 to the go command of Go 1.22")
	}
	command := exec.Command(compiler, "version")
	command.Dir, command.Env = t.TempDir(), append(os.Environ(), "GOROOT=")
	if version, err := command.Output(); !bytes.Contains(version, []byte(" go1.22")) {
		t.Fatalf("%s is not Go 1.22: %q, %v", compiler, version, err)
	}
	testGoFile(t, compiler)
}

func testGoFile(t *testing.T, compiler string) {
	t.Parallel()
	battleship := goBuild(t, "go", "../..", "./cmd/battleship")
	wary, limited, small := seeded(7), seeded(1<<64-1), settingsFor(t, `size: 6x7; touch: none; fleet: ["\"éclair\"" 2, "3-ship" 3]`)
	wary.Prior, wary.Readable = "wary", true
	limited.Prior, limited.Effort, limited.Placer, limited.TimeLimit = "human", "fast", "huddle", time.Hour
	for _, s := range []Settings{wary, limited, small} {
		program := buildGo(t, compiler, s)
		for n := range 2 {
			fleet := fleets(t, s.Rules, "uniform")(n)
			got := converse(t, s.Rules, truthful(t, s.Rules, fleet), program)
			want := converse(t, s.Rules, truthful(t, s.Rules, fleet), botCommand(battleship, s)...)
			if !slices.Equal(got.fleet, want.fleet) || !slices.Equal(got.shots, want.shots) {
				t.Errorf("with %+v the file plays\n%v\nand bot plays\n%v", s, got, want)
			}
		}
	}
}

func TestGoFileDiffersFromRunToRun(t *testing.T) {
	t.Parallel()
	program, misses := buildGo(t, "go", Defaults()), "MISSED 1 1 MISSED 1 1 MISSED 1 1 MISSED 1 1 MISSED 1 1\n"
	if moves := output(t, program, misses); moves == output(t, program, misses) {
		t.Errorf("two runs both play %q", moves)
	}
}
