package berths

import (
	"testing"

	"example.com/battleship/game"
)

func TestBerthsShareAnEntryExactlyWhenSymmetric(t *testing.T) {
	var table LogWeights
	for length := 1; length <= 5; length++ {
		berths := game.Classic().Berths(length)
		for _, a := range berths {
			images := map[game.Cells]bool{}
			for symmetry := range 8 {
				var image game.Cells
				for _, c := range a.Cells().List() {
					sides := [2]int{c.Row(), c.Column()}
					for i := range sides {
						if symmetry>>i&1 == 1 {
							sides[i] = 9 - sides[i]
						}
					}
					image = image.With(game.At(sides[symmetry/4], sides[1-symmetry/4]))
				}
				images[image] = true
			}
			for _, b := range berths {
				if shared := table.Entry(game.Classic(), a) == table.Entry(game.Classic(), b); shared != images[b.Cells()] {
					t.Fatalf("%s and %s share an entry: %t", a, b, shared)
				}
			}
		}
	}
}
