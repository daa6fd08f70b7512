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
		if !ok && p.isFullRow(l) {
			return nil, p.errorf("a drawn board must come before the shots")
		} else if !ok {
			return nil, cmp.Or(p.checkMisspelt(l),
				p.errorf(`%.40q does not start with a cell: write a shot as "E5 miss", and start a comment with #`, strings.Trim(l.text, margins)))
		}
		shot, err := p.shot(name, &in, number)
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
func (p *parser) shot(name cellName, in *tokens, move int) (shot game.Shot, err error) {
	if shot.Cell, err = p.cell(name); err != nil {
		return shot, err
	}
	reveals := p.rules.Announce == game.AnnounceReveal
	said := in.takeUntil(func(rest tokens, taken int) bool {
		return rest[0].isCell() || taken > 0 && (p.atShot(rest, move) || reveals && rest[0].isNumber() && rest.at(1).isNumber())
	})
	// The "H 5" of "E 5, H 5, J 5 miss" is another cell, and no hit on a ship of five.
	another := len(*in) > 0 && every(said, func(t token) bool { return fillers.has(t.text) })
	for i, t := range said {
		rest := said[i:]
		_, isCell := rest.cellName()
		another = another || isCell && (p.onBoard(t.text) || place(latin, t.text) >= 0 && said[i+1].gap == "" || i == 0 && t.isNumber())
	}
	switch {
	case another:
		return shot, p.errorf(`%.40s has no answer of its own: give each cell one, as in "E5 miss, H5 hit"; %s`, name, noCounts)
	case len(said) == 0:
		return shot, p.errorf("%.40s has no answer: add miss, hit or sunk", name)
	case isNumber(name.first) && p.onBoard(said[0].text) && slices.ContainsFunc(said[1:], p.isResultWord):
		return shot, p.errorf(`the cell could be %.40s or %s%.40s: write it as "E5", or a move's number as "1."`, name, strings.ToUpper(said[0].text), name.second)
	}
	if shot.Answer, err = p.answer(said); err == nil && shot.Result == game.Sunk {
		shot.Wreck, err = p.wreck(shot.Cell, in, move)
	}
	return shot, err
}

// wreck takes the cells of the ship that a shot sank, and gives what the rules tell of them.
func (p *parser) wreck(shot game.Cell, in *tokens, move int) (wreck game.Berth, err error) {
	// A cell is the wreck's unless an answer follows it.
	more := func(rest tokens) bool {
		rest.nextMove(move)
		_, isCell := rest.cellName()
		return isCell && !slices.ContainsFunc(rest.takeUntil(atCell), p.isResult)
	}
	ahead := *in
	_, _ = ahead.cellName()
	switch reveals, joined := p.rules.Announce == game.AnnounceReveal, ahead.dash(); {
	case !reveals && !joined:
		return wreck, nil
	case !joined && !more(*in):
		return wreck, offer(p.errorf(`where was the ship? These rules show it (announce: reveal), as in "F7 sunk F6-F7"; your game may not`),
			Choice{Key: "announce", Value: "sunk"})
	}
	switch wreck, err = p.berth(in, more); {
	case err != nil:
	case !wreck.Cells().Has(shot):
		err = p.errorf("the ship at %s cannot have sunk at %s, which is none of its cells", p.letters.Berth(wreck), p.letters.Cell(shot))
	case !slices.ContainsFunc(p.rules.Fleet, func(s game.Ship) bool { return s.Length == int(wreck.Length) }):
		err = p.errorf("the ship at %s has length %d, but the fleet has no such ship", p.letters.Berth(wreck), wreck.Length)
	case p.rules.Announce != game.AnnounceReveal:
		p.note(p.line, `these rules (announce: %s) show no wrecks, so those are left out; to use them, set "announce: reveal"`, p.rules.Announce)
		wreck = game.Berth{}
	}
	return wreck, err
}

// atCell reports whether a cell is next that can be nothing else.
func atCell(in tokens, _ int) bool { return in[0].isCell() || in[0].isNumber() && in.at(1).isNumber() }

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

// cellsFirst turns "miss E5, hit E6" into "E5 miss, E6 hit". It leaves a line as it
// is if a number, or a result after a cell, could belong to either of two shots.
func (p *parser) cellsFirst(line tokens) (turned tokens) {
	if !p.isResultWord(line.at(0)) || slices.ContainsFunc(line, token.isNumber) {
		return line
	}
	for in := line; ; {
		said := in.takeUntil(atCell)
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
