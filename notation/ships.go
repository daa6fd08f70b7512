package notation

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/battleship/game"
)

//	ships = {[number "."] {ship}} | ["x y t"] {x y t}
//	ship  = [name] berth | [name] cell direction [name]
//
// A length does for a name.

const (
	acrossWords wordSet = "h horizontal horizontally across right"
	downWords   wordSet = "v vertical vertically down"
	listWords   wordSet = "from at ship ships and my fleet"
)

var numbersOnly = regexp.MustCompile(`^[\s,;|"\[\]()>]*(\d\d?[\s,;|"\[\]()]+){2,}\d\d?[\s,;|"\[\]()]*$`)

func (p *parser) layout(layout *Layout, lines []line) (err error) {
	// Whatever reads as a drawing is one, so that is tried on a copy of the parser.
	trial := *p
	trial.settled = maps.Clone(p.settled)
	drawn, fault := trial.drawing(lines, false)
	if drawn != nil {
		*p, layout.Ships = trial, drawn.Hits.Or(drawn.Sunk)
		return nil
	}
	if slices.ContainsFunc(lines, p.isFullRow) || !slices.ContainsFunc(lines, func(l line) bool { return isTriples(l) || p.listsShips(l) }) {
		return cmp.Or(fault, errors.New(`there is no fleet: draw one line a row, with . for water and # for a ship, or list the ships as "A1-A2 C3-E3"`))
	}
	for _, l := range lines {
		switch p.line = l.number; {
		case p.passesOver(l), wordSet("x,y,t row,col,vertical row,column,vertical").has(strings.Join(words(l.text), ",")):
		case firing.MatchString(l.text):
			err = p.errorf(`a transcript is no layout: keep only its "x y t" lines, which are the player's own fleet`)
		case isTriples(l):
			err = p.triples(layout, words(uncommented(l.text)))
		case p.listsShips(l):
			err = p.ships(layout, p.lex(l.text))
		case namesAxes(splitAt(l.text, margins)):
			err = p.errorf(`%.40q: ships in numbers are read as "x y t": the row, the column, and 1 if vertical`, l.text)
		case layout.Listed != nil:
			err = p.unreadable(l)
		default:
			err = p.title(l)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) listsShips(l line) bool {
	in := p.lex(titleNames.ReplaceAllString(l.text, ""))
	answered := slices.ContainsFunc(in, p.isResultWord)
	in.takeUntil(tokens.atLettered)
	return len(in) > 0 && !answered
}

func isTriples(l line) bool {
	numbers := words(uncommented(l.text))
	for triple := range slices.Chunk(numbers, 3) {
		if len(triple) < 3 || !wordSet("0 1").has(triple[2]) {
			return false
		}
	}
	return numbersOnly.MatchString(uncommented(l.text))
}

// triples lays the next ships of the fleet.
func (p *parser) triples(layout *Layout, numbers []string) error {
	for triple := range slices.Chunk(numbers, 3) {
		n := len(layout.Listed)
		if n >= len(p.rules.Fleet) {
			return p.errorf(`this is ship %d as "x y t", but the rules' fleet has %d`, n+1, len(p.rules.Fleet))
		}
		origin, err := p.cell(cellName{triple[0], triple[1]})
		if err := cmp.Or(err, p.lay(layout, p.rules.Fleet[n], origin, triple[2] == "1")); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) ships(layout *Layout, in tokens) (err error) {
	if in.at(0).isNumber() && strings.ContainsAny(in.at(1).gap, ".)") {
		in.take(1) // the number of an item
	}
	for len(in) > 0 && err == nil {
		err = p.ship(layout, &in)
	}
	return err
}

// shipName takes the words up to the next cell.
func (in *tokens) shipName() (name []string) {
	for _, t := range keep(in.takeUntil(tokens.atLettered), func(t token) bool { return !listWords.has(t.text) }) {
		name = append(name, t.text)
	}
	return name
}

func (p *parser) ship(layout *Layout, in *tokens) error {
	name := in.shipName()
	if len(*in) == 0 {
		return p.errorf(`%.40q follows the last ship: write a name before its ship, as in "cruiser C3-E3"`, strings.Join(name, " "))
	}
	// Where no ship is a single cell, "A1 A2 A3" and "A1,A3" are each one ship.
	single := slices.ContainsFunc(p.shipsCalled(name), func(s game.Ship) bool { return s.Length == 1 })
	berth, err := p.berth(in, func(rest tokens) bool {
		return rest.atLettered() && !single && (name != nil || !strings.ContainsAny(rest[0].gap, ";)]/"))
	})
	direction := in.at(0)
	directed := berth.Length == 1 && !direction.isCell() && (acrossWords + " " + downWords).has(direction.text)
	if directed {
		if in.take(1); in.at(0).isNumber() && in.at(1).gap != "-" {
			name = append(name, in.take(1)[0].text)
		} else if name == nil {
			name = in.shipName()
		}
	}
	called, ship := p.shipsCalled(name), game.Ship{Length: int(berth.Length)}
	if err != nil || len(called) == 0 {
		return cmp.Or(err, p.noSuchShip(name))
	}
	if directed {
		ship.Length, berth.Vertical = called[0].Length, downWords.has(direction.text)
	}
	switch fitting := keep(called, func(s game.Ship) bool { return s.Length == ship.Length }); {
	case directed && len(fitting) < len(called):
		return p.errorf(`the ship at %[1]s needs its length, as in "%[1]s %s %d"`, p.letters.Cell(berth.Origin), strings.ToUpper(direction.text), ship.Length)
	case name != nil && len(fitting) == 0:
		return p.errorf("the %s has length %d, but %s has %d", called[0].Name, called[0].Length, p.letters.Berth(berth), ship.Length)
	case name != nil && len(fitting) == 1:
		ship = fitting[0]
	}
	return p.lay(layout, ship, berth.Origin, berth.Vertical)
}

// lay lists a ship by its top-left cell.
func (p *parser) lay(layout *Layout, ship game.Ship, origin game.Cell, vertical bool) error {
	berth := game.Berth{Origin: origin, Length: uint8(ship.Length), Vertical: vertical && ship.Length > 1}
	if !slices.Contains(p.rules.Berths(ship.Length), berth) {
		return p.errorf("the %s at %s runs off the board", cmp.Or(ship.Name, "ship"), p.letters.Cell(origin))
	}
	for _, other := range layout.Listed {
		if other.Berth.Cells().Meets(berth.Cells()) {
			return p.errorf("the ships at %s and %s overlap", p.letters.Berth(other.Berth), p.letters.Berth(berth))
		}
	}
	layout.Listed, layout.Ships = append(layout.Listed, ListedShip{berth, ship.Name}), layout.Ships.Or(berth.Cells())
	return nil
}
