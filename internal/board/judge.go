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
func judgeAll(ctx context.Context, record *notation.Record, options Options) (shots []Judgement, err error) {
	engine, err := options.newEngine(record.Rules)
	if err != nil {
		return nil, err
	}
	position, err := record.Start()
	if err != nil {
		return nil, err
	}
	var judges []*judge
	var j *judge
	for _, turn := range Numbered(record).Volleys() {
		if position.Finished() {
			break
		}
		if j == nil || j.position.Untried() != position.Untried() {
			j = &judge{options: options, engine: engine, position: position.Clone()}
			judges = append(judges, j)
		}
		j.turns = append(j.turns, turn)
		for _, move := range turn {
			if err := position.Add(move.Shot); err != nil {
				return nil, err
			}
		}
	}
	err = workers.Run(ctx, max(options.Jobs, 1), len(judges), func(ctx context.Context, i int) error { return judges[i].run(ctx) })
	for _, j := range judges {
		shots = append(shots, j.shots...)
	}
	for i := range shots {
		shots[i].Number = i + 1
	}
	return shots, err
}

// A judge looks at what was called in one position: one turn, and before it any that only repeat shots.
type judge struct {
	options  Options
	engine   *player.Engine
	position *game.Position
	turns    [][]notation.Move
	shots    []Judgement
}

// reviewTolerance is coarser than that of an analysis, since a review may sample a hundred positions.
const reviewTolerance = 0.01

func (j *judge) compute(ctx context.Context, position *game.Position) (*odds.Odds, error) {
	options := j.options.odds()
	options.Seed, options.Tolerance = seed.Derive(options.Seed, "review", len(position.Shots())), reviewTolerance
	return odds.Compute(ctx, position, options)
}

func (j *judge) run(ctx context.Context) error {
	o, err := j.compute(ctx, j.position)
	if err != nil {
		return err
	}
	var choice []game.Cell
	for _, moves := range j.turns {
		if len(choice) != min(len(moves), j.position.Untried().Len()) {
			if choice, err = j.engine.Volley(ctx, j.position, len(moves)); err != nil {
				return err
			}
		}
		shots := j.turn(o, moves, chances(o, choice))
		if err := j.addCovariances(ctx, shots); err != nil {
			return err
		}
		if j.shots = append(j.shots, shots...); j.options.Progress != nil {
			j.options.Progress(len(moves))
		}
	}
	return nil
}

func (j *judge) turn(o *odds.Odds, moves []notation.Move, choice []Chance) []Judgement {
	untried := j.position.Untried()
	shots := make([]Judgement, len(moves))
	for i, move := range moves {
		shots[i] = Judgement{
			Volley: move.Volley, Cell: Cell{move.Cell}, Answer: Answer{move.Answer}, Repeat: !untried.Has(move.Cell),
			Fleets: o.Fleets.String(), FleetsStdErr: o.FleetsStdErr, Exact: o.Exact, StdErr: o.StdErr, Odds: o,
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
