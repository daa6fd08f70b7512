package notation

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/battleship/game"
)

// A role is what a column of a table is for. Its title says one, and most of its
// fields may show one.
type role uint8

const (
	unknownRole role = iota
	cellRole
	rowRole
	columnRole
	answerRole
	flagRole // "hit" or "sunk", answered by yes or no
	shipRole
	moveRole  // the move's number, or its cell
	groupRole // tells games or sides apart
	asideRole // has no bearing on the shot
	indexRole // numbers or letters, as fields show it
)

var titleWords = [...]wordSet{
	cellRole:   "cell cells square coordinate coordinates coord coords target position pos location guess field клетка координата feld koordinate",
	rowRole:    "row x r ряд строка zeile reihe ligne fila riga",
	columnRole: "column col y c столбец колонка spalte colonne columna colonna",
	answerRole: "result answer outcome response reply status результат ответ ergebnis antwort",
	shipRole:   "ship vessel boat корабль schiff",
	moveRole:   moveWords + " shots step",
	groupRole: "player side shooter who by attacker defender opponent owner team bot user board grid game match session episode run seed whose strategy " +
		"игрок сторона игра партия spieler seite spiel partie",
	asideRole: "note notes comment comments remark time timestamp ms seconds elapsed duration latency chance probability prob score points " +
		"hits misses left remaining afloat ships count total mode phase state method reason why confidence length size комментарий время kommentar notiz zeit",
}

var (
	capitals  = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	flagTitle = regexp.MustCompile(`^(?:(?:is|was|did)(?: it)? |ship )?(\pL{2,})(?: ship| name| type| size| length| len| x| y n| yes no)*$`)
)

// titleList returns the words of a title, also of one such as "isSunk".
func titleList(title string) []string { return words(capitals.ReplaceAllString(title, "$1 $2")) }

// roleOf goes by the last known word of a title: "shot result" is an answer.
func roleOf(title string) role {
	list := titleList(title)
	if _, ok := flagOf(title); ok {
		return flagRole
	}
	if title == "#" || title == "№" || len(list) == 1 && wordSet("n index").has(list[0]) {
		return moveRole
	}
	if slices.Contains(list, "hit") && slices.Contains(list, "miss") {
		return answerRole
	}
	for i, word := range slices.Backward(list) {
		switch r := roleOfWord(word); {
		case r == cellRole || r == rowRole || r == columnRole:
			return axisOf(list)
		case r != unknownRole && (i == 0 || !wordSet("no nr").has(word)): // in "game no", the first word says what is numbered
			return r
		}
	}
	return unknownRole
}

func roleOfWord(word string) role {
	return role(max(0, slices.IndexFunc(titleWords[:], func(s wordSet) bool { return s.has(word) })))
}

// axes returns the axes that a title names, in order. Words overrule letters, as in "row (y)".
func axes(list []string) (named []role) {
	for _, letters := range []bool{false, true} {
		for _, word := range list {
			if r := roleOfWord(word); (r == rowRole || r == columnRole) && isLetter(word) == letters {
				named = append(named, r)
			}
		}
		if named != nil {
			break
		}
	}
	return named
}

// axisOf tells "row guess" and "x coord" from "cell" and "cell (x, y)".
func axisOf(list []string) role {
	if named := axes(list); len(named) == 1 {
		return named[0]
	}
	return cellRole
}

func rolesOf(titles []string) (roles []role) {
	for _, title := range titles {
		roles = append(roles, roleOf(title))
	}
	return roles
}

func flagOf(title string) (game.Result, bool) {
	match := flagTitle.FindStringSubmatch(strings.Join(titleList(title), " "))
	if match == nil {
		return 0, false
	}
	result, ok := results[match[1]]
	return result, ok
}

// shownBy returns the role that a field looks fit for.
func (r *reader) shownBy(field string) role {
	list := r.tokens(field)
	name, rest, isCell := cutCell(list)
	said, ship := r.parseAnswer(list)
	switch {
	case isCell && (r.onBoard(name.first) || len(rest) == 0 && isNumber(name.first) && strings.ContainsAny(list[1].gap, " ,;")):
		return cellRole
	case said != [3]bool{} && len(r.shipsCalled(ship)) > 0:
		return answerRole
	case isNumber(field) || isLetter(field):
		return indexRole
	case len(ship) > 0 && !isNumber(ship[0]) && len(r.shipsCalled(ship)) > 0:
		return shipRole
	}
	return unknownRole
}

type column struct {
	index         int
	title         string
	titled, shown role
	result        game.Result // that a flag stands for
}

// A table is the columns of a heading, by their use.
type table struct {
	cell                        []*column // one, or the row and the column
	answer, flags, ship, unused []*column
	move                        *column
}

// take moves out of the unused columns those that pass the first test that any passes.
func (t *table) take(tests ...func(*column) bool) (taken []*column) {
	for _, test := range tests {
		if taken = keep(t.unused, test); len(taken) > 0 {
			t.unused = slices.DeleteFunc(t.unused, test)
			break
		}
	}
	return taken
}

// is tests for a role as shown and any of some roles as titled.
func is(shown role, titled ...role) func(*column) bool {
	return func(c *column) bool { return c.shown == shown && slices.Contains(titled, c.titled) }
}

