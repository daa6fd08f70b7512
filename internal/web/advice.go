package web

import (
	"cmp"
	"context"
	"net/http"
	"runtime"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/analysis"
	"example.com/battleship/notation"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

// priors are the names that a question may give, the default first.
var priors = []string{"default", "uniform", "human"}

// A question asks about a record, with the flags of the analyze command.
type question struct {
	moment
	Prior  string `json:"prior"`
	Effort string `json:"effort"`
	Exact  bool   `json:"exact"`
	Seed   uint64 `json:"seed"`
	Memory *bool  `json:"memory"`
}

// Whether a route uses the server's memory unless the question says. A review
// does not: the file may have that very game, which would be hindsight.
const (
	withMemory    = true
	withoutMemory = false
)

// answering turns an analysis of a record into an endpoint.
func answering[Out any](s *Server, remembers bool, answer func(context.Context, *notation.Record, analysis.Options) (Out, error)) http.HandlerFunc {
	return endpoint(s, func(r *http.Request, q question) (out Out, err error) {
		record, at, err := q.read()
		if err != nil {
			return out, err
		}
		options := analysis.Options{Exact: q.Exact, Seed: q.Seed, Jobs: runtime.GOMAXPROCS(0)}
		if options.Prior, err = odds.NamedPrior(cmp.Or(q.Prior, priors[0]), record.Rules); err != nil {
			return out, err
		}
		if options.Effort, err = player.ParseEffort(cmp.Or(q.Effort, player.Normal.String())); err != nil {
			return out, err
		}
		if *cmp.Or(q.Memory, &remembers) {
			known, err := s.memory.recall(record.Rules, cmp.Or(q.Prior, priors[0]))
			if err != nil {
				return out, err
			}
			if known != nil {
				options.Prior, options.Remembered = known.Prior(), known.Games()
			}
		}
		return answer(r.Context(), upTo(record, at), options)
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
	view := oddsView{Exact: a.Exact, Fleets: a.Fleets, StdErr: a.StdErr, Probability: a.Probability, Remembered: a.Remembered}
	for _, kind := range a.Ships {
		ship := slices.Index(record.Rules.Fleet, game.Ship{Name: kind.Name, Length: kind.Length})
		view.Ships = append(view.Ships, kindView{kind, grid(record.Rules, func(c game.Cell) float64 { return a.Odds.Ship(ship, c) })})
	}
	return view, nil
}

type bestView struct {
	Best string `json:"best"`
}

// bestShot returns the engine's shot in the record's own letters, without the odds.
func bestShot(ctx context.Context, record *notation.Record, options analysis.Options) (view bestView, err error) {
	position, err := analysis.Check(ctx, record)
	if err != nil {
		return view, err
	}
	engine, err := player.NewEngine(record.Rules, player.Options{Prior: options.Prior, Effort: options.Effort})
	if err != nil {
		return view, err
	}
	best, err := engine.Best(ctx, position)
	return bestView{record.Letters.Cell(best)}, err
}
