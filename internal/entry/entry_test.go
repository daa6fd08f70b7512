package entry

import (
	"fmt"
	"strings"
	"testing"
)

func TestSplitName(t *testing.T) {
	for text, want := range map[string]string{
		"engine:prior=uniform":          "engine:prior=uniform",
		"new=engine:prior=uniform":      "new",
		"cmd:A=1 ./bot":                 "cmd:A=1 ./bot",
		"cmd,dir=a:./bot":               "cmd,dir=a:./bot",
		"Doe, J=cmd,dir=a:B=1 ./b":      "Doe, J",
		"=1+1=hunter":                   "=1+1",
		"a=b=cmd:./bot --x=1":           "a=b",
		`x:y=cmd,dir="entries/x:y":./b`: "x:y",
		`a=b:c=cmd,dir="a=b:c":./b`:     "a=b:c",
	} {
		if name, player := SplitName(text); name != want || player != strings.TrimPrefix(text, want+"=") {
			t.Errorf("%s: got %q and %q", text, name, player)
		}
	}
	if name, player := SplitName("ann = cmd,dir=a:./bot"); name != "ann" || player != "cmd,dir=a:./bot" {
		t.Errorf("got %q and %q", name, player)
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"engine":                  "{engine map[] }",
		"engine:a=1, b = x:y":     "{engine map[a:1 b:x:y] }",
		"cmd:A=1,b=2 ./bot":       "{cmd map[] A=1,b=2 ./bot}",
		`cmd,a="x:y, z",b=2s:a:b`: "{cmd map[a:x:y, z b:2s] a:b}",
		`cmd,a=C:\bots:bot.exe`:   `{cmd map[a:C:\bots] bot.exe}`,
		"engine:":                 `engine has no option "": it takes a, b`,
		"cmd,c=1:./bot":           `cmd has no option "c": it takes a, b`,
		"cmd,a=:./bot":            "cmd: write a=VALUE",
		"engine:a":                "engine: write a=VALUE",
		"engine:a=1,a=2":          "engine: a is given twice",
		`cmd,a="x"y:./bot`:        `cmd: "y:./bot" is out of place after the closing quote`,
	} {
		p, err := Parse(text, "a", "b")
		got := fmt.Sprint(p)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`x:y=cmd,a="x:y",b=C:\z:./bot`)
	f.Add("engine:a=1,b=2")
	f.Fuzz(func(t *testing.T, text string) {
		_, player := SplitName(text)
		if p, err := Parse(player, "a", "b"); err == nil && (!strings.HasPrefix(player, p.Kind) || !strings.HasSuffix(text, p.Command)) {
			t.Errorf("got %+v", p)
		}
	})
}
