package notation

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/battleship/game"
)

//	shots = {[move] shot {[move] shot}}
//	shot  = cell answer [berth] | answer cell
//	move  = ["turn" | "move" | ...] number

const (
	volleyWords wordSet = "volley salvo залп salve"
	turnWords           = volleyWords + " turn round ход zug runde"
	moveWords           = turnWords + " move shot no nr выстрел schuss"

	noCounts = "a salvo that only tells a volley's number of hits is not supported"
	noNumber = -1
)

// A call is a move with the number that the text gives it.
type call struct {
	Move
	number   int
	ofVolley bool // the number is said to be a volley's
}

func (p *parser) shots(lines []line) ([]Move, error) {
	var calls []call
	for _, l := range lines {
		if p.line = l.number; p.passesOver(l) {
			continue
		}
		list, err := p.shotLine(l)
		if err != nil {
			return nil, err
		}
		calls = append(calls, list...)
	}
	if len(calls) > 2 && longestLine(calls) == 2 && p.rules.Turn != game.TurnSalvo {
		p.note(calls[0].Line, "where a line has two shots, both are taken for the same side's")
	}
	return p.turns(calls)
}

// shotLine returns the shots on one line.
func (p *parser) shotLine(l line) (calls []call, err error) {
	in := p.lexShots(l)
	first := in.at(0)
	number := in.move()
	if len(in) == 0 && number != noNumber && p.rules.Turn == game.TurnSalvo {
		return nil, nil // "Volley 2:", above its shots
	}
	for in = p.cellsFirst(in); len(in) > 0 || calls == nil; number = in.nextMove(number) {
		name, ok := in.cellName()
		if !ok {
			return nil, p.errorf(`%.40q does not start with a cell: write a shot as "E5 miss", a legend as "legend: x=miss" and a comment after #; a board comes before the shots`, strings.Trim(l.text, margins))
		}
		cell, err := p.cell(name)
		if err != nil {
			return nil, err
		}
		shot, err := p.shot(cell, isNumber(name.first), &in, number)
		if err != nil {
			return nil, err
		}
		calls = append(calls, call{Move{Shot: shot, Line: l.number}, number, volleyWords.has(first.text) && number != noNumber})
	}
	return calls, p.sign(first.gap, calls[0].Result)
}

// sign takes in the arrows or coloured dots that start a line. They may picture the
// answer, but if they say whose shot it is, a record must keep to one.
func (p *parser) sign(gap string, result game.Result) error {
	sign := string(keep([]rune(gap), func(c rune) bool {
		return unicode.In(c, unicode.Sm, unicode.So) && !strings.ContainsRune("|=+│┃║", c)
	}))
	for earlier, other := range p.signs {
		opposite := strings.ContainsAny(other+sign, "<←⇐⬅◀") && strings.ContainsAny(other+sign, ">→⇒➡▶")
		if sign != "" && other != "" && other != sign && (opposite || game.Result(earlier) == result) {
			return p.errorf("shots marked %.20s and %.20s seem to be both sides', but a record holds one side's shots", other, sign)
		}
	}
	p.signs[result] = cmp.Or(p.signs[result], sign)
	return nil
}

// shot takes what follows a cell, up to the next shot.
func (p *parser) shot(cell game.Cell, inNumbers bool, in *tokens, move int) (shot game.Shot, err error) {
	shot.Cell = cell
	reveals, all := p.rules.Announce == game.AnnounceReveal, len(*in)
	said := in.takeUntil(func(rest tokens) bool {
		return rest[0].isCell() || len(rest) < all && (p.atShot(rest, move) || reveals && rest[0].isNumber() && rest.at(1).isNumber())
	})
	// The "H 5" of "E 5, H 5 miss" is another cell, and no hit on a ship of five.
	for i, t := range said {
		if p.onBoard(t.text) && (said.at(i+1).isNumber() || i == 0 && inNumbers && slices.ContainsFunc(said, p.isResultWord)) || t.isLetter() && said[i:].atLettered() && place(latin, t.text) >= 0 {
			said = nil
			break
		}
	}
	if every(said, func(t token) bool { return fillers.has(t.text) }) {
		letters := p.letters
		letters.Numbers = inNumbers
		return shot, p.errorf(`%s has no answer of its own: give each cell one, as in "E5 miss, H5 hit"; %s`, letters.Cell(cell), noCounts)
	}
	if shot.Answer, err = p.answer(said); err == nil && shot.Result == game.Sunk {
		shot.Wreck, err = p.wreck(shot.Cell, in)
	}
	return shot, err
}

