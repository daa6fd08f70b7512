package notation

import (
	"slices"
	"strings"
)

//	title = free text that has no cell, and could not be meant for the header

const (
	maxTitles = 5

	namingWords wordSet = "class room group year vs against" // what follows one is no cell
)

// title passes over free text above a game, unless it may be a line of the game with a slip in it.
func (p *parser) title(l line) {
	const shortLine = 5 // words, in which an answer's is no part of a sentence
	if strings.Contains(l.text, "[[") {
		p.unreadable(l)
	}
	p.checkMisspelt(l)
	in := p.lexTitle(l)
	answered := slices.ContainsFunc(in, p.isResultWord) && (len(in) <= 2 || hasDigit(l.text) || len(in) <= shortLine && slices.ContainsFunc(in, token.isLetter))
	labels := len(in) > 2 && 3*len(keep(in, token.isLabel)) > 2*len(in)
	startsWithCell := in.atCell() && len(in.at(0).text+in.at(1).text) <= len("1616")
	if p.titles = append(p.titles, l); len(p.titles) > maxTitles || answered || labels || startsWithCell || slices.ContainsFunc(in, token.isCell) {
		p.unreadable(l)
	}
	p.note("%.40q is taken for a title", strings.Trim(l.text, margins))
}

// lexTitle leaves out what only looks like a cell: a date with its time, or a name such as "room B2".
func (p *parser) lexTitle(l line) (list tokens) {
	for in := p.lex(l.text); len(in) > 0; {
		switch a, b, c := in.at(0), in.at(1), in.at(2); {
		case namingWords.has(a.text) && len(in) > 1:
			in.take(2)
		case a.isNumber() && b.isNumber() && c.isNumber() && wordSet("- . /").has(b.gap) && c.gap == b.gap && len(a.text+c.text) > 2:
			in.takeUntil(func(rest tokens) bool { return !rest[0].isNumber() })
		default:
			list = append(list, in.take(1)...)
		}
	}
	return list
}

// checkMisspelt refuses a line that was meant for the header, such as "rule: russian" or "Board: 8x8".
func (p *parser) checkMisspelt(l line) {
	key, marked, value := cutSetting(l.text)
	// Too many a title would do as a version, an alphabet or a fleet of one ship.
	fits := func(known string) bool {
		return (wordSet("rules size touch announce turn letters").has(known) || strings.Contains(value, ",") && known != "alphabet") && new(parser).set(known, value) == nil
	}
	if marked && value != "" && (key == strings.ToLower(key) && key != "sep" || slices.ContainsFunc(headerKeys, fits)) { // Excel's "sep=;"
		p.fail("unknown header %.40q: the keys are %s; start a comment with #", key, strings.Join(headerKeys[1:], ", "))
	}
}

// unreadable refuses a line that fits nowhere.
func (p *parser) unreadable(l line) {
	switch p.line = l.number; {
	case strings.Contains(l.text, "[["):
		p.fail("%.40q is not just one array: a file holds one board, with its rules in header lines", l.text)
	case p.isLayout:
		p.fail("%.40q is not a row of a layout, which has . for water and # for a ship, nor a ship such as A1-A3", l.text)
	case strings.HasPrefix(strings.TrimLeft(l.text, "[ "), "{"):
		p.fail("from here on, the text is not just valid JSON objects that each hold a cell and an answer")
	}
	p.shotLine(l.raw)
	p.fail("%.40q is out of place: the shots come last", l.text)
}

// passesOver makes a line the current one, and reports whether it is a comment, a ruler or an empty row.
func (p *parser) passesOver(l line) bool {
	if p.line = l.number; l.isNumberedComment() && p.startsShot(l.text[1:]) {
		p.note("%.40q is a comment; remove the # if it is a shot", l.text)
	}
	return l.isComment() || !hasWord(l.text) && !strings.Contains(l.text, ".")
}
