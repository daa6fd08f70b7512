package export

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/odds"
)

const (
	// mostLogWeight keeps the products of the C file's weights within a double.
	mostLogWeight = 25
	// deepest is the distance from an edge that stands for all beyond it.
	deepest = 4
)

// A kind is what a berth shares with those that weigh the same: see kind_of in c/board.h.
type kind struct {
	length, side, end int
	spansBoard        bool
}

func kindOf(rules game.Rules, b game.Berth) kind {
	side, end := min(b.Origin.Row(), rules.Rows-1-b.End().Row()), min(b.Origin.Column(), rules.Columns-1-b.End().Column())
	extent := rules.Columns
	if b.Vertical {
		extent = rules.Rows
	}
	if b.Vertical || b.Length == 1 && end < side {
		side, end = end, side
	}
	return kind{int(b.Length), min(side, deepest), min(end, deepest), int(b.Length) == extent}
}

// kinds numbers the kinds of the fleet's berths, as they are first met.
func kinds(rules game.Rules) map[kind]int {
	numbers := map[kind]int{}
	for _, ship := range rules.Fleet {
		for _, b := range rules.Berths(ship.Length) {
			if _, met := numbers[kindOf(rules, b)]; !met {
				numbers[kindOf(rules, b)] = len(numbers)
			}
		}
	}
	return numbers
}

// cPart returns a way of hiding as a Part of C.
func cPart(rules game.Rules, part odds.Part) (text string, err error) {
	if part.Touch == game.TouchCorners {
		return "", errors.New("it lets ships meet at corners only")
	}
	var table []float64
	if part.Weight != nil {
		table, err = logWeights(rules, part.Weight)
	}
	return fmt.Sprintf("    {%.7g, %d, {\n%s    }}", part.Scale, part.Touch/game.TouchNone, cNumbers(table)), err
}

// logWeights returns a table by kind of berth.
func logWeights(rules game.Rules, weight func(game.Ship, game.Berth) float64) (table []float64, err error) {
	numbers := kinds(rules)
	for _, ship := range rules.Fleet {
		for _, b := range rules.Berths(ship.Length) {
			switch number, value := numbers[kindOf(rules, b)], math.Log(weight(ship, b)); {
			case !(math.Abs(value) <= mostLogWeight):
				return nil, fmt.Errorf("it weighs the %s at %s %g, which is too far from 1", ship.Name, b, weight(ship, b))
			case number == len(table):
				table = append(table, value)
			case math.Abs(value-table[number]) > 1e-9:
				return nil, fmt.Errorf("it weighs the %s at %s unlike a mirror image, or unlike another ship of that length", ship.Name, b)
			}
		}
	}
	return table, nil
}

// cNumbers returns indented lines of numbers, each to at most six decimals.
func cNumbers(numbers []float64) string {
	if len(numbers) == 0 {
		numbers = []float64{0} // C fills in the rest
	}
	var text strings.Builder
	for line := range slices.Chunk(numbers, 12) {
		text.WriteString("       ")
		for _, x := range line {
			text.WriteString(" " + strconv.FormatFloat(math.Round(x*1e6)/1e6+0, 'f', -1, 64) + ",")
		}
		text.WriteString("\n")
	}
	return text.String()
}
