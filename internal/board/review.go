package board

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/notation"
	"example.com/battleship/odds"
)

// ErrNoShots reports a record with nothing to review.
var ErrNoShots = errors.New("there are no shots to review: a review needs a record of shots in their order")

// A Report judges each shot of a record.
type Report struct {
	Version  int               `json:"version"`
	Rules    map[string]string `json:"rules"`
	Board    []string          `json:"board"` // at the end
	Finished bool              `json:"finished"`
	Exact    bool              `json:"exact"`               // whether every shot's figures are
	Seed     string            `json:"seed_text,omitempty"` // that repeats sampled figures
	Shots    []Judgement       `json:"shots"`
	Worst    []int             `json:"worst"` // numbers of shots, the worst first
	Luck     Luck              `json:"luck"`
}

// A Judgement is one shot, seen with what was known when it was called. Each
// shot of a volley is set against one of as many likeliest cells, and against one
// cell of the engine's volley.
type Judgement struct {
	Number       int     `json:"number"`           // from 1
	Volley       int     `json:"volley,omitempty"` // its number from 1, under game.TurnSalvo
	Cell         Cell    `json:"cell"`
	Answer       Answer  `json:"answer"`
	Repeat       bool    `json:"repeat"` // the cell was tried before, so its chance is 0
	Chance       float64 `json:"chance"`
	Likeliest    Cell    `json:"likeliest"`
	BestChance   float64 `json:"best_chance"` // that of the likeliest cell
	Engine       Cell    `json:"engine"`
	EngineChance float64 `json:"engine_chance"`
	Fleets       string  `json:"fleets"`
	FleetsStdErr float64 `json:"fleets_stderr"`
	Exact        bool    `json:"exact"`
	StdErr       float64 `json:"stderr"`

	Odds *odds.Odds `json:"-"` // before its turn

	variance float64 // of its outcome, with twice its covariance with each later shot of its volley
	blunder  bool    // clearly less likely than both the likeliest cell and the engine's
}

// Loss is the chance of a hit that the shot gave up.
func (j Judgement) Loss() float64 { return j.BestChance - j.Chance }

// Luck splits the hits into those that the shots deserved and the rest.
//
// Each shot adds its outcome, 1 or 0, less its chance. Whatever the player does,
// each term has mean 0 given what was known, so skill cannot earn luck, and the
// variances of the turns add up.
type Luck struct {
	Hits      int     `json:"hits"`
	Expected  float64 `json:"expected"`  // the sum of the shots' chances
	Extra     float64 `json:"extra"`     // Hits - Expected
	Deviation float64 `json:"deviation"` // the standard deviation of Extra
	Forgone   float64 `json:"forgone"`   // the sum of the shots' losses
}

// Review judges the shots of a record, up to the turn that sinks the last ship.
// For an impossible record, it returns the error that Check describes.
func Review(ctx context.Context, record *notation.Record, options Options) (*Report, error) {
	end, err := Check(ctx, record)
	if err != nil {
		return nil, err
	}
	options = options.withPrior(record.Rules)
	shots, err := judgeAll(ctx, record, options)
	if err != nil {
		return nil, explainFailure(ctx, record, options, err)
	}
	if len(shots) == 0 {
		return nil, ErrNoShots
	}
	exact := !slices.ContainsFunc(shots, func(j Judgement) bool { return !j.Exact })
	return &Report{
		Version: version, Rules: record.Rules.Map(), Board: marks(record, end).Rows(record.Rules), Finished: end.Finished(),
		Exact: exact, Seed: options.seedText(exact), Shots: shots, Worst: worst(shots), Luck: luck(shots),
	}, nil
}

// worst leaves out shots as likely as the engine's, which may give up some
// chance now to finish sooner.
func worst(shots []Judgement) []int {
	blunders := slices.DeleteFunc(slices.Clone(shots), func(j Judgement) bool { return !j.blunder })
	slices.SortStableFunc(blunders, func(a, b Judgement) int { return cmp.Compare(b.Loss(), a.Loss()) })
	numbers := make([]int, min(len(blunders), shortList))
	for i := range numbers {
		numbers[i] = blunders[i].Number
	}
	return numbers
}

func luck(shots []Judgement) Luck {
	var l Luck
	variance := 0.0
	for _, j := range shots {
		if j.Answer.Result != game.Miss && !j.Repeat {
			l.Hits++
		}
		l.Expected += j.Chance
		l.Forgone += j.Loss()
		variance += j.variance
	}
	l.Extra, l.Deviation = float64(l.Hits)-l.Expected, math.Sqrt(max(variance, 0))
	return l
}
