package results

import (
	"bytes"
	"encoding/csv"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"
)

const sample = "testdata/version-1.jsonl"

func TestVersion1IsReadAndWrittenBack(t *testing.T) {
	text := readFile(t, sample)
	reader, err := NewReader(bytes.NewReader(text))
	must(t, err)
	tally, written := NewTally(reader.Settings()), encodeHeader(reader.Settings())
	must(t, reader.AddTo(tally, func(g *Game) error {
		written = append(written, g.Line()...)
		return nil
	}))
	if !bytes.Equal(written, bytes.Replace(text, []byte(`"version":1`), []byte(`"version":3`), 1)) {
		t.Errorf("written back as\n%s", written)
	}
	summary := tally.Summary()
	density, crasher := summary.Players[1], summary.Players[2]
	if summary.Games != 6 || density.Wins != 4 || density.MeanShotsToWin != 40.5 || density.Elo.Finite() ||
		crasher.Verdicts[Crash] != 4 || crasher.First[0].Stderr != "no fleet today\n" {
		t.Errorf("got %s", encodeLine(summary))
	}
}

func TestDamageIsNamedWithItsLine(t *testing.T) {
	good := string(readFile(t, sample))
	for _, c := range [][3]string{
		{`"version":1,"rules":{`, `"version":4,"rules":7,"x":{`, "line 1: the file has version 4"},
		{`"10x10"`, `"99x10"`, "line 1: size"},
		{`"count":1`, `"count":0`, "line 1: --shard"},
		{`"game":2`, `"game":7`, "line 3: game 7 is foreign"},
		{`"game":2`, `"game":4`, "line 3: game 4 is foreign"},
		{`"game":2,"winner":0`, `"game":2,"winner":1`, "line 3: game 2: the winner is not"},
		{`"game":2,"winner":0`, `"game":2,"winner":2`, "line 3: not a game"},
		{`"nanoseconds":0`, `"nanoseconds":-1`, "line 4: game 3: a time is negative"},
		{`"shots":"`, `"shots":"K1 `, `line 2: game 1: "K1" is not a cell`},
		{`"fleet":"destroyer 2`, `"fleet":"destroyer 1`, "line 2: game 1: "},
		{`"cause":"crash"`, `"cause":"\u001b"`, `line 4: game 3: side 1 cannot have the verdict "\x1b"`},
		{`{"game":3`, strings.Repeat(" ", maxLineBytes), "line 4: longer than"},
	} {
		if _, err := tallyOf([]byte(strings.Replace(good, c[0], c[1], 1))); err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("%.40s: got %v, want %s", c[1], err, c[2])
		}
	}
}

func TestAnEditorsChangesDoNoHarm(t *testing.T) {
	good := readFile(t, sample)
	want, err := tallyOf(good)
	must(t, err)
	got, err := tallyOf([]byte("\uFEFF" + strings.TrimSpace(strings.ReplaceAll(string(good), "\n", "\r\n\r\n"))))
	must(t, err)
	if !bytes.Equal(encodeLine(got.Summary()), encodeLine(want.Summary())) {
		t.Errorf("got %+v", got.Summary())
	}
}

func FuzzReader(f *testing.F) {
	f.Add(readFile(f, sample))
	f.Add(readFile(f, "testdata/version-2.jsonl"))
	f.Add(readFile(f, "testdata/version-3.jsonl"))
	f.Fuzz(func(t *testing.T, text []byte) {
		tally, err := tallyOf(text)
		if err != nil {
			return
		}
		summary, wins := tally.Summary(), 0
		for _, player := range summary.Players {
			wins += player.Wins
		}
		if wins != summary.Games || summary.Games > summary.Planned || len(encodeLine(summary)) == 1 {
			t.Errorf("got %+v", summary)
		}
	})
}

func TestCSVIsInOrderAndHoldsNoFormula(t *testing.T) {
	const games = 3 * sortWindow
	var out bytes.Buffer
	writer := NewCSV(&out, []string{"=1+1", "a,\"b\"\x1b"})
	for i := range games {
		must(t, writer.Write(&Game{Number: i ^ 63 + 1, Sides: [2]Side{{}, {Player: 1}}}))
	}
	must(t, writer.Close())
	rows, err := csv.NewReader(&out).ReadAll()
	must(t, err)
	for i := 1; i <= games; i++ {
		if row := rows[i]; row[0] != strconv.Itoa(i) || row[1] != "'=1+1" || row[2] != `a,"b"\x1b` {
			t.Fatalf("row %d is %q", i, row)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, path string) []byte {
	text, err := os.ReadFile(path)
	must(t, err)
	return text
}

func tallyOf(text []byte) (*Tally, error) {
	reader, err := NewReader(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	tally := NewTally(reader.Settings())
	return tally, reader.AddTo(tally, nil)
}

func TestVersion2IsReadAndWrittenBack(t *testing.T) {
	text := readFile(t, "testdata/version-2.jsonl")
	reader, err := NewReader(bytes.NewReader(text))
	must(t, err)
	tally, written := NewTally(reader.Settings()), encodeHeader(reader.Settings())
	must(t, reader.AddTo(tally, func(g *Game) error {
		written = append(written, g.Line()...)
		return nil
	}))
	want := Limits{Timeout: 5 * time.Second, StartTimeout: time.Minute, CPU: time.Second, Memory: 32 << 20}
	if level := tally.Scorecard().Levels[1]; !bytes.Equal(written, bytes.Replace(text, []byte(`"version":2`), []byte(`"version":3`), 1)) || !tally.Judge || tally.Limits != want || level.Games != 1 || level.Memory == 0 {
		t.Errorf("got %+v, written back as\n%s", level, written)
	}
}

func TestVersion3IsReadAndWrittenBack(t *testing.T) {
	text := readFile(t, "testdata/version-3.jsonl")
	reader, err := NewReader(bytes.NewReader(text))
	must(t, err)
	s, written := reader.Settings(), encodeHeader(reader.Settings())
	must(t, reader.AddTo(NewTally(s), func(g *Game) error {
		written = append(written, g.Line()...)
		return nil
	}))
	if !bytes.Equal(written, text) || s.Resident != 256<<20 || s.Sandbox != "auto" || len(s.Fingerprints["ann"]) != 24 || len(s.Fingerprints) != 1 {
		t.Errorf("got %+v, written back as\n%s", s, written)
	}
}
