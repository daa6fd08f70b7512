package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

const (
	down, right, left = "\x1b[B", "\x1b[C", "\x1b[D"

	ctrlC, ctrlF, ctrlQ, ctrlS, ctrlU, ctrlY, ctrlZ = "\x03", "\x06", "\x11", "\x13", "\x15", "\x19", "\x1a"
)

var colour = regexp.MustCompile(`\x1b\[([\d;]*;)?[34][0-8][;m]`)

func wantEnding(t *testing.T, dir, name, want string) {
	t.Helper()
	if got, err := os.ReadFile(filepath.Join(dir, name)); !strings.HasSuffix(string(got), want) {
		t.Errorf("%s has %q (%v), want it to end in %q", name, got, err, want)
	}
}

func TestAdviseScreen(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	w := openWindow(t, dir, "battleship advise --effort fast")
	w.shows(`Best: [A-J]\d+ \d`, `^ J( +\[?\d+\]?){10}`, `counted exactly`, `\^Q quit`)
	w.press("e5 mss"+left+left+"i\rF6 hit\r"+right+"\r\r").shows(`1 E5 miss`, `2 F6 hit`, `3 F7 hit`, `x +\(x\)`)
	w.press(ctrlZ).shows(`3 F7 miss`)
	w.press(ctrlY).shows(`3 F7 hit`)
	w.press("s destroyer\r").shows(`3 F7 sunk destroyer`, `Afloat: cruiser`)
	w.press("K1 miss\r").shows(`K1.* off the`)

	// A correction may leave a conflict, which another mends.
	w.press("f6 miss\r").shows(`"F7 sunk destroyer" is impossible`, `! F7`)
	w.click(`\(miss\)  hit`, 9).shows(`2 F6 hit`, `Best: `)
	w.click(`^ A `, 10).shows(`4 A2 miss`)
	w.press(ctrlS).shows(`> save battleship.txt`)
	w.press(ctrlU + "save my game.txt\r").shows(`Saved to my game.txt`)
	w.click(`\^Z undo`, 0).shows(`Undone`)
	w.press(ctrlQ).leaves(0)
	wantEnding(t, dir, "my game.txt", "\nE5 miss\nF6 hit\nF7 sunk destroyer\n")
	if !colour.MatchString(w.written()) {
		t.Error("there is no colour")
	}
}

func TestAdviseFollowsAResizeWithoutColour(t *testing.T) {
	t.Parallel()
	w := openWindow(t, t.TempDir(), "NO_COLOR=1 battleship advise --size 16x16 --fleet 2,3 --effort fast")
	w.shows(`15 +16`, `^ P `, `^ A .*[░▒▓█]`)
	w.resize(40, 12).shows(`→`, `↓`, `quit`)
	w.press("p16 hit\r").shows(`←`, `↑`, `^ P .*\(x\)`)
	w.resize(10, 4).shows(`small`)
	w.resize(120, 40).shows(`^ A `, `^ P `, `1 P16 hit`)
	w.press("q\r").leaves(0)
	w.shows(`in no file`, `^P16 hit`)
	if colour.MatchString(w.written()) {
		t.Errorf("there is colour: %q", colour.FindString(w.written()))
	}
}

func TestAdviseSalvo(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	w := openWindow(t, dir, "battleship advise --rules salvo --effort fast game.txt")
	w.shows(`Volley: `)
	w.press("\t").shows(`Picked \*:( [A-J]\d+){5}`)
	w.press(ctrlZ + "a1 b2 c3\rb2\r" + right + "\r").shows(`Picked \*: A1 C3 B3`)
	w.press(ctrlF+"c3 hit carrier\r").shows(`1 A1 miss\?`, `1 C3 hit carrier `, `Volley:( +\S+ \S+%){3} +\d`)
	w.press(ctrlQ).leaves(0)
	wantEnding(t, dir, "game.txt", "\nA1 miss, C3 hit carrier, B3 miss\n")
}

func TestNoEndLosesTheRecord(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*window){
		"Ctrl-C, at once":   func(w *window) { w.press("F6 hit\r" + ctrlC).leaves(130) },
		"a closed terminal": func(w *window) { w.press("F6 hit\r").shows(`2 F6 hit`); _ = w.master.Close(); w.exits(130) },
		"SIGTERM": func(w *window) {
			w.press("F6 hit\r").shows(`2 F6 hit`)
			_ = w.cmd.Process.Signal(syscall.SIGTERM)
			w.leaves(130)
		},
	} {
		for _, prefix := range []string{"", "--ignore-signal=HUP "} {
			t.Run(prefix+name, func(t *testing.T) {
				dir := t.TempDir()
				if err := os.WriteFile(filepath.Join(dir, "game.txt"), []byte("# with Ann\ne5 m # a guess\n"), 0o600); err != nil {
					t.Fatal(err)
				}
				w := openWindow(t, dir, "env "+prefix+"battleship advise --effort fast game.txt")
				w.shows(`1 E5 miss`)
				end(w)
				wantEnding(t, dir, "game.txt", "# with Ann\ne5 m # a guess\nF6 hit\n")
			})
		}
	}
}

