package notation

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

//	title = free text that could not be a mistyped header line, row or shot

var numberedComment = regexp.MustCompile(`^#\d`)

// passesOver reports whether a line is a comment, a ruler or an empty row.
func (p *parser) passesOver(l line) bool {
	if numberedComment.MatchString(l.text) && p.startsShot(l.text[1:]) {
		p.note(l.number, "%.40q is a comment; remove the # if it is a shot", l.text)
	}
	return l.isComment() || !hasWord(l.text) && !strings.Contains(l.text, ".")
}

// title passes over free text above a game, unless it may be a line of the game with a slip in it.
func (p *parser) title(l line) error {
	list := words(noCells.ReplaceAllString(l.text, ""))
	if len(list) >= 3 && !strings.Contains(l.text, "[[") && p.gameWords(l.text) == 0 && every(list, func(w string) bool { return isLetter(w) || isNumber(w) && len(w) <= 2 }) {
		return errorAt(l.number, "%.40q is no shot or row, and as column labels it is out of order", l.text)
	}
	if p.titles = append(p.titles, l); len(p.titles) > maxTitles || p.resemblesShot(l.text) || strings.Contains(l.text, "[[") {
		return p.unreadable(l)
	}
	p.note(l.number, "%.40q is taken for a title", strings.Trim(l.text, margins))
	return p.checkMisspelt(l)
}

// noCells are the numbers that a title may have: a date, or a name such as "room B2".
var noCells = regexp.MustCompile(`(\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{4}|\d\d?[./]\d\d?[./]\d\d\W*$)([ T,]+\d\d?:\d\d(:\d\d)?)?` +
	`|(?i:\b(class|room|group|year|vs\.?|against) +\w+)`)

// resemblesShot tells a mistyped shot from a title, which has no cell, and an
// answer's word only in the middle of a sentence.
func (p *parser) resemblesShot(text string) bool {
	const shortLine = 5 // words
	in := p.lex(noCells.ReplaceAllString(text, ""))
	in.move()
	answered := slices.ContainsFunc(in, p.isResultWord)
	for i, t := range in {
		rest := in[i:]
		name, isCell := rest.cellName()
		spaced := (p.onBoard(t.text) || isNumber(name.first)) && (answered || p.isResult(rest.at(0)))
		if isCell && len(name.String()) <= len("16 16") && (i == 0 || t.isCell() || spaced) {
			return true
		}
	}
	return answered && (len(in) <= 2 || len(in) <= shortLine && hasDigit(text))
}

// gameWords counts the cells and the words for results in a text.
func (p *parser) gameWords(text string) int {
	return len(keep(p.lex(text), func(t token) bool { return t.isCell() || p.isResultWord(t) }))
}

// unreadable says what is wrong with a line that fits nowhere.
func (p *parser) unreadable(l line) error {
	if strings.Contains(l.text, "[[") && !p.startsShot(l.text) {
		return errorAt(l.number, "%.40q is not just one array: a file holds one board, with its rules in header lines", l.text)
	}
	if p.isLayout {
		return errorAt(l.number, "%.40q is not a row of a layout, which has . for water and # for a ship, nor a ship such as A1-A3", l.text)
	}
	p.line = l.number
	_, err := p.shotLine(l)
	return cmp.Or(err, errorAt(l.number, "%.40q is no shot or row: start a comment with #", l.text))
}

// checkMisspelt refuses a line that was meant for the header, so that neither
// "rule: russian" nor "X means miss" passes for a title.
func (p *parser) checkMisspelt(l line) error {
	namesSymbol := slices.ContainsFunc(splitAt(l.text, margins+"'()=:-"), func(item string) bool { return !wordSymbols.has(strings.ToLower(item)) && p.isSymbol(item) })
	if namesSymbol && !hasDigit(l.text) && slices.ContainsFunc(p.lex(l.text), p.isResultWord) {
		return errorAt(l.number, `%.40q seems to explain a symbol: write it as a legend, such as "legend: x=miss", or start a comment with #`, l.text)
	}
	key, marked, value := cutSetting(l.text)
	if !marked || value == "" || key == "sep" || p.gameWords(key) > 0 { // Excel's "sep=;", or "miss: E5"
		return nil
	}
	for _, known := range headerKeys {
		// Too many a title would do as one of these, or as a fleet of one ship.
		loose := wordSet("version origin alphabet").has(known) || wordSet("fleet legend").has(known) && !strings.Contains(value, ",")
		if !loose && new(parser).set(known, value) == nil {
			return errorAt(l.number, "unknown header %.40q: did you mean %q?", key, known)
		}
	}
	if strings.ContainsFunc(key, unicode.IsUpper) {
		return nil
	}
	return errorAt(l.number, "unknown header %.40q: the keys are %s; start a comment with #", key, strings.Join(headerKeys[1:], ", "))
}
