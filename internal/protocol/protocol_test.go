package protocol_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/player"
)

// pond has a dinghy on C3 and a tug on A1-B1.
func pond(t testing.TB, settings ...string) (game.Rules, game.Layout) {
	return rulesWith(t, append([]string{"size: 3x3", "fleet: dinghy 1, tug 2", "announce: reveal"}, settings...)...),
		game.Layout{{Origin: game.At(2, 2), Length: 1}, {Length: 2, Vertical: true}}
}

const (
	pondInJSON       = `{"ships":[{"row":2,"column":2,"vertical":false},{"row":0,"column":0,"vertical":true}]}` + "\n"
	pondOnHackerRank = "2 2\n0 0:1 0\n"
)

func TestWhatTheJudgeWrites(t *testing.T) {
	for p, want := range map[protocol.Protocol]string{
		protocol.JSON: `{"type":"start","version":1,"rows":3,"columns":3,"ships":[{"name":"dinghy","length":1},{"name":"tug","length":2}],"touch":"any","announce":"reveal","turn":"alternate"}
{"type":"fire","count":1,"board":["...","...","..."],"answers":[],"incoming":[]}
{"type":"fire","count":1,"board":["x.o","...","..."],"answers":[{"row":0,"column":2,"result":"miss"},{"row":0,"column":0,"result":"hit"}],"incoming":[{"row":1,"column":2}]}
{"type":"fire","count":1,"board":["#.o","#..","..."],"answers":[{"row":1,"column":0,"result":"sunk","cells":[{"row":0,"column":0},{"row":1,"column":0}]},{"row":0,"column":0,"result":"hit"}],"incoming":[{"row":1,"column":2}]}
{"type":"end","won":false,"answers":[],"incoming":[]}
`,
		protocol.HackerRank: "INIT\n3\n---\n---\n---\n3\nh-m\n---\n---\n3\nd-m\nd--\n---\n",
	} {
		rules, fleet := pond(t)
		referee, _ := game.NewReferee(rules, fleet)
		judge := p.NewWriter(rules)
		got := judge.AskFleet() + judge.AskShots(1)
		for _, cells := range [][]game.Cell{{game.At(0, 2), game.At(0, 0)}, {game.At(1, 0), game.At(0, 0)}} {
			for _, c := range cells {
				judge.Fired(game.Shot{Cell: c, Answer: referee.Fire(c)})
			}
			judge.Received(game.At(1, 2))
			got += judge.AskShots(1)
		}
		if got += judge.End(false); got != want {
			t.Errorf("%s: got\n%swant\n%s", p, got, want)
		}
	}
}

// read returns the fleet and the first volley of an output.
func read(p protocol.Protocol, rules game.Rules, output string, count int) (game.Layout, []game.Cell, error) {
	moves, volley := p.NewReader(strings.NewReader(output), rules), make([]game.Cell, count)
	fleet, err := moves.Layout()
	if err == nil {
		err = moves.Volley(volley)
	}
	return fleet, volley, err
}

func TestMovesAsProgramsPrintThem(t *testing.T) {
	rules, want := pond(t)
	for p, outputs := range map[protocol.Protocol][]string{
		protocol.JSON: {
			protocol.JSON.FormatFleet(want) + protocol.JSON.FormatShots([]game.Cell{game.At(1, 2)}),
			"\r\n" + `{"note": "hi", "ships": [{"row": 2.0, "column": 2}, {"column": 0, "row": 0, "vertical": true, "name": "tug"}]}` + "\r\n\r\n" + ` {"shots": [{"row": 1, "column": 2}]}`,
		},
		protocol.HackerRank: {
			protocol.HackerRank.FormatFleet(want) + protocol.HackerRank.FormatShots([]game.Cell{game.At(1, 2)}),
			"2 2:2 2 \r\n\r\n1 0 : 0  0\r\n1\t2",
		},
	} {
		for _, output := range outputs {
			if fleet, volley, err := read(p, rules, output, 1); err != nil || !slices.Equal(fleet, want) || volley[0] != game.At(1, 2) {
				t.Errorf("%q: got %v, %v, %v", output, fleet, volley, err)
			}
		}
	}
}

