package notation

import (
	"cmp"
	"errors"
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
	moveWords           = volleyWords + " turn round ход zug runde move shot no nr выстрел schuss"

	noNumber = -1
)

// A call is a move with the number that the text gives it.
type call struct {
	Move
	number   int
	ofVolley bool // the number is said to be a volley's
}

func (p *parser) shots(lines []line) []Move {
	calls := make([]call, 0, len(lines))
	for _, l := range lines {
		if !p.passesOver(l) {
			calls = append(calls, p.shotLine(l.raw)...)
		}
	}
	if len(calls) > 2 && longestLine(calls) == 2 && p.rules.Turn != game.TurnSalvo {
		p.at(calls[0].Line).note("where a line has two shots, both are taken for the same side's")
	}
	return p.turns(calls)
}

// shotLine returns the shots on one line.
func (p *parser) shotLine(text string) (calls []call) {
	in := p.lexShots(text)
	first, number := in.at(0), in.move()
	if len(in) == 0 && number != noNumber && p.rules.Turn == game.TurnSalvo {
		return nil // "Volley 2:", above its shots
	}
	for in = p.cellsFirst(in); len(in) > 0 || calls == nil; number = in.nextMove(number) {
		name, ok := in.cellName()
		if !ok {
			p.fail(`%.40q does not start with a cell: write a shot as "E5 miss", a legend as "legend: x=miss" and a comment after #; a board comes before the shots`, strings.Trim(plain(text), margins))
		}
		shot := p.shot(p.cell(name), isNumber(name.first), &in, number)
		calls = append(calls, call{Move{Shot: shot, Line: p.line}, number, number != noNumber && volleyWords.has(first.text)})
	}
	p.sign(first.gap, calls[0].Result)
	return calls
}

// sign takes in the arrows or coloured dots that start a line. They may picture the
// answer, but if they say whose shot it is, a record must keep to one.
func (p *parser) sign(gap string, result game.Result) {
	sign := strings.Map(func(c rune) rune {
		return either(unicode.In(c, unicode.Sm, unicode.So) && !strings.ContainsRune("|=+│┃║", c), c, -1)
	}, strings.TrimSpace(gap))
	for earlier, other := range p.signs {
		if sign == "" || other == "" || other == sign {
			continue
		}
		if game.Result(earlier) == result || strings.ContainsAny(other+sign, "<←⇐⬅◀") && strings.ContainsAny(other+sign, ">→⇒➡▶") {
			p.fail("shots marked %.20s and %.20s seem to be both sides', but a record holds one side's shots", other, sign)
		}
	}
	p.signs[result] = cmp.Or(p.signs[result], sign)
}

// shot takes what follows a cell, up to the next shot.
func (p *parser) shot(cell game.Cell, inNumbers bool, in *tokens, move int) game.Shot {
	reveals, all := p.rules.Announce == game.AnnounceReveal, len(*in)
	said := in.takeUntil(func(rest tokens) bool {
		return rest[0].isCell() || len(rest) < all && (p.atShot(rest, move) || reveals && rest[0].isNumber() && rest.at(1).isNumber())
	})
	if p.hidesCell(said, inNumbers) || every(said, func(t token) bool { return fillers.has(t.text) }) {
		p.letters.Numbers = inNumbers
		p.fail(`%s has no answer of its own: give each cell one, as in "E5 miss, H5 hit"; a salvo that only tells a volley's number of hits is not supported`, p.letters.Cell(cell))
	}
	answer := p.answer(said)
	if answer.Result == game.Sunk {
		answer.Wreck = p.wreck(cell, in)
	}
	return game.Shot{Cell: cell, Answer: answer}
}

// hidesCell reports whether an answer may hold another cell: the "H 5" of
// "E 5, H 5 miss" is no hit on a ship of five.
func (p *parser) hidesCell(said tokens, afterNumber bool) bool {
	for i, t := range said {
		if p.onBoard(t.text) && (said.at(i+1).isNumber() || i == 0 && afterNumber && slices.ContainsFunc(said, p.isResultWord)) ||
			said[i:].atLettered() && place(latin, t.text) >= 0 {
			return true
		}
	}
	return false
}

// wreck takes the ends of the ship that a shot sank, and gives what the rules tell of them.
func (p *parser) wreck(shot game.Cell, in *tokens) (none game.Berth) {
	ahead, reveals := *in, p.rules.Announce == game.AnnounceReveal
	_, isCell := ahead.cellName()
	if joined := ahead.dash(); !joined && !reveals {
		return none
	}
	// A lone cell is the wreck, unless an answer follows it.
	if !isCell || p.isResult(ahead.at(0)) {
		p.refuse(errors.New(`where was the ship? These rules show it (announce: reveal), as in "F7 sunk F6-F7"; your game may not`), choicesOf("announce", "sunk")...)
	}
	wreck := p.berth(in, func(tokens) bool { return false })
	if !wreck.Cells().Has(shot) || !slices.ContainsFunc(p.rules.Fleet, func(s game.Ship) bool { return s.Length == int(wreck.Length) }) {
		p.fail(`%s is no ship of this fleet over %s: give the wreck's two ends, as in "F7 sunk F6-F7"`, p.letters.Berth(wreck), p.letters.Cell(shot))
	}
	if !reveals {
		p.note(`these rules (announce: %s) show no wrecks, so those are left out; to use them, set "announce: reveal"`, p.rules.Announce)
		return none
	}
	return wreck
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
	named := rest.at(1).isNumber() && moveWords.has(rest[0].text)
	if named {
		rest.take(1)
	}
	next := rest.at(1)
	marked := named || strings.HasPrefix(next.gap, ". ") || strings.HasPrefix(next.gap, ") ")
	if !rest.at(0).isNumber() || !marked && !next.isCell() && (!next.isLabel() || !rest.at(2).isNumber()) {
		return noNumber
	}
	number, _ := strconv.Atoi(rest[0].text)
	*in = rest[1:]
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
