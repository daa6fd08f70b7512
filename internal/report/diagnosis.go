package report

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/battleship/game"
	"example.com/battleship/internal/stats"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/internal/workers"
)

// worstGames is how many of them a diagnosis lists.
const worstGames = 3

// A Diagnosis tells where one player's games go.
type Diagnosis struct {
	Player  results.Record `json:"player"`
	Beside  string         `json:"beside"`  // the yardstick
	Studied int            `json:"studied"` // the games of the sample, in each of which it fired
	Shots   []Spending     `json:"shots"`   // the last is the total; none under salvo
	Habits  Habits         `json:"habits"`
	// BesideHabits are the yardstick's shots and the engine's fleets.
	BesideHabits Habits      `json:"beside_habits"`
	Hiding       *Hiding     `json:"hiding"` // nil if no game was studied
	Worst        []GameStudy `json:"worst_games"`
	Findings     []Finding   `json:"findings"` // the costliest first

	rules game.Rules
	best  *GameStudy // its quickest win
}

// Spending is the shots of a game that go on one thing.
type Spending struct {
	On     string         `json:"on"`
	Player float64        `json:"player"`
	Beside float64        `json:"beside"`
	Cost   stats.Estimate `json:"cost"`
}

// Hiding is how many shots the yardstick needs for three kinds of fleet.
type Hiding struct {
	Own    stats.Estimate `json:"own"`
	Random stats.Estimate `json:"random"`
	Engine stats.Estimate `json:"engine"` // as hide draws them
}

// A GameStudy is one game beside the yardstick's at the same fleet.
type GameStudy struct {
	Number  int    `json:"game"`
	Against string `json:"against"`
	Won     bool   `json:"won"`
	Shots   int    `json:"shots"`  // that the player fired
	Left    int    `json:"left"`   // the ships' cells that it had not hit by then
	Beside  int    `json:"beside"` // the yardstick's shots
	Command string `json:"command,omitempty"`
	Seat    int    `json:"-"`

	game *results.Game
}

// Diagnose studies each player of the samples, and calls done after each game.
func (y *Yardstick) Diagnose(ctx context.Context, samples *Samples, summary results.Summary, done func()) (all []*Diagnosis, err error) {
	all = make([]*Diagnosis, len(samples.players))
	for i := 0; i < len(all) && err == nil; i++ {
		all[i], err = y.diagnose(ctx, samples.first+i, samples.players[i], summary, done)
	}
	return all, err
}

func (y *Yardstick) diagnose(ctx context.Context, player int, sample sample, summary results.Summary, done func()) (*Diagnosis, error) {
	studies := make([]study, len(sample.games))
	err := workers.Run(ctx, y.jobs, len(studies), func(ctx context.Context, i int) (err error) {
		defer done()
		studies[i], err = y.study(ctx, sample.games[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	d := &Diagnosis{
		Player: summary.Players[player].Record, Beside: y.name, Studied: len(studies), Habits: sample.habits.summed(),
		Shots: []Spending{}, Worst: []GameStudy{}, Findings: []Finding{}, rules: y.rules,
	}
	beside := newHabits(y.rules)
	for _, fleet := range y.engineFleets {
		beside.hid(fleet)
	}
	for _, s := range studies {
		beside.fired(s.besideShots)
	}
	d.BesideHabits = beside.summed()
	// A volley is called blind, so its shots cannot be held to those of one who hears each answer.
	if y.rules.Turn != game.TurnSalvo && len(studies) > 0 {
		d.Shots = spendings(studies)
	}
	d.pickGames(studies, summary)
	return d, y.find(ctx, d, studies)
}

// meanOf returns the mean of a figure over the studies.
func meanOf(studies []study, figure func(*study) float64) stats.Estimate {
	values := make([]float64, len(studies))
	for i := range studies {
		values[i] = figure(&studies[i])
	}
	return stats.MeanOf(values)
}

func spendings(studies []study) (list []Spending) {
	on := func(name string, first, end part) Spending {
		return Spending{
			name,
			meanOf(studies, func(s *study) float64 { return floats.Sum(s.shots[first:end]) }).Mean,
			meanOf(studies, func(s *study) float64 { return floats.Sum(s.beside[first:end]) }).Mean,
			meanOf(studies, func(s *study) float64 { return floats.Sum(s.cost[first:end]) }),
		}
	}
	for p := range parts {
		list = append(list, on(partNames[p], p, p+1))
	}
	return append(list, on("in all", 0, parts))
}

// pickGames takes for the worst those in which the player fell furthest behind
// the yardstick, its losses before its wins.
func (d *Diagnosis) pickGames(studies []study, summary results.Summary) {
	studies = slices.Clone(studies)
	slices.SortStableFunc(studies, func(a, b study) int { return cmp.Compare(floats.Sum(b.cost[:]), floats.Sum(a.cost[:])) })
	var wins []GameStudy
	for _, s := range studies {
		g := GameStudy{
			Number: s.Number, Against: summary.Players[s.other().Player].Name, Won: s.Won(s.seat),
			Shots: len(s.own().Shots), Left: s.Left(s.seat), Beside: len(s.besideShots), Seat: s.seat, game: s.Game,
		}
		if !g.Won {
			d.Worst = append(d.Worst, g)
		} else if wins = append(wins, g); g.Left == 0 && (d.best == nil || g.Shots < d.best.Shots) {
			d.best = &g
		}
	}
	d.Worst = append(d.Worst, wins...)[:min(len(studies), worstGames)]
}
