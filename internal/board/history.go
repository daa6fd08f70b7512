package board

import (
	"errors"
	"slices"
)

// A History is the states that undo and redo move among. It has at least one.
type History[State any] struct {
	States []State `json:"states"`
	At     int     `json:"at"` // the state on show
	// Trial says that the latest step was a change of rules. The next such change
	// takes its place, so that looking through the presets loses nothing.
	Trial bool `json:"trial,omitempty"`
}

// Now returns the state on show.
func (h History[State]) Now() State { return h.States[h.At] }

// With puts a state on show: as a step that can be undone, or else in place of the one there.
func (h History[State]) With(state State, step bool) History[State] {
	if step {
		return History[State]{States: append(slices.Clip(h.States[:h.At+1]), state), At: h.At + 1}
	}
	h.States = slices.Clone(h.States)
	h.States[h.At] = state
	return h
}

// Undo returns to the state before.
func (h History[State]) Undo() (History[State], error) {
	if h.At == 0 {
		return h, errors.New("there is nothing to undo")
	}
	return History[State]{States: h.States, At: h.At - 1}, nil
}

// Redo takes back an Undo.
func (h History[State]) Redo() (History[State], error) {
	if h.At == len(h.States)-1 {
		return h, errors.New("there is nothing to redo")
	}
	return History[State]{States: h.States, At: h.At + 1}, nil
}
