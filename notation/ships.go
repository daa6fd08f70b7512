package notation

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/battleship/game"
)

//	ships = {[number "."] {ship}} | ["x y t"] {x y t}
//	ship  = [name] place | place name
//	place = berth | cell direction [length] | cell length direction
//
// A length does for a name.

const (
	downWords      wordSet = "v vertical vertically down"
	directionWords         = downWords + " h horizontal horizontally across right"
	listWords      wordSet = "from at ship ships and my fleet name cells"
)

func (p *parser) layout(lines []line) *Layout {
	if p.isList(lines) {
		return p.ships(lines)
	}
	if drawn := p.drawing(lines, false); drawn != nil {
		return &Layout{Ships: drawn.Hits.Or(drawn.Sunk)}
	}
	p.at(0).fail(`there is no fleet: draw one line a row, with . for water and # for a ship, or list the ships as "A1-A2 C3-E3"`)
	return nil
}

// isList reports whether a layout lists its ships. Whatever reads as a drawing is
// one, as "1 1 0" and "x0/00" may be, so that is tried on a copy of the parser.
func (p *parser) isList(lines []line) bool {
	draws := func(trial parser) bool {
		defer catch(new(error))
		trial.settled = maps.Clone(p.settled)
		return trial.drawing(lines, false) != nil
	}
	lists := func(l line) bool { return triplesIn(l) != nil || p.listsShips(l) }
	return slices.ContainsFunc(lines, lists) && !slices.ContainsFunc(lines, p.isFullRow) && !draws(*p)
}

func (p *parser) listsShips(l line) bool {
	in := p.lexTitle(l)
	answered := slices.ContainsFunc(in, p.isResultWord)
	in.takeUntil(tokens.atLettered)
	return len(in) > 0 && !answered
}

// triplesIn returns the "x y t" of a line that has nothing else.
func triplesIn(l line) [][]string {
	triples := slices.Collect(slices.Chunk(splitAt(uncommented(l.text), margins+"[]()>"), 3))
	return either(every(triples, func(t []string) bool { return len(t) == 3 && every(t, isNumber) && wordSet("0 1").has(t[2]) }), triples, nil)
}

func (p *parser) ships(lines []line) *Layout {
	layout := new(Layout)
	for _, l := range lines {
		switch pattern, _ := message(l); {
		case p.passesOver(l), wordSet("x,y,t row,col,vertical row,column,vertical").has(strings.Join(words(l.text), ",")):
		case pattern == ownShot, pattern == otherShot:
			p.fail(`a transcript is no layout: keep only its "x y t" lines, which are the player's own fleet`)
		case triplesIn(l) != nil:
			p.triples(layout, triplesIn(l))
		case p.listsShips(l):
			p.shipLine(layout, p.lex(l.text))
		case namesAxes(splitAt(l.text, margins)):
			p.fail(`%.40q: ships in numbers are read as "x y t": the row, the column, and 1 if vertical`, l.text)
		case layout.Listed != nil:
			p.unreadable(l)
		default:
			p.title(l)
		}
	}
	return layout
}

// triples lays the next ships of the fleet.
func (p *parser) triples(layout *Layout, triples [][]string) {
	for _, t := range triples {
		n := len(layout.Listed)
		if n >= len(p.rules.Fleet) {
			p.fail(`this is ship %d as "x y t", but the rules' fleet has %d`, n+1, len(p.rules.Fleet))
		}
		p.lay(layout, p.rules.Fleet[n], p.cell(cellName{t[0], t[1]}), t[2] == "1")
	}
}

// shipName takes the words up to the next cell.
func (in *tokens) shipName() []string {
	return slices.DeleteFunc(mapped(in.takeUntil(tokens.atLettered), func(t token) string { return t.text }), listWords.has)
}

func (p *parser) shipLine(layout *Layout, in tokens) {
	if in.at(0).isNumber() && strings.ContainsAny(in.at(1).gap, ".)") {
		in.take(1) // the number of an item
	}
	// Names follow their ships on a line that starts with a cell and does not end with one, nor with "H 3".
	for follow := in.atLettered() && !in.at(len(in)-1).isCell() && !in.at(len(in)-2).isDirection(); len(in) > 0; {
		p.ship(layout, &in, follow)
	}
}

func (p *parser) ship(layout *Layout, in *tokens, nameFollows bool) {
	name := in.shipName()
	if len(*in) == 0 {
		p.fail(`%.40q follows the last ship: write a name before its ship, as in "cruiser C3-E3"`, strings.Join(name, " "))
	}
	// Where no ship is a single cell, "A1 A2 A3" and "A1,A3" are each one ship.
	single := slices.ContainsFunc(p.shipsCalled(name), func(s game.Ship) bool { return s.Length == 1 })
	berth := p.berth(in, func(rest tokens) bool {
		return rest.atLettered() && !single && (len(name) > 0 || !strings.ContainsAny(rest[0].gap, ";)]/"))
	})
	var direction, length string
	if berth.Length == 1 {
		direction, length = in.direction()
	}
	if length != "" {
		name = append(name, length)
	} else if len(name) == 0 && (nameFollows || direction != "") {
		name = in.shipName()
	}
	called, ship := p.shipsCalled(name), game.Ship{Length: int(berth.Length)}
	if len(called) == 0 {
		p.noSuchShip(name)
	} else if direction != "" {
		ship.Length, berth.Vertical = called[0].Length, downWords.has(direction)
	}
	switch fitting := keep(called, func(s game.Ship) bool { return s.Length == ship.Length }); {
	case direction != "" && len(fitting) < len(called):
		p.fail(`the ship at %[1]s needs its length, as in "%[1]s %s %d"`, p.letters.Cell(berth.Origin), strings.ToUpper(direction), ship.Length)
	case len(name) > 0 && len(fitting) == 0:
		p.fail("the %s has length %d, but %s has %d", called[0].Name, called[0].Length, p.letters.Berth(berth), ship.Length)
	case len(name) > 0 && len(fitting) == 1:
		ship = fitting[0]
	}
	p.lay(layout, ship, berth.Origin, berth.Vertical)
}

func (t token) isDirection() bool { return !t.isCell() && directionWords.has(t.text) }

// direction takes the way that a ship lies, and any length beside it.
func (in *tokens) direction() (direction, length string) {
	switch a, b := in.at(0), in.at(1); {
	case a.isNumber() && b.isDirection():
		return in.take(2)[1].text, a.text
	case a.isDirection() && b.isNumber() && in.at(2).gap != "-": // unlike "2-ship"
		return a.text, in.take(2)[1].text
	case a.isDirection():
		return in.take(1)[0].text, ""
	}
	return "", ""
}

// lay lists a ship by its top-left cell.
func (p *parser) lay(layout *Layout, ship game.Ship, origin game.Cell, vertical bool) {
	berth := game.Berth{Origin: origin, Length: uint8(ship.Length), Vertical: vertical && ship.Length > 1}
	if !slices.Contains(p.rules.Berths(ship.Length), berth) {
		p.fail("the %s at %s runs off the board", cmp.Or(ship.Name, "ship"), p.letters.Cell(origin))
	}
	for _, other := range layout.Listed {
		if other.Berth.Cells().Meets(berth.Cells()) {
			p.fail("the ships at %s and %s overlap", p.letters.Berth(other.Berth), p.letters.Berth(berth))
		}
	}
	layout.Listed, layout.Ships = append(layout.Listed, ListedShip{berth, ship.Name}), layout.Ships.Or(berth.Cells())
}
