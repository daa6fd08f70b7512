package board

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/notation"
)

// Whatever was guessed for a volley, and in whatever order its cells were picked
// and are answered, each true answer is taken without a conflict.
func TestTrueAnswersToAVolleyNeverConflict(t *testing.T) {
	random, guessedHits := rand.New(rand.NewPCG(5, 0)), 0
	for seed := range uint64(90) {
		rules := read(t, "size: 4x5\nfleet: a 1, b 2, c 2, d 3\nturn: salvo").Rules
		rules.Touch, rules.Announce = game.Touch(seed%3), game.Announce(seed/3%5)
		fleet, err := (&Table{Seed: seed}).DrawFleet(rules, AtRandom)
		if err != nil {
			t.Fatal(err)
		}
		referee, sheet, cells := newReferee(t, rules, fleet.Ships), Sheet{Record: &notation.Record{Rules: rules}}, rules.Cells().List()
		random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		for volley := range slices.Chunk(cells, len(rules.Fleet)) {
			if referee.Defeated() {
				break
			}
			truth := map[game.Cell]game.Answer{}
			for _, i := range random.Perm(len(volley)) {
				truth[volley[i]] = referee.Fire(volley[i])
			}
			if sheet, err = sheet.Fire(t.Context(), volley...); err != nil {
				t.Fatal(err)
			}
			guessedHits += sheet.Assumed.Minus(Draw(sheet.Record).Marks.Misses).Len()
			for _, i := range random.Perm(len(volley)) {
				before := sheet.Record
				sheet, err = sheet.Choose(volley[i]).Answer(t.Context(), truth[volley[i]])
				if _, conflict := sheet.View(t.Context()); err != nil || conflict != nil {
					t.Fatalf("%s\n%v %v is true of %v, but: %v %v", before, volley[i], truth[volley[i]], fleet.Ships, err, conflict)
				}
			}
		}
	}
	if guessedHits == 0 {
		t.Error("no hit was ever guessed")
	}
}
