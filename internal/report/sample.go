package report

import (
	"cmp"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/store/results"
)

// The samples of a large league share mostStudied games, down to leastShare each,
// which bounds the time and the memory that its pages take.
const mostStudied, leastShare = 30_000, 200

// Samples collect players' games for their diagnoses: the habits of all, and
// some to study shot by shot. The order of the games changes neither.
type Samples struct {
	first, size int
	players     []sample
}

type sample struct {
	habits Habits
	games  []playedGame
}

// A playedGame is a game from one side.
type playedGame struct {
	*results.Game
	seat int
	lot  uint64 // those with the lowest stay in the sample
}

func (g playedGame) own() *results.Side   { return &g.Sides[g.seat] }
func (g playedGame) other() *results.Side { return &g.Sides[1-g.seat] }

// NewSamples starts the samples of so many players, from the index first on.
func NewSamples(rules game.Rules, first, count int) *Samples {
	s := &Samples{first: first, size: min(sampleSize(rules), max(mostStudied/count, leastShare))}
	for range count {
		s.players = append(s.players, sample{habits: newHabits(rules)})
	}
	return s
}

// Add takes in a game, and never fails.
func (s *Samples) Add(g *results.Game) error {
	for seat, side := range g.Sides {
		if side.Player < s.first || side.Player >= s.first+len(s.players) {
			continue
		}
		p := &s.players[side.Player-s.first]
		p.habits.hid(side.Fleet)
		p.habits.fired(side.Shots)
		// Leaving out forfeited games would leave out the long ones.
		if len(side.Shots) > 0 {
			played := playedGame{g, seat, seed.Derive(0, "sample", g.Number)}
			i, _ := slices.BinarySearchFunc(p.games, played, func(a, b playedGame) int { return cmp.Compare(a.lot, b.lot) })
			p.games = slices.Insert(p.games, i, played)[:min(len(p.games)+1, s.size)]
		}
	}
	return nil
}

// Size returns how many games Diagnose studies.
func (s *Samples) Size() (games int) {
	for _, p := range s.players {
		games += len(p.games)
	}
	return games
}

// sampleSize is 1,000 under the classic rules. The work on a game grows with
// the squares of the board and of the fleet, so larger games get fewer.
func sampleSize(rules game.Rules) int {
	size := rules.Rows * rules.Columns * len(rules.Fleet)
	return min(max(1000*500*500/(size*size), 100), 1000)
}