// shows tests for a role as shown, under a title that does not rule it out.
func shows(r role) func(*column) bool {
	return func(c *column) bool { return c.shown == r && c.titled != groupRole && c.titled != asideRole }
}

func titled(r role) func(*column) bool { return func(c *column) bool { return c.titled == r } }

func (r *reader) describeColumns(titles []string, rows []tableRow) (columns []*column) {
	const enough = 200 // rows to go by
	for k, title := range titles {
		c := &column{index: k, title: title, titled: roleOf(title)}
		c.result, _ = flagOf(title)
		var votes [indexRole + 1]int
		for _, w := range rows[:min(len(rows), enough)] {
			if w.fields != nil && w.fields[k] != "" {
				votes[r.shownBy(w.fields[k])]++
			}
		}
		c.shown = role(slices.Index(votes[:], slices.Max(votes[:])))
		columns = append(columns, c)
	}
	return columns
}

// assignColumns prefers a column whose title and fields agree, then one whose
// fields show its use, then one that is only titled so.
func (r *reader) assignColumns(heading int, titles []string, rows []tableRow) (*table, error) {
	t := &table{unused: r.describeColumns(titles, rows)}
	cells := keep(t.unused, func(c *column) bool { return c.shown == cellRole && c.titled != groupRole })
	if slices.ContainsFunc(t.unused, titled(rowRole)) && slices.ContainsFunc(t.unused, titled(columnRole)) && !slices.ContainsFunc(cells, titled(cellRole)) {
		t.cell = append(t.take(titled(rowRole)), t.take(titled(columnRole))...)
		r.inferAxis(t.cell, rows)
	} else {
		t.cell = t.take(
			func(c *column) bool { return is(cellRole, cellRole)(c) && len(words(c.title)) == 1 },
			is(cellRole, cellRole, moveRole), shows(cellRole), titled(cellRole))
		if len(t.cell) > 1 {
			return nil, errorAt(heading, "%s all hold cells, but a record holds one side's shots, each with its own answer; %s", titlesOf(t.cell), noCounts)
		}
		if t.columnFirst() && r.settle("letters", heading) {
			r.letters.Columns = true
		}
	}
	t.flags = t.take(func(c *column) bool { return c.titled == flagRole && c.shown != answerRole && c.shown != cellRole })
	t.answer = t.take(is(answerRole, answerRole, flagRole), shows(answerRole), titled(answerRole))
	if len(t.cell) == 0 {
		if t.cell = t.take(is(indexRole, unknownRole, rowRole, columnRole)); len(t.cell) != 2 {
			return nil, errorAt(heading, "none of the columns %s holds cells: call one \"cell\", or two \"row\" and \"column\"", quoteSome(titles))
		}
		r.note(heading, "%s are taken for the row and the column, in that order", titlesOf(t.cell))
	}
	others := slices.ContainsFunc(t.unused, func(c *column) bool { return c.shown == answerRole && c.titled != asideRole })
	if len(t.cell) > 2 || len(t.answer) > 1 && (t.answer[0].titled == unknownRole || titledAlike(t.answer)) || len(cells) > 1 && (len(t.answer) > 1 || others) {
		return nil, errorAt(heading, "%s hold more than one shot a row, but a record holds one side's shots: keep one side's columns", titlesOf(append(cells, t.answer...)))
	}
	if len(t.answer)+len(t.flags) == 0 && !slices.ContainsFunc(rows, func(w tableRow) bool { return w.fields != nil && r.startsShot(line{text: w.fields[t.cell[0].index]}) }) {
		t.answer = t.take(is(answerRole, asideRole), is(unknownRole, unknownRole), is(indexRole, unknownRole))
	}
	t.ship = t.take(titled(shipRole), is(shipRole, unknownRole))
	counts := func(what wordSet) func(*column) bool {
		return func(c *column) bool {
			return is(indexRole, moveRole)(c) && slices.ContainsFunc(titleList(c.title), what.has)
		}
	}
	if moves := t.take(counts(volleyWords), counts(turnWords), is(indexRole, moveRole)); len(moves) > 0 {
		t.move = moves[0]
	}
	return t, nil
}

// titledAlike reports whether columns are such as "my result" and "their result".
func titledAlike(columns []*column) bool {
	var known []string
	for _, c := range columns {
		known = append(known, keep(titleList(c.title), titleWords[answerRole].has)...)
	}
	return distinct(known) < len(known)
}

// columnFirst reports whether the cells stand under a title such as "cell (col, row)".
func (t *table) columnFirst() bool {
	return len(t.cell) == 1 && slices.Equal(axes(titleList(t.cell[0].title)), []role{columnRole, rowRole})
}

// inferAxis lets a letter under "column" mean that letters name columns.
func (r *reader) inferAxis(cell []*column, rows []tableRow) {
	if w := rows[0]; w.fields != nil && isLetter(w.fields[cell[0].index]) != isLetter(w.fields[cell[1].index]) && r.settle("letters", w.number) {
		r.letters.Columns = isLetter(w.fields[cell[1].index])
	}
}

func titlesOf(columns []*column) string {
	titles := make([]string, len(columns))
	for i, c := range columns {
		titles[i] = c.title
	}
	if len(titles) == 1 {
		return fmt.Sprintf("column %.40q", titles[0])
	}
	return "columns " + quoteSome(titles)
}
