package routes

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
)

const savedVersion = 1

// A savedDuel is all of a duel, so that the page can keep it and no server need.
// It has the opponent's fleet and shots, and not only their seed, so that it
// stays the same game under a later engine.
type savedDuel struct {
	Version    int         `json:"version"`
	Rules      ruleKeys    `json:"rules"`
	Opponent   string      `json:"opponent"`
	Remembered int         `json:"remembered"`
	Seed       uint64      `json:"seed,string"`
	Fleets     [2][]*berth `json:"fleets"`
	Cells      string      `json:"cells"` // of both sides, in the order of play
	Picked     []string    `json:"picked,omitempty"`
	Resigned   bool        `json:"resigned"`
}

func saveDuel(d board.Duel) ([]byte, error) {
	var plain notation.Letters
	fleets := [2][]*berth{berthsOf(d.Fleets[board.You]), berthsOf(d.Fleets[board.Opponent])}
	cells := strings.Join(board.Names(plain, d.Cells), " ")
	return json.Marshal(savedDuel{savedVersion, d.Rules.Map(), d.Opponent, d.Remembered, d.Seed, fleets, cells, board.Names(plain, d.Picked), d.Resigned})
}

func loadDuel(text []byte) (d board.Duel, err error) {
	var saved savedDuel
	if err := json.Unmarshal(text, &saved); saved.Version > savedVersion {
		return d, fmt.Errorf("a newer program saved it: it has version %d, and this one reads version %d", saved.Version, savedVersion)
	} else if err != nil || saved.Version != savedVersion {
		return d, errors.New("it is damaged")
	}
	d = board.Duel{Opponent: saved.Opponent, Remembered: saved.Remembered, Seed: saved.Seed}
	d.Rules, err = saved.Rules.parse()
	for side := 0; side < len(d.Fleets) && err == nil; side++ {
		d.Fleets[side], err = layoutOf(d.Rules, saved.Fleets[side])
	}
	if err := cmp.Or(err, checkOffered(d.Opponent)); err != nil {
		return d, err
	}
	cells, cellsErr := cellsNamed(&notation.Record{Rules: d.Rules}, strings.Fields(saved.Cells)...)
	picked, pickedErr := cellsNamed(&notation.Record{Rules: d.Rules}, saved.Picked...)
	d, err = d.Replay(cells...)
	for i := 0; i < len(picked) && err == nil; i++ {
		d, err = d.Tap(picked[i])
	}
	if err := cmp.Or(cellsErr, pickedErr, err); err != nil {
		return d, fmt.Errorf("it is damaged: %s", err.Error()) // no longer a fault of the move in hand
	}
	if d.Resigned = saved.Resigned; d.Resigned {
		d.Picked = nil
	}
	return d, nil
}

// checkOffered refuses options too, since some would lift the bound on a request's work.
func checkOffered(opponent string) error {
	if !slices.Contains(board.Opponents(), opponent) {
		return fmt.Errorf("unknown opponent %.40q: use %s", opponent, strings.Join(board.Opponents(), ", "))
	}
	return nil
}

type duelRequest struct {
	Rules    ruleKeys `json:"rules"`
	Opponent string   `json:"opponent"`
	Ships    []*berth `json:"ships"`
	Saved    []byte   `json:"saved"`
	Learned  string   `json:"learned"`
	Action   string   `json:"action"`
	Cells    []string `json:"cells"`
}

// duel starts or resumes a duel. Only one that is over keeps the number of remembered games that it was saved with.
func (request duelRequest) duel(table *board.Table) (d board.Duel, err error) {
	if request.Saved != nil {
		if d, err = loadDuel(request.Saved); err != nil {
			return d, fmt.Errorf("the saved game cannot be opened: %w", err)
		} else if d.Over() {
			return d, nil
		}
		return table.Teach(d, request.Learned)
	}
	opponent := cmp.Or(request.Opponent, board.Engine)
	rules, err := request.Rules.parse()
	if err := cmp.Or(checkOffered(opponent), err); err != nil {
		return d, err
	}
	ships, err := layoutOf(rules, request.Ships)
	if err != nil {
		return d, err
	}
	return table.NewDuel(board.NewFleet(rules, ships), opponent, request.Learned)
}

func (request duelRequest) apply(table *board.Table, d board.Duel) (board.Duel, error) {
	cells, err := cellsNamed(&notation.Record{Rules: d.Rules}, request.Cells...)
	switch action := request.Action; {
	case err != nil || action == "":
		return d, err
	case action == "tap" && len(cells) == 1:
		return d.Tap(cells[0])
	case action == "fire":
		return d.Fire(cells...)
	case action == "reply":
		return table.Reply(d)
	case action == "resign":
		return d.Resign()
	}
	return d, noAction(request.Action, len(cells))
}

type duelReply struct {
	Opponent   string   `json:"opponent"`
	Turn       string   `json:"turn,omitempty"` // exactly one of Turn and Winner names a side
	Winner     string   `json:"winner,omitempty"`
	Volley     int      `json:"volley,omitempty"`
	Resigned   bool     `json:"resigned"`
	Remembered int      `json:"remembered,omitempty"`
	Yours      waters   `json:"yours"`
	Theirs     waters   `json:"theirs"`
	Saved      []byte   `json:"saved"`
	Learned    string   `json:"learned,omitempty"`
	Notes      []string `json:"notes,omitempty"`
}

type waters struct {
	Position position `json:"position"`
	Ships    []*berth `json:"ships,omitempty"`
	Latest   []shot   `json:"latest,omitempty"`
}

func watersOf(w board.Waters) waters {
	p := positionOf(w.View)
	return waters{p, berthsOf(w.Fleet), p.Shots[len(p.Shots)-len(w.Latest):]}
}

// playDuel makes one move in a duel, or none. A saved duel always gets the same
// reply, so it is safe to send again.
func playDuel(_ context.Context, table *board.Table, request duelRequest) (reply duelReply, err error) {
	d, err := request.duel(table)
	if err == nil {
		d, err = request.apply(table, d)
	}
	if err != nil {
		return reply, err
	}
	reply = duelReply{Opponent: d.Opponent, Resigned: d.Resigned, Remembered: d.Remembered, Yours: watersOf(d.Waters(board.You)), Theirs: watersOf(d.Waters(board.Opponent))}
	reply.Theirs.Position.Picked = board.Names(notation.Letters{}, d.Picked)
	if !d.Over() {
		reply.Turn, reply.Volley = d.Turn().String(), d.Volley()
	} else if reply.Winner = d.Turn().String(); request.Action != "" {
		reply.Learned, reply.Notes, err = remember(table, d, request.Learned)
	}
	if err == nil {
		reply.Saved, err = saveDuel(d)
	}
	return reply, err
}
