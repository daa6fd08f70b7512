package game

import (
	"errors"
	"fmt"
	"slices"
)

// ErrImpossible reports answers that no layout of the fleet would have given.
var ErrImpossible = errors.New("no layout of the fleet fits these answers")

// A Position is what a shooter knows of the fleet that it fires at.
//
// It follows one rule: a berth stays possible for a ship as long as every shot
// on it got the answer that this ship, lying there, would have given at that
// moment. A layout fits when its berths are possible, do not clash, and cover
// every hit. So nobody guesses which hits belonged to a sunk ship.
type Position struct {
	rules        Rules
	origins      [][Directions]Cells // for each ship, where its possible berths start
	hits, misses Cells
	shots        []Shot
}

// NewPosition returns the position before the first shot. It keeps its own copy
// of the rules.
func NewPosition(rules Rules) (*Position, error) {
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	rules.Fleet = slices.Clone(rules.Fleet)
	p := &Position{rules: rules, origins: make([][Directions]Cells, len(rules.Fleet))}
	for i, ship := range rules.Fleet {
		p.origins[i] = rules.origins(ship.Length)
	}
	return p, nil
}

// DrawnPosition returns a position whose order of shots is unknown. The sunk
// ships cover exactly the sunk cells and, where sinkings are told, no ship
// afloat lies wholly on hits. The three sets must not share a cell.
func DrawnPosition(rules Rules, misses, hits, sunk Cells) (*Position, error) {
	p, err := NewPosition(rules)
	if err != nil {
		return nil, err
	}
	p.misses, p.hits = misses, hits.Or(sunk)
	if hits.Meets(sunk) || misses.Meets(p.hits) {
		return nil, errors.New("a cell is drawn in two ways")
	}
	if outside := misses.Or(p.hits).Minus(rules.Cells()); !outside.Empty() {
		return nil, p.offBoard(outside.First())
	}
	p.Keep(func(_ int, berth Berth) bool {
		cells := berth.Cells()
		whollyHit := cells.Minus(hits).Empty() && rules.Announce != AnnounceHit
		return !cells.Meets(misses.Or(sunk)) && !whollyHit || cells.Minus(sunk).Empty()
	})
	return p, nil
}

// Add takes in a shot. A repeated shot with a consistent answer changes
// nothing, except that "sunk" on an earlier hit tells that its ship has sunk
// since. It is an error, which leaves the position as it was, if the shot is
// off the board, is not an answer under the rules, or contradicts an earlier
// shot at its cell. Whether any layout still fits is for package odds to say.
func (p *Position) Add(shot Shot) error {
	if err := p.check(shot); err != nil {
		return err
	}
	if !p.Untried().Has(shot.Cell) {
		return p.checkRepeat(shot)
	}
	p.take(shot)
	return nil
}

// AddVague is Add, except that a hit or sinking at an untried cell may leave out
// the name or the wreck that the rules would tell. It then stands for any ship.
func (p *Position) AddVague(shot Shot) error {
	if shot.Answer != (Answer{Result: shot.Result}) || shot.Result > Sunk || !p.Untried().Has(shot.Cell) {
		return p.Add(shot)
	}
	p.take(shot)
	return nil
}

// take narrows the berths by a shot at an untried cell.
func (p *Position) take(shot Shot) {
	c := shot.Cell
	p.shots = append(p.shots, shot)
	if shot.Result == Miss {
		p.misses = p.misses.With(c)
	} else {
		p.hits = p.hits.With(c)
	}
	for i, ship := range p.rules.Fleet {
		for direction, before := range [Directions]int{Across: c.Column(), Down: c.Row()} {
			step := [Directions]int{Across: 1, Down: MaxSide}[direction]
			for k := range min(ship.Length, before+1) {
				berth := Berth{c - Cell(k*step), uint8(ship.Length), Direction(direction) == Down}
				if shot.Result == Miss || !p.gives(ship, berth, shot.Answer) {
					p.exclude(i, berth)
				}
			}
		}
	}
}

// gives reports whether a ship in the berth would give the answer to the latest of its hits.
func (p *Position) gives(ship Ship, berth Berth, answer Answer) bool {
	full := p.rules.Announce.AnswerAt(ship, berth, berth.Cells().Minus(p.hits).Empty())
	return answer == full || answer == Answer{Result: full.Result}
}

func (p *Position) exclude(ship int, berth Berth) {
	origins := &p.origins[ship][berth.Direction()]
	*origins = origins.Without(berth.Origin)
}

