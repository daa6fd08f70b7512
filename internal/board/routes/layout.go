package routes

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
)

// A berth is where a ship lies, from its top-left cell, counting from 0. It is nil for a ship that is not laid.
type berth struct {
	Row      int  `json:"row"`
	Column   int  `json:"column"`
	Length   int  `json:"length"`
	Vertical bool `json:"vertical"`
}

func berthOf(b game.Berth) *berth {
	if b.Length == 0 {
		return nil
	}
	return &berth{b.Origin.Row(), b.Origin.Column(), int(b.Length), b.Vertical}
}

func berthsOf(layout game.Layout) (berths []*berth) {
	for _, b := range layout {
		berths = append(berths, berthOf(b))
	}
	return berths
}

// value returns the zero Berth for one that could start on no board.
func (b *berth) value() game.Berth {
	if b == nil || min(b.Row, b.Column, b.Length-1) < 0 || max(b.Row, b.Column, b.Length-1) >= game.MaxSide {
		return game.Berth{}
	}
	return game.Berth{Origin: game.At(b.Row, b.Column), Length: uint8(b.Length), Vertical: b.Vertical}
}

// layoutOf converts one berth for each ship.
func layoutOf(rules game.Rules, berths []*berth) (layout game.Layout, err error) {
	if len(berths) != len(rules.Fleet) {
		return nil, fmt.Errorf("the fleet has %d ships, not %d", len(rules.Fleet), len(berths))
	}
	for i, b := range berths {
		switch ship := rules.Fleet[i]; {
		case b == nil:
		case b.Row < 0 || b.Row >= rules.Rows || b.Column < 0 || b.Column >= rules.Columns:
			return nil, fmt.Errorf("the %s starts off the board, at row %d and column %d", ship.Name, b.Row, b.Column)
		case b.Length != ship.Length:
			return nil, fmt.Errorf("the %s has length %d, not %d", ship.Name, ship.Length, b.Length)
		}
		layout = append(layout, b.value())
	}
	return layout, nil
}

type savedFleet struct {
	Rules    ruleKeys `json:"rules"`
	Ships    []*berth `json:"ships"`
	Chosen   *int     `json:"chosen"`
	Vertical bool     `json:"vertical,omitempty"`
}

func saveFleet(f board.Fleet) savedFleet {
	return savedFleet{keysOf(f.Rules), berthsOf(f.Ships), &f.Chosen, f.Vertical}
}

func (saved savedFleet) load(ctx context.Context) (f board.Fleet, err error) {
	rules, err := saved.Rules.playable(ctx)
	var ships game.Layout
	if err == nil && len(saved.Ships) > 0 {
		ships, err = layoutOf(rules, saved.Ships)
	}
	if f = board.NewFleet(rules, ships); saved.Chosen != nil && *saved.Chosen >= -1 && *saved.Chosen < len(rules.Fleet) {
		f.Chosen = *saved.Chosen
	}
	f.Vertical = saved.Vertical
	return f, err
}

type layoutRequest struct {
	savedFleet
	History *history `json:"history"`
	Action  string   `json:"action"`
	Ship    int      `json:"ship"`
	Cells   []string `json:"cells"`
	Placer  string   `json:"placer"`
	Keep    []*berth `json:"keep"` // ships that were laid under other rules
}

type layoutReply struct {
	Board    position   `json:"board"`
	Ships    []*berth   `json:"ships"`
	Faults   []string   `json:"faults"`
	Ready    bool       `json:"ready"`
	Chosen   int        `json:"chosen"`
	Vertical bool       `json:"vertical"`
	Ghosts   [][]*berth `json:"ghosts,omitempty"` // where the chosen ship would lie from each cell
	historyReply
}

// layFleet makes one change to a fleet, or none, and draws it.
func layFleet(ctx context.Context, table *board.Table, request layoutRequest) (reply layoutReply, err error) {
	f, steps, err := edit(ctx, request.History, request.savedFleet, request.Action, func(f board.Fleet) (board.Fleet, error) {
		return request.apply(ctx, table, f)
	}, saveFleet)
	if err != nil {
		return reply, err
	}
	reply = layoutReply{positionOf(board.Draw(&notation.Record{Rules: f.Rules})), berthsOf(f.Ships), f.Faults(), f.Ready(), f.Chosen, false, nil, steps}
	if f.Chosen >= 0 {
		reply.Vertical = f.Upright(f.Chosen)
		reply.Ghosts = board.ByRows(f.Rules, func(c game.Cell) *berth { return berthOf(f.Berth(f.Chosen, c.Row(), c.Column())) })
	}
	return reply, nil
}

func (request layoutRequest) apply(ctx context.Context, table *board.Table, f board.Fleet) (board.Fleet, error) {
	cells, err := cellsNamed(&notation.Record{Rules: f.Rules}, request.Cells...)
	placer := cmp.Or(request.Placer, map[string]string{"random": board.AtRandom, "hide": board.WellHidden}[request.Action])
	switch action, ship := request.Action, request.Ship; {
	case err != nil:
		return f, err
	case ship < 0 || ship >= len(f.Ships):
		return f, fmt.Errorf("ship is %d, but the fleet has %d ships, from 0", ship, len(f.Ships))
	case placer != "" && len(request.Ships) > 0:
		return f, errors.New("give ships or a placer, not both")
	case placer != "":
		return table.DrawFleet(f.Rules, placer)
	case action == "" && len(request.Keep) > 0:
		var laid board.Fleet
		for _, b := range request.Keep[:min(len(request.Keep), game.MaxShips)] {
			laid.Ships = append(laid.Ships, b.value())
		}
		return laid.Under(f.Rules), nil
	case action == "" && (request.Rules != nil || request.Ships != nil):
		return request.load(ctx)
	case action == "":
		return f, nil
	case action == "rules":
		rules, err := request.Rules.playable(ctx)
		return f.Under(rules), err
	case action == "tap" && len(cells) == 1:
		return f.Tap(cells[0])
	case action == "put" && len(cells) == 1:
		return f.Put(ship, cells[0].Row(), cells[0].Column()), nil
	case action == "put" && len(cells) == 2: // it is held by the second cell
		origin, to, held := f.Ships[ship].Origin, cells[0], cells[1]
		return f.Put(ship, origin.Row()+to.Row()-held.Row(), origin.Column()+to.Column()-held.Column()), nil
	case action == "choose":
		f.Chosen = ship
		return f, nil
	case action == "turn":
		return f.Turn()
	case action == "clear":
		return board.NewFleet(f.Rules, nil), nil
	}
	return f, noAction(request.Action, len(cells))
}
