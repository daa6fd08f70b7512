package board

import (
	"math/rand/v2"
	"slices"
	"strings"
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

func TestTheNextVolleyWaitsUntilNoHitIsAGuess(t *testing.T) {
	ctx, far := t.Context(), read(t, "rules: salvo\nJ1 miss, J3 miss, J5 miss")
	next := []game.Cell{game.At(9, 0), game.At(9, 2), game.At(9, 4)}
	sheet, err := Sheet{Record: read(t, "rules: salvo\nA1 hit submarine, H8 miss, H9 miss"), Afloat: 3}.Fire(ctx, game.At(0, 1), game.At(1, 0))
	if err != nil {
		t.Fatal(err)
	}
	_, fired := sheet.Fire(ctx, next...)
	_, typed := sheet.Add(ctx, far)
	for _, err := range []error{fired, typed} {
		if err == nil || !strings.Contains(err.Error(), "the hit at B1 is only a guess") {
			t.Errorf("the next volley gave the error %v", err)
		}
	}
	if sheet, err = sheet.Fire(ctx, game.At(5, 5)); err != nil {
		t.Fatalf("a forgotten cell: %v", err)
	}
	if sheet, err = sheet.Choose(game.At(1, 0)).Answer(ctx, game.Answer{Result: game.Hit, Ship: "submarine"}); err == nil {
		_, err = sheet.Fire(ctx, next...)
	}
	if err != nil {
		t.Errorf("once the guess is confirmed: %v", err)
	}
}