func TestADumbTerminalGetsLines(t *testing.T) {
	t.Parallel()
	advise, play := openWindow(t, t.TempDir(), "TERM=dumb battleship advise --effort fast"), openWindow(t, t.TempDir(), "TERM=dumb battleship play --opponent random")
	advise.shows(`Best shot:`)
	advise.press("e5 h\r").shows(`^E5 hit\.\s+Best shot:`)
	play.press("a\r\re5\r").shows(`You: E5`)
	for _, w := range []*window{advise, play} {
		if w.press(ctrlC).exits(130); strings.Contains(w.written(), "\x1b") {
			t.Errorf("a dumb terminal gets %q", w.written())
		}
	}
}

func TestPlayScreen(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// Two ships fill the board, so whoever fires first wins.
	w := openWindow(t, dir, "battleship play --size 2x2 --fleet 2,2 --opponent hunter")
	w.shows(`Lay the .* at A1-A2`)
	w.press("r\r\r").shows(`overlaps`, `\(!\)`)
	w.press(right + "\r").shows(`The fleet is laid`)
	w.press("\r\r").shows(`You: A1 hit`, `They: [AB][12] hit`, `Your shot 2`)
	w.press("a1\r").shows(`already fired at A1`)
	w.press(down + " a2\r").shows(`Your shot 4`)
	w.click(`^ B `, 7).shows(`You win, with shot 4`)
	w.press("r").shows(`Your shots: step 1 of 4`, `4 of 4 shots hit`)
	w.press(right+right+left).shows(`step 2 of 4`, `Fired\): B1`)
	w.press("\t").shows(`Their shots: step 1 of 3`)
	w.click(`Esc back`, 0).shows(`You win`)
	w.press("s\r").shows(`Saved to battleship.txt`)
	w.press("ya\r").shows(`Your shot 1\.`, `no file`)
	w.press("resign\r").shows(`You resigned`, `^ B +2 +2 +B`)
	w.press("q").leaves(0)
	if saved, _ := os.ReadFile(filepath.Join(dir, "battleship.txt")); !regexp.MustCompile(`\nA1 hit\nB1 .*\nA2 .*\nB2 sunk`).Match(saved) {
		t.Errorf("saved %q", saved)
	}
}

func TestPlaySalvo(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	w := openWindow(t, dir, "battleship play --rules salvo --opponent random --save game.txt --seed 1")
	w.shows(`Lay the carrier`)
	w.press("a\ra1 b2 c3 d4\r"+ctrlF).shows(`takes 5 of your shots: pick 1 more`, `4 of 5 picked`, `^ J .* J `, `\^Q quit`)
	if theirs := regexp.MustCompile(`(?m)^ [A-J] .{0,29}\d`); theirs.MatchString(w.screen()) {
		t.Errorf("their fleet shows:\n%s", w.screen())
	}
	w.press("e5\rf6\r").shows(`takes only 5`)
	w.press("b2\rf6\r"+ctrlF).shows(`You: A1 .* C3 .* D4 .* E5`, `They: `, `0 of 5 picked`)
	w.press(ctrlC).leaves(130)
	if saved, _ := os.ReadFile(filepath.Join(dir, "game.txt")); !regexp.MustCompile(`\nA1 .*, C3 .*, D4 .*, E5 .*, F6 .*\n$`).Match(saved) {
		t.Errorf("saved %q", saved)
	}
}

func TestAGameInProgressIsRememberedWhenTheTerminalCloses(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	w := openWindow(t, dir, "battleship play --rules line --memory me.json")
	w.shows(`Lay the submarine`)
	w.press("a\ra5\r").shows(`You: A5`, `They: A`)
	_ = w.master.Close()
	w.exits(130)
	if saved, _ := os.ReadFile(filepath.Join(dir, "me.json")); !regexp.MustCompile(`"fired": "A\d+ \w+",\s+"received": "A5 \w+"`).Match(saved) {
		t.Errorf("saved %q", saved)
	}
}

func TestPlayFailsIfAGameIsNotRemembered(t *testing.T) {
	t.Parallel()
	for _, ending := range []string{"resign\rq", ctrlQ} {
		dir := t.TempDir()
		w := openWindow(t, dir, "battleship play --rules line --memory me.json")
		w.shows(`Lay the submarine`)
		w.press("a\ra5\r").shows(`They: A`)
		if err := os.Mkdir(filepath.Join(dir, "me.json"), 0o700); err != nil {
			t.Fatal(err)
		}
		w.press(ending).leaves(1)
		w.shows(`battleship: a game is not remembered: memory file me.json`)
	}
}

func TestAShipIsPickedUpAndLayingIsUndone(t *testing.T) {
	t.Parallel()
	w := openWindow(t, t.TempDir(), "battleship play --size 3x4 --fleet 2,3 --opponent random")
	w.shows(`Lay the 3-ship at A1-A3`)
	w.press("\r"+down+"\r").shows(`B1-B2 +2`, `The fleet is laid`)
	w.press(right+" ").shows(`in hand +2`, `at B1-B2`)
	w.press(down+"\r").shows(`C1-C2 +2`, `The fleet is laid`)
	w.press("uu").shows(`in hand +2`, `A1-A3 +3`)
	w.press("q").leaves(0)
}
