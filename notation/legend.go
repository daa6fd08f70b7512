package notation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/battleship/game"
)

//	legend = {symbols "=" meaning | meaning "=" symbols} | untried miss hit sunk | water ship

// A mark is what a symbol of a drawn board means. In a layout, the first two
// are water and the rest a ship.
type mark uint8

const (
	untried mark = iota
	miss
	hit
	sunk
	initial // a hit on the ship whose name starts with the symbol
	unknown
)

func (m mark) result() game.Result { return game.Result(either(m == initial, hit, m) - miss) }

// wordSymbols are what a program prints for a cell. Any other symbol is one character.
const wordSymbols wordSet = "untried unknown empty null none nil water miss hit sunk ship true false -1 -2"

var (
	positionSymbols = [...]wordSet{". - _ ~ ? · untried unknown empty null none nil", "o m miss", "x h hit", "# d sunk"}
	layoutSymbols   = [...]wordSet{untried: ". - _ ~ · o 0 water empty null none nil false", sunk: "# x s 1 ■ █ ship true"}

	marksByName = map[string]mark{"untried": untried, "unknown": untried, "empty": untried, "miss": miss, "water": miss, "hit": hit, "sunk": sunk, "ship": sunk, "initial": initial}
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
	malformed := fmt.Errorf(`legend: %.40q is not pairs such as "x=miss,*=hit"; the meanings are untried, miss, hit, sunk, initial, water and ship`, text)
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

// chosen returns what the legend says that a symbol means.
func (p *parser) chosen(symbol string) mark {
	if p.legend == nil {
		return unknown
	}
	for _, form := range [...]string{symbol, fold(symbol), strings.ToUpper(symbol)} {
		if m, ok := p.legend[form]; ok {
			return m
		}
	}
	return unknown
}

// usual returns what a symbol or an empty field means without a legend.
func (p *parser) usual(symbol string) mark {
	folded := fold(symbol)
	for m, set := range either(p.isLayout, layoutSymbols, positionSymbols) {
		if symbol == "" || set.has(folded) {
			return mark(m)
		}
	}
	return unknown
}

func (p *parser) meaning(symbol string) mark {
	m := p.chosen(symbol)
	return either(m == unknown, p.usual(symbol), m)
}

func (p *parser) isSymbol(symbol string) bool { return p.meaning(symbol) != unknown }

// isUntried reports whether a symbol is one of the usual ones for an untried cell, or for water.
func (p *parser) isUntried(symbol string) bool {
	return p.chosen(symbol) == unknown && p.usual(symbol) == untried
}

func (p *parser) nameOf(m mark) string {
	return either(p.isLayout, [...]string{"water", "water", "ship", "ship", "ship", "ship"}, [...]string{"untried", "miss", "hit", "sunk", "initial", "MEANING"})[m]
}

// checkSymbols refuses an unknown symbol, and a second symbol for one meaning: whoever
// draws both "." and "-" most likely means a miss by one of them.
func (p *parser) checkSymbols(rows []row) {
	all := slices.Concat(mapped(rows, func(w row) []string { return w.cells })...)
	symbols := keep(distinct(all), func(symbol string) bool { return p.chosen(symbol) == unknown })
	for _, symbol := range symbols {
		w, m := rows[slices.IndexFunc(rows, func(w row) bool { return slices.Contains(w.cells, symbol) })], p.usual(symbol)
		first := symbols[slices.IndexFunc(symbols, func(other string) bool { return p.usual(other) == m })]
		switch p.line = w.number; {
		case w.loses(symbol):
			p.refuse(errNotUTF8)
		case m == unknown:
			p.refuse(fmt.Errorf("unknown symbol %s: say what it means with a legend", describe(symbol)), p.exampleLegend(symbols, all))
		case p.initialOf(symbol) != "":
			initials := keep(symbols, func(symbol string) bool { return p.initialOf(symbol) != "" })
			p.refuse(fmt.Errorf("%s may mean %s, or be the initial of the %s: say which with a legend", describe(symbol), p.nameOf(m), p.initialOf(symbol)),
				choicesOf("legend", p.legendWith(initials, p.asInitial), p.legendWith(initials, p.usual))...)
		case fold(first) != fold(symbol):
			p.refuse(fmt.Errorf("%s and %s would both mean %s: tell them apart with a legend", describe(first), describe(symbol), p.nameOf(m)), p.exampleLegend(symbols, all))
		case first != symbol:
			p.note("%s and %s are both read as %s; a legend can tell them apart", describe(first), describe(symbol), p.nameOf(m))
		}
	}
}

// initialOf returns the name of a ship for which a usual symbol may stand, with another
// meaning. The program's own "o" and "x" stand for none, nor does a judge's "d"
// where only a sunk ship is ever named.
func (p *parser) initialOf(symbol string) string {
	if m := p.usual(symbol); m == unknown || !isLetter(symbol) || symbol == "o" || symbol == "x" || m == sunk && (p.isLayout || symbol == "d" && p.rules.Announce != game.AnnounceNamed) {
		return ""
	}
	for _, ship := range p.rules.Fleet {
		if slices.ContainsFunc(words(ship.Name), func(word string) bool { return strings.HasPrefix(word, strings.ToLower(symbol)) }) {
			return ship.Name
		}
	}
	return ""
}

// shipsOf returns the ships whose names start with a symbol.
func (p *parser) shipsOf(symbol string) []game.Ship {
	return keep(p.rules.Fleet, func(s game.Ship) bool { return strings.HasPrefix(strings.ToLower(s.Name), strings.ToLower(symbol)) })
}

// asInitial returns what a symbol means if it stands for a ship: the rules may not tell which ship is hit.
func (p *parser) asInitial(symbol string) mark {
	return either(p.rules.Announce == game.AnnounceNamed && isLetter(symbol) && len(p.shipsOf(symbol)) == 1, initial, hit)
}

// exampleLegend takes the commonest symbol of a board for the open sea. What a rarer
// one means in a position, nothing in the drawing tells.
func (p *parser) exampleLegend(symbols, all []string) Choice {
	const most = 16
	counts, symbols := map[string]int{}, symbols[:min(len(symbols), most)]
	for _, symbol := range all {
		counts[symbol]++
	}
	commonest := slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return counts[a] - counts[b] })
	doubtful := keep(filled(symbols), func(symbol string) bool {
		return p.usual(symbol) == unknown || slices.ContainsFunc(symbols, func(other string) bool { return p.usual(other) == p.usual(symbol) && fold(other) != fold(symbol) })
	})
	return Choice{"legend", p.legendWith(doubtful, func(symbol string) mark {
		return either(symbol == commonest, untried, either(p.asInitial(symbol) == initial, initial, unknown))
	}), true}
}

// legendWith writes the legend with more symbols, since a setting takes the place of the whole.
func (p *parser) legendWith(symbols []string, meaning func(string) mark) string {
	return strings.Join(mapped(append(slices.Sorted(maps.Keys(p.legend)), symbols...), func(symbol string) string {
		return escaped(symbol) + "=" + p.nameOf(either(p.chosen(symbol) == unknown, meaning(symbol), p.chosen(symbol)))
	}), ",")
}

func describe(symbol string) string {
	return either(symbol == "", "an empty field", "'"+escaped(symbol)+"'")
}

// escaped returns a symbol as the text has it, unless a terminal would obey it.
func escaped(symbol string) string { return strings.Trim(fmt.Sprintf("%q", symbol), `"`) }