func (p *Position) offBoard(c Cell) error {
	return fmt.Errorf("%s is off the %dx%d board", c, p.rules.Rows, p.rules.Columns)
}

func (p *Position) check(shot Shot) error {
	if !p.rules.Contains(shot.Cell) {
		return p.offBoard(shot.Cell)
	}
	if p.rules.Announce == AnnounceReveal && shot.Result == Sunk && !shot.Wreck.Cells().Has(shot.Cell) {
		return fmt.Errorf("under these rules a sinking shows the ship's cells, with %s among them", shot.Cell)
	}
	for _, ship := range p.rules.Fleet {
		wreck := Berth{shot.Wreck.Origin, uint8(ship.Length), shot.Wreck.Vertical}
		if shot.Answer == (Answer{}) || shot.Answer == p.rules.Announce.AnswerAt(ship, wreck, shot.Result == Sunk) {
			return nil
		}
	}
	return fmt.Errorf("%q is not an answer under these rules", shot.Answer)
}

// checkRepeat accepts the first answer again, the hit that a referee gives on a
// cell that sank its ship, or the sinking that people repeat on any cell of a wreck.
func (p *Position) checkRepeat(shot Shot) error {
	first := Answer{Result: Hit, Ship: shot.Ship}
	if p.misses.Has(shot.Cell) {
		first = Answer{}
	}
	for _, earlier := range p.shots {
		if earlier.Cell == shot.Cell {
			first = earlier.Answer
		}
	}
	if shot.Answer == first || first.Result == Sunk && shot.Answer == p.rules.Announce.Answer(Ship{Name: first.Ship}, false) ||
		shot.Result == Sunk && p.confirmWreck(shot) {
		return nil
	}
	return fmt.Errorf("%s was %q before, and is now %q", shot.Cell, first, shot.Answer)
}

// confirmWreck keeps, of the berths over a cell, only those of a sunk ship that
// gives this answer. If there are none, it changes nothing and returns false.
func (p *Position) confirmWreck(shot Shot) bool {
	narrowed, found := p.Clone(), false
	narrowed.Keep(func(ship int, berth Berth) bool {
		wreck := berth.Cells().Minus(p.hits).Empty() && p.gives(p.rules.Fleet[ship], berth, shot.Answer)
		found = found || wreck && berth.Cells().Has(shot.Cell)
		return wreck || !berth.Cells().Has(shot.Cell)
	})
	if found {
		p.origins = narrowed.origins
	}
	return found
}

// Keep takes in what is known other than by a shot: of the berths still possible
// for each Rules.Fleet[ship], only those for which keep is true stay so.
func (p *Position) Keep(keep func(ship int, berth Berth) bool) {
	for ship := range p.rules.Fleet {
		for _, berth := range p.AppendBerths(nil, ship) {
			if !keep(ship, berth) {
				p.exclude(ship, berth)
			}
		}
	}
}

// Clone returns a copy that later shots change independently.
func (p *Position) Clone() *Position {
	return &Position{p.rules, slices.Clone(p.origins), p.hits, p.misses, slices.Clone(p.shots)}
}

// Rules returns a copy of the rules of the game.
func (p *Position) Rules() Rules {
	rules := p.rules
	rules.Fleet = slices.Clone(rules.Fleet)
	return rules
}

// Shots returns the shots that Add took in, in order and without repeats. The
// caller must not change them.
func (p *Position) Shots() []Shot { return slices.Clip(p.shots) }

// Hits returns the cells known to hold a ship, sunk or afloat.
func (p *Position) Hits() Cells { return p.hits }

// Misses returns the shots that fell on water.
func (p *Position) Misses() Cells { return p.misses }

// Untried returns the cells not yet fired at.
func (p *Position) Untried() Cells { return p.rules.Cells().Minus(p.hits.Or(p.misses)) }

// Finished reports whether there are as many hits as the fleet has cells.
func (p *Position) Finished() bool {
	left := -p.hits.Len()
	for _, ship := range p.rules.Fleet {
		left += ship.Length
	}
	return left <= 0
}

// AppendBerths appends the berths still possible for Rules.Fleet[ship], in the
// order of Rules.Berths. Each is possible taken alone; it may yet fit no layout.
func (p *Position) AppendBerths(list []Berth, ship int) []Berth {
	return appendBerths(list, p.origins[ship], p.rules.Fleet[ship].Length)
}
