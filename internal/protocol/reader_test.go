package protocol_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
)

const fleet = "1 1 0\n3 1 0\n5 1 0\n7 1 0\n1 10 1\n"

func readAll(in io.Reader, rules game.Rules) (game.Layout, []game.Cell, error) {
	moves := protocol.MindCoding.NewReader(in, rules)
	layout, err := moves.Layout()
	var shots []game.Cell
	for err == nil {
		var shot [1]game.Cell
		if err = moves.Volley(shot[:]); err == nil {
			shots = append(shots, shot[0])
		}
	}
	return layout, shots, err
}

func TestReaderTakesTokensHoweverSplit(t *testing.T) {
	for _, space := range []string{" ", "\n", "\r\n", "\t \n\n"} {
		text := strings.Join(strings.Fields(fleet+"2 10 10 1"), space)
		layout, shots, err := readAll(iotest.OneByteReader(strings.NewReader(text)), game.Classic())
		if !errors.Is(err, io.EOF) || protocol.FormatLayout(layout) != fleet || len(shots) != 2 || shots[0] != game.At(1, 9) || shots[1] != game.At(9, 0) {
			t.Errorf("split by %q: %v, %v, %v", space, layout, shots, err)
		}
	}
}

func TestReaderNamesTheCauseAndQuotesTheLine(t *testing.T) {
	for _, c := range []struct {
		in    string
		fault protocol.Fault
		want  string
	}{
		{"1 1 0\n1 2 1\n5 5 0\n", protocol.Overlap, `the cruiser at A2 overlaps the destroyer, in line "1 2 1"`},
		{"1 1 0\r\n2 3 0\r\n", protocol.Touch, `line "2 3 0"`},
		{"1 10 0\n", protocol.OffBoard, `line "1 10 0"`},
		{"10 1 1\n", protocol.OffBoard, `line "10 1 1"`},
		{"0 0 0\n", protocol.OffBoard, "x is 1 to 10"},
		{"1 1 2\n", protocol.Malformed, `0 or 1, in line "1 1 2"`},
		{"1 1 0 destroyer here\n", protocol.Malformed, `line "1 1 0 destroyer here"`},
		{fleet + "11\n1\n", protocol.OffBoard, `line "11\n1"`},
		{fleet + "257 1\n", protocol.OffBoard, `line "257 1"`},
		{fleet + "1 99999999999999999999\n", protocol.OffBoard, `line "1 99999999999999999999"`},
		{fleet + strings.Repeat("1 1 ", 100) + "-1 4\n", protocol.OffBoard, `-1 4"`},
		{fleet + "\x1b[2J\xff 5\n", protocol.Malformed, `line "\x1b[2J\xff 5"`},
		{fleet + strings.Repeat("7", 1<<20), protocol.Endless, `777"...`},
		{fleet + strings.Repeat("\n", 1<<20), protocol.Endless, "blank space"},
	} {
		_, _, err := readAll(strings.NewReader(c.in), rulesWith(t, "touch: none"))
		if bad, ok := errors.AsType[*protocol.MoveError](err); !ok || bad.Fault != c.fault || !strings.Contains(bad.Error(), c.want) {
			t.Errorf("%.60q: got %v, want fault %d with %s", c.in, err, c.fault, c.want)
		}
	}
}