func TestABadMoveIsNamedWithItsPlace(t *testing.T) {
	const first = `{"ships":[{"row":2,"column":2},`
	for _, c := range []struct {
		p      protocol.Protocol
		output string
		fault  protocol.Fault
		want   string
	}{
		{protocol.JSON, "{\n", protocol.Malformed, `expected {"ships": [...]} as JSON on one line, got line 1, "{"`},
		{protocol.JSON, "[]\n", protocol.Malformed, "as JSON on one line"},
		{protocol.JSON, `{"fleet":[]}`, protocol.Malformed, "expected a list, got no such field, in ships of line 1, `{\"fleet\":[]}`"},
		{protocol.JSON, `{"ships":[]}`, protocol.Malformed, "expected 2 in the list, got 0, in ships of line 1"},
		{protocol.JSON, first + `[0,0]]}`, protocol.Malformed, "got a list, in ships[1] of line 1"},
		{protocol.JSON, first + `{"row":"0"}]}`, protocol.Malformed, `expected a whole number, got the string "0", in ships[1].row of line 1`},
		{protocol.JSON, first + `{"row":0,"column":0.5}]}`, protocol.Malformed, "got 0.5, in ships[1].column of line 1"},
		{protocol.JSON, first + `{"row":0,"column":0,"vertical":1}]}`, protocol.Malformed, "expected true or false, got 1, in ships[1].vertical of line 1"},
		{protocol.JSON, first + `{"row":2,"column":0,"vertical":true}]}`, protocol.OffBoard, "the end of the tug is off the board (row is 0 to 2, column is 0 to 2), in ships[1] of line 1"},
		{protocol.JSON, first + `{"row":2,"column":1,"vertical":false}]}`, protocol.Overlap, "overlaps the dinghy, in ships[1] of line 1"},
		{protocol.JSON, first + `{"row":1,"column":0,"vertical":false}]}`, protocol.Touch, "touches the dinghy, in ships[1] of line 1"},
		{protocol.JSON, pondInJSON + `{"shots":[{"row":0,"column":0}]}`, protocol.Malformed, "expected 2 in the list, got 1, in shots of line 2"},
		{protocol.JSON, pondInJSON + "\n" + `{"shots":[{"row":0,"column":0},{"row":1e99,"column":0}]}`, protocol.OffBoard, "in shots[1] of line 3"},
		{protocol.JSON, pondInJSON + `{"shots":[{"row":0,"column":-1},null]}`, protocol.OffBoard, "row 0, column -1 is off the board"},
		{protocol.JSON, strings.Repeat("[", 1<<17), protocol.Endless, "64 KB without an end"},
		{protocol.HackerRank, "0 0:1 0\n2 2\n", protocol.Malformed, `length 1, as ships come shortest first, in line "0 0:1 0"`},
		{protocol.HackerRank, "2 2\n0 0:1 1\n", protocol.Malformed, "a straight ship of length 2"},
		{protocol.HackerRank, "2 2\n0 0\n", protocol.Malformed, `expected the tug as "r c:r c"`},
		{protocol.HackerRank, "2 2\n3 0:2 0\n", protocol.OffBoard, `in line "3 0:2 0"`},
		{protocol.HackerRank, pondOnHackerRank + "(1, 2)\n", protocol.Malformed, `expected a shot "r c", got line "(1, 2)"`},
		{protocol.HackerRank, pondOnHackerRank + "1 2:1 2\n", protocol.Malformed, `expected a shot "r c"`},
		{protocol.HackerRank, pondOnHackerRank + "0 3\n", protocol.OffBoard, "column is 0 to 2"},
	} {
		rules, _ := pond(t, "touch: none")
		_, _, err := read(c.p, rules, c.output, 2)
		if bad, isBad := errors.AsType[*protocol.MoveError](err); !isBad || bad.Fault != c.fault || !strings.Contains(bad.Error(), c.want) {
			t.Errorf("%.80q: got %v, want fault %d with %s", c.output, err, c.fault, c.want)
		}
	}
}

func FuzzMoves(f *testing.F) {
	f.Add(uint8(protocol.MindCoding), "3 3 0\n1 1 1\n1 1\n")
	f.Add(uint8(protocol.JSON), pondInJSON+`{"shots":[{"row":0,"column":0}]}`)
	f.Add(uint8(protocol.HackerRank), pondOnHackerRank+"1 1\x1b")
	rules, _ := pond(f)
	f.Fuzz(func(t *testing.T, p uint8, output string) {
		fleet, volley, err := read(protocol.Protocol(int(p)%len(protocol.Names())), rules, output, 1)
		if err == nil {
			if _, err := game.NewReferee(rules, fleet); err != nil || !rules.Contains(volley[0]) {
				t.Errorf("took %v and %v: %v", fleet, volley, err)
			}
		} else if strings.ContainsFunc(err.Error(), func(c rune) bool { return c < ' ' }) || len(err.Error()) > 1000 {
			t.Errorf("the error is not one short line: %q", err)
		}
	})
}

func TestARefusalNamesTheProtocolThatWillDo(t *testing.T) {
	for _, preset := range game.Presets() {
		rules, _ := game.Preset(preset)
		for p, own := range map[protocol.Protocol]string{protocol.MindCoding: "classic", protocol.JSON: preset, protocol.HackerRank: "hackerrank"} {
			if err := p.Check(rules); (err == nil) != (preset == own) || err != nil && !strings.Contains(err.Error(), "--protocol json") {
				t.Errorf("%s under %s: %v", preset, p, err)
			}
		}
	}
}

