package board

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/notation"
)

// MaxMoves is where a player forfeits on the largest board. Only repeated shots
// can make a record longer.
const MaxMoves = 2 * game.MaxCells

// ErrTooManyMoves reports a record of more than MaxMoves.
var ErrTooManyMoves = fmt.Errorf("the record has more than %d shots, which no game does", MaxMoves)

// A Sheet is a game as someone enters it: the shots, the rules and the settings.
//
// A correction may contradict another shot. The sheet takes it all the same and
// names the Conflict, since only its user knows which shot is wrong.
type Sheet struct {
	Record *notation.Record
	Prior  string // its name, or "" for the default
	Afloat int    // the user's own ships, and so the size of a volley; 0 until they say

	Chosen  game.Cells  // the one shot or drawn mark in question, if any
	Picked  []game.Cell // the cells of a volley that is not yet fired
	Assumed game.Cells  // the shots of the latest volley whose answers the user has not given
}

// Same reports whether two sheets differ in no more than the shot in question.
func (s Sheet) Same(other Sheet) bool {
	return s.Record.String() == other.Record.String() && s.Prior == other.Prior && s.Afloat == other.Afloat &&
		slices.Equal(s.Picked, other.Picked) && s.Assumed == other.Assumed
}

// Open turns to another record. The prior stays. The last shot is in question,
// except under salvo, where no shot of a volley is more so than the others.
func (s Sheet) Open(record *notation.Record) Sheet {
	s = Sheet{Record: record, Prior: s.Prior}
	if n := len(record.Moves); n > 0 && !s.Salvo() {
		return s.Choose(record.Moves[n-1].Cell)
	}
	return s
}

// Under changes the rules. The shots stay if they are possible under the new ones.
func (s Sheet) Under(ctx context.Context, rules game.Rules) (_ Sheet, kept bool) {
	if rules.Equal(s.Record.Rules) {
		return s, true
	}
	record := *s.Record
	if record.Rules = rules; record.Letters.Alphabet != "" && rules.Cells() != s.Record.Rules.Cells() {
		record.Letters = notation.Letters{} // it may have too few letters
	}
	if checking(ctx).refutes(&record) {
		return s.Open(&notation.Record{Rules: rules}), false
	}
	changed := s.Open(Numbered(&record))
	if changed.Salvo() {
		changed.Assumed, changed.Afloat = s.Assumed, min(s.Afloat, len(rules.Fleet))
	}
	return changed, true
}

// Salvo reports whether shots are called in volleys.
func (s Sheet) Salvo() bool { return s.Record.Rules.Turn == game.TurnSalvo }

// Tried reports whether a cell of the board has a shot or a drawn mark.
func (s Sheet) Tried(c game.Cell) bool { return !drawAsTold(s.Record).Untried().Has(c) }

// Choose puts the shot or drawn mark at a cell in question, or none if it is untried.
func (s Sheet) Choose(c game.Cell) Sheet {
	if s.Chosen = (game.Cells{}); s.Tried(c) {
		s.Chosen = only(c)
	}
	return s
}

func only(c game.Cell) game.Cells { return game.Cells{}.With(c) }

// View returns the board and, if no fleet fits it, the conflict. A sheet with a conflict has no odds.
func (s Sheet) View(ctx context.Context) (View, *Conflict) {
	_, err := Check(ctx, s.told())
	if conflict, ok := errors.AsType[*Conflict](err); ok {
		return drawAsTold(s.Record), conflict
	}
	return Draw(s.Record), nil
}

// Tap does what a tap on a cell means. A shot is chosen or, if it already is,
// gets its next answer. An untried cell is fired at or, under salvo, picked or dropped.
func (s Sheet) Tap(ctx context.Context, c game.Cell) (Sheet, error) {
	switch {
	case s.Chosen.Has(c):
		return s.Next(ctx, "", func(game.Answer) bool { return true })
	case s.Tried(c):
		return s.Choose(c), nil
	case s.Salvo():
		return s.Pick(ctx, toggled(s.Picked, c))
	}
	return s.Fire(ctx, c)
}

