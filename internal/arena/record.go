package arena

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/stats"
)

// A Record is how one player has fared. Rates are in percent, intervals are at
// 95%, and a figure is nil where it has no finite value.
type Record struct {
	Name            string                 `json:"name"`
	Games           int                    `json:"games"`
	Wins            int                    `json:"wins"`
	WinRate         *float64               `json:"win_rate"`
	WinRateInterval stats.Interval         `json:"win_rate_interval"`
	MeanShots       *float64               `json:"mean_shots"`        // fired in a game that nobody forfeited
	MeanShotsToWin  *float64               `json:"mean_shots_to_win"` // the same, in its wins
	Verdicts        map[protocol.Cause]int `json:"verdicts"`
	Forfeits        []Forfeit              `json:"forfeits"` // the first of each cause
}

// A Forfeit is one game lost by a verdict.
type Forfeit struct {
	Game int `json:"game"`
	protocol.Verdict
	Stderr string `json:"stderr"`
}

// sums adds up one player's games. It holds only whole numbers, so the order
// of the games cannot change a figure.
type sums struct {
	games, wins        int
	fought, shots      int // of the games that nobody forfeited
	sinkings, winShots int // of the wins among those
	moves              int
	time               time.Duration
	verdicts           map[protocol.Cause]int
	forfeits           map[protocol.Cause]Forfeit
}

func newSums() sums {
	return sums{verdicts: map[protocol.Cause]int{}, forfeits: map[protocol.Cause]Forfeit{}}
}

func (s sums) clone() sums {
	s.verdicts, s.forfeits = maps.Clone(s.verdicts), maps.Clone(s.forfeits)
	return s
}

func (s *sums) add(g *Game, seat int) {
	side := &g.Sides[seat]
	s.games++
	s.moves += len(side.Shots)
	s.time += side.Time
	if g.Winner == seat {
		s.wins++
	}
	if !g.Forfeited() {
		s.fought++
		s.shots += len(side.Shots)
		if g.Winner == seat {
			s.sinkings++
			s.winShots += len(side.Shots)
		}
	}
	if side.Verdict != nil {
		cause := side.Verdict.Cause
		s.verdicts[cause]++
		if first, ok := s.forfeits[cause]; !ok || g.Number < first.Game {
			s.forfeits[cause] = Forfeit{g.Number, *side.Verdict, side.Stderr}
		}
	}
}

func (s *sums) record(name string, winRate stats.Interval) Record {
	forfeits := slices.AppendSeq([]Forfeit{}, maps.Values(s.forfeits))
	slices.SortFunc(forfeits, func(a, b Forfeit) int { return cmp.Compare(a.Game, b.Game) })
	return Record{
		Name: name, Games: s.games, Wins: s.wins,
		WinRate: ratio(100*s.wins, s.games), WinRateInterval: percent(winRate),
		MeanShots: ratio(s.shots, s.fought), MeanShotsToWin: ratio(s.winShots, s.sinkings),
		Verdicts: s.verdicts, Forfeits: forfeits,
	}
}

func percent(rate stats.Interval) stats.Interval { return stats.Interval{100 * rate[0], 100 * rate[1]} }

func ratio(sum, count int) *float64 { return finite(float64(sum) / float64(count)) }

// finite returns nil for the values that JSON does not have.
func finite(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}
