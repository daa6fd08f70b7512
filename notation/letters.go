package notation

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/battleship/game"
)

const (
	latin    = "ABCDEFGHIJKLMNOP"
	cyrillic = "АБВГДЕЖЗИКЛМНОПР" // the Russian game skips Ё and Й
)

var alphabetsByName = map[string]string{"latin": latin, "cyrillic": cyrillic, "russian": cyrillic, "greek": "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠ"}

// Letters say how a text names cells. The zero value names them as package game
// does: a Latin letter for the row, then a number from 1 for the column.
type Letters struct {
	Columns  bool // the letter is the column and the number the row
	Cyrillic bool
	Alphabet string // the letters in upper case, if they are not the usual Latin or Cyrillic ones
	FromZero bool   // numbers count from 0
	Numbers  bool   // there are no letters: a cell is its row and its column, as in "2,3"
}

// Row returns the label of a row, counted from 0.
func (l Letters) Row(row int) string { return l.label(row, !l.Columns) }

// Column returns the label of a column, counted from 0.
func (l Letters) Column(column int) string { return l.label(column, l.Columns) }

// Cell returns the name of a cell: its letter and its number, or its row and its column.
func (l Letters) Cell(c game.Cell) string {
	if l.Numbers {
		return l.Row(c.Row()) + "," + l.Column(c.Column())
	}
	if l.Columns {
		return l.Column(c.Column()) + l.Row(c.Row())
	}
	return l.Row(c.Row()) + l.Column(c.Column())
}

// Berth returns the two ends of a berth, such as "E5-E7", or its only cell.
func (l Letters) Berth(b game.Berth) string {
	if b.Length == 1 {
		return l.Cell(b.Origin)
	}
	return l.Cell(b.Origin) + "-" + l.Cell(b.End())
}

// Answer returns an answer as a record has it, such as "sunk destroyer" or "sunk E5-E7".
func (l Letters) Answer(a game.Answer) string {
	if a.Wreck.Length > 0 {
		return a.Result.String() + " " + l.Berth(a.Wreck)
	}
	return a.String()
}

// Shot returns a cell and its answer, such as "E5 miss".
func (l Letters) Shot(s game.Shot) string { return l.Cell(s.Cell) + " " + l.Answer(s.Answer) }

func (l Letters) label(i int, lettered bool) string {
	if !lettered || l.Numbers {
		return strconv.Itoa(i + l.origin())
	}
	if letters := []rune(l.alphabet()); i < len(letters) {
		return string(letters[i])
	}
	return "?"
}

func (l Letters) origin() int { return either(l.FromZero, 0, 1) }

func (l Letters) alphabet() string { return cmp.Or(l.Alphabet, either(l.Cyrillic, cyrillic, latin)) }

func axis(columns bool) string { return either(columns, "columns", "rows") }

func (l *Letters) setAlphabet(letters string) {
	l.Cyrillic, l.Alphabet = isCyrillic(letters), letters
	if strings.HasPrefix(latin, letters) || strings.HasPrefix(cyrillic, letters) {
		l.Alphabet = ""
	}
}

func isCyrillic(text string) bool {
	return strings.ContainsFunc(text, func(c rune) bool { return unicode.Is(unicode.Cyrillic, c) })
}

// place returns where a letter stands in an alphabet, or -1.
func place(alphabet, letter string) int {
	c, _ := utf8.DecodeRuneInString(letter)
	return slices.Index([]rune(alphabet), unicode.ToUpper(c))
}

// parseAlphabet reads an alphabet's name, or its letters, spaced or not.
func parseAlphabet(text string) (string, error) {
	letters := cmp.Or(alphabetsByName[strings.ToLower(text)], strings.ToUpper(strings.Join(splitAt(text, margins), "")))
	if all := []rune(letters); !isWord(letters) || len(distinct(all)) < len(all) {
		return "", fmt.Errorf("alphabet: %.40q is not latin, cyrillic, greek or different letters in their order, such as ABCDEFGHJK", text)
	}
	return fmt.Sprintf("%.*s", game.MaxSide, letters), nil
}
