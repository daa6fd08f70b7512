// Package berths holds the weighted berths that a position leaves, and the one
// walk over their layouts. A Table lists them for whoever goes through them one
// by one, and a Tree holds them as sets for whoever lays ships.
package berths

import (
	"slices"

	"example.com/battleship/game"
)

// A Table holds every berth of every ship, weighed by each part of a prior. It
// never changes, so it is safe for concurrent use.
type Table struct {
	Rules game.Rules
	Parts []Part    // each with the stricter of its own touch rule and the game's
	Ships [][]Entry // each ship's berths, in the order of Rules.Berths
	Twin  []int     // for each ship, the last earlier one of its name, or -1

	index [][game.Directions][game.MaxCells]uint16 // of each berth among its ship's
}

// An Entry is one berth of one ship, with all that does not depend on the shots.
type Entry struct {
	game.Berth
	Ship    int
	Number  int // its place among the entries of all ships
	List    []game.Cell
	Zones   [game.TouchNone + 1]game.Cells // by touch rule
	Weights []float64                      // by part
}

// Body returns the cells that the berth covers.
func (e *Entry) Body() game.Cells { return e.Zones[game.TouchAny] }

// NewTable returns the table of valid rules, or what is wrong with the prior.
func NewTable[P ~Part](rules game.Rules, parts ...P) (*Table, error) {
	t := &Table{Rules: rules, index: make([][game.Directions][game.MaxCells]uint16, len(rules.Fleet))}
	last, number := map[game.Ship]int{}, 0
	for i, ship := range rules.Fleet {
		t.Twin, last[ship] = append(t.Twin, last[ship]-1), i+1
		berths := rules.Berths(ship.Length)
		entries := make([]Entry, len(berths))
		for j, b := range berths {
			entries[j] = Entry{Berth: b, Ship: i, Number: number, List: b.Cells().List()}
			for touch := range entries[j].Zones {
				entries[j].Zones[touch] = b.Zone(game.Touch(touch))
			}
			t.index[i][b.Direction()][b.Origin], number = uint16(j), number+1
		}
		t.Ships = append(t.Ships, entries)
	}
	return t.With(Convert[Part](parts)...)
}

// With returns the table under another prior, more quickly than NewTable.
func (t Table) With(parts ...Part) (_ *Table, err error) {
	if err := CheckParts(parts); err != nil {
		return nil, err
	}
	t.Parts, t.Ships = slices.Clone(parts), slices.Clone(t.Ships)
	for i := range t.Parts {
		t.Parts[i].Touch = max(parts[i].Touch, t.Rules.Touch)
	}
	for i, ship := range t.Rules.Fleet {
		t.Ships[i] = slices.Clone(t.Ships[i])
		weights := make([]float64, len(t.Ships[i])*len(parts))
		for j := range t.Ships[i] {
			e := &t.Ships[i][j]
			e.Weights = weights[j*len(parts):][:len(parts)]
			for k, part := range parts {
				if e.Weights[k], err = weigh(part, ship, e.Berth); err != nil {
					return nil, err
				}
			}
		}
	}
	return &t, nil
}

// Entry returns the entry of a berth that Rules.Berths lists for the ship.
func (t *Table) Entry(ship int, b game.Berth) *Entry {
	return &t.Ships[ship][t.index[ship][b.Direction()][b.Origin]]
}

// Weigh returns the exact weight that the prior gives a legal layout.
func (t *Table) Weigh(layout game.Layout) (total float64) {
	for i, part := range t.Parts {
		weight := part.Scale
		var taken game.Cells
		for ship, b := range layout {
			e := t.Entry(ship, b)
			if weight *= e.Weights[i]; part.Touch > t.Rules.Touch {
				if taken.Meets(e.Zones[part.Touch]) {
					weight = 0
				}
				taken = taken.Or(e.Body())
			}
		}
		total += weight
	}
	return total
}

// Touches reports whether a hit lies too near the berth to be another ship's.
func (e *Entry) Touches(hits game.Cells, touch game.Touch) bool {
	return touches(e.Body(), e.Zones[touch], hits)
}

func touches(body, zone, hits game.Cells) bool { return zone.Minus(body).Meets(hits) }

// appendViable appends the berths that a position leaves for one ship, under a
// touch rule that may be stricter than the game's.
func appendViable(list []game.Berth, position *game.Position, ship int, touch game.Touch) []game.Berth {
	hits, from := position.Hits(), len(list)
	if list = position.AppendBerths(list, ship); touch == game.TouchAny || hits.Empty() {
		return list
	}
	kept := slices.DeleteFunc(list[from:], func(b game.Berth) bool { return touches(b.Cells(), b.Zone(touch), hits) })
	return list[:from+len(kept)]
}

// Viable returns the berths that the position leaves for each ship: those that
// would have given its answers, and that touch no other ship's hit.
func Viable(position *game.Position) [][]game.Berth {
	rules := position.Rules()
	viable := make([][]game.Berth, len(rules.Fleet))
	for ship := range viable {
		viable[ship] = appendViable(nil, position, ship, rules.Touch)
	}
	return viable
}

// Shortest returns the length of the shortest ship, which an exactly given fleet need not have first.
func Shortest(rules game.Rules) int {
	length := game.MaxSide
	for _, ship := range rules.Fleet {
		length = min(length, ship.Length)
	}
	return length
}
