package analysis

import (
	"errors"
	"fmt"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/notation"
)

// The results of a scan.
const (
	Smash = "smash"
	Verge = "verge"
	Fault = "fault"
)

// Scanned is how a scan of a layout ends.
type Scanned struct {
	Version int      `json:"version"`
	Result  string   `json:"result"` // Smash, Verge or Fault
	Reason  string   `json:"reason"`
	Board   []string `json:"board"` // as read
	Ships   []Placed `json:"ships"` // those framed; none if the layout has a fault
	Missing []string `json:"missing,omitempty"`
	Lie     *Lie     `json:"false_answer,omitempty"`
}

// Placed is a ship that a scan framed.
type Placed struct {
	Name   string     `json:"name"`
	Length int        `json:"length"`
	From   Cell       `json:"from"`
	To     Cell       `json:"to"`
	Berth  game.Berth `json:"-"`
}

// Scan frames the ships of a layout. If they are the whole fleet and the record
// is not nil, it checks the record's answers too, and a false one is a Fault.
func Scan(layout *notation.Layout, record *notation.Record) (*Scanned, error) {
	rules := layout.Rules
	if record != nil && !record.Rules.Equal(rules) {
		return nil, errors.New("the layout and the record state different rules")
	}
	finding, err := game.Scan(rules, layout.Ships)
	if err != nil {
		return nil, err
	}
	s := &Scanned{Version: version, Board: (&notation.Board{Sunk: layout.Ships}).Rows(rules), Ships: []Placed{}}
	text := finding.String()
	var found game.Layout
	switch finding := finding.(type) {
	case game.Fault:
		text = finding.Describe(layout.Letters.Cell)
	case game.Verge:
		found = finding.Found
	case game.Smash:
		found = finding.Layout
	}
	s.Result, s.Reason, _ = strings.Cut(text, ": ")
	if s.Result == Smash && record != nil {
		if found, s.Lie, err = audit(record, layout.Ships); err != nil {
			return nil, err
		}
		s.Reason += ", and every answer in the record is true"
	}
	if lie := s.Lie; lie != nil {
		s.Result = Fault
		s.Reason = fmt.Sprintf("line %d: the answer %q to %s is false: the layout gives %q", lie.Line, lie.Answer, record.Letters.Cell(lie.Cell.Cell), lie.Truth)
	}
	for i, berth := range found {
		if ship := rules.Fleet[i]; berth.Length == 0 {
			s.Missing = append(s.Missing, ship.Name)
		} else {
			s.Ships = append(s.Ships, Placed{ship.Name, ship.Length, Cell{berth.Origin}, Cell{berth.End()}, berth})
		}
	}
	return s, nil
}

// A Lie is an answer that the revealed fleet would not have given.
type Lie struct {
	Line   int    `json:"line"`
	Cell   Cell   `json:"cell"`
	Answer string `json:"answer"`
	Truth  string `json:"truth"`
}

// audit checks a record's answers against the cells of a revealed fleet, which
// game.Scan must have found whole. Where ships touch or share a length, an
// answer is false only if no framing gives it and all the answers before it.
// It returns a framing that gives the true answers, and the first lie or nil.
func audit(record *notation.Record, drawn game.Cells) (game.Layout, *Lie, error) {
	position, err := record.Start()
	if err != nil {
		return nil, nil, err
	}
	layout, err := position.Frame(drawn)
	if errors.Is(err, game.ErrImpossible) {
		err = errors.New("the drawn position does not agree with the layout")
	}
	if err != nil {
		return nil, nil, err
	}
	for _, move := range record.Moves {
		truth, err := trueAnswer(position, layout, move.Cell)
		if err != nil {
			return nil, nil, err
		}
		lie := &Lie{move.Line, Cell{move.Cell}, move.Answer.String(), truth.String()}
		if position.Add(move.Shot) != nil {
			return layout, lie, nil //nolint:nilerr // an answer that contradicts an earlier, true one is the lie sought
		}
		if truth == move.Answer {
			continue
		}
		other, err := position.Frame(drawn)
		if errors.Is(err, game.ErrImpossible) {
			return layout, lie, nil
		}
		if err != nil {
			return nil, nil, err
		}
		layout = other
	}
	return layout, nil, nil
}

func trueAnswer(position *game.Position, layout game.Layout, c game.Cell) (game.Answer, error) {
	referee, err := game.NewReferee(position.Rules(), layout)
	if err != nil {
		return game.Answer{}, fmt.Errorf("the framing breaks the rules: %w", err)
	}
	for _, hit := range position.Hits().List() {
		referee.Fire(hit)
	}
	return referee.Fire(c), nil
}