// wreck takes the ends of the ship that a shot sank, and gives what the rules tell of them.
func (p *parser) wreck(shot game.Cell, in *tokens) (wreck game.Berth, err error) {
	ahead := *in
	_, isCell := ahead.cellName()
	// A lone cell is the wreck, unless an answer follows it.
	switch reveals, joined := p.rules.Announce == game.AnnounceReveal, ahead.dash(); {
	case !reveals && !joined:
		return wreck, nil
	case !isCell || p.isResult(ahead.at(0)):
		return wreck, offer(p.errorf(`where was the ship? These rules show it (announce: reveal), as in "F7 sunk F6-F7"; your game may not`),
			Choice{Key: "announce", Value: "sunk"})
	}
	switch wreck, err = p.berth(in, func(tokens) bool { return false }); {
	case err != nil:
	case !wreck.Cells().Has(shot) || !slices.ContainsFunc(p.rules.Fleet, func(s game.Ship) bool { return s.Length == int(wreck.Length) }):
		err = p.errorf(`%s is no ship of this fleet over %s: give the wreck's two ends, as in "F7 sunk F6-F7"`, p.letters.Berth(wreck), p.letters.Cell(shot))
	case p.rules.Announce != game.AnnounceReveal:
		p.note(p.line, `these rules (announce: %s) show no wrecks, so those are left out; to use them, set "announce: reveal"`, p.rules.Announce)
		wreck = game.Berth{}
	}
	return wreck, err
}

// atShot reports whether another shot on a line is next.
func (p *parser) atShot(in tokens, move int) bool {
	in.nextMove(move)
	first := in.at(0)
	_, isCell := in.cellName()
	return first.isCell() || isCell && p.isResult(in.at(0))
}

// startsShot reports whether a text starts with a cell and has an answer.
func (p *parser) startsShot(text string) bool {
	in := p.lex(text)
	in.move()
	in = p.cellsFirst(in)
	_, isCell := in.cellName()
	return isCell && (p.isResult(in.at(0)) || slices.ContainsFunc(in, p.isResultWord))
}

// speaksOfShots reports whether a text has a cell or a word for a result.
func (p *parser) speaksOfShots(text string) bool {
	return slices.ContainsFunc(p.lex(text), func(t token) bool { return t.isCell() || p.isResultWord(t) })
}

// cellsFirst turns "miss E5, hit E6" into "E5 miss, E6 hit". It leaves a line as it
// is if a number, or a result after a cell, could belong to either of two shots.
func (p *parser) cellsFirst(line tokens) (turned tokens) {
	if !p.isResultWord(line.at(0)) || slices.ContainsFunc(line, token.isNumber) {
		return line
	}
	for in := line; ; {
		said := in.takeUntil(func(rest tokens) bool { return rest[0].isCell() })
		switch {
		case turned != nil && len(said) > 0 && (slices.ContainsFunc(said[1:], p.isResult) || len(in) == 0 && p.isResult(said[0])):
			return line
		case len(in) == 0:
			return append(turned, said...)
		}
		turned = append(append(turned, in.take(1)...), said...)
	}
}

// move takes the number of a move. It is one if it is marked, as in "Turn 12" or
// "12. ", or if a whole cell follows it.
func (in *tokens) move() int {
	rest := *in
	named := moveWords.has(rest.at(0).text) && rest.at(1).isNumber()
	if named {
		rest.take(1)
	}
	number, err := strconv.Atoi(rest.at(0).text)
	if err != nil {
		return noNumber
	}
	rest.take(1)
	next := rest.at(0)
	cellFollows := next.isCell() || (next.isLetter() || next.isNumber()) && rest.at(1).isNumber()
	if !named && !cellFollows && !strings.HasPrefix(next.gap, ". ") && !strings.HasPrefix(next.gap, ") ") {
		return noNumber
	}
	*in = rest
	return number
}

// nextMove is move further along a line, where any number but the next could be
// the length of a ship. It returns the number that holds from here on.
func (in *tokens) nextMove(last int) int {
	if rest := *in; last != noNumber && rest.move() == last+1 {
		*in = rest
		return last + 1
	}
	return last
}
