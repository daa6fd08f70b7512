package arena

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena/process"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/store/results"
)

// A dialogue is a seat that speaks the judge's protocol.
//
// The protocol knows only a first mover, so a second mover hears each of its
// opponent's shots one round late:
//
//	the game        A1 B1 A2 B2 A3
//	what A is shown A1 B1 A2 B2 A3
//	what B is shown    B1 A1 B2 A2 B3 A3
//
// A player hears of a round only when its next shot is due, so it thinks on
// its own clock, and never while its opponent does.
type dialogue struct {
	Terms
	link     *link
	moves    *protocol.Reader
	activity func() process.Activity
	fleet    game.Layout
	fired    bool        // whether a shot of its own has been answered
	answer   string      // the line owed for its latest shot
	theirs   []game.Cell // the opponent's shots that it has not heard of
}

func newDialogue(l *link, terms Terms) *dialogue {
	unknown := func() process.Activity { return process.Unknown }
	return &dialogue{Terms: terms, link: l, moves: protocol.NewReader(l, terms.Rules), activity: unknown}
}

func (d *dialogue) place() (game.Layout, error) {
	d.link.allow(cmp.Or(d.StartTimeout, d.Timeout))
	layout, err := d.moves.Layout()
	d.fleet = layout
	return layout, d.judge(err)
}

// aim is asked for one cell, as the protocol has no volleys.
func (d *dialogue) aim(cells []game.Cell) (err error) {
	d.link.allow(d.Timeout)
	if d.answer != "" {
		err := d.link.send(d.round())
		if errors.Is(err, errTimeout) {
			return protocol.Forfeit(protocol.Timeout, "did not read its input for %s%s", d.Timeout, d.afterLine())
		} else if err != nil {
			return d.judge(err)
		}
		d.fired = true
	}
	cells[0], err = d.moves.Shot()
	return d.judge(err)
}

func (d *dialogue) observe(shot game.Shot) { d.answer = protocol.FormatAnswer(shot.Answer) + "\n" }
func (d *dialogue) watch(cell game.Cell)   { d.theirs = append(d.theirs, cell) }

// round returns the lines that close the current round.
func (d *dialogue) round() string {
	if len(d.theirs) == 0 {
		// Nobody fires back in a solo, but the protocol needs a shot. These sink no
		// fleet: all the water, and then one cell of a ship, in case there is none.
		d.theirs = append(d.Rules.Cells().Minus(d.fleet.Cells()).List(), d.fleet[0].Origin)
	}
	text := d.answer + protocol.FormatCell(d.theirs[0]) + "\n"
	d.answer, d.theirs = "", d.theirs[1:]
	return text
}

func (d *dialogue) finish(g *results.Game, side int) {
	won, sunk := g.Winner == side, g.Winner != side && !g.Forfeited()
	if sunk && side == 1 {
		// In its own dialogue this player has one more shot, which counts for
		// nothing. If that sinks the last ship it must be told that it won.
		target, _ := game.NewReferee(d.Rules, g.Sides[0].Fleet) // the game has shown it to be legal
		for _, shot := range g.Sides[1].Shots {
			target.Fire(shot.Cell)
		}
		var cell [1]game.Cell
		err := d.aim(cell[:])
		if err == nil {
			d.observe(game.Shot{Cell: cell[0], Answer: target.Fire(cell[0])})
		}
		won = target.Defeated()
		sunk = err == nil && !won
	}
	text := d.answer
	if sunk {
		text = d.round()
	}
	d.link.allow(d.grace())
	_ = d.link.send(text + protocol.FormatWinner(won) + "\n") // the result stands
}

// grace returns how long a player has to exit. It is short, as a program that
// lingers costs this much in every game.
func (d *dialogue) grace() time.Duration { return min(max(d.Timeout, time.Second/4), time.Second) }

func (*dialogue) leave(*results.Side) {}

// judge turns silence and the end of output into verdicts.
func (d *dialogue) judge(err error) error {
	switch {
	case errors.Is(err, io.EOF):
		return d.ended(protocol.EarlyExit, "its output ended")
	case !errors.Is(err, errTimeout):
		return err
	case d.moves.MidWord():
		return protocol.Forfeit(protocol.Timeout, "waited %s for the end of line %s: is its newline missing?", d.link.limit, d.moves.Line())
	case d.moves.Line() == "":
		return protocol.Forfeit(protocol.Timeout, "printed nothing in %s%s", d.link.limit, d.whySilent())
	}
	return protocol.Forfeit(protocol.Timeout, "waited %s for %s%s%s", d.link.limit, d.moves.Due(), d.afterLine(), d.whySilent())
}

// whySilent guesses at the cause of a timeout. A program that waits for input
// when its own move is due has most likely left that move in a buffer.
func (d *dialogue) whySilent() string {
	switch doing := d.activity(); {
	case doing == process.Computing && d.moves.Line() == "":
		return ", and was still computing: --start-timeout gives a slow start its time"
	case doing == process.Computing:
		return ", and it was still computing"
	case doing == process.Reading || !d.fired:
		return ": is a flush missing after each line?"
	}
	return ""
}

func (d *dialogue) ended(cause protocol.Cause, how string) error {
	return protocol.Forfeit(cause, "%s when %s was due%s", how, d.moves.Due(), d.afterLine())
}

func (d *dialogue) afterLine() string {
	if line := d.moves.Line(); line != "" {
		return ", after line " + line
	}
	return ", before any output"
}

// Streams returns a player for one game, whose moves are read from in and who
// hears the judge on out.
func Streams(in io.Reader, out io.Writer, terms Terms) Player { return streams{in, out, terms} }

type streams struct {
	in    io.Reader
	out   io.Writer
	terms Terms
}

func (s streams) sit(ctx context.Context, _ deal) seat {
	return newDialogue(&link{ctx: ctx, in: s.in, out: s.out}, s.terms)
}
