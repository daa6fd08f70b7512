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
	roleCount
)

var titleWords = [...]wordSet{
	cellRole:   "cell cells square coordinate coordinates coord coords target position pos location guess field клетка координата feld koordinate",
	rowRole:    "row x r ряд строка zeile reihe ligne fila riga",
	columnRole: "column col y c столбец колонка spalte colonne columna colonna",
	answerRole: "result answer outcome response reply status результат ответ ergebnis antwort",
	shipRole:   "ship vessel boat wreck корабль schiff",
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
			// "row guess" and "x coord" are one axis, and "cell (x, y)" is both.
			if named := axes(list); len(named) == 1 {
				return named[0]
			}
			return cellRole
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

// namesShots reports whether some titles are those of a table of shots.
func namesShots(roles []role) bool {
	has := func(r role) bool { return slices.Contains(roles, r) }
	return has(rowRole) && has(columnRole) || (has(cellRole) || has(moveRole)) && (has(answerRole) || has(flagRole))
}

func inTypedOrder(roles []role) bool {
	answer := slices.Index(roles, answerRole)
	return answer > 0 && every(roles[:answer-1], func(r role) bool { return r == moveRole }) &&
		(roles[answer-1] == cellRole || roles[answer-1] == moveRole) && every(roles[answer+1:], func(r role) bool { return r == shipRole })
}

// shownBy returns the role that a field looks fit for.
func (p *parser) shownBy(field string) role {
	all := p.lex(field)
	f, rest := p.phrase(all), all
	name, isCell := rest.cellName()
	switch called := len(p.shipsCalled(f.name)) > 0; {
	case isCell && p.rules.Announce == game.AnnounceReveal && len(rest) > 0 && !slices.ContainsFunc(rest, p.isResult):
		return shipRole // a wreck
	case isCell && (p.onBoard(name.first) || len(rest) == 0 && isNumber(name.first) && strings.ContainsAny(all[1].gap, " ,;")):
		return cellRole
	case f.hasResult() && (called || f.says[game.Sunk] && p.rules.Announce == game.AnnounceReveal):
		return answerRole
	case isNumber(field) || isLetter(field):
		return indexRole
	case len(f.name) > 0 && !isNumber(f.name[0]) && called:
		return shipRole
	}
	return unknownRole
}

type column struct {
	index         int
	title         string
	titled, shown role
	flag          game.Result // that a flag stands for
}

// columnUses are the columns of a table, by their use.
type columnUses struct {
	cell                              []*column // one, or the row and the column
	answer, flags, ship, move, unused []*column
}

// take moves out of the unused columns those that pass the first test that any passes.
func (u *columnUses) take(tests ...func(*column) bool) []*column {
	for _, test := range tests {
		if taken := keep(u.unused, test); len(taken) > 0 {
			u.unused = slices.DeleteFunc(u.unused, test)
			return taken
		}
	}
	return nil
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

func (p *parser) column(t *table, k int) *column {
	const enough = 200 // rows to go by
	var fields [roleCount]int
	for _, w := range t.rows[:min(len(t.rows), enough)] {
		if w.fields[k] != "" {
			fields[p.shownBy(w.fields[k])]++
		}
	}
	flag, _ := flagOf(t.titles[k])
	return &column{k, t.titles[k], roleOf(t.titles[k]), role(slices.Index(fields[:], slices.Max(fields[:]))), flag}
}

// columns prefers for each use a column whose title and fields agree, then one
// whose fields show that use, then one that is only titled so.
func (p *parser) columns(t *table) (u columnUses, err error) {
	for k := range t.titles {
		u.unused = append(u.unused, p.column(t, k))
	}
	has := func(test func(*column) bool) bool { return slices.ContainsFunc(u.unused, test) }
	u.flags = u.take(func(c *column) bool {
		return c.titled == flagRole && c.shown != answerRole && (c.shown != cellRole || c.flag == game.Sunk)
	})
	u.ship = u.take(func(c *column) bool { return c.titled == shipRole && c.shown != answerRole })
	cells := keep(u.unused, func(c *column) bool { return c.shown == cellRole && c.titled != groupRole })
	if has(titled(rowRole)) && has(titled(columnRole)) && !has(is(cellRole, cellRole)) {
		u.cell = append(u.take(titled(rowRole)), u.take(titled(columnRole))...)
		// A letter under "column" means that letters name columns.
		if first := t.rows[0].pick(u.cell); len(first) == 2 && isLetter(first[0]) != isLetter(first[1]) && p.settle("letters") {
			p.letters.Columns = isLetter(first[1])
		}
	} else {
		oneWord := func(c *column) bool { return is(cellRole, cellRole)(c) && len(words(c.title)) == 1 }
		if u.cell = u.take(oneWord, is(cellRole, cellRole, moveRole), shows(cellRole), titled(cellRole)); len(u.cell) > 1 {
			return u, p.errorf("%s all hold cells, but a record holds one side's shots, each with its own answer; %s", titlesOf(u.cell), noCounts)
		}
		if u.columnFirst() && p.settle("letters") {
			p.letters.Columns = true
		}
	}
	u.answer = u.take(is(answerRole, answerRole, flagRole), shows(answerRole), titled(answerRole))
	if len(u.cell) == 0 {
		if u.cell = u.take(is(indexRole, unknownRole, rowRole, columnRole)); len(u.cell) != 2 {
			return u, p.errorf(`none of the columns %s holds cells: call one "cell", or two "row" and "column"`, quoteSome(t.titles))
		}
		p.note(t.heading, "%s are taken for the row and the column, in that order", titlesOf(u.cell))
	}
	others := has(func(c *column) bool { return c.shown == answerRole && c.titled != asideRole })
	if len(u.cell) > 2 || len(u.answer) > 1 && (u.answer[0].titled == unknownRole || titledAlike(u.answer) || len(cells) > 1) || len(cells) > 1 && others {
		return u, p.errorf("%s hold more than one shot a row, but a record holds one side's shots: keep one side's columns", titlesOf(append(cells, u.answer...)))
	}
	if len(u.answer)+len(u.flags) == 0 && !slices.ContainsFunc(t.rows, func(w tableRow) bool { return p.startsShot(w.fields[u.cell[0].index]) }) {
		u.answer = u.take(is(answerRole, asideRole), is(unknownRole, unknownRole), is(indexRole, unknownRole))
	}
	if u.ship == nil {
		u.ship = u.take(titled(shipRole), is(shipRole, unknownRole, cellRole))
	}
	counts := func(what wordSet) func(*column) bool {
		return func(c *column) bool {
			return is(indexRole, moveRole)(c) && slices.ContainsFunc(titleList(c.title), what.has)
		}
	}
	u.move = u.take(counts(volleyWords), counts(turnWords), is(indexRole, moveRole))
	u.move = u.move[:min(len(u.move), 1)]
	return u, nil
}

// titledAlike reports whether columns are such as "my result" and "their result".
func titledAlike(columns []*column) bool {
	var known []string
	for _, c := range columns {
		known = append(known, keep(titleList(c.title), titleWords[answerRole].has)...)
	}
	return len(distinct(known)) < len(known)
}

// columnFirst reports whether the cells stand under a title such as "cell (col, row)".
func (u columnUses) columnFirst() bool {
	return len(u.cell) == 1 && slices.Equal(axes(titleList(u.cell[0].title)), []role{columnRole, rowRole})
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
