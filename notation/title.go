package notation

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

//	title = free text that has no cell, and could not be meant for the header

// titleNames are the words of a title that may look like cells: a date, or one such as "room B2".
var titleNames = regexp.MustCompile(`(\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{2,4}\b)([ T,]+\d\d?:\d\d(:\d\d)?)?|(?i:\b(class|room|group|year|vs\.?|against) +\w+)`)

// title passes over free text above a game, unless it may be a line of the game with a slip in it.
func (p *parser) title(l line) error {
	const shortLine = 5 // words, in which an answer's is no part of a sentence
	if err := checkMisspelt(l); err != nil && !strings.Contains(l.text, "[[") {
		return err
	}
	in := p.lex(titleNames.ReplaceAllString(l.text, ""))
	answered := slices.ContainsFunc(in, p.isResultWord) && (len(in) <= 2 || hasDigit(l.text) || len(in) <= shortLine && slices.ContainsFunc(in, token.isLetter))
	lettered := len(in) > 2 && 3*len(keep(in, func(t token) bool { return t.isLetter() || t.isNumber() })) > 2*len(in) // as labels are
	rest := in
	name, isCell := rest.cellName()
	startsWithCell := isCell && len(name.String()) <= len("16 16")
	if p.titles = append(p.titles, l); len(p.titles) > maxTitles || answered || lettered || startsWithCell || slices.ContainsFunc(in, token.isCell) || strings.Contains(l.text, "[[") {
		return p.unreadable(l)
	}
	p.note(l.number, "%.40q is taken for a title", strings.Trim(l.text, margins))
	return nil
}

// checkMisspelt refuses a line that was meant for the header, such as "rule: russian" or "Board: 8x8".
func checkMisspelt(l line) error {
	key, marked, value := cutSetting(l.text)
	// Too many a title would do as a version, an alphabet or a fleet of one ship.
	fits := slices.ContainsFunc(headerKeys, func(known string) bool {
		return (wordSet("rules size touch announce turn letters").has(known) || strings.Contains(value, ",") && known != "alphabet") && new(parser).set(known, value) == nil
	})
	if marked && value != "" && (fits || key == strings.ToLower(key) && key != "sep") { // Excel's "sep=;"
		return errorAt(l.number, "unknown header %.40q: the keys are %s; start a comment with #", key, strings.Join(headerKeys[1:], ", "))
	}
	return nil
}

// unreadable says what is wrong with a line that fits nowhere.
func (p *parser) unreadable(l line) error {
	switch p.line = l.number; {
	case strings.Contains(l.text, "[["):
		return p.errorf("%.40q is not just one array: a file holds one board, with its rules in header lines", l.text)
	case strings.HasPrefix(strings.TrimLeft(l.text, "[ "), "{") && !p.isLayout:
		return p.errorf("from here on, the text is not just valid JSON objects that each hold a cell and an answer")
	case p.isLayout:
		return p.errorf("%.40q is not a row of a layout, which has . for water and # for a ship, nor a ship such as A1-A3", l.text)
	}
	_, err := p.shotLine(l)
	return cmp.Or(err, p.errorf("%.40q is out of place: the shots come last", l.text))
}

var numberedComment = regexp.MustCompile(`^#\d`)

// passesOver reports whether a line is a comment, a ruler or an empty row.
func (p *parser) passesOver(l line) bool {
	if numberedComment.MatchString(l.text) && p.startsShot(l.text[1:]) {
		p.note(l.number, "%.40q is a comment; remove the # if it is a shot", l.text)
	}
	return l.isComment() || !hasWord(l.text) && !strings.Contains(l.text, ".")
}
