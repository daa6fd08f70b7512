package report

import (
	"cmp"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/store/results"
)

// A Sample collects one player's games for its diagnosis: the habits of all,
// and some to study shot by shot. The order of the games changes neither.
type Sample struct {
	rules  game.Rules
	player int
	habits Habits
	games  []playedGame
}

// A playedGame is a game from one side. It stays in the sample if its lot is among the lowest.
type playedGame struct {
	*results.Game
	seat int
	lot  uint64
}

func (g playedGame) own() *results.Side   { return &g.Sides[g.seat] }
func (g playedGame) other() *results.Side { return &g.Sides[1-g.seat] }

// NewSample starts the sample of the player with this index.
func NewSample(rules game.Rules, player int) *Sample {
	return &Sample{rules: rules, player: player, habits: newHabits(rules)}
}

// Add takes in a game, if the player is in it.
func (s *Sample) Add(g *results.Game) {
	seat := g.Seat(s.player)
	if seat < 0 {
		return
	}
	s.habits.hid(g.Sides[seat].Fleet)
	s.habits.fired(g.Sides[seat].Shots)
	// Leaving out forfeited games would leave out the long ones.
	if len(g.Sides[seat].Shots) > 0 {
		s.games = append(s.games, playedGame{g, seat, seed.Derive(0, "sample", g.Number)})
	}
	if len(s.games) > sampleSize(s.rules)*5/4 {
		s.trim()
	}
}

// Size returns how many games Diagnose studies.
func (s *Sample) Size() int {
	s.trim()
	return len(s.games)
}

func (s *Sample) trim() {
	slices.SortFunc(s.games, func(a, b playedGame) int { return cmp.Compare(a.lot, b.lot) })
	s.games = slices.Delete(s.games, min(len(s.games), sampleSize(s.rules)), len(s.games))
}

// sampleSize is 1,000 under the classic rules. The work on a game grows with
// the squares of the board and of the fleet, so larger games get fewer.
func sampleSize(rules game.Rules) int {
	size := rules.Rows * rules.Columns * len(rules.Fleet)
	return min(max(1000*500*500/(size*size), 100), 1000)
}
