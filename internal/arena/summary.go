package arena

import (
	"example.com/battleship/internal/stats"
)

// A Summary is the result of a match, as match and report print it.
type Summary struct {
	Rules          map[string]string `json:"rules"`
	Seed           uint64            `json:"seed"`
	Games          int               `json:"games"`
	Planned        int               `json:"planned"` // in all shards
	Series         int               `json:"series,omitempty"`
	FirstMoverWins int               `json:"first_mover_wins"`
	Players        []Standing        `json:"players"` // in the order of the settings
	Pairings       []Pairing         `json:"pairings"`
	SPRT           *TestResult       `json:"sprt,omitempty"`
}

// A Standing is a player's record against all its opponents.
type Standing struct {
	Record
	Rating
	SecondsPerMove *float64 `json:"seconds_per_move"`
}

// A Rating is a win rate on the Elo scale, with nil for an infinite value.
type Rating struct {
	Elo         *float64    `json:"elo"`
	EloInterval [2]*float64 `json:"elo_interval"`
}

// A Pairing is the result between two players, from the view of the first.
type Pairing struct {
	Players         [2]int         `json:"players"` // indices in Summary.Players
	Wins            [2]int         `json:"wins"`
	Blocks          stats.Blocks   `json:"blocks"`
	WinRate         *float64       `json:"win_rate"`
	WinRateInterval stats.Interval `json:"win_rate_interval"`
	Rating
}

// A TestResult is where the sequential test stands.
type TestResult struct {
	stats.Test
	ErrorRate float64        `json:"error_rate"`
	LLR       float64        `json:"llr"`
	Bound     float64        `json:"bound"`
	Decision  stats.Decision `json:"decision"`
}

// Summary returns the result of the games so far.
func (t *Tally) Summary() Summary {
	all := t.snapshot()
	summary := Summary{Rules: formatRules(t.Rules), Seed: t.Seed, Planned: t.total(), Series: t.Series, FirstMoverWins: all.firstMoverWins}
	for i, p := range all.pairings {
		games, interval := p.wins[0]+p.wins[1], p.blocks.Interval()
		summary.Games += games
		summary.Pairings = append(summary.Pairings, Pairing{
			t.pairings[i], p.wins, p.blocks, ratio(100*p.wins[0], games), percent(interval), rating(p.wins[0], games, interval),
		})
	}
	for i, name := range t.Names() {
		player, interval := &all.players[i], t.blocksOf(i, all).Interval()
		summary.Players = append(summary.Players, Standing{
			player.record(name, interval), rating(player.wins, player.games, interval), finite(player.time.Seconds() / float64(player.moves)),
		})
	}
	if t.SPRT != nil {
		summary.SPRT = &TestResult{*t.SPRT, stats.ErrorRate, t.ratio, stats.Bound(), t.decision}
	}
	return summary
}

// blocksOf pools a player's blocks against all its opponents. Where those
// differ in strength, the interval errs on the wide side.
func (t *Tally) blocksOf(player int, all totals) stats.Blocks {
	pooled := make(stats.Blocks, t.blockSize()+1)
	for i, players := range t.pairings {
		for wins, count := range all.pairings[i].blocks {
			switch player {
			case players[0]:
				pooled[wins] += count
			case players[1]:
				pooled[t.blockSize()-wins] += count
			}
		}
	}
	return pooled
}

func rating(wins, games int, winRate stats.Interval) Rating {
	elo := func(rate float64) *float64 { return finite(stats.Elo(rate)) }
	return Rating{elo(float64(wins) / float64(games)), [2]*float64{elo(winRate[0]), elo(winRate[1])}}
}
