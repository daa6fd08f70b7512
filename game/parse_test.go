package game

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestTextFormsReadBack(t *testing.T) {
	board := Rules{Rows: MaxSide, Columns: MaxSide}
	for length := 1; length <= MaxSide; length++ {
		for _, berth := range board.Berths(length) {
			if got, err := ParseBerth(strings.ToLower(berth.String())); got != berth || err != nil {
				t.Fatalf("%s reads as %s, %v", berth, got, err)
			}
		}
	}
	for _, shot := range []Shot{
		{At(0, 0), Answer{}},
		{At(15, 15), Answer{Result: Hit}},
		{At(5, 6), Answer{Result: Sunk, Ship: "aircraft carrier"}},
		{At(5, 6), Answer{Result: Sunk, Ship: "f7"}},
		{At(5, 6), Answer{Result: Sunk, Wreck: Berth{At(5, 5), 2, false}}},
	} {
		if got, err := ParseShot(shot.String()); got != shot || err != nil {
			t.Errorf("%s reads as %s, %v", shot, got, err)
		}
	}
	if got, err := ParseBerth("C2-A2"); got.String() != "A2-C2" || err != nil {
		t.Errorf("C2-A2 reads as %s, %v", got, err)
	}
}

func TestOtherTextIsRefused(t *testing.T) {
	for _, text := range []string{"", "E", "5", "E0", "E05", "E+5", "E17", "Q1", "@1", "5E", " E5", "E5 ", "Е5", "E5-", "A1-B2", "B1-A2", "A1-A2-A3"} {
		if _, err := ParseBerth(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
	for _, text := range []string{"E5", "E5 missed", "E5  hit", "hit E5"} {
		if _, err := ParseShot(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"E5", "p16-a16", "F7 sunk aircraft carrier"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if cell, err := ParseCell(text); err == nil && !strings.EqualFold(cell.String(), text) {
			t.Errorf("%q reads as %s", text, cell)
		}
		if berth, err := ParseBerth(text); err == nil && berth.Cells().Len() != int(berth.Length) {
			t.Errorf("%q reads as %#v", text, berth)
		}
		if shot, err := ParseShot(text); err == nil && !strings.EqualFold(shot.String(), strings.TrimSuffix(text, " ")) && shot.String() != text {
			t.Errorf("%q reads as %s", text, shot)
		}
	})
}

// Callers have stored this JSON, so the text forms must not take its place.
func TestJSONKeepsItsNumbers(t *testing.T) {
	const stored = `{"Cell":68,"Result":2,"Ship":"cruiser"}`
	var shot Shot
	if err := json.Unmarshal([]byte(stored), &shot); err != nil || shot.String() != "E5 sunk cruiser" {
		t.Fatalf("it reads as %s, %v", shot, err)
	}
	if again, err := json.Marshal(shot); string(again) != stored || err != nil {
		t.Errorf("it is written as %s, %v", again, err)
	}
}

func TestRulesSurviveTheirMap(t *testing.T) {
	for _, name := range Presets() {
		rules, _ := Preset(name)
		if got, err := (Rules{}).With(rules.Map()); !got.Equal(rules) || err != nil {
			t.Errorf("%s comes back as %v, %v", name, got, err)
		}
	}
	for _, wrong := range []map[string]string{{"colour": "red"}, {"size": "1x1"}, {"touch": ""}} {
		if _, err := Classic().With(wrong); err == nil {
			t.Errorf("%v is accepted", wrong)
		}
	}
	if got, _ := Classic().With(nil); !maps.Equal(got.Map(), Classic().Map()) {
		t.Errorf("no change gives %v", got)
	}
}

func TestValidRulesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := Rules{Rows: 9, Columns: 12, Touch: Touch(rapid.IntRange(0, 2).Draw(t, "touch"))}
		names := rapid.OneOf(rapid.StringN(1, 4, -1), rapid.StringMatching(`[aB2 ,;:"\\\[\]\n-]{1,6}`))
		for _, name := range rapid.SliceOfN(names, 1, 3).Draw(t, "names") {
			rules.Fleet = append(rules.Fleet, Ship{name, rapid.IntRange(1, 4).Draw(t, "length")})
		}
		if rules.Validate() != nil {
			return
		}
		parsed, parseErr := ParseRules(rules.String())
		mapped, mapErr := Rules{}.With(rules.Map())
		if parseErr != nil || mapErr != nil || !parsed.Equal(rules) || !mapped.Equal(rules) {
			t.Fatalf("%s reads as %s, %v and as %s, %v", rules, parsed, parseErr, mapped, mapErr)
		}
	})
}

func TestRulesAsText(t *testing.T) {
	for text, want := range map[string]string{
		"Russian":                       "russian",
		"hasbro; turn: salvo;":          "salvo",
		"fleet: 3, Tug 2; size: 4x5":    "size: 4x5; touch: any; announce: type; turn: alternate; fleet: tug 2, 3",
		`line; fleet: ["B" 3,"a, b" 2]`: `size: 1x10; touch: none; announce: sunk; turn: alternate; fleet: ["B" 3, "a, b" 2]`,
	} {
		if rules, err := ParseRules(text); err != nil || rules.String() != want {
			t.Errorf("%q reads as %s, %v", text, rules, err)
		}
	}
	for _, text := range []string{"", "chess", "fleet: 2; size: 8", "size: 2x2", "line; russian", `fleet: ["a\n" 2]`, `fleet: ["a" 2,]`} {
		if rules, err := ParseRules(text); err == nil {
			t.Errorf("%q reads as %s", text, rules)
		}
	}
}

func TestPositionOwnsItsRules(t *testing.T) {
	rules := Classic()
	position, err := NewPosition(rules)
	if err != nil {
		t.Fatal(err)
	}
	rules.Fleet[0].Length, position.Rules().Fleet[1].Name = 9, "tug"
	if !position.Rules().Equal(Classic()) {
		t.Errorf("the rules became %s", position.Rules())
	}
}

func TestLimitsOfSizesAndNames(t *testing.T) {
	longest := strings.Repeat("я", 40)
	for _, c := range []struct{ key, largest, tooLarge string }{
		{"size", "16x16", "16x17"},
		{"fleet", "16", "17"},
		{"fleet", longest + " 2", longest + "я 2"},
	} {
		var rules Rules
		if rules.Set(c.key, c.largest) != nil || rules.Set(c.key, c.tooLarge) == nil {
			t.Errorf("%s: the limit is not between %q and %q", c.key, c.largest, c.tooLarge)
		}
	}
}