// Fire adds a shot or a volley: that of the cells, or else the picked one. Each shot
// is a miss or, where a miss is impossible, has the first answer that is possible.
// A single shot is then in question. The answers of a volley are only Assumed.
func (s Sheet) Fire(ctx context.Context, cells ...game.Cell) (Sheet, error) {
	if len(cells) == 0 {
		cells = s.Picked
	}
	if len(cells) == 0 {
		return s, errors.New("pick the cells of the volley first")
	}
	if err := s.checkShots(ctx, cells, cmp.Or(s.VolleySize(), len(s.Record.Rules.Fleet))); err != nil {
		return s, err
	}
	volleys := s.Record.Volleys()
	if !s.Joins(cells) {
		if err := s.checkAnswered(); err != nil {
			return s, err
		}
		volleys, s.Assumed = append(volleys, nil), game.Cells{}
	}
	for _, c := range cells {
		last := &volleys[len(volleys)-1]
		*last, s.Assumed = append(*last, notation.Move{Shot: game.Shot{Cell: c}}), s.Assumed.With(c)
	}
	s.Record, s.Picked, s.Chosen = withVolleys(s.Record, volleys), nil, game.Cells{}
	if s = s.guessed(ctx); !s.Salvo() {
		s.Chosen, s.Assumed = only(cells[0]), game.Cells{}
	}
	return s, ctx.Err()
}

// Add enters typed shots, which under salvo are one volley. It refuses them all,
// with the reason, if no fleet could have answered so.
func (s Sheet) Add(ctx context.Context, typed *notation.Record) (Sheet, error) {
	var cells []game.Cell
	for _, move := range typed.Moves {
		cells = append(cells, move.Cell)
	}
	most := len(cells)
	if s.Salvo() {
		most = cmp.Or(s.Afloat, len(s.Record.Rules.Fleet))
	}
	record := *s.Record
	record.Letters = typed.Letters
	if err := cmp.Or((Sheet{Record: &record, Afloat: s.Afloat}).checkShots(ctx, cells, most), s.checkAnswered()); err != nil {
		return s, err
	}
	added := s.Open(withVolleys(&record, append(record.Volleys(), typed.Moves)))
	added.Afloat = s.Afloat
	_, err := Check(ctx, added.Record)
	return added, err
}

// checkShots says why some cells cannot be fired at next, if they cannot.
func (s Sheet) checkShots(ctx context.Context, cells []game.Cell, most int) error {
	switch view, conflict := s.View(ctx); {
	case conflict != nil:
		return errors.New("the shots so far cannot all be right: mend one of them first, or undo")
	case view.Finished:
		return errors.New("every ship is sunk: the game is over")
	case len(cells) > most && s.Afloat == 0 && most < len(s.Record.Rules.Fleet):
		return fmt.Errorf("a volley has at most %d shots, as the last had: if you have more ships afloat, say how many", most)
	case len(cells) > most:
		return fmt.Errorf("a volley has at most %d shots, one for each of your ships afloat", most)
	case len(s.Record.Moves)+len(cells) > MaxMoves:
		return ErrTooManyMoves
	}
	return checkUntried(s.Record, cells...)
}

func checkUntried(record *notation.Record, cells ...game.Cell) error {
	untried := drawAsTold(record).Untried()
	for i, c := range cells {
		switch {
		case !record.Rules.Contains(c):
			return fmt.Errorf("%s is off the %s board", c, record.Rules.Get("size"))
		case !untried.Has(c):
			return MoveError{fmt.Errorf("you have already fired at %s", record.Letters.Cell(c))}
		case slices.Contains(cells[:i], c):
			return fmt.Errorf("%s is given twice", record.Letters.Cell(c))
		}
	}
	return nil
}

// Numbered returns the record with the number of its volley on each move, under salvo.
func Numbered(record *notation.Record) *notation.Record { return withVolleys(record, record.Volleys()) }

// withVolleys returns the record with other moves, given as Record.Volleys parts them.
func withVolleys(record *notation.Record, volleys [][]notation.Move) *notation.Record {
	changed, number := record.UpTo(0), 0
	changed.Notes = nil
	for _, volley := range volleys {
		if record.Rules.Turn == game.TurnSalvo && len(volley) > 0 {
			number++
		}
		for _, move := range volley {
			changed.Moves = append(changed.Moves, notation.Move{Shot: move.Shot, Volley: number})
		}
	}
	return changed
}
