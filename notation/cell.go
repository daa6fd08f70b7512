package notation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/battleship/game"
)

//	cell  = letter number | number letter | number number
//	berth = cell dash cell | cell {cell}

// A cellName is a letter and a number, or the numbers of a row and a column.
type cellName struct{ first, second string }

func (n cellName) String() string {
	if isLetter(n.first) {
		return strings.ToUpper(n.first) + n.second
	}
	return n.first + " " + n.second
}

// cellName takes a cell, if one is next.
func (in *tokens) cellName() (name cellName, ok bool) {
	switch a, b := in.at(0), in.at(1); {
	case a.isCell():
		in.take(1)
		return cellName{a.text, a.number}, true
	case a.isNumber() && b.isNumber():
		name = cellName{a.signed(), b.signed()}
	case a.isLetter() && b.isNumber():
		name = cellName{a.text, b.text}
	case a.isNumber() && b.isLetter():
		name = cellName{b.text, a.text}
	default:
		return name, false
	}
	in.take(2)
	return name, true
}

// signed returns a number with its minus sign, which the dash of "5-5" is not.
func (t token) signed() string {
	return either(t.gap != "-" && strings.TrimRight(t.gap, "-−") != t.gap, "-", "") + t.text
}

// atCell reports whether a cell is next, in any form.
func (in tokens) atCell() bool {
	_, ok := in.cellName()
	return ok
}

// atLettered reports whether a cell such as "E5" is next, be it off the board.
func (in tokens) atLettered() bool {
	return in.at(0).isCell() || in.at(0).isLetter() && in.at(1).isNumber() && in.at(1).gap == ""
}

// onBoard reports whether a word is a letter that could label a row or column.
func (p *parser) onBoard(word string) bool {
	if !isLetter(word) {
		return false
	}
	i := max(place(latin, word), place(cyrillic, word))
	if p.letters.Alphabet != "" {
		i = place(p.letters.Alphabet, word)
	}
	return i >= 0 && i < max(p.rules.Rows, p.rules.Columns)
}

// cell finds a named cell on the board.
func (p *parser) cell(name cellName) game.Cell {
	var row int
	column := p.index(name.second)
	if !isLetter(name.first) {
		row, p.numbered = p.index(name.first), true
	} else if row = p.letter(name.first); p.letters.Columns {
		row, column = column, row
	}
	if row < 0 || row >= p.rules.Rows || column < 0 || column >= p.rules.Columns {
		p.offBoard(name)
	}
	return game.At(row, column)
}

// offBoard refuses a cell, with any settings that would bring it on the board.
func (p *parser) offBoard(name cellName) {
	err := fmt.Errorf("%.40s is off the %s board, which runs from %s to %s", name, p.rules.Get("size"),
		p.letters.Cell(0), p.letters.Cell(game.At(p.rules.Rows-1, p.rules.Columns-1)))
	switch {
	case strings.Contains(name.String(), "-"):
		p.fail("%w: no row or column is negative", err)
	case !p.letters.FromZero && (strings.Trim(name.first, "0") == "" || strings.Trim(name.second, "0") == ""):
		p.refuse(fmt.Errorf("%w, unless numbers count from 0", err), choicesOf("origin", "0")...)
	case wordSet("ё й").has(name.first) && p.letters.Alphabet == "":
		p.refuse(fmt.Errorf("%w, without Ё and Й", err), Choice{"alphabet", "АБВГДЕЖЗИЙ", true})
	case isLetter(name.first) && !p.onBoard(name.first):
		p.refuse(err, Choice{"size", "12x12", true}, Choice{"alphabet", "ABCDEFGHJK", true})
	}
	p.refuse(err)
}

// index counts a number from 0. Anything else is negative.
func (p *parser) index(number string) int {
	n, err := strconv.Atoi(number)
	return either(err == nil, n-p.letters.origin(), -1)
}

// letter counts a cell's letter from 0. Latin and Cyrillic letters that look
// alike stand at different places, so a text must keep to one of the two.
func (p *parser) letter(letter string) int {
	russian := isCyrillic(letter)
	if p.settle("alphabet") {
		if p.letters.Cyrillic = russian; p.settle("letters") {
			p.letters.Columns = russian
		}
	}
	if russian != p.letters.Cyrillic && p.letters.Alphabet == "" {
		at := p.settled["alphabet"]
		p.fail("the cells mix alphabets: this letter is %s, and %s has a %s one; keep to one, since Cyrillic В is the third letter and Latin B the second",
			either(russian, "Cyrillic", "Latin"), either(at > 0, fmt.Sprint("line ", at), "the game"), either(russian, "Latin", "Cyrillic"))
	}
	return place(p.letters.alphabet(), letter)
}

const (
	dashes  wordSet = "- -- --- – — − : … → .. ... -> --> =>"
	toWords wordSet = "to bis до"
)

// dash takes what joins the ends of a ship, if that and a cell are next.
func (in *tokens) dash() bool {
	if toWords.has(in.at(0).text) && (*in)[1:].atLettered() {
		in.take(1)
		return true
	}
	return dashes.has(strings.TrimSpace(in.at(0).gap)) && (in.atLettered() || in.at(0).isNumber() && in.at(1).isNumber())
}

// berth takes a ship's two ends, or each of its cells for as long as more says that one is next.
func (p *parser) berth(in *tokens, more func(tokens) bool) game.Berth {
	var cells []game.Cell
	for joined, next := false, true; next; {
		name, _ := in.cellName()
		cells, next = append(cells, p.cell(name)), in.dash()
		joined = joined || next
		next = next || !joined && more(*in)
	}
	berth, straight := game.Between(slices.Min(cells), slices.Max(cells))
	if !straight || len(cells) > 2 && !slices.Equal(slices.Sorted(slices.Values(cells)), berth.Cells().List()) {
		p.fail(`the cells from %s to %s are not one straight ship: write each ship by its ends, as in "C3-E3"; bent ships are not supported`,
			p.letters.Cell(cells[0]), p.letters.Cell(cells[len(cells)-1]))
	}
	return berth
}
