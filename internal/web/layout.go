package web

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync/atomic"

	"example.com/battleship/game"
	"example.com/battleship/internal/analysis"
	"example.com/battleship/internal/seed"
	"example.com/battleship/notation"
	"example.com/battleship/player"
)

// dice deal out streams of randomness, each independent of the others.
type dice struct {
	seed  uint64
	dealt atomic.Int64
}

func (d *dice) next() *rand.Rand { return seed.Rand(d.seed, "serve", int(d.dealt.Add(1))) }

// A berth is where a ship lies, from its top-left cell, counting from 0.
type berth struct {
	Row      int  `json:"row"`
	Column   int  `json:"column"`
	Length   int  `json:"length"`
	Vertical bool `json:"vertical"`
}

func berthsOf(layout game.Layout) []*berth {
	berths := make([]*berth, len(layout))
	for i, b := range layout {
		berths[i] = &berth{b.Origin.Row(), b.Origin.Column(), int(b.Length), b.Vertical}
	}
	return berths
}

// layoutOf converts one berth for each ship. A missing berth gets no length.
func layoutOf(rules game.Rules, berths []*berth) (game.Layout, error) {
	if len(berths) != len(rules.Fleet) {
		return nil, fmt.Errorf("the fleet has %d ships, not %d", len(rules.Fleet), len(berths))
	}
	layout := make(game.Layout, len(berths))
	for i, b := range berths {
		switch ship := rules.Fleet[i]; {
		case b == nil:
		case b.Row < 0 || b.Row >= rules.Rows || b.Column < 0 || b.Column >= rules.Columns:
			return nil, fmt.Errorf("the %s starts off the board, at row %d and column %d", ship.Name, b.Row, b.Column)
		case b.Length != ship.Length:
			return nil, fmt.Errorf("the %s has length %d, not %d", ship.Name, ship.Length, b.Length)
		default:
			layout[i] = game.Berth{Origin: game.At(b.Row, b.Column), Length: uint8(b.Length), Vertical: b.Vertical}
		}
	}
	return layout, nil
}

type layoutRequest struct {
	Rules  ruleKeys `json:"rules"`
	Ships  []*berth `json:"ships"`
	Placer string   `json:"placer"`
}

type layoutView struct {
	Board  positionView `json:"board"`
	Ships  []*berth     `json:"ships"`
	Faults []string     `json:"faults"`
	Ready  bool         `json:"ready"`
}

// layout checks a fleet that is being laid, or draws one.
func (s *Server) layout(r *http.Request, request layoutRequest) (view layoutView, err error) {
	rules, err := request.Rules.parse()
	if err != nil {
		return view, err
	}
	empty := &notation.Record{Rules: rules}
	if _, err := analysis.Check(r.Context(), empty); err != nil {
		return view, err
	}
	if view.Board, err = viewOf(empty, 0); err != nil {
		return view, err
	}
	if view.Ships, err = s.shipsFor(rules, request); err != nil {
		return view, err
	}
	layout, err := layoutOf(rules, view.Ships)
	if err != nil {
		return view, err
	}
	view.Faults = faults(rules, layout)
	view.Ready = !slices.Contains(view.Ships, nil) && slices.Max(view.Faults) == ""
	return view, nil
}

func (s *Server) shipsFor(rules game.Rules, request layoutRequest) ([]*berth, error) {
	switch {
	case request.Placer != "" && len(request.Ships) > 0:
		return nil, errors.New("give ships or a placer, not both")
	case request.Placer != "":
		place, err := player.NamedPlacer(request.Placer, rules)
		if err != nil {
			return nil, err
		}
		return berthsOf(place(s.dice.next())), nil
	case len(request.Ships) == 0:
		return make([]*berth, len(rules.Fleet)), nil
	}
	return request.Ships, nil
}

// faults says what is wrong with each ship laid so far. The referee stops at
// the first fault of a whole fleet, so it is shown the ships alone and in pairs.
func faults(rules game.Rules, layout game.Layout) []string {
	objection := func(ships ...int) string {
		few, berths := rules, game.Layout{}
		few.Fleet = nil
		for _, ship := range ships {
			few.Fleet, berths = append(few.Fleet, rules.Fleet[ship]), append(berths, layout[ship])
		}
		_, err := game.NewReferee(few, berths)
		if fault, ok := errors.AsType[*game.LayoutError](err); ok && fault.Ship == len(ships)-1 {
			return fault.Reason
		}
		return ""
	}
	faults := make([]string, len(layout))
	for ship := range layout {
		if layout[ship].Length == 0 {
			continue
		}
		faults[ship] = objection(ship)
		for other := range layout {
			if faults[ship] == "" && other != ship {
				faults[ship] = objection(other, ship)
			}
		}
	}
	return faults
}
