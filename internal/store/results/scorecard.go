package results

import (
	"slices"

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
	for i, level := range t.League.players[1:] {
		own := level.opponents // a level meets only the player
		own.First = slices.Clone(own.First)
		for n, forfeit := range own.First {
			own.First[n].Game = t.AtLevel(forfeit.Game)
		}
		card.Levels = append(card.Levels, own.record(t.Players[1+i], stats.Wilson(own.wins, own.games), &level.own))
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
