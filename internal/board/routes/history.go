package routes

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"example.com/battleship/internal/board"
)

const (
	historyVersion = 1
	// historyBytes holds several games. It travels with every tap, so the oldest states give way.
	historyBytes = 128 << 10
)

// A history is kept by the page, and sent back with each request. Only the state on show is read.
type history struct {
	Version int `json:"version"` // the first histories have none
	board.History[json.RawMessage]
}

type historyReply struct {
	History history `json:"history,omitzero"`
	Undo    bool    `json:"undo"`
	Redo    bool    `json:"redo"`
}

// A saved state is a board.Sheet or a board.Fleet as a history has it.
type saved[State any] interface {
	load(context.Context) (State, error)
}

// edit makes one change to the state on show in a history. Without one, it starts from the first state.
func edit[State interface{ Same(State) bool }, Saved saved[State]](
	ctx context.Context, h *history, first Saved, action string, change func(State) (State, error), save func(State) Saved,
) (after State, reply historyReply, err error) {
	steps, shown := board.History[json.RawMessage]{States: []json.RawMessage{nil}}, &first
	if h != nil && len(h.States) > 0 {
		steps, shown = h.History, new(Saved)
	}
	switch {
	case h != nil && h.Version > historyVersion:
		err = fmt.Errorf("a newer program saved this history: it has version %d, and this one reads version %d", h.Version, historyVersion)
	case steps.At < 0 || steps.At >= len(steps.States):
		err = errors.New("the history is damaged")
	case action == "undo" || action == "rules" && steps.Trial:
		steps, err = steps.Undo()
	case action == "redo":
		steps, err = steps.Redo()
	}
	if err == nil && steps.Now() != nil && json.Unmarshal(steps.Now(), shown) != nil {
		err = errors.New("the history is damaged")
	}
	if err != nil {
		return after, reply, err
	}
	before, err := (*shown).load(ctx)
	if after = before; err == nil && action != "undo" && action != "redo" {
		after, err = change(before)
	}
	if err != nil {
		return after, reply, err
	}
	text := func(state State) json.RawMessage {
		text, _ := json.Marshal(save(state)) // it has only strings and numbers
		return text
	}
	if after.Same(before) {
		steps = steps.With(text(after), false)
	} else {
		steps = trimmed(steps.With(text(before), false).With(text(after), true))
		steps.Trial = action == "rules"
	}
	return after, historyReply{history{historyVersion, steps}, steps.At > 0, steps.At < len(steps.States)-1}, nil
}

func trimmed(steps board.History[json.RawMessage]) board.History[json.RawMessage] {
	size := 0
	for _, state := range steps.States {
		size += len(state)
	}
	for ; size > historyBytes && steps.At > 1; steps.At-- {
		size, steps.States = size-len(steps.States[0]), steps.States[1:]
	}
	return steps
}

func noAction(action string, cells int) error {
	return fmt.Errorf("there is no action %.40q on %d cells", action, cells)
}
