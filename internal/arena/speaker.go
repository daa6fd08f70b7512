package arena

import (
	"context"
	"fmt"
	"io"
	"sync/atomic"

	"example.com/battleship/internal/arena/process"
	"example.com/battleship/internal/store/results"
)

// mostLate is how many games in a row a player may run out of time in, before
// it forfeits the rest of a run that is to keep going.
const mostLate = 10

// A host runs a player's processes in one game.
type host interface {
	// start runs the player anew: once a game or, under some protocols, once a move.
	start() (pipes, error)
	activity() process.Activity
	// measure notes the memory in use, which cannot be read once a process has ended.
	measure()
	// overLimit says which limit the game so far has passed, if any.
	overLimit() *results.Verdict
	// ending says what was wrong with a process that has exited, if anything. A
	// player that has never printed a word may be one that cannot start.
	ending(neverSpoke bool) error
	// leave frees all that the game took, and notes what that was.
	leave(*results.Side)
}

// A speaker is a player that is talked to in a protocol.
type speaker struct {
	Terms
	command *process.Command // nil unless we start it
	newHost func(context.Context, deal) host

	spoke    atomic.Bool
	soloOnly atomic.Bool                     // whether it has failed to lay a fleet that it did not need
	late     atomic.Int32                    // the games in a row in which it ran out of time
	barred   atomic.Pointer[results.Verdict] // of all its further games
}

func (s *speaker) sit(ctx context.Context, d deal) seat {
	return &dialogue{speaker: s, ctx: ctx, deal: d, host: s.newHost(ctx, d), lines: s.Protocol.NewWriter(s.Rules)}
}

// countLate keeps a player that runs out of time in game after game from holding up a league.
func (s *speaker) countLate(g *results.Game, own *results.Side) {
	switch verdict := own.Verdict; {
	case !s.KeepGoing || verdict == nil && g.Forfeited(): // a game that the other side cut short shows nothing
	case verdict == nil || verdict.Cause != results.Timeout && verdict.Cause != results.CPULimit:
		s.late.Store(0)
	case s.late.Add(1) == mostLate:
		own.Remark = fmt.Sprintf("has run out of time in %d games in a row", mostLate)
		s.barred.Store(verdict.Cause.Verdict("was not started, as it %s", own.Remark))
	}
}

// Streams returns a player for one game, whose moves are read from in and who
// hears the judge on out. Its protocol must have one process a game.
func Streams(in io.Reader, out io.Writer, terms Terms) Player {
	return &speaker{Terms: terms, newHost: func(context.Context, deal) host { return streams{in: in, out: out} }}
}

// streams host a player that somebody else runs.
type streams pipes

func (s streams) start() (pipes, error)     { return pipes(s), nil }
func (streams) activity() process.Activity  { return process.Unknown }
func (streams) overLimit() *results.Verdict { return nil }
func (streams) measure()                    {}
func (streams) ending(bool) error           { return nil }
func (streams) leave(*results.Side)         {}
