package board

import (
	"context"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/workers"
	"example.com/battleship/notation"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

// smallLoss is too small to list a shot among the worst.
const smallLoss = 0.01

// judgeAll judges the turns of a record side by side. A turn is one shot or a volley.
func judgeAll(ctx context.Context, record *notation.Record, options Options) ([]Judgement, error) {
	engine, err := options.newEngine(record.Rules)
	if err != nil {
		return nil, err
	}
	position, err := record.Start()
	if err != nil {
		return nil, err
	}
	// Repeated shots change nothing, so they share the next new shot's odds.
	type stretch struct {
		before     *game.Position
		first, end int // of its turns
	}
	var stretches []stretch
	turns := record.Volleys()
	for next := 0; next < len(turns) && !position.Finished(); {
		first, before := next, position.Clone()
		for ; next < len(turns) && position.Untried() == before.Untried(); next++ {
			for _, move := range turns[next] {
				if err := position.Add(move.Shot); err != nil {
					return nil, err
				}
			}
		}
		stretches = append(stretches, stretch{before, first, next})
	}
	judged := make([][]Judgement, len(turns))
	err = workers.Run(ctx, max(options.Jobs, 1), len(stretches), func(ctx context.Context, i int) error {
		s := stretches[i]
		j := judge{options: options, engine: engine, position: s.before}
		return j.turns(ctx, turns[s.first:s.end], judged[s.first:s.end])
	})
	if err != nil {
		return nil, err
	}
	var shots []Judgement
	for turn, list := range judged {
		for _, j := range list {
			if j.Number = len(shots) + 1; record.Rules.Turn == game.TurnSalvo {
				j.Volley = turn + 1
			}
			shots = append(shots, j)
		}
	}
	return shots, nil
}

// A judge looks at what was called in one position.
type judge struct {
	options  Options
	engine   *player.Engine
	position *game.Position
	odds     *odds.Odds
}

// reviewTolerance is coarser than that of an analysis, since a review may sample a hundred positions.
const reviewTolerance = 0.01

func (j *judge) compute(ctx context.Context, position *game.Position) (*odds.Odds, error) {
	options := j.options.odds(seed.Derive(j.options.Seed, "review", len(position.Shots())))
	options.Tolerance = reviewTolerance
	return odds.Compute(ctx, position, options)
}

// turns fills in the judgements of each turn.
func (j *judge) turns(ctx context.Context, turns [][]notation.Move, judged [][]Judgement) (err error) {
	if j.odds, err = j.compute(ctx, j.position); err != nil {
		return err
	}
	var choice []game.Cell
	for i, moves := range turns {
		if len(choice) != min(len(moves), j.position.Untried().Len()) {
			if choice, err = j.engine.Volley(ctx, j.position, len(moves)); err != nil {
				return err
			}
		}
		judged[i] = j.turn(moves, chances(j.odds, choice))
		if err := j.addCovariances(ctx, judged[i]); err != nil {
			return err
		}
		if j.options.Progress != nil {
			j.options.Progress(len(moves))
		}
	}
	return nil
}

func (j *judge) turn(moves []notation.Move, choice []Chance) []Judgement {
	o, untried := j.odds, j.position.Untried()
	shots := make([]Judgement, len(moves))
	for i, move := range moves {
		shots[i] = Judgement{
			Cell: Cell{move.Cell}, Answer: Answer{move.Answer}, Repeat: !untried.Has(move.Cell),
			Fleets: o.Fleets.String(), FleetsStdErr: o.FleetsStdErr, Exact: o.Exact, StdErr: o.StdErr,
		}
		if s := &shots[i]; !s.Repeat {
			s.Chance = o.Cell(move.Cell)
			s.variance = s.Chance * (1 - s.Chance)
		}
		untried = untried.Without(move.Cell)
	}
	top, choice := pair(shots, likeliest(j.position, o, len(moves))), pair(shots, choice)
	for i := range shots {
		s := &shots[i]
		s.Likeliest, s.BestChance, s.Engine, s.EngineChance = top[i].Cell, top[i].Probability, choice[i].Cell, choice[i].Probability
		if !s.Repeat && s.Loss() <= rounding {
			s.Likeliest, s.BestChance = s.Cell, s.Chance
		}
		s.blunder = s.EngineChance-s.Chance > max(noise(o), smallLoss)
	}
	return shots
}

// pair gives each shot of a turn one of some other cells to be set against: its
// own if that is among them, and else the likeliest left for the likeliest left.
// When none is left, a shot stands against itself.
func pair(shots []Judgement, others []Chance) []Chance {
	others = slices.SortedStableFunc(slices.Values(others), likelierFirst)
	paired := make([]Chance, len(shots))
	var open []int
	for i, s := range shots {
		paired[i] = Chance{s.Cell, s.Chance}
		if k := slices.Index(others, paired[i]); k >= 0 {
			others = slices.Delete(others, k, k+1)
		} else {
			open = append(open, i)
		}
	}
	slices.SortStableFunc(open, func(a, b int) int { return likelierFirst(paired[a], paired[b]) })
	for k := range min(len(open), len(others)) {
		paired[open[k]] = others[k]
	}
	return paired
}

// addCovariances allows for the shots of a volley hitting or missing together.
// If a miss at a turns the chance of b from p to q, their covariance is
// (1 - chance of a)(p - q).
func (j *judge) addCovariances(ctx context.Context, shots []Judgement) error {
	for i, a := range shots[:len(shots)-1] {
		if a.Chance == 0 || a.Chance == 1 {
			continue
		}
		missed := j.position.Clone()
		if err := missed.Add(game.Shot{Cell: a.Cell.Cell}); err != nil {
			return err
		}
		after, err := j.compute(ctx, missed)
		if err != nil {
			return err
		}
		for _, b := range shots[i+1:] {
			if !b.Repeat {
				shots[i].variance += 2 * (1 - a.Chance) * (b.Chance - after.Cell(b.Cell.Cell))
			}
		}
	}
	return nil
}
