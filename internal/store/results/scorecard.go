package results

import (
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/stats"
)

// A Scorecard is the result of the judge's games. Each record has the name of a
// level and the figures of the player against it.
type Scorecard struct {
	Rules map[string]string `json:"rules"`
	seed.Stated
	Levels        []Record       `json:"levels"`
	Score         float64        `json:"score"` // the mean win rate over the levels that have games, in percent
	ScoreInterval stats.Interval `json:"score_interval"`
}

// Scorecard returns the result of the judge's games so far.
func (t *Tally) Scorecard() Scorecard {
	card := Scorecard{Rules: t.Rules.Map(), Stated: seed.State(t.Seed), ScoreInterval: stats.Interval{0, 100}}
	var wins, games []int
	for _, p := range t.totals {
		own := &p.sides[0]
		own.Forfeits = own.renumbered(t.AtLevel)
		card.Levels = append(card.Levels, own.record(t.Players[p.players[1]], stats.Wilson(own.wins, own.games), &p.sides[1]))
		if own.games > 0 {
			wins, games = append(wins, own.wins), append(games, own.games)
		}
	}
	if len(games) > 0 {
		mean, interval := stats.MeanRate(wins, games)
		card.Score, card.ScoreInterval = 100*mean, interval.Percent()
	}
	return card
}
