package results

import (
	"fmt"
	"slices"
)

// A Cause is the kind of fault for which a player forfeits a game.
type Cause string

// The causes of a forfeit.
const (
	Overlap      Cause = "overlap"        // two ships share a cell
	Touch        Cause = "touch"          // two ships meet where the rules forbid it
	OffBoard     Cause = "off-board"      // a ship or a shot is not on the board
	Garbage      Cause = "garbage"        // the output is not the move that was due
	EndlessLine  Cause = "endless-line"   // output goes on and on without making a move
	TooManyShots Cause = "too-many-shots" // more shots than twice the cells
	Timeout      Cause = "timeout"        // no move in time
	Crash        Cause = "crash"          // a signal, or an exit status other than 0
	EarlyExit    Cause = "early-exit"     // any other end of output while a move is due
	CPULimit     Cause = "cpu-limit"      // more CPU time in one game than allowed
	MemoryLimit  Cause = "memory-limit"   // more memory than allowed
	CannotStart  Cause = "cannot-start"   // no such program, in a run that is to go on
)

// Known reports whether c is one of the causes above.
func (c Cause) Known() bool {
	return slices.Contains([]Cause{Overlap, Touch, OffBoard, Garbage, EndlessLine, TooManyShots, Timeout, Crash, EarlyExit, CPULimit, MemoryLimit, CannotStart}, c)
}

// A Verdict says why a player forfeits. As an error, it ends a game but not a run.
type Verdict struct {
	Cause  Cause  `json:"cause"`
	Detail string `json:"detail"`
}

// Verdict returns one of this cause, with a formatted detail.
func (c Cause) Verdict(format string, args ...any) *Verdict {
	return &Verdict{c, fmt.Sprintf(format, args...)}
}

func (v *Verdict) Error() string { return string(v.Cause) + ": " + v.Detail }
