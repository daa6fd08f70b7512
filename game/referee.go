package game

import (
	"fmt"
	"slices"
)

// A Result is what a shot did, as far as the rules tell it.
type Result uint8

// The results of a shot.
const (
	Miss Result = iota
	Hit
	Sunk
)

func (r Result) String() string { return word(resultWords, r) }

// An Answer is what the owner of a fleet says to a shot.
type Answer struct {
	Result Result
	Wreck  Berth  `json:",omitzero"` // where the ship lay, in a sinking under AnnounceReveal
	Ship   string // the ship's name, where the rules tell it; last, so that a Shot stays four words
}

// String returns the answer as a record has it, such as "sunk destroyer" or "sunk F6-F7".
func (a Answer) String() string {
	if a.Wreck.Length > 0 {
		return a.Result.String() + " " + a.Wreck.String()
	}
	if a.Ship == "" {
		return a.Result.String()
	}
	return a.Result.String() + " " + a.Ship
}

// A Shot is a cell that was fired at, with its answer.
type Shot struct {
	Cell Cell
	Answer
}

// String returns the shot as a record has it, such as "F7 sunk destroyer".
func (s Shot) String() string { return s.Cell.String() + " " + s.Answer.String() }

// Answer returns what is said to a shot that strikes the ship, and sinks it or not.
// It leaves out the Wreck, which AnswerAt adds.
func (a Announce) Answer(ship Ship, sinks bool) Answer {
	answer := Answer{Result: Hit}
	if sinks && a >= AnnounceSunk {
		answer.Result = Sunk
	}
	if a == AnnounceNamed || a == AnnounceType && sinks {
		answer.Ship = ship.Name
	}
	return answer
}

// AnswerAt returns what is said to a shot that strikes the ship in its berth, and sinks it or not.
func (a Announce) AnswerAt(ship Ship, berth Berth, sinks bool) Answer {
	answer := a.Answer(ship, sinks)
	if sinks && a == AnnounceReveal {
		answer.Wreck = Berth{berth.Origin, berth.Length, berth.Vertical && berth.Length > 1}
	}
	return answer
}

// A LayoutError says which ship of a layout breaks the rules, and how.
type LayoutError struct {
	Ship   int // the index in Rules.Fleet
	Reason string
}

func (e *LayoutError) Error() string { return e.Reason }

// A Referee guards one hidden fleet and answers the shots at it.
type Referee struct {
	rules  Rules
	layout Layout
	ships  []Cells
	afloat Cells // the ships' cells that are not yet hit
}

// NewReferee checks a layout against the rules. An illegal berth gives a
// *LayoutError for the first ship at fault.
func NewReferee(rules Rules, layout Layout) (*Referee, error) {
	if len(layout) != len(rules.Fleet) {
		return nil, fmt.Errorf("the layout has %d ships and the fleet %d", len(layout), len(rules.Fleet))
	}
	rules.Fleet = slices.Clone(rules.Fleet)
	r := &Referee{rules: rules, layout: slices.Clone(layout), ships: make([]Cells, 0, len(layout))}
	for i, berth := range layout {
		if fault := r.fault(rules.Fleet[i], berth); fault != "" {
			return nil, &LayoutError{i, fmt.Sprintf("the %s at %s %s", rules.Fleet[i].Name, berth.Origin, fault)}
		}
		r.ships = append(r.ships, berth.Cells())
		r.afloat = r.afloat.Or(r.ships[i])
	}
	return r, nil
}

// fault says why the ship may not join those already laid, or returns "".
func (r *Referee) fault(ship Ship, berth Berth) string {
	if int(berth.Length) != ship.Length {
		return fmt.Sprintf("has length %d, not %d", berth.Length, ship.Length)
	}
	if row, column := berth.corner(); row >= r.rules.Rows || column >= r.rules.Columns {
		return "runs off the board"
	}
	cells, zone := berth.Cells(), berth.Zone(r.rules.Touch)
	for i, other := range r.ships {
		if other.Meets(cells) {
			return "overlaps the " + r.rules.Fleet[i].Name
		}
		if other.Meets(zone) {
			return "touches the " + r.rules.Fleet[i].Name
		}
	}
	return ""
}

// Fire answers a shot. A repeated shot is wasted: it misses on water and hits
// on a ship, and never sinks a second time. A shot off the board misses.
func (r *Referee) Fire(c Cell) Answer {
	target := only(c)
	for i, ship := range r.ships {
		if ship.Meets(target) {
			sinks := ship.And(r.afloat) == target
			r.afloat = r.afloat.Minus(target)
			return r.rules.Announce.AnswerAt(r.rules.Fleet[i], r.layout[i], sinks)
		}
	}
	return Answer{}
}

// shipsAfloat returns how many ships are not yet sunk.
func (r *Referee) shipsAfloat() (n int) {
	for _, ship := range r.ships {
		if ship.Meets(r.afloat) {
			n++
		}
	}
	return n
}

// Defeated reports whether every ship is sunk.
func (r *Referee) Defeated() bool { return r.afloat.Empty() }
