package notation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/battleship/game"
)

//	legend = {symbols "=" meaning | meaning "=" symbols} | untried miss hit sunk | water ship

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

func (m mark) result() game.Result { return game.Result(m - miss) }

// wordSymbols are what a program prints for a cell. Any other symbol is one character.
const wordSymbols wordSet = "untried unknown empty null none nil water miss hit sunk ship true false -1 -2"

var (
	positionSymbols = [marks]wordSet{". - _ ~ ? · untried unknown empty null none nil", "o m miss", "x h hit", "# d sunk"}
	layoutSymbols   = [marks]wordSet{untried: ". - _ ~ · o 0 water empty null none nil false", sunk: "# x s 1 ■ █ ship true"}

	marksByName = map[string]mark{"untried": untried, "unknown": untried, "empty": untried, "miss": miss, "water": miss, "hit": hit, "sunk": sunk, "ship": sunk}
	// What a Russian keyboard or a word processor gives for a symbol.
	lookAlikes = map[string]string{"х": "x", "×": "x", "о": "o", "–": "-", "—": "-", "−": "-"}
)

func fold(symbol string) string {
	symbol = strings.ToLower(symbol)
	return cmp.Or(lookAlikes[symbol], symbol)
}

// symbolsIn splits a text that has no spaces into its symbols, which may be spelt as a word.
func symbolsIn(text string, spelt bool) []string {
	if word := strings.ToLower(text); spelt && wordSymbols.has(word) {
		return []string{word}
	}
	return strings.Split(text, "")
}

// A legend gives symbols the meanings that a user chose.
type legend map[string]mark

func parseLegend(text string) (legend, error) {
	// In "==ship", the first "=" is a symbol.
	parts := strings.Fields(strings.NewReplacer("==", "= ", "=", " ", ",", " ", ";", " ", ":", " ").Replace(text))
	if run := strings.Split(text, ""); slices.Equal(parts, []string{text}) && len(run) == 4 {
		parts = []string{run[0], "untried", run[1], "miss", run[2], "hit", run[3], "sunk"}
	} else if slices.Equal(parts, []string{text}) && len(run) == 2 {
		parts = []string{run[0], "water", run[1], "ship"}
	}
	malformed := fmt.Errorf(`legend: %.40q is not pairs such as "x=miss,*=hit"; the meanings are untried, miss, hit, sunk, water and ship`, text)
	if len(parts) == 0 || len(parts)%2 != 0 {
		return nil, malformed
	}
	l := legend{}
	for pair := range slices.Chunk(parts, 2) {
		if _, ok := marksByName[strings.ToLower(pair[1])]; !ok {
			slices.Reverse(pair)
		}
		meaning, ok := marksByName[strings.ToLower(pair[1])]
		if !ok {
			return nil, malformed
		}
		for _, symbol := range symbolsIn(pair[0], true) {
			if earlier, ok := l[symbol]; ok && earlier != meaning {
				return nil, fmt.Errorf("legend: %s is given two meanings", describe(symbol))
			}
			l[symbol] = meaning
		}
	}
	return l, nil
}

// meaning looks a symbol up in the legend and then among the usual symbols.
func (p *parser) meaning(symbol string) (m mark, chosen, known bool) {
	for _, form := range [...]string{symbol, fold(symbol), strings.ToUpper(symbol)} {
		if m, ok := p.legend[form]; ok {
			return m, true, true
		}
	}
	usual := &positionSymbols
	if p.isLayout {
		usual = &layoutSymbols
	}
	i := slices.IndexFunc(usual[:], func(s wordSet) bool { return s.has(fold(symbol)) })
	return mark(max(i, 0)), false, i >= 0
}

func (p *parser) isSymbol(symbol string) bool {
	_, _, known := p.meaning(symbol)
	return known
}

// isUntried reports whether a symbol is one of the usual ones for an untried cell, or for water.
func (p *parser) isUntried(symbol string) bool {
	m, chosen, known := p.meaning(symbol)
	return known && !chosen && m == untried
}

func (p *parser) nameOf(m mark) string {
	if p.isLayout {
		return [marks]string{"water", "water", "ship", "ship"}[m]
	}
	return [marks]string{"untried", "miss", "hit", "sunk"}[m]
}

// checkSymbols refuses an unknown symbol, one that may be a ship's initial, and a
// second symbol for one meaning: whoever draws both "." and "-" most likely means
// a miss by one of them.
func (p *parser) checkSymbols(rows []row) (fault error) {
	var doubtful []string
	first, counts := map[mark]string{}, map[string]int{}
	for _, w := range rows {
		for _, symbol := range w.cells {
			m, chosen, known := p.meaning(symbol)
			if counts[symbol]++; counts[symbol] > 1 || chosen {
				continue
			}
			var err error
			switch other, second := first[m]; {
			case w.loses(symbol):
				return &Error{w.number, errNotUTF8}
			case !known && symbol != "":
				err = errorAt(w.number, "unknown symbol %s: say what it means with a legend", describe(symbol))
			case p.initialOf(symbol, m) != "":
				err = errorAt(w.number, "%s may mean %s, or be the initial of the %s: say which with a legend", describe(symbol), p.nameOf(m), p.initialOf(symbol, m))
			case !second:
				first[m] = symbol
			case fold(other) == fold(symbol):
				p.note(w.number, "%s and %s are both read as %s; a legend can tell them apart", describe(other), describe(symbol), p.nameOf(m))
			default:
				err = errorAt(w.number, "%s and %s would both mean %s: tell them apart with a legend", describe(other), describe(symbol), p.nameOf(m))
				doubtful = append(doubtful, other)
			}
			if err != nil {
				fault, doubtful = cmp.Or(fault, err), append(doubtful, symbol)
			}
		}
	}
	if fault == nil {
		return nil
	}
	return offer(fault, Choice{"legend", p.exampleLegend(doubtful, counts), true})
}

// initialOf returns the name of a ship for which a usual symbol may stand, with another
// meaning. The program's own "o" and "x" stand for none, nor does a judge's "d"
// where only a sunk ship is ever named.
func (p *parser) initialOf(symbol string, m mark) string {
	if !isLetter(symbol) || symbol == "o" || symbol == "x" || m == sunk && (p.isLayout || symbol == "d" && p.rules.Announce != game.AnnounceNamed) {
		return ""
	}
	for _, ship := range p.rules.Fleet {
		if slices.ContainsFunc(words(ship.Name), func(word string) bool { return strings.HasPrefix(word, strings.ToLower(symbol)) }) {
			return ship.Name
		}
	}
	return ""
}

// exampleLegend takes the commonest symbol of a board for the open sea. What a rarer
// one means in a position, nothing in the drawing tells.
func (p *parser) exampleLegend(doubtful []string, counts map[string]int) string {
	const most = 12
	var pairs []string
	for _, symbol := range keep(distinct(doubtful), func(symbol string) bool { return symbol != "" }) {
		meaning := p.nameOf(untried)
		for other, count := range counts {
			if count > counts[symbol] || count == counts[symbol] && other < symbol {
				meaning = map[bool]string{false: "MEANING", true: "ship"}[p.isLayout]
			}
		}
		pairs = append(pairs, escaped(symbol)+"="+meaning)
	}
	return strings.Join(pairs[:min(len(pairs), most)], ",")
}

func describe(symbol string) string {
	if symbol == "" {
		return "an empty field"
	}
	return "'" + escaped(symbol) + "'"
}

// escaped returns a symbol as the text has it, unless a terminal would obey it.
func escaped(symbol string) string { return strings.Trim(fmt.Sprintf("%q", symbol), `"`) }
