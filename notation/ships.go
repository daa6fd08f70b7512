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

//	ships = {[number "."] {[name] berth [direction]}} | {x y t}
//
// A length does for a name, and on a line that ends in one each follows its ship.

const (
	acrossWords wordSet = "h horizontal horizontally across right"
	downWords   wordSet = "v vertical vertically down"
	listWords   wordSet = "from at ship ships and my fleet name cells"
)

var (
	namedCell   = regexp.MustCompile(`(^|\PL)\pL\d\d?(\D|$)`)
	numbersOnly = regexp.MustCompile(`^[\s,;|"\[\]()>]*(\d\d?[\s,;|"\[\]()]+)*\d\d?[\s,;|"\[\]()]*$`)
)

func (p *parser) layout(layout *Layout, lines []line) error {
	if i := slices.IndexFunc(lines, func(l line) bool { return firing.MatchString(l.text) }); i >= 0 {
		return errorAt(lines[i].number, `a transcript is no layout: keep only its "x y t" lines, which are the player's own fleet`)
	}
	// Whatever reads as a drawing is one, so that is tried on a copy of the parser.
	trial := *p
	trial.settled = maps.Clone(p.settled)
	drawn, err := trial.drawing(lines, false)
	if drawn != nil {
		*p, layout.Ships = trial, drawn.Hits.Or(drawn.Sunk)
		return nil
	}
	if triples := p.triples(lines); !slices.ContainsFunc(lines, p.isFullRow) && (triples != nil || slices.ContainsFunc(lines, p.listsShips)) {
		return p.ships(layout, lines, triples)
	}
	return cmp.Or(err, errors.New(`there is no fleet: draw one line a row, with . for water and # for a ship, or list the ships as "A1-A2 C3-E3"`))
}

func (p *parser) listsShips(l line) bool {
	text := uncommented(l.text)
	return namedCell.MatchString(noCells.ReplaceAllString(text, "")) && (!p.startsShot(text) || !slices.ContainsFunc(p.lex(text), p.isResultWord))
}

func isNumbers(l line) bool { return numbersOnly.MatchString(uncommented(l.text)) }

// triples returns each number of the lines that have nothing else, if they are "x y t".
// More ships than the fleet has, all in 0 and 1, are a drawing of the wrong size.
func (p *parser) triples(lines []line) (numbers []line) {
	for _, l := range keep(lines, isNumbers) {
		for _, number := range words(uncommented(l.text)) {
			numbers = append(numbers, line{number: l.number, text: number})
		}
	}
	n, isBit := len(numbers), func(l line) bool { return l.text == "0" || l.text == "1" }
	if n > 3*game.MaxShips || n > 3*len(p.rules.Fleet) && every(numbers, isBit) {
		return nil
	}
	for triple := range slices.Chunk(numbers, 3) {
		if len(triple) < 3 || !isBit(triple[2]) {
			return nil
		}
	}
	return numbers
}

func (p *parser) ships(layout *Layout, lines, triples []line) (err error) {
	for _, l := range lines {
		switch p.line = l.number; {
		case p.passesOver(l), triples != nil && (isNumbers(l) || slices.Equal(words(l.text), []string{"x", "y", "t"})):
		case triples != nil && outOfOrder(words(l.text)):
			err = p.errorf(`%.40q: ships in numbers are read as "x y t": the row, the column, and 1 if vertical`, l.text)
		case triples == nil && p.listsShips(l):
			err = p.shipLine(layout, l)
		case layout.Listed != nil || triples != nil && l.number > triples[0].number:
			err = p.unreadable(l)
		default:
			err = p.title(l)
		}
		if err != nil {
			return err
		}
	}
	for triple := range slices.Chunk(triples, 3) {
		n := len(layout.Listed)
		if p.line = triple[0].number; n == len(p.rules.Fleet) {
			return p.errorf(`this is ship %d as "x y t", but the rules' fleet has %d`, n+1, n)
		}
		origin, err := p.cell(cellName{triple[0].text, triple[1].text})
		if err := cmp.Or(err, p.lay(layout, p.rules.Fleet[n], origin, triple[2].text == "1")); err != nil {
			return err
		}
	}
	return nil
}

// outOfOrder reports whether three titles name both axes, but are not as "x y t" has them.
func outOfOrder(titles []string) bool {
	return len(titles) == 3 && len(axes(titles)) == 2 && (!slices.Equal(axes(titles[:2]), []role{rowRole, columnRole}) || acrossWords.has(titles[2]))
}

// A mention is what a line says of one ship.
type mention struct {
	name      []string
	berth     game.Berth
	direction string
}

// shipLine reads the ships on a line.
func (p *parser) shipLine(layout *Layout, l line) (err error) {
	in := p.lex(l.text)
	if in.at(0).isNumber() && strings.ContainsAny(in.at(1).gap, ".)") {
		in.take(1) // the number of an item
	}
	var list []mention
	name := in.shipName(nil)
	for len(in) > 0 {
		// Where no ship is a single cell, "A1 A2 A3" and "A1,A3" are each one ship.
		m, single := mention{name: name}, slices.ContainsFunc(p.shipsCalled(name), func(s game.Ship) bool { return s.Length == 1 })
		more := func(rest tokens) bool {
			return rest.atLettered() && !single && (len(name) > 0 || !strings.ContainsAny(rest[0].gap, ";)]/"))
		}
		if m.berth, err = p.berth(&in, more); err != nil {
			return err
		}
		name = in.shipName(&m)
		list = append(list, m)
	}
	if list == nil {
		return p.unreadable(l)
	}
	list = append(list, mention{name: name})
	for i, m := range list[:len(list)-1] {
		if name != nil {
			m.name, list[i+1].name = append(m.name, list[i+1].name...), nil
		}
		if err := p.ship(layout, m); err != nil {
			return err
		}
	}
	return nil
}

// shipName takes the words up to the next cell. Among them may be the direction of the last ship.
func (in *tokens) shipName(last *mention) (name []string) {
	for _, t := range in.takeUntil(func(rest tokens, _ int) bool { return rest.atLettered() }) {
		if last != nil && last.berth.Length == 1 && last.direction == "" && (acrossWords + " " + downWords).has(t.text) {
			last.direction = t.text
		} else if !listWords.has(t.text) {
			name = append(name, t.text)
		}
	}
	return name
}

func (p *parser) ship(layout *Layout, m mention) error {
	called, ship := p.shipsCalled(m.name), game.Ship{Length: int(m.berth.Length)}
	if len(called) == 0 {
		return p.noSuchShip(m.name)
	}
	if m.direction != "" {
		ship.Length, m.berth.Vertical = called[0].Length, downWords.has(m.direction)
	}
	switch fitting := keep(called, func(s game.Ship) bool { return s.Length == ship.Length }); {
	case m.direction != "" && len(fitting) < len(called):
		return p.errorf(`the ship at %[1]s needs its length, as in "%[1]s %s %d"`, p.letters.Cell(m.berth.Origin), strings.ToUpper(m.direction), ship.Length)
	case m.name != nil && len(fitting) == 0:
		return p.errorf("the %s has length %d, but %s has %d", called[0].Name, called[0].Length, p.letters.Berth(m.berth), ship.Length)
	case m.name != nil && len(fitting) == 1:
		ship = fitting[0]
	}
	return p.lay(layout, ship, m.berth.Origin, m.berth.Vertical)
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
