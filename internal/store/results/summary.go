package results

import (
	"cmp"
	"math"
	"slices"

	"example.com/battleship/internal/seed"
)

// A Summary is the result of a match, as match and report print it.
type Summary struct {
	Rules map[string]string `json:"rules"`
	seed.Stated
	Games          int         `json:"games"`
	Planned        int         `json:"planned"` // in all shards
	Series         int         `json:"series,omitempty"`
	FirstMoverWins int         `json:"first_mover_wins"`
	Players        []Standing  `json:"players"` // in the order of the settings
	Pairings       []Pairing   `json:"pairings"`
	SPRT           *TestResult `json:"sprt,omitempty"`
}

// A Standing is a player's record against all its opponents.
type Standing struct {
	Record
	Lead
	Rating                  // if there are more than two players
	SecondsPerMove *float64 `json:"seconds_per_move"`
}

// A Lead is a win rate on the Elo scale, with nil for an infinite value.
type Lead struct {
	Elo         *float64    `json:"elo"`
	EloInterval [2]*float64 `json:"elo_interval"`
}

// A Pairing is the result between two players, from the view of the first.
type Pairing struct {
	Players         [2]int   `json:"players"` // indices in Summary.Players
	Wins            [2]int   `json:"wins"`
	Blocks          Blocks   `json:"blocks"`
	WinRate         *float64 `json:"win_rate"`
	WinRateInterval Interval `json:"win_rate_interval"`
	Lead
	ShotsNeeded [2]*Estimate `json:"shots_needed"` // by each, against the other
}

// Summary returns the result of the games so far.
func (t *Tally) Summary() Summary { return NewLeague(t).Summary() }

// Summary returns the result of the games so far, under the first match's seed.
func (l *League) Summary() Summary {
	t := l.Matches[0]
	summary := Summary{Rules: t.Rules.Map(), Stated: seed.State(t.Seed), Series: t.Series, SPRT: t.test}
	for _, match := range l.Matches {
		summary.Planned += match.total()
	}
	all := l.snapshot()
	for _, p := range all {
		games, wins, interval := p.sides[0].games, p.sides[0].wins, p.sides[0].blocks.Interval()
		summary.Games += games
		summary.FirstMoverWins += p.sides[0].firstWins + p.sides[1].firstWins
		summary.Pairings = append(summary.Pairings, Pairing{
			p.players, [2]int{wins, p.sides[1].wins}, p.sides[0].blocks, ratio(100*wins, games), percent(interval), lead(wins, games, interval),
			[2]*Estimate{p.sides[0].fired.mean(), p.sides[1].fired.mean()},
		})
	}
	for player, name := range l.Names {
		summary.Players = append(summary.Players, standing(player, name, all, t.blockSize()))
	}
	if len(l.Names) > 2 {
		for player, rating := range rate(len(l.Names), all) {
			summary.Players[player].Rating = rating
		}
	}
	return summary
}

// standing pools a player's games against all its opponents. Where those differ
// in strength, the interval errs on the wide side.
func standing(player int, name string, all []pairingSums, blockSize int) Standing {
	own, opponents := newSums(blockSize), newSums(blockSize)
	for i := range all {
		if side := slices.Index(all[i].players[:], player); side >= 0 {
			own.merge(&all[i].sides[side])
			opponents.merge(&all[i].sides[1-side])
		}
	}
	interval := own.blocks.Interval()
	return Standing{own.record(name, interval, &opponents), lead(own.wins, own.games, interval), Rating{}, finite(own.time.Seconds() / float64(own.moves))}
}

func lead(wins, games int, winRate Interval) Lead {
	elo := func(rate float64) *float64 { return finite(Elo(rate)) }
	return Lead{elo(float64(wins) / float64(games)), [2]*float64{elo(winRate[0]), elo(winRate[1])}}
}

// Strength returns the player's rating with its interval or, between two
// players, its lead.
func (s Standing) Strength() (elo *float64, interval [2]*float64) {
	if s.RatingInterval == nil {
		return s.Elo, s.EloInterval
	}
	return s.Rating.Rating, [2]*float64{&s.RatingInterval[0], &s.RatingInterval[1]}
}

// Ranking returns the indices of the players, the best first, and the rank of
// each from 1. Equal players share a rank.
func (s Summary) Ranking() (order, ranks []int) {
	merit := func(player int) float64 {
		p := s.Players[player]
		return math.Round(1000 * *cmp.Or(p.Rating.Rating, p.WinRate, new(math.Inf(-1))))
	}
	for player := range s.Players {
		order = append(order, player)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(merit(b), merit(a)) })
	for _, player := range order {
		ranks = append(ranks, 1+slices.IndexFunc(order, func(other int) bool { return merit(other) == merit(player) }))
	}
	return order, ranks
}
