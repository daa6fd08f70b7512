package results

import (
	"cmp"
	"math"
	"slices"

	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/stats"
)

// A Summary is the result of a match, as match and report print it.
type Summary struct {
	Rules map[string]string `json:"rules"`
	seed.Stated
	Games          int               `json:"games"`
	Planned        int               `json:"planned"` // in all shards
	Series         int               `json:"series,omitempty"`
	FirstMoverWins int               `json:"first_mover_wins"`
	Players        []Standing        `json:"players"` // in the order of the settings
	Pairings       []Pairing         `json:"pairings"`
	SPRT           *stats.TestResult `json:"sprt,omitempty"`
}

// A Standing is a player's record against all its opponents.
type Standing struct {
	Record
	Lead
	*stats.Rating               // nil unless it has played, and there are more than two players
	SecondsPerMove stats.Number `json:"seconds_per_move"`
}

// A Lead is a win rate on the Elo scale.
type Lead struct {
	Elo         stats.Number    `json:"elo"`
	EloInterval [2]stats.Number `json:"elo_interval"`
}

// A Pairing is the result between two players, from the view of the first.
type Pairing struct {
	Players         [2]int         `json:"players"` // indices in Summary.Players
	Wins            [2]int         `json:"wins"`
	Blocks          stats.Blocks   `json:"blocks"`
	WinRate         stats.Number   `json:"win_rate"`
	WinRateInterval stats.Interval `json:"win_rate_interval"`
	Lead
	ShotsNeeded [2]*stats.Estimate `json:"shots_needed"` // by each, against the other
}

// Summary returns the result of the games so far.
func (t *Tally) Summary() Summary { return t.League.Summary() }

// Summary returns the result of the games so far, under the first match's seed.
func (l *League) Summary() Summary {
	t := l.Matches[0]
	summary := Summary{Rules: t.Rules.Map(), Stated: seed.State(t.Seed), Planned: l.planned, Series: t.Series, FirstMoverWins: l.firstMoverWins, SPRT: t.test}
	var meetings []stats.Meeting
	for _, match := range l.Matches {
		for _, m := range match.meetings {
			summary.Games, meetings = summary.Games+m.Games, append(meetings, m.Meeting)
			summary.Pairings = append(summary.Pairings, Pairing{
				m.Players, m.Wins, m.Blocks, stats.Ratio(100*m.Wins[0], m.Games), m.Blocks.Interval().Percent(),
				leadOf(m.Wins[0], m.Games, m.Blocks), [2]*stats.Estimate{m.needed[0].Mean(), m.needed[1].Mean()},
			})
		}
	}
	var sinkings []int
	for i, p := range l.players {
		sinkings = append(sinkings, p.own.sinkings)
		summary.Players = append(summary.Players, Standing{
			Record: p.own.record(l.Names[i], p.blocks.Interval(), &p.opponents), Lead: leadOf(p.own.wins, p.own.games, p.blocks),
			SecondsPerMove: stats.Number(p.own.time.Seconds() / float64(p.own.moves)),
		})
	}
	if len(l.Names) > 2 {
		for player, rating := range stats.Ratings(sinkings, meetings) {
			summary.Players[player].Rating = rating
		}
	}
	return summary
}

func leadOf(wins, games int, blocks stats.Blocks) Lead {
	interval := blocks.Interval()
	return newLead(stats.Elo(float64(wins)/float64(games)), stats.Elo(interval[0]), stats.Elo(interval[1]))
}

func newLead(elo, low, high float64) Lead {
	return Lead{stats.Number(elo), [2]stats.Number{stats.Number(low), stats.Number(high)}}
}

// Strength returns the player's rating or, between two players, its lead.
func (s Standing) Strength() Lead {
	if s.Rating == nil {
		return s.Lead
	}
	return newLead(s.Rating.Rating, s.RatingInterval[0], s.RatingInterval[1])
}

// Ranking returns the indices of the players, the best first, and the rank of
// each from 1. Equal players share a rank.
func (s Summary) Ranking() (order, ranks []int) {
	// Compare puts one who has not played, and so has NaN, below all.
	merit := func(player int) float64 { return math.Round(1000 * float64(s.Players[player].Strength().Elo)) }
	for player := range s.Players {
		order = append(order, player)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(merit(b), merit(a)) })
	for _, player := range order {
		ranks = append(ranks, 1+slices.IndexFunc(order, func(other int) bool { return cmp.Compare(merit(other), merit(player)) == 0 }))
	}
	return order, ranks
}
