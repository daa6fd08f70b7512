// Package notation reads and writes games as text: records of shots, drawn
// positions and layouts.
//
// The readers take text as people type it and as editors and spreadsheets save
// it. Where it could mean two things they do not guess: they return an *Error
// that names the line and the cause.
package notation

import (
	"fmt"

	"example.com/battleship/game"
)

// A Record is one side's shots in order, from the empty board or a drawn one.
type Record struct {
	Rules   game.Rules
	Letters Letters // how the text names its cells
	Board   *Board  // the drawn position that the moves start from, or nil
	Moves   []Move  // repeated shots included
	Notes   []Note
}

// A Move is a shot and the line that holds it.
type Move struct {
	game.Shot
	Line int // from 1
	// Volley, under game.TurnSalvo, is the number from 1 of the volley that the
	// shot was called in. It is 0 throughout a record that does not tell them apart.
	Volley int
}

// A Board is a drawn position.
type Board struct {
	Misses, Hits, Sunk game.Cells // no two share a cell
	Lines              []int      // the line that holds each row
}

// A Layout is a drawn or listed fleet, not yet checked against its rules: see game.Scan.
type Layout struct {
	Rules   game.Rules
	Letters Letters
	Ships   game.Cells
	Notes   []Note
	Listed  []ListedShip // nil if the fleet is drawn; no two share a cell
}

// A ListedShip is where a text says that one ship lies.
type ListedShip struct {
	Berth game.Berth
	Name  string // that of a ship of the fleet, or "" if the text does not say which
}

// A Note tells of something that a reader passed over, such as a title.
type Note struct {
	Line int
	Text string
}

func (n Note) String() string { return fmt.Sprintf("line %d: %s", n.Line, n.Text) }

// UpTo returns the record of the first n moves.
func (r *Record) UpTo(n int) *Record {
	first := *r
	first.Moves = r.Moves[:n:n]
	return &first
}

// Volleys parts the moves into those that were called together, which is one by
// one except under game.TurnSalvo. If the record does not tell its volleys apart,
// each is taken to have a shot for every ship of the fleet.
func (r *Record) Volleys() [][]Move {
	var volleys [][]Move
	for moves := r.Moves; len(moves) > 0; {
		n := 1
		for r.Rules.Turn == game.TurnSalvo && n < len(moves) && moves[n].Volley == moves[0].Volley &&
			(moves[0].Volley > 0 || n < len(r.Rules.Fleet)) {
			n++
		}
		volleys, moves = append(volleys, moves[:n:n]), moves[n:]
	}
	return volleys
}

// Start returns the position before the first move.
func (r *Record) Start() (*game.Position, error) {
	if r.Board == nil {
		return game.NewPosition(r.Rules)
	}
	return game.DrawnPosition(r.Rules, r.Board.Misses, r.Board.Hits, r.Board.Sunk)
}

// Position returns the position after the last move, or an *Error for the first
// move that contradicts an earlier one at its cell. Whether any layout fits the
// position is for package odds to say.
func (r *Record) Position() (*game.Position, error) {
	position, err := r.Start()
	if err != nil {
		return nil, err
	}
	for i, move := range r.Moves {
		if err := position.Add(move.Shot); err != nil {
			return nil, &Error{move.Line, r.contradiction(i, err)}
		}
	}
	return position, nil
}

// contradiction rewords the refusal of a repeated shot, to name its cell as the
// text does and to point at the first answer.
func (r *Record) contradiction(i int, refusal error) error {
	move := r.Moves[i]
	for _, first := range r.Moves[:i] {
		if first.Cell == move.Cell {
			return fmt.Errorf("%s is now %q, but was %q on line %d", r.Letters.Cell(move.Cell), r.Letters.Answer(move.Answer), r.Letters.Answer(first.Answer), first.Line)
		}
	}
	if b := r.Board; b != nil && b.Misses.Or(b.Hits).Or(b.Sunk).Has(move.Cell) {
		return fmt.Errorf("%s is now %q, but is drawn as %q", r.Letters.Cell(move.Cell), r.Letters.Answer(move.Answer), b.Symbol(move.Cell))
	}
	return refusal
}
