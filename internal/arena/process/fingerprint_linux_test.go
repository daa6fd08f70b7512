package process

import (
	"os/exec"
	"testing"
)

func TestAFingerprintChangesWithTheProgramAlone(t *testing.T) {
	for _, c := range []struct {
		line, dir, change string
		changes           bool
	}{
		{"./run", "ann", "echo >> ann/lib/part", true},
		{"./run", "ann", "mv ann/lib/part ann/lib/other", true},
		{"./run", "ann", "chmod -x ann/run", true},
		{"./run", "ann", "ln -sfn other ann/link", true},
		{"./run", "ann", "echo >> bot", true}, // by a link
		{"./run", "late", "cp -r ann late", true},
		{"./run", "ann", "touch -d 2001-01-01 ann/run; mv ann old; ln -s old ann", false},
		{"./run", "ann", "cd ann; mkdir __pycache__; touch __pycache__/a .q.battleship-lock; echo ours > q; mkfifo pipe", false},
		{"./bot log", "", "echo >> bot", true},
		{"./bot log", "", "echo >> log", false},
		{"./bot -u bot.py", "", "echo >> bot.py", true},
		{"sh log", "", "echo >> log", true},
		{"sh Bot", "", "echo >> Bot.class", true},
		{"sh bot.py --memory log", "", "echo >> log", false},
		{"A=1 sh 'my script' | cat", "", "echo >> 'my script'", true},
	} {
		t.Chdir(t.TempDir())
		lay(t, map[string]string{"ann/run": "", "ann/lib/part": "", "ann/link": "->run", "ann/out": "->../bot", "bot": "", "log": "", "bot.py": "", "Bot.class": "", "my script": ""})
		command, _ := Parse(c.line, c.dir)
		ours := func(path string) bool { return path == "ann/q" }
		before := command.Fingerprint(ours)
		if err := exec.Command("sh", "-c", c.change).Run(); err != nil {
			t.Fatal(err)
		}
		if changed := command.Fingerprint(ours) != before; changed != c.changes {
			t.Errorf("%s, after %s: changed is %t", c.line, c.change, changed)
		}
	}
}
