package board

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/analysis"
	"example.com/battleship/internal/store/memoryfile"
	"example.com/battleship/notation"
	"example.com/battleship/player"
)

// choices is how many of the engine's shots are shown.
const choices = 3

// A question asks about a record, with the flags of the analyze command.
type question struct {
	moment
	Prior   string `json:"prior"`
	Effort  string `json:"effort"`
	Exact   bool   `json:"exact"`
	Quick   bool   `json:"quick"`
	Seed    uint64 `json:"seed"`
	Volley  int    `json:"volley"`
	Memory  *bool  `json:"memory"`
	Learned string `json:"learned"` // as in Setup
}

// answering turns an analysis of a record into a route. It uses the memory
// if remembers is true, unless the question says otherwise.
func answering[Out any](t *Table, remembers bool, answer func(context.Context, *notation.Record, analysis.Options) (Out, error)) Route {
	return NewRoute(func(ctx context.Context, q question) (out Out, err error) {
		_, record, err := q.read()
		if err != nil {
			return out, err
		}
		if q.Volley < 0 || q.Volley > game.MaxShips {
			return out, fmt.Errorf("volley is %d, but a volley has 1 to %d shots", q.Volley, game.MaxShips)
		}
		known := &memoryfile.Contents{Rules: record.Rules}
		if *cmp.Or(q.Memory, &remembers) {
			if known, err = t.Memory.games(record.Rules, q.Learned); err != nil {
				return out, err
			}
		}
		options := analysis.Options{Exact: q.Exact, Quick: q.Quick, Volley: q.Volley, Seed: q.Seed, Remembered: len(known.Games), Jobs: runtime.GOMAXPROCS(0)}
		if options.Prior, err = t.Memory.prior(cmp.Or(q.Prior, priors[0]), known); err != nil {
			return out, err
		}
		if options.Effort, err = player.ParseEffort(cmp.Or(q.Effort, player.Normal.String())); err != nil {
			return out, err
		}
		return answer(ctx, record, options)
	})
}

type oddsView struct {
	Exact       bool        `json:"exact"`
	Fleets      string      `json:"fleets"`
	StdErr      float64     `json:"stderr"`
	Probability [][]float64 `json:"probability"`
	Ships       []kindView  `json:"ships"`
	Remembered  int         `json:"remembered,omitempty"`
}

type kindView struct {
	analysis.Kind
	Probability [][]float64 `json:"probability"`
}

// heatMaps returns the odds of the fleet and of each kind of ship, without
// waiting for the best shot.
func heatMaps(ctx context.Context, record *notation.Record, options analysis.Options) (oddsView, error) {
	a, err := analysis.Odds(ctx, record, options)
	if err != nil {
		return oddsView{}, err
	}
	return heatMapsOf(record, a), nil
}

func heatMapsOf(record *notation.Record, a *analysis.Analysis) oddsView {
	view := oddsView{Exact: a.Exact, Fleets: a.Fleets, StdErr: a.StdErr, Probability: a.Probability, Remembered: a.Remembered}
	for _, kind := range a.Ships {
		ship := slices.Index(record.Rules.Fleet, game.Ship{Name: kind.Name, Length: kind.Length})
		view.Ships = append(view.Ships, kindView{kind, grid(record.Rules, func(c game.Cell) float64 { return a.Odds.Ship(ship, c) })})
	}
	return view
}

type bestView struct {
	Best   string   `json:"best"`
	Shots  []string `json:"shots"`
	Volley []string `json:"volley,omitempty"`
}

// bestShots returns the engine's choices in the record's own letters, without the odds.
func bestShots(ctx context.Context, record *notation.Record, options analysis.Options) (view bestView, err error) {
	position, err := analysis.Check(ctx, record)
	if err != nil {
		return view, err
	}
	engine, err := player.NewEngine(record.Rules, player.Options{Prior: options.Prior, Effort: options.Effort})
	if err != nil {
		return view, err
	}
	shots, err := engine.Choices(ctx, position, choices)
	if err != nil {
		return view, err
	}
	var volley []game.Cell
	if size := cmp.Or(options.Volley, analysis.NextVolley(record)); size > 0 {
		volley, err = engine.Volley(ctx, position, size)
	}
	return bestView{record.Letters.Cell(shots[0]), names(record, shots), names(record, volley)}, err
}

type adviceView struct {
	oddsView
	bestView
}

// wholeAdvice returns both of the above, with the choices that analyze gives: on a
// crowded board, counting may prove a hit that the engine's estimate misses.
func wholeAdvice(ctx context.Context, record *notation.Record, options analysis.Options) (adviceView, error) {
	a, err := analysis.Analyze(ctx, record, options)
	if err != nil {
		return adviceView{}, err
	}
	view := adviceView{oddsView: heatMapsOf(record, a)}
	for _, shot := range a.Shots[:min(len(a.Shots), choices)] {
		view.Shots = append(view.Shots, record.Letters.Cell(shot.Cell.Cell))
	}
	for _, shot := range a.Volley {
		view.Volley = append(view.Volley, record.Letters.Cell(shot.Cell.Cell))
	}
	view.Best = cmp.Or(view.Shots...)
	return view, nil
}
