package game

import (
	"errors"
	"fmt"
	"slices"
)

// MaxShips is the most ships that a fleet may have.
const MaxShips = 20

// A Ship is one member of a fleet. Ships of one name are interchangeable: a
// layout that swaps them counts once.
type Ship struct {
	Name   string
	Length int
}

// Touch says how ships may meet. Each value is stricter than the one before.
type Touch uint8

// The touch rules.
const (
	TouchAny     Touch = iota // ships may lie side by side
	TouchCorners              // ships may meet only diagonally
	TouchNone                 // ships may not meet at all
)

// Announce says what an answer tells.
type Announce uint8

// The announce rules.
const (
	AnnounceHit    Announce = iota // sinkings are not told
	AnnounceSunk                   // sinkings are told, without the ship
	AnnounceType                   // sinkings name their ship
	AnnounceNamed                  // every hit names its ship
	AnnounceReveal                 // sinkings show their ship's cells, and name nothing
)

// Turn says who fires next.
type Turn uint8

// The turn rules.
const (
	TurnAlternate Turn = iota // the other player, always
	TurnAgain                 // a hit earns another shot
	TurnSalvo                 // a turn is a volley: a shot for each of the firing side's ships afloat
)

// Rules describe one variant of the game.
type Rules struct {
	Rows, Columns int
	Fleet         []Ship // in increasing length, as Preset and Set leave it
	Touch         Touch
	Announce      Announce
	Turn          Turn
}

// ErrNoRoom reports a fleet that cannot be laid on its board.
var ErrNoRoom = errors.New("the fleet does not fit on the board")

// Classic returns the rules of the online judge's game.
func Classic() Rules {
	fleet := []Ship{{"destroyer", 2}, {"cruiser", 3}, {"submarine", 3}, {"battleship", 4}, {"aircraft carrier", 5}}
	return Rules{Rows: 10, Columns: 10, Fleet: fleet, Announce: AnnounceType}
}

// Validate reports the first thing wrong with the rules. It wraps ErrNoRoom
// for a fleet that is plainly too large, but does not search for a layout.
// Valid rules come back the same from each of their text forms.
func (r Rules) Validate() error {
	switch {
	case r.Rows < 1 || r.Rows > MaxSide || r.Columns < 1 || r.Columns > MaxSide:
		return fmt.Errorf("size %dx%d: rows and columns must be 1 to %d", r.Rows, r.Columns, MaxSide)
	case len(r.Fleet) < 1 || len(r.Fleet) > MaxShips:
		return fmt.Errorf("a fleet has 1 to %d ships, not %d", MaxShips, len(r.Fleet))
	case r.Touch > TouchNone || r.Announce > AnnounceReveal || r.Turn > TurnSalvo:
		return errors.New("unknown touch, announce or turn rule")
	}
	// Ships that may not touch still do not overlap once each has grown by a
	// cell rightwards and downwards, on a board grown likewise.
	margin := int(r.Touch / TouchNone)
	room := (r.Rows + margin) * (r.Columns + margin)
	for i, ship := range r.Fleet {
		switch err := checkName(ship.Name); {
		case ship.Name == "" || ship.Length < 1:
			return fmt.Errorf("ship %d needs a name and a length of 1 or more", i+1)
		case err != nil:
			return err
		case ship.Length > max(r.Rows, r.Columns):
			return fmt.Errorf("%w: the %s is too long for %dx%d", ErrNoRoom, ship.Name, r.Rows, r.Columns)
		case slices.ContainsFunc(r.Fleet, func(s Ship) bool { return s.Name == ship.Name && s != ship }):
			return fmt.Errorf("ships named %q differ in length", ship.Name)
		}
		room -= (ship.Length + margin) * (1 + margin)
	}
	if room < 0 {
		return fmt.Errorf("%w: its ships need more room than %dx%d has", ErrNoRoom, r.Rows, r.Columns)
	}
	return nil
}

// Equal reports whether two sets of rules describe the same game.
func (r Rules) Equal(other Rules) bool {
	return r.Rows == other.Rows && r.Columns == other.Columns && slices.Equal(r.Fleet, other.Fleet) &&
		r.Touch == other.Touch && r.Announce == other.Announce && r.Turn == other.Turn
}

// Answers returns every answer that a shot can get, a miss first. Under
// AnnounceReveal one sinking without a Wreck stands for them all.
func (r Rules) Answers() []Answer {
	answers := append(make([]Answer, 0, 1+2*len(r.Fleet)), Answer{})
	for _, sinks := range [2]bool{false, true} {
		for _, ship := range r.Fleet {
			if answer := r.Announce.Answer(ship, sinks); !slices.Contains(answers, answer) {
				answers = append(answers, answer)
			}
		}
	}
	return answers
}

// Contains reports whether the cell is on the board.
func (r Rules) Contains(c Cell) bool { return c.Row() < r.Rows && c.Column() < r.Columns }

// Cells returns every cell of the board.
func (r Rules) Cells() Cells { return rectangle(0, 0, r.Rows-1, r.Columns-1) }

// Border returns the cells of the outermost rows and columns.
func (r Rules) Border() Cells { return r.Cells().Minus(rectangle(1, 1, r.Rows-2, r.Columns-2)) }

// Berths returns every way to lay a ship of the given length on the empty
// board: the horizontal ones in reading order, then the vertical ones.
func (r Rules) Berths(length int) []Berth { return appendBerths(nil, r.origins(length), length) }

// origins returns where a ship's berths may start, for each direction.
func (r Rules) origins(length int) [Directions]Cells {
	across := rectangle(0, 0, r.Rows-1, r.Columns-length)
	if length == 1 {
		return [Directions]Cells{across}
	}
	return [Directions]Cells{across, rectangle(0, 0, r.Rows-length, r.Columns-1)}
}

func appendBerths(list []Berth, origins [Directions]Cells, length int) []Berth {
	var buffer [MaxCells]Cell
	for direction, set := range origins {
		for _, origin := range set.AppendTo(buffer[:0]) {
			list = append(list, Berth{origin, uint8(length), Direction(direction) == Down})
		}
	}
	return list
}
