package board

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/notation"
	"example.com/battleship/odds"
)

// A Conflict is game.ErrImpossible with its reason in a player's words.
type Conflict struct {
	Shot   *game.Shot // the first that no fleet fits; nil if the drawn board or the rules are at fault
	Reason string
}

func (c *Conflict) Error() string { return c.Reason }
func (*Conflict) Unwrap() error   { return game.ErrImpossible }

// onLine adds the line of the text, if the record was read from one.
func (c *Conflict) onLine(line int) error {
	if line == 0 {
		return c
	}
	return &notation.Error{Line: line, Err: c}
}

// Check returns the position at the end of a record. If that is proved
// impossible, the error wraps a *Conflict, in a *notation.Error wherever one
// line is to blame. A position that Check cannot decide passes.
func Check(ctx context.Context, record *notation.Record) (*game.Position, error) {
	position, err := record.Position()
	if proved := checking(ctx); err != nil || proved(position) {
		return nil, firstFault(ctx, record, proved)
	}
	return position, ctx.Err()
}

// A proof reports whether a position is proved impossible. Finding no layout
// without having tried them all proves nothing.
type proof func(*game.Position) bool

func checking(ctx context.Context) proof {
	return func(p *game.Position) bool { return errors.Is(odds.Check(ctx, p), game.ErrImpossible) }
}

func (impossible proof) refutes(record *notation.Record) bool {
	position, err := record.Position()
	return err != nil || impossible(position)
}

// conceivable returns the answers that a shot at a cell could get if some others
// were hits: a miss, then hits, then sinkings.
func conceivable(rules game.Rules, hits game.Cells, c game.Cell) []game.Answer {
	answers := slices.DeleteFunc(rules.Answers(), func(a game.Answer) bool { return a.Result == game.Sunk })
	for _, ship := range rules.Fleet {
		for _, berth := range game.Frames(c, []game.Ship{ship}, hits.With(c)) {
			if answer := rules.Announce.AnswerAt(ship, berth, true); !slices.Contains(answers, answer) {
				answers = append(answers, answer)
			}
		}
	}
	return answers
}

// explainFailure words an error of odds.Compute, which may prove what Check could not.
func explainFailure(ctx context.Context, record *notation.Record, options Options, err error) error {
	if !errors.Is(err, game.ErrImpossible) {
		return err
	}
	fault := firstFault(ctx, record, func(p *game.Position) bool {
		checked := odds.Check(ctx, p)
		if errors.Is(checked, odds.ErrTooLarge) {
			_, checked = odds.Compute(ctx, p, odds.Options{Exact: options.Exact, Quick: options.Quick, Seed: options.Seed})
		}
		return errors.Is(checked, game.ErrImpossible)
	})
	return cmp.Or(fault, err) // without a fault, the prior rules out every layout that fits
}

// firstFault returns what first goes wrong in a record, or nil. Later shots never
// make a position possible again, so a binary search finds the place.
func firstFault(ctx context.Context, record *notation.Record, impossible proof) error {
	n := sort.Search(len(record.Moves)+1, func(n int) bool { return impossible.refutes(record.UpTo(n)) })
	if n > len(record.Moves) {
		return ctx.Err()
	}
	position, err := record.UpTo(n).Position()
	if repeat, ok := errors.AsType[*notation.Error](err); ok {
		return (&Conflict{&record.Moves[n-1].Shot, repeat.Err.Error()}).onLine(repeat.Line)
	}
	switch d := (diagnosis{record.UpTo(n), position, impossible}); {
	case err != nil:
	case n > 0:
		err = d.ofLastMove()
	case record.Board != nil:
		err = d.ofDrawing()
	default:
		err = d.ofRules()
	}
	return cmp.Or(ctx.Err(), err)
}

func (d diagnosis) ofRules() error {
	rules := d.record.Rules
	reason := fmt.Sprintf("the fleet (%s) does not fit on the %s board", rules.Get("fleet"), rules.Get("size"))
	if d.needsContact() {
		reason += fmt.Sprintf(" unless ships touch, which the rules forbid (touch: %s)", rules.Touch)
	}
	return &Conflict{Reason: reason}
}

func (d diagnosis) ofLastMove() error {
	last, letters := len(d.record.Moves)-1, d.record.Letters
	move := d.record.Moves[last]
	before, err := d.record.UpTo(last).Position()
	if err != nil {
		return err
	}
	reason := d.misnamed(before, move.Shot)
	if reason == "" {
		reason, _ = d.reason(move.Cell)
	}
	reason = fmt.Sprintf("%q is impossible: %s", letters.Shot(move.Shot), reason)
	var others []string
	for _, answer := range conceivable(d.record.Rules, before.Hits(), move.Cell) {
		if after := before.Clone(); after.Add(game.Shot{Cell: move.Cell, Answer: answer}) == nil && !d.impossible(after) {
			others = append(others, strconv.Quote(letters.Answer(answer)))
		}
	}
	if len(others) > 0 && len(others) <= 3 {
		reason += ". After the shots before it, the answer can only be " + strings.Join(others, " or ")
	}
	return (&Conflict{&move.Shot, reason}).onLine(move.Line)
}

// ofDrawing blames the row of the cell at fault or, failing one, the first row
// by which the hits and misses alone leave no layout.
func (d diagnosis) ofDrawing() error {
	rules, board := d.record.Rules, d.record.Board
	if empty, err := game.NewPosition(rules); err == nil && d.impossible(empty) {
		return diagnosis{&notation.Record{Rules: rules}, empty, d.impossible}.ofRules()
	}
	reason, culprit := d.reason(0)
	conflict := &Conflict{Reason: "the board is impossible: " + reason}
	untold := rules
	untold.Announce = game.AnnounceHit
	row := sort.Search(rules.Rows, func(row int) bool {
		top := game.Rules{Rows: row + 1, Columns: rules.Columns}.Cells()
		p, err := game.DrawnPosition(untold, board.Misses.And(top), d.position.Hits().And(top), game.Cells{})
		return err == nil && d.impossible(p)
	})
	if !culprit.Empty() {
		row = culprit.First().Row()
	}
	if row >= len(board.Lines) {
		return conflict
	}
	return conflict.onLine(board.Lines[row])
}
