package routes

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/notation"
	"example.com/battleship/player"
)

// shotsShown is how many of the engine's choices the page shows.
const shotsShown = 3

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
	Learned string `json:"learned"`
}

// asking turns an analysis of a record into a route. It uses the memory
// if remembers is true, unless the question says otherwise.
func asking[Out any](remembers bool, answer func(context.Context, *notation.Record, board.Options) (Out, error)) Route {
	return inJSON(func(ctx context.Context, table *board.Table, q question) (out Out, err error) {
		_, record, err := q.read()
		if err != nil {
			return out, err
		}
		if q.Volley < 0 || q.Volley > game.MaxShips {
			return out, fmt.Errorf("volley is %d, but a volley has 1 to %d shots", q.Volley, game.MaxShips)
		}
		var games []memory.Game
		if *cmp.Or(q.Memory, &remembers) {
			if games, err = table.Remembered(record.Rules, q.Learned); err != nil {
				return out, err
			}
		}
		options := board.Options{Exact: q.Exact, Quick: q.Quick, Volley: q.Volley, Seed: q.Seed, Remembered: len(games), Jobs: runtime.GOMAXPROCS(0)}
		if options.Prior, err = table.Prior(cmp.Or(q.Prior, priors[0]), record.Rules, games); err != nil {
			return out, err
		}
		if options.Effort, err = player.ParseEffort(cmp.Or(q.Effort, player.Normal.String())); err != nil {
			return out, err
		}
		return answer(ctx, record, options)
	})
}

type oddsReply struct {
	Exact       bool        `json:"exact"`
	Fleets      string      `json:"fleets"`
	StdErr      float64     `json:"stderr"`
	Probability [][]float64 `json:"probability"`
	Ships       []kindOdds  `json:"ships"`
	Remembered  int         `json:"remembered,omitempty"`
}

type kindOdds struct {
	board.Kind
	Probability [][]float64 `json:"probability"`
}

// heatMaps returns the odds of the fleet and of each kind of ship, without
// waiting for the best shot.
func heatMaps(ctx context.Context, record *notation.Record, options board.Options) (oddsReply, error) {
	a, err := board.Odds(ctx, record, options)
	if err != nil {
		return oddsReply{}, err
	}
	return heatMapsOf(a), nil
}

func heatMapsOf(a *board.Analysis) oddsReply {
	reply, rules := oddsReply{a.Exact, a.Fleets, a.StdErr, a.Probability, nil, a.Remembered}, a.Record.Rules
	for _, kind := range a.Ships {
		ship := slices.Index(rules.Fleet, game.Ship{Name: kind.Name, Length: kind.Length})
		reply.Ships = append(reply.Ships, kindOdds{kind, board.ByRows(rules, func(c game.Cell) float64 { return a.Odds.Ship(ship, c) })})
	}
	return reply
}

type bestReply struct {
	Best   string   `json:"best"`
	Shots  []string `json:"shots"`
	Volley []string `json:"volley,omitempty"`
}

type adviceReply struct {
	oddsReply
	bestReply
}

// wholeAdvice adds the engine's choices, in the record's own letters.
func wholeAdvice(ctx context.Context, record *notation.Record, options board.Options) (adviceReply, error) {
	a, err := board.Analyze(ctx, record, options)
	if err != nil {
		return adviceReply{}, err
	}
	shots := board.Names(record.Letters, board.CellsOf(a.Shots[:min(len(a.Shots), shotsShown)]))
	return adviceReply{heatMapsOf(a), bestReply{cmp.Or(shots...), shots, board.Names(record.Letters, board.CellsOf(a.Volley))}}, nil
}

func bestShots(ctx context.Context, record *notation.Record, options board.Options) (bestReply, error) {
	advice, err := wholeAdvice(ctx, record, options)
	if err == nil && advice.Best == "" {
		err = player.ErrFinished
	}
	return advice.bestReply, err
}
