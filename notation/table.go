package notation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/battleship/game"
)

//	table = heading {fields | shots} | objects
//
// Fields are CSV, Markdown or plain columns. JSON objects are rows whose titles are
// their keys. Each row comes down to a line of shots: its cell, then its answer.

const (
	maxHeading = 2000 // bytes
	lookAhead  = 5    // lines, for the first row or for the end of a field in quotes

	ticks    wordSet = "✓ ✔ ✅ ☑"
	yesWords         = ticks + " 1 true yes y x ja wahr да истина"
	noWords  wordSet = "✗ ✘ ✖ ❌ ❎ ☐ 0 false no n nein falsch нет ложь"
)

type tableRow struct {
	line
	fields             []string
	typed              bool   // it is a line of shots, and its fields are empty
	move, cell, answer string // what the fields come to
}

// isHeading reports whether a line names the columns of a table of shots: by titles
// that are known, or by standing right above a cell and its answer in as many fields.
func (p *parser) isHeading(l line, below []line) bool {
	separator := separatorOf(l.text)
	titles := splitFields(l.text, separator)
	named := filled(titles)
	switch {
	case len(named) < 2, len(l.text) > maxHeading, l.isComment() && (separator == ' ' || named[0] != "#"): // as a title, "#" numbers the moves
		return false
	case slices.ContainsFunc(named, isNumber), slices.ContainsFunc(p.lex(l.text), token.isCell):
		return false
	case len(p.strangers(p.row(l))) == 0, opensArray(l.text), p.columnLabels(l, below) != nil: // a part of a drawing
		return false
	case namesShots(named) && (separator != ' ' || !slices.Contains(rolesOf(named), unknownRole)) && !every(named, isOneCharacter): // "x,c,." may be a row
		return true
	}
	next := slices.IndexFunc(below[:min(len(below), lookAhead)], func(l line) bool { return hasWord(l.text) && !l.isComment() })
	if next < 0 || separator == ' ' && !namesShots(named) || p.isFullRow(below[next]) {
		return false
	}
	// Above a shot that needs no heading, "Game 1, Ann" is a title.
	first, fields := below[next].text, splitFields(below[next].text, separator)
	isTitle := hasDigit(l.text) || slices.Equal(rolesOf(titles), []role{unknownRole, unknownRole})
	return len(fields) == len(titles) && p.holdsShot(fields) && (!isTitle || !p.startsShot(first) || len(keep(p.lex(first), token.isCell)) > 1)
}

func isOneCharacter(text string) bool { return len([]rune(text)) == 1 }

// holdsShot reports whether some fields have a cell, or else an answer beside two others.
func (p *parser) holdsShot(fields []string) bool {
	return slices.ContainsFunc(fields, func(field string) bool {
		shown := p.shownBy(field)
		return shown == cellRole || shown == answerRole && len(fields) > 2 && len(field) > 1
	})
}

func (p *parser) table(lines []line) []Move {
	heading, separator := lines[0], separatorOf(lines[0].text)
	titles := splitFields(heading.text, separator)
	// Spaces may also stand within a field, so columns in a shot's own order are read as typed.
	if separator == ' ' && inTypedOrder(rolesOf(titles)) && len(p.where) == 0 {
		return p.shots(lines[1:])
	}
	if len(titles)*len(lines) > MaxSize {
		p.at(heading.number).fail("the table has more than %d fields", MaxSize)
	}
	var rows []tableRow
	reversed := roleOf(heading.text) == reversedRole
	for _, l := range joinQuoted(lines[1:]) {
		switch fields := splitFields(l.text, separator); {
		case slices.Equal(fields, titles):
			p.at(l.number).note("the heading is repeated, and the rows under it are taken for the same game's")
		case l.isNumberedComment() && roleOf(titles[0]) == moveRole:
			p.at(l.number).fail("%.40q could be a comment or a row: write a move's number without #", l.text)
		case p.passesOver(l):
		case len(fields) == 1 && reversed:
			p.fail("%.40q does not have the columns of the heading above it", l.text)
		default:
			rows = append(rows, tableRow{line: l, fields: fields, typed: len(fields) == 1})
		}
	}
	if p.hasIndex(heading, titles, rows) {
		titles = slices.Insert(titles, 0, "")
	}
	for i, w := range rows {
		// Fields past the heading's are the rest of the last one, such as a ship's name.
		last, fields := len(titles)-1, slices.Concat(either(w.typed, nil, w.fields), make([]string, len(titles)))
		fields[last], rows[i].fields = strings.Join(filled(fields[last:]), " "), fields[:len(titles)]
	}
	return p.at(heading.number).tableShots(titles, rows)
}

