package board

import (
	"errors"
	"slices"

	"example.com/battleship/game"
)

// A Fleet is a person's ships as they are being laid. A ship may lie where it
// must not: Faults then says so.
type Fleet struct {
	Rules    game.Rules
	Ships    game.Layout // the zero Berth for a ship that is not laid
	Chosen   int         // the ship in hand, or -1
	Vertical bool        // how a ship that is not laid will lie
}

// NewFleet returns a fleet that lies so, with the longest ship still to lay in
// hand. Without berths, no ship is laid.
func NewFleet(rules game.Rules, ships game.Layout) Fleet {
	f := Fleet{Rules: rules, Ships: make(game.Layout, len(rules.Fleet)), Chosen: -1}
	copy(f.Ships, ships)
	for i, berth := range f.Ships { // the shortest ship comes first
		if berth.Length == 0 {
			f.Chosen = i
		}
	}
	return f
}

// Same reports whether two fleets differ in no more than the ship in hand.
func (f Fleet) Same(other Fleet) bool {
	return f.Rules.Equal(other.Rules) && slices.Equal(f.Ships, other.Ships)
}

// Upright reports whether a ship lies, or will lie, downwards.
func (f Fleet) Upright(ship int) bool {
	length, vertical := f.Rules.Fleet[ship].Length, f.Vertical
	if f.Ships[ship].Length > 0 {
		vertical = f.Ships[ship].Vertical
	}
	return length > 1 && length <= f.Rules.Rows && (vertical || length > f.Rules.Columns)
}

// Berth returns where a ship would lie from a row and a column, pushed onto the board.
func (f Fleet) Berth(ship, row, column int) game.Berth {
	b := game.Berth{Length: uint8(f.Rules.Fleet[ship].Length), Vertical: f.Upright(ship)}
	b.Origin = game.At(max(min(row, f.Rules.Rows-1-b.End().Row()), 0), max(min(column, f.Rules.Columns-1-b.End().Column()), 0))
	return b
}

// Put lays a ship on its Berth from a row and a column, and takes the next in hand.
func (f Fleet) Put(ship, row, column int) Fleet {
	ships := slices.Clone(f.Ships)
	ships[ship] = f.Berth(ship, row, column)
	laid := NewFleet(f.Rules, ships)
	laid.Vertical = f.Vertical
	return laid
}

// Turn turns the ship in hand, which stays there.
func (f Fleet) Turn() (Fleet, error) {
	if f.Chosen < 0 {
		return f, errors.New("choose a ship first")
	}
	berth := f.Ships[f.Chosen]
	if berth.Length == 0 {
		f.Vertical = !f.Vertical
		return f, nil
	}
	f.Ships = slices.Clone(f.Ships)
	f.Ships[f.Chosen].Vertical = !berth.Vertical
	f.Ships[f.Chosen] = f.Berth(f.Chosen, berth.Origin.Row(), berth.Origin.Column())
	return f, nil
}

// Tap does what a tap on a cell means. Water takes the ship in hand. A ship is
// taken in hand or, if it already is, turns.
func (f Fleet) Tap(c game.Cell) (Fleet, error) {
	covers := func(b game.Berth) bool { return b.Length > 0 && b.Cells().Has(c) }
	switch ship := slices.IndexFunc(f.Ships, covers); {
	case f.Chosen >= 0 && covers(f.Ships[f.Chosen]):
		return f.Turn()
	case f.Chosen >= 0 && ship < 0:
		return f.Put(f.Chosen, c.Row(), c.Column()), nil
	default:
		f.Chosen = ship
		return f, nil
	}
}

// Under returns what is still legal under other rules. Where two ships are in
// each other's way, the longer stays.
func (f Fleet) Under(rules game.Rules) Fleet {
	if rules.Equal(f.Rules) {
		return f
	}
	kept := NewFleet(rules, nil)
	for _, berth := range slices.Backward(f.Ships) {
		for i, ship := range slices.Backward(rules.Fleet) {
			if ship.Length == int(berth.Length) && kept.Ships[i].Length == 0 {
				if kept.Ships[i] = berth; kept.Faults()[i] != "" {
					kept.Ships[i] = game.Berth{}
				}
				break
			}
		}
	}
	return NewFleet(rules, kept.Ships)
}

// Ready reports whether every ship is laid where it may be.
func (f Fleet) Ready() bool {
	_, err := game.NewReferee(f.Rules, f.Ships)
	return err == nil
}

// Faults says what is wrong with each ship laid so far. The referee stops at
// the first fault of a whole fleet, so it is shown the ships alone and in pairs.
func (f Fleet) Faults() []string {
	objection := func(ships ...int) string {
		few, berths := f.Rules, game.Layout{}
		few.Fleet = nil
		for _, ship := range ships {
			few.Fleet, berths = append(few.Fleet, f.Rules.Fleet[ship]), append(berths, f.Ships[ship])
		}
		_, err := game.NewReferee(few, berths)
		if fault, ok := errors.AsType[*game.LayoutError](err); ok && fault.Ship == len(ships)-1 {
			return fault.Reason
		}
		return ""
	}
	faults := make([]string, len(f.Ships))
	for ship, berth := range f.Ships {
		if berth.Length == 0 {
			continue
		}
		faults[ship] = objection(ship)
		for other := range f.Ships {
			if faults[ship] == "" && other != ship {
				faults[ship] = objection(other, ship)
			}
		}
	}
	return faults
}
