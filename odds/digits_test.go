package odds

import (
	"math"
	"slices"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

// Inland hits are unlikely for ships that are drawn to the border. The series
// must still leave the digits that spare a plain enumeration.
func TestUnlikelyHitsCancelFewDigits(t *testing.T) {
	position := mustParse(t, "C3 hit; C8 hit; H3 hit; H8 hit; E5 hit")
	p, err := newProblem(position, berths.NearBorder(position.Rules(), berths.StrongPull))
	if err != nil {
		t.Fatal(err)
	}
	c, plain := newCounter(t.Context(), p), newCounter(t.Context(), p)
	got, err := c.count(math.Inf(1))
	if err != nil || c.gross == 0 || got.total < 100*leastNet*c.gross {
		t.Fatalf("%v: a weight of %g is left of %g", err, got.total, c.gross)
	}
	plain.ships = 0
	want, err := plain.count(math.Inf(1))
	if err != nil || !(math.Abs(got.total/want.total-1) < 1e-9) {
		t.Fatalf("%v: a weight of %g, want %g", err, got.total, want.total)
	}
	for id, share := range want.share {
		if !(math.Abs(got.share[id]-share) < 1e-9*want.total) {
			t.Fatalf("%v has the share %g, want %g", p.Berths[id], got.share[id], share)
		}
	}
}

// Long twins over a line of hits give the series its largest terms.
func TestHitsInALineAreCountedToTheLastDigit(t *testing.T) {
	for _, record := range []string{"size: 16x16; fleet: 7,7,7,7,7", "size: 12x12; fleet: 6,6,5,5,5", "rules: classic"} {
		record += "; announce: hit"
		for column := range 7 {
			record += "; " + game.At(5, 2+column).String() + " hit"
			p, _ := newProblem(mustParse(t, record), Part{})
			c, branching := newCounter(t.Context(), p), newCounter(t.Context(), p)
			branching.hits = 0
			got, err := c.count(math.Inf(1))
			want, wantErr := branching.count(math.Inf(1))
			if err != nil || wantErr != nil || got.total != want.total || !slices.Equal(got.share, want.share) {
				t.Errorf("%s: %.1f layouts and %v, want %.1f and %v, and the same shares", record, got.total, err, want.total, wantErr)
			}
		}
	}
}
