package cli_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/battleship/game"
)

func needTool(t *testing.T, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		t.Skip(err)
	}
}

// runTool returns the standard output and error of a command that must succeed.
func runTool(t *testing.T, dir string, argv ...string) (stdout, stderr string) {
	t.Helper()
	var messages strings.Builder
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	cmd.Dir, cmd.Stderr = dir, &messages
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%q: %v\n%s", argv, err, &messages)
	}
	return string(out), messages.String()
}

// playExample has a bot both win and lose, with no verdict and no remark.
func playExample(t *testing.T, command ...string) {
	t.Helper()
	judge := strings.Fields("battleship judge --level random,density --games 3 --seed 1 --timeout 1m --json --")
	stdout, stderr := runTool(t, ".", append(judge, command...)...)
	var card struct {
		Score  float64
		Levels []struct{ Verdicts map[string]int }
	}
	if err := json.Unmarshal([]byte(stdout), &card); err != nil {
		t.Fatal(err)
	}
	if card.Score == 0 || card.Score == 100 || len(card.Levels[0].Verdicts)+len(card.Levels[1].Verdicts) > 0 || strings.Contains(stderr, "the player") {
		t.Errorf("%s%s", stdout, stderr)
	}
}

func TestExampleBotInPython(t *testing.T) {
	needTool(t, "python3")
	playExample(t, "python3", "../../examples/bot.py")
}

func TestTheJSONExamplesPlayEveryPreset(t *testing.T) {
	needTool(t, "python3")
	needTool(t, "node")
	t.Parallel()
	for _, preset := range game.Presets() {
		stdout, stderr := runTool(t, "../../examples", "battleship", "match", "cmd,protocol=json:python3 json_bot.py", "cmd,protocol=json:node json_bot.js",
			"--rules", preset, "--games", "2", "--timeout", "1m", "--json")
		if strings.Count(stdout, `"verdicts": {}`) != 2 || strings.Count(stdout, `"repeated_shots": 0`) != 2 {
			t.Errorf("%s: %s%s", preset, stdout, stderr)
		}
	}
}

func TestExampleBotInCpp(t *testing.T) {
	needTool(t, "g++")
	bot := filepath.Join(t.TempDir(), "bot.exe")
	runTool(t, ".", "g++", "-std=c++11", "-Wall", "-Werror", "-o", bot, "../../examples/bot.cpp")
	playExample(t, bot)
}

// standInSSH runs a command on this machine, in a home folder for each host. Like
// a login it starts from no variables, and sets SHELL, which GNU parallel needs.
const standInSSH = `#!/bin/sh
while [ "${1#-}" != "$1" ]; do shift; done
mkdir -p "$HOMES/$1" && cd "$HOMES/$1" && shift
[ "$1" = -- ] && shift
exec env -i HOME="$PWD" TMPDIR="$PWD" PATH="$PATH" SHELL=/bin/sh sh -c "$*"
`

// TestGNUParallelRecipe runs the recipe as the manual prints it.
func TestGNUParallelRecipe(t *testing.T) {
	needTool(t, "rsync")
	if version, _ := exec.CommandContext(t.Context(), "parallel", "--version").Output(); !strings.HasPrefix(string(version), "GNU parallel") {
		t.Skip("it needs GNU parallel, which is not the parallel of moreutils")
	}
	manual, err := os.ReadFile("../../docs/league.md")
	if err != nil {
		t.Fatal(err)
	}
	recipe := regexp.MustCompile("(?s)```sh\n(parallel .*?)```").FindSubmatch(manual)
	if recipe == nil {
		t.Fatal("the manual has no recipe")
	}
	dir := t.TempDir()
	if err := errors.Join(
		os.WriteFile(filepath.Join(dir, "ssh"), []byte(standInSSH), 0o777), os.WriteFile(filepath.Join(dir, "hosts"), []byte("1/one\n1/two\n"), 0o666),
	); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", dir)
	t.Setenv("PARALLEL_HOME", dir)
	t.Setenv("PARALLEL_SSH", filepath.Join(dir, "ssh"))
	t.Setenv("HOMES", filepath.Join(dir, "homes"))
	runTool(t, dir, "sh", "-ec", string(recipe[1]))
	if played, _ := filepath.Glob(filepath.Join(dir, "homes", "*", "part-*.jsonl")); len(played) != 4 {
		t.Errorf("the hosts have played %q", played)
	}
	merged, _ := runTool(t, dir, "sh", "-c", "battleship report part-*.jsonl --json")
	whole, _ := runTool(t, dir, strings.Fields("battleship match density hunter sweep --games 400 --seed 1 --json")...)
	if timings := regexp.MustCompile(`"seconds_per_move".*`); timings.ReplaceAllString(merged, "") != timings.ReplaceAllString(whole, "") {
		t.Errorf("the shards give\n%s\nand the whole\n%s", merged, whole)
	}
}
