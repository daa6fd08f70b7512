package routes

import (
	"strings"
	"testing"

	"example.com/battleship/game"
)

func TestARequestsFleetIsReadAsTheFlags(t *testing.T) {
	if _, err := (ruleKeys{"fleet": "3x2 4"}).parse(); err == nil || !strings.Contains(err.Error(), "no counts") {
		t.Errorf("a count gives %v", err)
	}
	want := game.Rules{Rows: 4, Columns: 4, Fleet: []game.Ship{{Name: "3x2", Length: 4}}}
	if got, err := keysOf(want).parse(); err != nil || !got.Equal(want) {
		t.Errorf("%s comes back as %s: %v", want, got, err)
	}
}
