package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena/process"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/store/results"
)

// A dialogue is a speaker's seat. It hears the news only when its next move is
// due, so it thinks on its own clock, and never while its opponent does.
type dialogue struct {
	*speaker
	ctx   context.Context
	deal  deal
	host  host
	lines *protocol.Writer
	link  *link // these two are of the latest process, and nil before the first
	moves *protocol.Reader

	hasFired bool
	remark   string // what it did wrong at no cost
}

func (d *dialogue) place() (fleet game.Layout, err error) {
	if verdict := d.barred.Load(); verdict != nil {
		return nil, verdict
	}
	// A solution to HackerRank's solo challenge can fire, but knows no INIT.
	optional := d.deal.firesOnly && d.Protocol.ProcessPerMove()
	if optional && d.soloOnly.Load() {
		return nil, nil
	}
	err = d.ask(d.lines.AskFleet(), cmp.Or(d.StartTimeout, d.Timeout), func() (err error) {
		fleet, err = d.moves.Layout()
		return err
	})
	if optional && errors.As(err, new(*results.Verdict)) {
		d.soloOnly.Store(true)
		d.host.leave(new(results.Side))
		d.host = d.newHost(d.ctx, d.deal)
		return nil, nil
	}
	d.lines.Laid(fleet)
	return fleet, err
}

func (d *dialogue) aim(volley []game.Cell) error {
	return d.ask(d.lines.AskShots(len(volley)), d.Timeout, func() error { return d.moves.Volley(volley) })
}

func (d *dialogue) observe(shot game.Shot) {
	d.lines.Fired(shot)
	d.hasFired = true
}

func (d *dialogue) watch(cell game.Cell) { d.lines.Received(cell) }

// ask sends some lines, and reads the move that they call for within a time.
func (d *dialogue) ask(lines string, limit time.Duration, read func() error) error {
	if d.link == nil || d.Protocol.ProcessPerMove() {
		pipes, err := d.host.start()
		if err != nil {
			return err
		}
		d.link = &link{ctx: d.ctx, pipes: pipes}
		d.moves = d.Protocol.NewReader(d.link, d.Rules)
	}
	d.link.allow(limit)
	if err := d.link.send(lines); errors.Is(err, errTimeout) {
		return results.Timeout.Verdict("did not read its input for %s%s", limit, d.afterLine())
	}
	if d.Protocol.ProcessPerMove() {
		d.link.endInput()
	}
	err := read()
	if !d.hasFired || d.Protocol.ProcessPerMove() {
		d.host.measure() // in case it does not live to the end
	}
	if d.moves.Line() != "" {
		d.spoke.Store(true)
	}
	if err == nil && d.Protocol.ProcessPerMove() {
		err = d.awaitExit()
	}
	return d.verdict(err)
}

// awaitExit lets the process of a move end, as it may write its notes last.
func (d *dialogue) awaitExit() error {
	if d.moves.Rest() {
		d.remark = fmt.Sprintf("printed %s after its move", d.moves.Line())
	}
	if err := d.link.awaitExit(); err != nil {
		return err
	}
	return d.whenDue(d.host.ending(false))
}

// verdict holds a move to the limits, and turns what went wrong with it into a verdict.
func (d *dialogue) verdict(err error) error {
	if over := d.host.overLimit(); over != nil {
		return d.whenDue(over)
	}
	if bad, isBad := errors.AsType[*protocol.MoveError](err); isBad {
		if bad.Fault == protocol.Malformed && d.Memory > 0 && d.link.exited != nil {
			if short := d.lackedMemory(); short != nil {
				return d.whenDue(short)
			}
		}
		return [...]results.Cause{
			protocol.Malformed: results.Garbage, protocol.Endless: results.EndlessLine,
			protocol.OffBoard: results.OffBoard, protocol.Overlap: results.Overlap, protocol.Touch: results.Touch,
		}[bad.Fault].Verdict("%v", bad)
	}
	switch {
	case errors.Is(err, errTimeout):
		return results.Timeout.Verdict("%s", d.silence())
	case !errors.Is(err, io.EOF):
		return err
	case d.link.exited == nil:
		return d.whenDue(results.EarlyExit.Verdict("its output ended"))
	}
	if d.link.allow(d.grace()); d.link.awaitExit() != nil {
		return d.whenDue(results.EarlyExit.Verdict("closed its output"))
	}
	return d.whenDue(cmp.Or[error](d.host.ending(!d.spoke.Load()), results.EarlyExit.Verdict("exited with status 0")))
}