// joinQuoted makes one line of those over which a field in quotes goes on.
func joinQuoted(lines []line) (joined []line) {
	isUnclosed := func(l line) bool { return strings.Count(l.text, `"`)%2 == 1 }
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		if more := lines[i+1 : min(i+1+lookAhead, len(lines))]; isUnclosed(l) && !l.isComment() {
			for _, next := range more[:slices.IndexFunc(more, isUnclosed)+1] {
				l.text, i = l.text+" "+next.text, i+1
			}
		}
		joined = append(joined, l)
	}
	return joined
}

// hasIndex reports whether the first column has no title, as pandas and R write their
// index. Every row then starts with a number, and either has its answer one field
// too far right, or has that number left of the first title and a field to spare.
func (p *parser) hasIndex(heading line, titles []string, rows []tableRow) bool {
	k, margin := slices.Index(rolesOf(titles), answerRole), len(heading.raw)-len(strings.TrimLeft(heading.raw, " |"))
	shifted := func(w tableRow) bool {
		return k >= 0 && slices.IndexFunc(w.fields, func(field string) bool { return p.shownBy(field) == answerRole }) == k+1
	}
	inMargin := func(w tableRow) bool { return strings.Contains(w.raw[:min(margin, len(w.raw))], w.fields[0]) }
	spare := slices.ContainsFunc(rows, func(w tableRow) bool { return len(w.fields) > len(titles) })
	return every(rows, func(w tableRow) bool { return isNumber(w.fields[0]) }) && (every(rows, shifted) || spare && every(rows, inMargin))
}

// tableShots reads rows that have a field for each title. The heading is the current line.
func (p *parser) tableShots(titles []string, rows []tableRow) []Move {
	all, rows := p.columns(titles, rows)
	for i := range rows {
		p.at(rows[i].number).gather(all, &rows[i])
	}
	p.checkUnused(all.with(unknownRole, groupRole, asideRole), keep(rows, func(w tableRow) bool { return w.cell != "" }))
	var calls []call
	for _, w := range rows {
		calls = append(calls, p.at(w.number).tableRow(all, w)...)
	}
	// The numbers may be those of games or sides.
	return p.turns(calls, mapped(all.with(moveRole), func(c *column) Choice { return Choice{"where", c.title + "=1", true} })...)
}

// gather puts a row's fields together. A column such as "sunk" says yes or no to its title, or names the ship.
func (p *parser) gather(all columns, w *tableRow) {
	var said [roleCount]string
	denied := false
	for _, c := range all {
		switch field := w.fields[c.index]; {
		case field == "":
		case c.use != flagRole:
			said[c.use] += " " + field
		case noWords.has(strings.ToLower(field)):
			denied = denied || c.flag == game.Hit
		case yesWords.has(strings.ToLower(field)):
			said[flagRole] += " " + c.flag.String()
		case len(p.lex(field)) == 0:
			p.fail("column %.40q: %.40q could be yes or no: write it out", c.title, field)
		default:
			said[flagRole] += " " + c.flag.String() + " " + field
		}
	}
	answer := said[answerRole] + said[flagRole]
	w.answer = strings.TrimSpace(either(denied && answer == "", "miss", answer) + said[shipRole])
	w.move, w.cell = strings.TrimSpace(said[moveRole]), strings.TrimSpace(said[cellRole]+said[rowRole]+said[columnRole])
}

// tableRow reads the shot in a row.
func (p *parser) tableRow(all columns, w tableRow) []call {
	switch {
	case w.typed:
		return p.shotLine(w.raw)
	case w.cell+w.answer == "" && !p.speaksOfShots(w.text):
		return nil // a row that is only numbered, or a remark
	case !p.lex(w.cell).atCell():
		p.fail("%s: %.40q does not start with a cell", all.with(cellRole, rowRole, columnRole), w.cell)
	case isNumber(w.answer):
		p.refuse(fmt.Errorf("%s: %.40q is not an answer: codes need a legend", all.with(answerRole), w.answer), Choice{"legend", "0=miss,1=hit,2=sunk", true})
	}
	calls := p.shotLine(w.cell + " " + w.answer)
	for i := range calls {
		if calls[i].number != noNumber {
			p.fail("%s: %.40q has a number too many", all.with(cellRole, rowRole, columnRole), w.cell+" "+w.answer)
		}
		if isNumber(w.move) {
			calls[i].number, _ = strconv.Atoi(w.move)
			calls[i].ofVolley = all.with(moveRole)[0].numbersVolleys()
		}
	}
	return calls
}
