package board

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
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
	finding, err := find(layout)
	if err != nil {
		return nil, err
	}
	s := &Scanned{Version: version, Board: (&notation.Board{Sunk: layout.Ships}).Rows(rules), Ships: []Placed{}}
	text := finding.String()
	var found game.Layout
	switch finding := finding.(type) {
	case game.Fault:
		s.Result, text = Fault, finding.Describe(layout.Letters.Cell)
	case game.Verge:
		s.Result, found = Verge, finding.Found
	case game.Smash:
		s.Result, found = Smash, finding.Layout
	}
	s.Reason = strings.TrimPrefix(text, s.Result+": ")
	if s.Result == Smash && record != nil {
		if found, s.Lie, err = audit(record, layout); err != nil {
			return nil, err
		}
		s.Reason += ", and every answer in the record is true"
	}
	if lie := s.Lie; lie != nil {
		s.Result = Fault
		s.Reason = fmt.Sprintf("line %d: the answer %q to %s is false: the layout gives %q",
			lie.Line, record.Letters.Answer(lie.Answer.Answer), record.Letters.Cell(lie.Cell.Cell), record.Letters.Answer(lie.Truth.Answer))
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

// find scans a drawing. A list says where each ship ends, so its ships are struck
// from the fleet as they are, those with a name first.
func find(layout *notation.Layout) (game.Finding, error) {
	rules := layout.Rules
	if layout.Listed == nil {
		return game.Scan(rules, layout.Ships)
	}
	found := make(game.Layout, len(rules.Fleet))
	for _, listed := range slices.SortedStableFunc(slices.Values(layout.Listed), func(a, b notation.ListedShip) int { return strings.Compare(b.Name, a.Name) }) {
		fault := game.Fault{Cause: game.Foreign, Berth: listed.Berth}
		if touched := listed.Berth.Zone(rules.Touch).And(layout.Ships).Minus(listed.Berth.Cells()); !touched.Empty() {
			return game.Fault{Cause: game.Contact, Berth: listed.Berth, Other: touched.First()}, nil
		}
		for i, ship := range rules.Fleet {
			if fits(listed, ship) && !slices.Contains(found, listed.Berth) {
				fault.Cause, found[i] = game.Surplus, cmp.Or(found[i], listed.Berth)
			}
		}
		if !slices.Contains(found, listed.Berth) {
			return fault, nil
		}
	}
	verge := game.Verge{Found: found}
	for i, berth := range found {
		if berth.Length == 0 {
			verge.Missing = append(verge.Missing, rules.Fleet[i])
		}
	}
	if len(verge.Missing) > 0 {
		return verge, nil
	}
	return game.Smash{Layout: found}, nil
}

func fits(listed notation.ListedShip, ship game.Ship) bool {
	return int(listed.Berth.Length) == ship.Length && cmp.Or(listed.Name, ship.Name) == ship.Name
}

// A Lie is an answer that the revealed fleet would not have given.
type Lie struct {
	Line   int    `json:"line"`
	Cell   Cell   `json:"cell"`
	Answer Answer `json:"answer"`
	Truth  Answer `json:"truth"`
}

// audit checks a record's answers against a revealed fleet, which must have
// been found whole. Where ships touch or share a length, an
// answer is false only if no framing gives it and all the answers before it.
// It returns a framing that gives the true answers, and the first lie or nil.
func audit(record *notation.Record, revealed *notation.Layout) (game.Layout, *Lie, error) {
	position, err := record.Start()
	if err != nil {
		return nil, nil, err
	}
	position.Keep(func(ship int, berth game.Berth) bool {
		return revealed.Listed == nil || slices.ContainsFunc(revealed.Listed, func(listed notation.ListedShip) bool {
			return listed.Berth == berth && fits(listed, record.Rules.Fleet[ship])
		})
	})
	layout, err := position.Frame(revealed.Ships)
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
		lie := &Lie{move.Line, Cell{move.Cell}, Answer{move.Answer}, Answer{truth}}
		if position.Add(move.Shot) != nil {
			return layout, lie, nil //nolint:nilerr // an answer that contradicts an earlier, true one is the lie sought
		}
		if truth == move.Answer {
			continue
		}
		other, err := position.Frame(revealed.Ships)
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
