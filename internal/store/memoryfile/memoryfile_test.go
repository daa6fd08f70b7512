package memoryfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/internal/seed"
	"example.com/battleship/player"
)

const samplePath = "testdata/version-1.json"

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func textOf(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func mustRead(t testing.TB, path string) *Contents {
	t.Helper()
	contents, err := Read(path)
	check(t, err)
	return contents
}

func scratch(t testing.TB) string { return filepath.Join(t.TempDir(), "memory.json") }

// numbered returns a classic game that differs from that of any other number below 10,000.
func numbered(n int) memory.Game {
	miss := func(n int) []game.Shot { return []game.Shot{{Cell: game.At(n/10, n%10)}} }
	return memory.Game{Fired: miss(n % 100), Received: miss(n / 100)}
}

func wantGames(t *testing.T, path string, want ...memory.Game) {
	t.Helper()
	if got := mustRead(t, path).Games; !slices.EqualFunc(got, want, memory.Game.Equal) {
		t.Errorf("the file has %v, want %v", got, want)
	}
}

func TestVersion1(t *testing.T) {
	sample := mustRead(t, samplePath)
	if got := fmt.Sprint(sample.Rules.Get("size"), sample.Games[0].Fired[5], sample.Games[0].Received[2], sample.Games[1]); got !=
		"4x5D5 sunk aircraft carrier A3 hit {[A1 hit B1 miss] []}" {
		t.Errorf("read %s", got)
	}
	path := scratch(t)
	for _, g := range sample.Games {
		check(t, Append(path, sample.Rules, g))
	}
	if got := textOf(t, path); got != strings.ReplaceAll(textOf(t, samplePath), "\r", "") {
		t.Errorf("wrote %s", got)
	}
	m, err := Load(path, sample.Rules, nil)
	check(t, err)
	if m.Games() != 2 || m.Lateness(game.At(0, 0)) >= m.Lateness(game.At(3, 4)) {
		t.Errorf("%d games taught that A1 waits %g shots and D5 %g", m.Games(), m.Lateness(game.At(0, 0)), m.Lateness(game.At(3, 4)))
	}
}

func TestAnyShipsNameSurvives(t *testing.T) {
	for _, name := range []string{"Tug, old", "Tug, B1 miss", `"Tug"`, "Tug,", "tug  boat; 3"} {
		rules := game.Rules{Rows: 4, Columns: 4, Fleet: []game.Ship{{Name: name, Length: 1}, {Name: "Tug", Length: 2}}, Announce: game.AnnounceNamed}
		check(t, rules.Validate())
		shots := []game.Shot{
			{Cell: game.At(0, 0), Answer: game.Answer{Result: game.Sunk, Ship: name}},
			{Cell: game.At(2, 0), Answer: game.Answer{Result: game.Hit, Ship: "Tug"}},
			{Cell: game.At(3, 3)},
		}
		text, err := Encode(&Contents{Rules: rules, Games: []memory.Game{{Fired: shots}}})
		check(t, err)
		read, err := Decode(text)
		check(t, err)
		if !read.Rules.Equal(rules) || !slices.Equal(read.Games[0].Fired, shots) {
			t.Errorf("%q comes back as %v", name, read)
		}
	}
}

func TestAFileThatAnEditorSavedIsRead(t *testing.T) {
	sample := textOf(t, samplePath)
	for _, text := range []string{
		"\ufeff" + sample, strings.ReplaceAll(sample, "\n", "\r\n"), strings.ReplaceAll(sample, "\n", ""),
		"\xff\xfe" + strings.Join(strings.Split(sample, ""), "\x00") + "\x00",
	} {
		path := scratch(t)
		check(t, os.WriteFile(path, []byte(text), 0o666))
		wantGames(t, path, mustRead(t, samplePath).Games...)
	}
}

func TestABlankFileIsOnlyWrittenForAGame(t *testing.T) {
	path := scratch(t)
	m, err := Load(path, game.Classic(), nil)
	check(t, err)
	check(t, Append(path, game.Classic(), memory.Game{}))
	if left, _ := os.ReadDir(filepath.Dir(path)); m.Games() != 0 || len(left) > 0 {
		t.Errorf("%d games, and the files %v", m.Games(), left)
	}
	check(t, os.WriteFile(path, nil, 0o666))
	if _, err := Read(path); !errors.Is(err, ErrBlank) {
		t.Errorf("an empty file gives %v", err)
	}
	check(t, Append(path, game.Classic(), numbered(1)))
	wantGames(t, path, numbered(1))
}

func TestABadFileIsNeverOverwritten(t *testing.T) {
	sample, rules := textOf(t, samplePath), mustRead(t, samplePath).Rules
	with := func(old, changed string) string { return strings.Replace(sample, old, changed, 1) }
	for want, text := range map[string]string{
		"not a memory file":                 "E5 miss\n",
		"larger than 1000000 bytes":         strings.Repeat(" ", maxBytes+1) + sample,
		"line 20: unexpected end":           strings.TrimRight(sample, "}\r\n"),
		"line 22: invalid character":        sample + sample,
		"newer program: it has version 2":   strings.Replace(with(`"version": 1`, `"version": 2`), `"games": [`, `"games": 7, "other": [`, 1),
		"no valid version":                  with(`"version": 1,`, ""),
		"line 18: a misplaced number":       with(`""`, "5"),
		`unknown field "fried"`:             with("fired", "fried"),
		"no list of games":                  strings.TrimRight(strings.Split(sample, `"games"`)[0], ", \r\n") + "}",
		"the most is 100":                   with("[", "["+strings.Repeat("{},", MaxGames)),
		"the rules must be":                 with(`"touch": "any",`, ""),
		"does not fit":                      with("4x5", "2x2"),
		`its size is "5x5", not "4x5"`:      with("4x5", "5x5"),
		`game 2: fired shot 2: "E1 miss"`:   with("B1 miss", "E1 miss"),
		`game 2: fired shot 2: A1 was`:      with("B1 miss", "A1 miss"),
		`received shot 5: "sunk \x1b[2J" i`: with("B3 sunk destroyer", `B3 sunk \u001b[2J`),
	} {
		path := scratch(t)
		check(t, os.WriteFile(path, []byte(text), 0o666))
		_, loading := Load(path, rules, nil)
		for _, err := range []error{loading, Append(path, rules, numbered(1))} {
			if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
				t.Errorf("got %v, want %q and the path", err, want)
			}
		}
		if textOf(t, path) != text {
			t.Errorf("%s: the file has changed", want)
		}
	}
}

