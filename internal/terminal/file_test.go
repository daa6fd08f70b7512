package terminal

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

var quickly = board.Options{Effort: player.Fast, Prior: odds.Uniform(), Quick: true}

func open(t *testing.T, text string, settings notation.Settings) *Advisor {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	record, err := notation.Read(strings.NewReader(text), settings)
	if err != nil {
		t.Fatal(err)
	}
	v, err := NewAdvisor(record, text, path, "", quickly)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func obey(t *testing.T, v *Advisor, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if _, _, err := v.answer(t.Context(), line); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s has %q (%v), want %q", filepath.Base(path), got, err, want)
	}
}

func TestSavingKeepsWhatWasWritten(t *testing.T) {
	for name, test := range map[string]struct {
		text, lines, want string
		settings          notation.Settings
	}{
		"a new file":        {text: "", lines: "E5 miss", want: "rules: classic\n\nE5 miss\n"},
		"no last line end":  {text: "Monday\n# with Ann\n1. e5 m # hm", lines: "f6 h", want: "Monday\n# with Ann\n1. e5 m # hm\nF6 hit\n"},
		"Windows line ends": {text: "\ufeffe5 m # hm\r\nf6 m\r\n", lines: "correct e5 h|a1 m", want: "E5 hit # hm\r\nf6 m\r\nA1 miss\r\n"},
		"a shot taken out":  {text: "e5 m # hm\nf6 m\n# end\n", lines: "remove e5", want: "# hm\nf6 m\n# end\n"},
		"undone and redone": {text: "e5 m # hm\nf6 m\n", lines: "undo|undo|redo|redo", want: "e5 m # hm\nf6 m\n"},
		"two on a line":     {text: "e5 m, f6 m // both\n", lines: "correct f6 hit", want: "E5 miss, F6 hit // both\n"},
		"rules from a flag": {text: "# ours\ne5 m\n", settings: notation.Settings{"rules": "russian"}, lines: "a1 m", want: "rules: russian\n\n# ours\ne5 m\nA1 miss\n"},
		"Cyrillic":          {text: "", lines: "д5 мимо|а1 мимо", want: "rules: classic\nletters: columns\n\nД5 miss\nА1 miss\n"},
		"a drawing":         {text: "size: 2x4\nfleet: 2\no...\n....\n", lines: "b4 m", want: "size: 2x4\nfleet: 2\no...\n....\nB4 miss\n"},
		"volleys":           {text: "rules: salvo\na1 m, a2 m # one\n", lines: "b1 m, b2 m", want: "rules: salvo\na1 m, a2 m # one\nB1 miss, B2 miss\n"},
		"a volley anew":     {text: "rules: salvo\nc1 m, c2 m\na1 m, a2 m # two\n", lines: "undo|a1 m, b2 m", want: "rules: salvo\n# two\nC1 miss, C2 miss\nA1 miss, B2 miss\n"},
		"a shot a line":     {text: "rules: salvo\na1 m\na2 m # two\n", lines: "b1 m, b2 m", want: "rules: salvo\n# two\nA1 miss, A2 miss\nB1 miss, B2 miss\n"},
	} {
		t.Run(name, func(t *testing.T) {
			v := open(t, test.text, test.settings)
			path := v.file.path
			obey(t, v, strings.Split(test.lines, "|")...)
			wantFile(t, path, test.want)
		})
	}
}

func TestATableIsLeftAsItIs(t *testing.T) {
	const table = "game,cell,result\n1,E5,miss\n2,A1,hit\n"
	v := open(t, table, notation.Settings{"where": "game=1"})
	path := v.file.path
	obey(t, v, "F6 hit", "undo", "undo")
	wantFile(t, path, table)
	obey(t, v, "redo")
	wantFile(t, filepath.Join(filepath.Dir(path), "game-2.txt"), "rules: classic\n\nE5 miss\n")
}

func TestACodePageIsNotMixedWithUTF8(t *testing.T) {
	const russian = "# \xe7\xf0\xff\n\xc45 miss\n"
	v := open(t, russian, notation.Settings{"encoding": "windows-1251"})
	path := v.file.path
	obey(t, v, "Е6 hit")
	wantFile(t, path, russian)
	wantFile(t, v.file.path, "rules: classic\nletters: columns\n\nД5 miss\nЕ6 hit\n")
}

func TestNoOtherTextIsWrittenOver(t *testing.T) {
	v := open(t, "E5 miss\n", nil)
	path := v.file.path
	if err := os.WriteFile(path, []byte("A1 miss\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	obey(t, v, "F6 hit")
	if _, err := v.command(t.Context(), "save "+path, v.add); err == nil {
		t.Error("a file that exists is taken")
	}
	wantFile(t, path, "A1 miss\n")
	wantFile(t, filepath.Join(filepath.Dir(path), "game-2.txt"), "E5 miss\nF6 hit\n")
}

func TestAFailedSaveIsToldAndFailsTheRun(t *testing.T) {
	v := open(t, "size: 4x4\nfleet: 2\n", nil)
	if err := os.RemoveAll(filepath.Dir(v.file.path)); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := v.Lines(t.Context(), strings.NewReader("A1 miss\n"), &out, io.Discard, false); err == nil || !strings.Contains(out.String(), "A1 miss. NOT SAVED") {
		t.Errorf("error %v after:\n%s", err, &out)
	}
}
