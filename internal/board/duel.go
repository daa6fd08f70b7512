package board

import (
	"errors"
	"fmt"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/notation"
)

// A Side is one of the two in a duel, numbered as game.Duel does.
type Side int

// The person fires first.
const (
	You Side = iota
	Opponent
)

func (s Side) String() string { return [...]string{You: "you", Opponent: "opponent"}[s] }

// A MoveError refuses a move that is out of turn, repeated, or after the end.
type MoveError struct{ error }

var errOver = MoveError{errors.New("the game is over")}

// A Duel is a person's game against a built-in player. It comes from Table.NewDuel or from Replay.
type Duel struct {
	Rules      game.Rules
	Opponent   string // as for player.Named
	Remembered int    // how many earlier games the opponent plays by
	Seed       uint64 // of the opponent's shots
	Fleets     [2]game.Layout
	Cells      []game.Cell // the shots of both sides, in the order of play
	Picked     []game.Cell // for your next volley
	Resigned   bool

	earlier []memory.Game
	game    *game.Duel
	turns   [2][][]notation.Move // of each side
}

// Replay returns the duel after some more shots, of whichever side has the turn.
func (d Duel) Replay(more ...game.Cell) (_ Duel, err error) {
	if d.game, err = game.NewDuel(d.Rules, d.Fleets[You], d.Fleets[Opponent]); err != nil {
		return d, err
	}
	cells, untried, last := slices.Concat(d.Cells, more), [2]game.Cells{d.Rules.Cells(), d.Rules.Cells()}, -1
	d.Cells, d.turns, d.Picked = nil, [2][][]notation.Move{}, nil
	for _, c := range cells {
		side := d.game.Turn()
		if d.game.Over() {
			break // the rest of a volley is not needed
		}
		if !untried[side].Has(c) {
			return d, fmt.Errorf("%s cannot be fired at", c)
		}
		if side != last {
			d.turns[side] = append(d.turns[side], nil)
		}
		turn := &d.turns[side][len(d.turns[side])-1]
		*turn = append(*turn, notation.Move{Shot: d.game.Fire(c)})
		d.Cells, untried[side], last = append(d.Cells, c), untried[side].Without(c), side
	}
	return d, nil
}

// Over reports whether the duel is won or resigned.
func (d Duel) Over() bool { return d.Resigned || d.game.Over() }

// Turn returns the side that fires next or, once the duel is over, the winner.
func (d Duel) Turn() Side {
	if d.Resigned {
		return Opponent
	}
	return Side(d.game.Turn())
}

// Volley returns how many cells this turn calls together: 1, except under salvo.
func (d Duel) Volley() int { return d.game.Volley() }

// Tap fires at a cell or, under salvo, picks it for the volley or drops it.
func (d Duel) Tap(c game.Cell) (Duel, error) {
	if d.Rules.Turn != game.TurnSalvo {
		return d.Fire(c)
	}
	picked := toggled(d.Picked, c)
	if err := d.checkShots(picked); err != nil {
		return d, err
	}
	d.Picked = picked
	return d, nil
}

// Fire makes the person's shot or whole volley: that of the cells, or else the picked one.
func (d Duel) Fire(cells ...game.Cell) (Duel, error) {
	if len(cells) == 0 {
		cells = d.Picked
	}
	if err := d.checkShots(cells); err != nil {
		return d, err
	}
	if len(cells) < d.Volley() {
		return d, fmt.Errorf("this turn takes %d of your shots: pick %d more", d.Volley(), d.Volley()-len(cells))
	}
	return d.Replay(cells...)
}

// Resign gives the duel up.
func (d Duel) Resign() (Duel, error) {
	if d.Over() {
		return d, errOver
	}
	d.Resigned, d.Picked = true, nil
	return d, nil
}

func (d Duel) expect(side Side) error {
	switch {
	case d.Over():
		return errOver
	case d.Turn() != side:
		return MoveError{fmt.Errorf("the turn is with %q", d.Turn())}
	}
	return nil
}

func (d Duel) checkShots(cells []game.Cell) error {
	if err := d.expect(You); err != nil {
		return err
	}
	if len(cells) > d.Volley() {
		return fmt.Errorf("this turn takes only %d of your shots", d.Volley())
	}
	return checkUntried(d.Record(You), cells...)
}

// Record returns the shots of one side.
func (d Duel) Record(side Side) *notation.Record {
	return withVolleys(&notation.Record{Rules: d.Rules}, d.turns[side])
}

// Lesson returns the duel as its opponent has seen it, if that is one that learns.
func (d Duel) Lesson() (_ memory.Game, learns bool) {
	g := memory.Game{Fired: d.game.Shots(int(Opponent)), Received: d.game.Shots(int(You))}
	return g, d.Opponent == Engine && len(g.Received) > 0
}

// Waters are what the person may know of one side's fleet, and the shots that fell on it.
type Waters struct {
	View
	Fleet  game.Layout     // nil for the opponent's, until the duel is over
	Latest []notation.Move // the whole of the latest turn that fell here
}

// Waters returns those of one side. A fleet that is on show settles which ships are sunk.
func (d Duel) Waters(side Side) Waters {
	w := Waters{View: Draw(d.Record(1 - side)), Latest: lastOf(d.turns[1-side])}
	if side == You || d.Over() {
		w.Fleet = d.Fleets[side]
	}
	hits := w.Marks.Hits.Or(w.Marks.Sunk)
	for i, berth := range w.Fleet {
		if w.Sunk[i] = berth.Cells().Minus(hits).Empty(); w.Sunk[i] {
			w.Marks.Hits, w.Marks.Sunk = w.Marks.Hits.Minus(berth.Cells()), w.Marks.Sunk.Or(berth.Cells())
		}
	}
	return w
}
