package notation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// checkSymbols refuses an unknown symbol, and a second symbol for one meaning:
// whoever draws both "." and "-" most likely means a miss by one of them.
func (r *reader) checkSymbols(rows []row) error {
	var fault error
	var doubtful []rune
	var first [marks]rune
	counts := map[rune]int{}
	for _, w := range rows {
		for _, symbol := range w.cells {
			m, chosen, known := r.meaning(symbol)
			if counts[symbol]++; counts[symbol] > 1 || chosen {
				continue
			}
			switch other := first[m]; {
			case !known && symbol != blank:
				doubtful = append(doubtful, symbol)
				fault = cmp.Or(fault, errorAt(w.number, "unknown symbol %s: say what it means", describe(symbol)))
			case other == 0:
				first[m] = symbol
			case fold(other) == fold(symbol):
				r.note(w.number, "%q and %q are both read as %s; a legend can tell them apart", other, symbol, r.symbols.names[m])
			default:
				doubtful = append(doubtful, other, symbol)
				fault = cmp.Or(fault, errorAt(w.number, "%s and %s would both mean %s: settle the conflict", describe(other), describe(symbol), r.symbols.names[m]))
			}
		}
	}
	if fault == nil {
		return nil
	}
	// The commonest first. An empty field can be nothing but untried, or water.
	slices.SortFunc(doubtful, func(a, b rune) int { return cmp.Or(counts[b]-counts[a], int(a-b)) })
	doubtful = slices.DeleteFunc(slices.Compact(doubtful), func(c rune) bool { return c == blank })
	doubtful = doubtful[:min(len(doubtful), maxHinted)]
	hint := r.hintPosition
	if r.symbols.layout {
		hint = r.hintLayout
	}
	return offer(fmt.Errorf("%w with a legend, as in %s", fault, hint(doubtful, counts)), Choice{"legend", "x=miss,*=hit", true})
}

// maxHinted bounds the symbols that a hint explains.
const maxHinted = 12

func describe(symbol rune) string {
	if symbol == blank {
		return "an empty field"
	}
	return "'" + written(symbol) + "'"
}

// hintLayout takes the commonest symbol on the board for water, unless it has just
// the cells that the fleet lacks. A usual symbol for water becomes a ship if that
// brings the drawing nearer to the fleet.
func (r *reader) hintLayout(doubtful []rune, counts map[rune]int) string {
	lacking, most := 0, slices.Max(slices.Collect(maps.Values(counts)))
	for _, ship := range r.rules.Fleet {
		lacking += ship.Length
	}
	for symbol, count := range counts {
		if m, _, known := r.meaning(symbol); m >= hit || !known && symbol != blank && count < most {
			lacking -= count
		}
	}
	var pairs []string
	for _, symbol := range slices.Backward(doubtful) {
		m, _, known := r.meaning(symbol)
		meaning, count := "ship", counts[symbol]
		switch {
		case !known && count < most && count == -lacking:
			meaning, lacking = "water", 0
		case m >= hit || !known && count < most:
		case count == lacking || count < most && count < 2*lacking:
			lacking -= count
		default:
			meaning = "water"
		}
		pairs = append(pairs, written(symbol)+"="+meaning)
	}
	return `"legend: ` + strings.Join(pairs, ",") + `"`
}

// hintPosition takes the commonest symbol on the board for the untried cells. What
// a rarer one means, nothing in the drawing tells.
func (r *reader) hintPosition(doubtful []rune, counts map[rune]int) string {
	var pairs []string
	for i, symbol := range doubtful {
		meaning := "MEANING"
		if i == 0 && counts[symbol] == slices.Max(slices.Collect(maps.Values(counts))) && counts[blank] == 0 {
			meaning = "untried"
		}
		pairs = append(pairs, written(symbol)+"="+meaning)
	}
	hint := `"legend: ` + strings.Join(pairs, ",") + `"`
	if strings.Contains(hint, "MEANING") {
		hint += ", where MEANING is miss, hit, sunk or untried"
	}
	return hint
}
