package results

import "example.com/battleship/internal/seed"

// A Scorecard is the result of the judge's games. Each record has the name of a
// level and the figures of the player against it.
type Scorecard struct {
	Rules map[string]string `json:"rules"`
	seed.Stated
	Levels        []Record `json:"levels"`
	Score         float64  `json:"score"` // the mean win rate over the levels that have games, in percent
	ScoreInterval Interval `json:"score_interval"`
}

// Scorecard returns the result of the judge's games so far.
func (t *Tally) Scorecard() Scorecard {
	card := Scorecard{Rules: t.Rules.Map(), Stated: seed.State(t.Seed), ScoreInterval: Interval{0, 100}}
	var wins, games []int
	for _, p := range t.snapshot() {
		own := &p.sides[0]
		for i := range own.First {
			own.First[i].Game = t.AtLevel(own.First[i].Game)
		}
		card.Levels = append(card.Levels, own.record(t.Players[p.players[1]], Wilson(own.wins, own.games), &p.sides[1]))
		if own.games > 0 {
			wins, games = append(wins, own.wins), append(games, own.games)
		}
	}
	if len(games) > 0 {
		mean, interval := MeanRate(wins, games)
		if len(games) == 1 {
			interval = Wilson(wins[0], games[0])
		}
		card.Score, card.ScoreInterval = 100*mean, percent(interval)
	}
	return card
}