func TestAnIllegalShotIsNotWritten(t *testing.T) {
	path := scratch(t)
	check(t, Append(path, game.Classic(), numbered(1)))
	if err := Append(path, game.Classic(), memory.Game{Received: []game.Shot{{Cell: game.At(12, 0)}}}); err == nil {
		t.Error("a shot off the board was accepted")
	}
	wantGames(t, path, numbered(1))
}

func TestTheOldestGamesGo(t *testing.T) {
	full := &Contents{Rules: game.Classic()}
	for n := range MaxGames {
		full.Games = append(full.Games, numbered(n))
	}
	text, err := Encode(full)
	check(t, err)
	path := scratch(t)
	check(t, os.WriteFile(path, text, 0o666))
	check(t, Append(path, full.Rules, numbered(MaxGames)))
	wantGames(t, path, append(full.Games[1:], numbered(MaxGames))...)
}

func TestTheLongestGamesStayWithinTheSize(t *testing.T) {
	ship := game.Ship{Name: "a" + strings.Repeat("<", 39), Length: 16}
	c := &Contents{Rules: game.Rules{Rows: 16, Columns: 16, Fleet: slices.Repeat([]game.Ship{ship}, 16), Announce: game.AnnounceNamed}}
	var shots []game.Shot
	for _, cell := range c.Rules.Cells().List() {
		shots = append(shots, game.Shot{Cell: cell, Answer: c.Rules.Announce.Answer(ship, cell.Column() == 15)})
	}
	c.Games = append(slices.Repeat([]memory.Game{{Fired: shots, Received: shots}}, 20), numbered(1))
	text, err := Encode(c)
	check(t, err)
	back, err := Decode(text)
	check(t, err)
	if len(back.Games) != 8 || !back.Games[7].Equal(numbered(1)) {
		t.Errorf("%d games in %d bytes", len(back.Games), len(text))
	}
}

func TestWritersAtOnceLoseNoGameAndReadersSeeWholeFiles(t *testing.T) {
	const writers = 16
	path := scratch(t)
	var group sync.WaitGroup
	for n := range writers {
		group.Go(func() {
			// Every writer's game starts alike, as with bots on one seed.
			err := errors.Join(Append(path, game.Classic(), numbered(999)), amend(path, game.Classic(), numbered(999), numbered(n)))
			if _, reading := Read(path); err != nil || reading != nil {
				t.Error(err, reading)
			}
		})
	}
	group.Wait()
	games := mustRead(t, path).Games
	for n := range writers {
		if len(games) != writers || !slices.ContainsFunc(games, numbered(n).Equal) {
			t.Fatalf("game %d of %d is not in %v", n, writers, games)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(textOf(f, samplePath)))
	f.Fuzz(func(t *testing.T, text []byte) {
		contents, err := Decode(text)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\x1b\n") {
				t.Errorf("a control character in %q", err)
			}
			return
		}
		again, err := Encode(contents)
		check(t, err)
		back, err := Decode(again)
		check(t, err)
		if !back.Rules.Equal(contents.Rules) || !slices.EqualFunc(back.Games, contents.Games, memory.Game.Equal) {
			t.Errorf("%v came back as %v", contents, back)
		}
		_, err = contents.Learn(nil)
		check(t, err)
	})
}

// BenchmarkFullFile times what a bot does before and after a game.
func BenchmarkFullFile(b *testing.B) {
	rules, path := game.Classic(), scratch(b)
	hunter, err := player.Named("hunter", rules)
	check(b, err)
	random := seed.Rand(1, "games", 0)
	side := func() (shots []game.Shot) {
		referee, err := game.NewReferee(rules, hunter.Place(random))
		check(b, err)
		for shooter := hunter.NewShooter(random); !referee.Defeated(); {
			cell := shooter.Aim()
			shots = append(shots, game.Shot{Cell: cell, Answer: referee.Fire(cell)})
			check(b, shooter.Observe(shots[len(shots)-1]))
		}
		return shots
	}
	add := func() { check(b, Append(path, rules, memory.Game{Fired: side(), Received: side()})) }
	for range MaxGames {
		add()
	}
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			_, err := Load(path, rules, nil)
			check(b, err)
		}
	})
	b.Run("append", func(b *testing.B) {
		for b.Loop() {
			add()
		}
	})
}