// lackedMemory returns a verdict if a bad move was a runtime's complaint of its limit.
func (d *dialogue) lackedMemory() *results.Verdict {
	d.link.allow(d.grace())
	_, end := io.CopyN(io.Discard, d.link, openingBytes)
	if exited := errors.Is(end, io.EOF) && d.link.awaitExit() == nil; !exited {
		return nil
	}
	if verdict, failed := errors.AsType[*results.Verdict](d.host.ending(false)); failed && verdict.Cause == results.MemoryLimit {
		return verdict
	}
	return nil
}

// whenDue adds to the verdict on a process how far the dialogue had come.
func (d *dialogue) whenDue(err error) error {
	if verdict, isVerdict := errors.AsType[*results.Verdict](err); isVerdict && verdict.Cause != results.CannotStart {
		return verdict.Cause.Verdict("%s when %s was due%s", verdict.Detail, d.moves.Due(), d.afterLine())
	}
	return err
}

// silence describes a timeout. A program that waits for input when its own
// move is due has most likely left that move in a buffer.
func (d *dialogue) silence() string {
	line := d.moves.Line()
	text := fmt.Sprintf("waited %s for %s%s", d.link.limit, d.moves.Due(), d.afterLine())
	if line == "" {
		text = fmt.Sprint("printed nothing in ", d.link.limit)
	}
	switch doing := d.host.activity(); {
	case d.moves.MidWord():
		return fmt.Sprintf("waited %s for the end of line %s: is its newline missing?", d.link.limit, line)
	case doing == process.Computing && line == "" && !d.hasFired:
		return text + ", and was still computing: --start-timeout gives a slow start its time"
	case doing == process.Computing:
		return text + ", and it was still computing"
	case d.Protocol == protocol.MindCoding && line == "":
		return text + ": is a flush missing after each line? Or is it for another protocol than mindcoding, in which the player begins?"
	case !d.Protocol.ProcessPerMove() && (doing == process.Reading || !d.hasFired):
		return text + ": is a flush missing after each line?"
	}
	return text
}

func (d *dialogue) afterLine() string {
	if line := d.moves.Line(); line != "" {
		return ", after line " + line
	}
	return ", before any output"
}

// grace returns how long a player has to exit. It is short, as a program that
// lingers costs this much in every game.
func (d *dialogue) grace() time.Duration { return min(max(d.Timeout, time.Second/4), time.Second) }

func (d *dialogue) finish(g *results.Game, side int) {
	own := &g.Sides[side]
	d.countLate(g, own)
	switch {
	case d.link == nil || own.Verdict != nil && d.link.exited != nil:
	case d.Protocol.ProcessPerMove():
		own.Remark = d.remark
	default:
		won := g.Won(side)
		if side == 1 && !won && !g.Forfeited() && d.Protocol.FirstMoverOnly() {
			won = d.evensTheScore(g)
		}
		d.host.measure()
		d.link.allow(d.grace())
		_ = d.link.send(d.lines.End(won)) // the result stands
		own.Remark = d.farewell()
	}
}

// evensTheScore gives a second mover that has lost the shot that its own
// dialogue still owes it. That counts for nothing, but if it sinks the last
// ship the player must be told that it won.
func (d *dialogue) evensTheScore(g *results.Game) bool {
	target, _ := game.NewReferee(d.Rules, g.Sides[0].Fleet) // the game has shown it to be legal
	for _, shot := range g.Sides[1].Shots {
		target.Fire(shot.Cell)
	}
	var cell [1]game.Cell
	if d.aim(cell[:]) == nil {
		d.observe(game.Shot{Cell: cell[0], Answer: target.Fire(cell[0])})
	}
	return target.Defeated()
}

// farewell waits for a process to end after its game, and says what it did wrong.
func (d *dialogue) farewell() string {
	if d.link.exited == nil {
		return ""
	}
	d.link.endInput() // some programs read to the end of input
	printed, lingers := d.moves.Rest(), d.link.awaitExit() != nil
	if over := d.host.overLimit(); over != nil {
		return over.Detail + " after its last shot"
	} else if lingers {
		return fmt.Sprintf("was still running %s after the game had ended", d.grace())
	} else if verdict, failed := errors.AsType[*results.Verdict](d.host.ending(false)); failed {
		return verdict.Detail + " after the game had ended"
	} else if printed {
		return fmt.Sprintf("printed %s after the game had ended", d.moves.Line())
	}
	return ""
}

func (d *dialogue) leave(side *results.Side) { d.host.leave(side) }
