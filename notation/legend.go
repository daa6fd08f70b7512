package notation

import (
	"fmt"
	"strings"
	"unicode"
)

// A mark is what a symbol of a drawn board means. In a layout, the first two
// are water and the last two a ship.
type mark uint8

const (
	untried mark = iota
	miss
	hit
	sunk
	marks
)

// symbols are those that one kind of drawing has without a legend.
type symbols struct {
	layout  bool
	byMark  [marks]string // in lower case
	names   [marks]string
	example string // of a legend, for a symbol
}

var (
	positionSymbols = symbols{
		byMark:  [marks]string{".-_~?·", "om", "xh", "#d"},
		names:   [marks]string{"untried", "miss", "hit", "sunk"},
		example: "%c=miss",
	}
	layoutSymbols = symbols{
		layout:  true,
		byMark:  [marks]string{untried: ".-_~·o0", sunk: "#xs1■█"},
		names:   [marks]string{untried: "water", sunk: "ship"},
		example: "%c=ship",
	}
)

// lookAlikes maps what a Russian keyboard or a word processor gives to the symbol meant.
var lookAlikes = map[rune]rune{'х': 'x', '×': 'x', 'о': 'o', '–': '-', '—': '-', '−': '-'}

func fold(symbol rune) rune {
	symbol = unicode.ToLower(symbol)
	if meant, ok := lookAlikes[symbol]; ok {
		return meant
	}
	return symbol
}

// A legend gives symbols the meanings that a user chose.
type legend map[rune]mark

var marksByName = map[string]mark{
	"untried": untried, "unknown": untried, "empty": untried,
	"miss": miss, "water": miss, "hit": hit, "sunk": sunk, "ship": sunk,
}

// parseLegend reads pairs such as "x=miss, *=hit", or the four symbols for
// untried, miss, hit and sunk, or the two for water and ship.
func parseLegend(text string) (legend, error) {
	parts := strings.FieldsFunc(text, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(",;=:", c) })
	if run := []rune(text); len(parts) == 1 && parts[0] == text && len(run) == 4 {
		parts = []string{string(run[0]), "untried", string(run[1]), "miss", string(run[2]), "hit", string(run[3]), "sunk"}
	} else if len(parts) == 1 && parts[0] == text && len(run) == 2 {
		parts = []string{string(run[0]), "water", string(run[1]), "ship"}
	}
	malformed := fmt.Errorf("legend: %.40q is not pairs such as \"x=miss,*=hit\"; the meanings are untried, miss, hit, sunk, water and ship", text)
	if len(parts) == 0 || len(parts)%2 != 0 {
		return nil, malformed
	}
	l := legend{}
	for i := 0; i < len(parts); i += 2 {
		drawn := parts[i]
		meaning, ok := marksByName[strings.ToLower(parts[i+1])]
		if !ok {
			drawn = parts[i+1]
			if meaning, ok = marksByName[strings.ToLower(parts[i])]; !ok {
				return nil, malformed
			}
		}
		for _, symbol := range drawn {
			if earlier, ok := l[symbol]; ok && earlier != meaning {
				return nil, fmt.Errorf("legend: %q is given two meanings", symbol)
			}
			l[symbol] = meaning
		}
	}
	return l, nil
}

// meaning looks a symbol up in the legend and then among the usual symbols.
func (r *reader) meaning(symbol rune) (m mark, chosen, known bool) {
	for _, form := range [...]rune{symbol, fold(symbol), unicode.ToUpper(symbol)} {
		if m, ok := r.legend[form]; ok {
			if r.symbols.layout && m == miss {
				m = untried
			}
			return m, true, true
		}
	}
	for m := range marks {
		if strings.ContainsRune(r.symbols.byMark[m], fold(symbol)) {
			return m, false, true
		}
	}
	return 0, false, false
}

func (r *reader) isSymbol(symbol rune) bool {
	_, _, known := r.meaning(symbol)
	return known
}