func dealing(name string) protocol.Dealer {
	return func(rules game.Rules) (game.Layout, player.Shooter, error) {
		strategy, err := player.Named(name, rules)
		if err != nil {
			return nil, nil, err
		}
		layout, shooter := protocol.Deal(strategy, 1)
		return layout, shooter, nil
	}
}

func botOutput(p protocol.Protocol, rules game.Rules, deal protocol.Dealer, in string) (string, error) {
	var out strings.Builder
	err := p.Play(strings.NewReader(in), &out, io.Discard, rules, deal)
	return out.String(), err
}

func TestTheJSONBotPlaysTheEnginesMovesUnderEveryPreset(t *testing.T) {
	deal := dealing("engine:effort=fast")
	for _, preset := range game.Presets() {
		rules, _ := game.Preset(preset)
		fleet, shooter, err := deal(rules)
		if err != nil {
			t.Fatal(err)
		}
		target, _ := game.NewReferee(rules, fleet)
		judge := protocol.JSON.NewWriter(rules)
		in, want := judge.AskFleet(), protocol.JSON.FormatFleet(fleet)
		for turn := 0; !target.Defeated(); turn++ {
			count := 1
			if rules.Turn == game.TurnSalvo {
				count += turn % 3
			}
			volley := shooter.(player.Volleyer).Volley(count)
			in, want = in+judge.AskShots(count), want+protocol.JSON.FormatShots(volley)
			for _, c := range volley {
				shot := game.Shot{Cell: c, Answer: target.Fire(c)}
				judge.Fired(shot)
				_ = shooter.Observe(shot) // the answers are true
			}
		}
		if got, err := botOutput(protocol.JSON, game.Classic(), deal, in+judge.End(true)+"nothing after the end is read"); got != want || err != nil {
			t.Errorf("%s: got %v and\n%swant\n%s", preset, err, got, want)
		}
	}
}

func TestABotNamesWhatIsWrongWithTheJudgesLines(t *testing.T) {
	rules, _ := pond(t)
	start := protocol.JSON.NewWriter(rules).AskFleet()
	for p, cases := range map[protocol.Protocol]map[string]string{
		protocol.JSON: {
			"HIT\n":                   "line 1 of the judge's",
			`{"type":"fire"}`:         `must be "start"`,
			start + `{"type":"fire"}`: "line 2 of the judge's: count",
			start + `{"type":"fire","count":1,"answers":[{"row":3,"result":"hit"}]}`:                "answers[0]: row 3, column 0 is off the board",
			start + `{"type":"end","answers":[{"result":"sunk","cells":[{"column":2},{"row":1}]}]}`: "answers[0]: its cells are not in a line",
			strings.Replace(start, `"version":1`, `"version":2`, 1):                                 "version 1, not 2",
			strings.Replace(start, `"rows":3`, `"rows":99`, 1):                                      "1 to 16",
		},
		protocol.HackerRank: {
			"10\n":               "the board's size 3",
			"3\n---\n-x-\n---\n": `line 3 of the judge's: expected a row of 3 of "-mhd", got "-x-"`,
			"3\nmmm\nmmm\nmmm\n": "no cell left",
		},
	} {
		for in, want := range cases {
			if _, err := botOutput(p, rules, dealing("hunter"), in); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %s", in, err, want)
			}
		}
	}
}

func TestTheHackerRankBotTellsTouchingWrecksApart(t *testing.T) {
	rules := rulesWith(t, "size: 4x4", "fleet: 1,1,2", "announce: reveal")
	for board, want := range map[string]string{
		"ddm- ---- --mm -m-h": "3 2\n", // a ship is wounded, so the wreck is both of those of one cell
		"hhhh hhhh hhhh hh-h": "3 2\n", // no fleet fits, and it still fires
		"dddd dddd d-dd dddd": "2 1\n",
	} {
		if got, err := botOutput(protocol.HackerRank, rules, dealing("engine:effort=fast"), "4 "+board); got != want || err != nil {
			t.Errorf("%s: got %q, %v", board, got, err)
		}
	}
}

func FuzzBots(f *testing.F) {
	rules, _ := pond(f)
	f.Add(protocol.JSON.NewWriter(rules).AskFleet() + `{"type":"fire","count":2,"answers":[{"row":0,"column":0,"result":"sunk","cells":[{"row":0,"column":0},{"row":1,"column":0}]}],"incoming":[{"row":1}]}`)
	f.Add("3\nd-m\nd-h\n---\n")
	f.Fuzz(func(t *testing.T, in string) {
		for _, p := range []protocol.Protocol{protocol.JSON, protocol.HackerRank} {
			if out, err := botOutput(p, rules, dealing("engine:effort=fast"), in); out != "" && !strings.HasSuffix(out, "\n") {
				t.Errorf("%s printed %q, with %v", p, out, err)
			}
		}
	})
}
