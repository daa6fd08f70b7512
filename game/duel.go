package game

import "slices"

// A Duel is a game between sides 0 and 1. It answers their shots, and it alone
// knows whose turn it is. Side 0 fires first.
type Duel struct {
	board  Cells
	order  Turn
	solo   bool
	fleets [2]*Referee
	shots  [2][]Shot
	turn   int
	volley int // the shots left of this turn
}

// NewDuel starts a game between two fleets. Its errors are those of NewReferee.
func NewDuel(rules Rules, first, second Layout) (d *Duel, err error) {
	d = &Duel{board: rules.Cells(), order: rules.Turn}
	for side, layout := range [2]Layout{first, second} {
		if d.fleets[side], err = NewReferee(rules, layout); err != nil {
			return nil, err
		}
		d.shots[side] = make([]Shot, 0, rules.Rows*rules.Columns)
	}
	d.begin(0)
	return d, nil
}

// NewSolo starts a game in which only side 0 fires, at this fleet. It loses no
// ship, so under TurnSalvo its volleys stay as large as the fleet. Its shots are
// kept in room, which may be nil.
func NewSolo(rules Rules, fleet Layout, room []Shot) (*Duel, error) {
	target, err := NewReferee(rules, fleet)
	if err != nil {
		return nil, err
	}
	unharmed := *target
	d := &Duel{board: rules.Cells(), order: rules.Turn, solo: true, fleets: [2]*Referee{&unharmed, target}}
	d.shots[0] = slices.Grow(room[:0], rules.Rows*rules.Columns)
	d.begin(0)
	return d, nil
}

func (d *Duel) begin(side int) {
	if d.solo {
		side = 0
	}
	d.turn, d.volley = side, 1
	if d.order == TurnSalvo {
		untried := d.board
		for _, shot := range d.shots[side] {
			untried = untried.Without(shot.Cell)
		}
		d.volley = min(d.fleets[side].shipsAfloat(), untried.Len())
	}
}

// Volley returns how many cells the side whose turn it is must call before it
// hears an answer: 1, except under TurnSalvo. They are then fired one by one,
// until the duel is over. A volley is no larger than the cells left to try.
func (d *Duel) Volley() int { return d.volley }

// Turn returns the side that fires next or, once the duel is over, the winner.
func (d *Duel) Turn() int { return d.turn }

// Over reports whether a fleet is sunk.
func (d *Duel) Over() bool { return d.fleets[1-d.turn].Defeated() }

// Fire answers a shot by the side whose turn it is. The duel must not be over.
func (d *Duel) Fire(c Cell) Shot {
	shot := Shot{c, d.fleets[1-d.turn].Fire(c)}
	d.shots[d.turn] = append(d.shots[d.turn], shot)
	if d.Over() || shot.Result != Miss && d.order == TurnAgain {
		return shot
	}
	if d.volley--; d.volley == 0 {
		d.begin(1 - d.turn)
	}
	return shot
}

// Shots returns what a side has fired, repeats included. The caller must not change them.
func (d *Duel) Shots(side int) []Shot { return slices.Clip(d.shots[side]) }
