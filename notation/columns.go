package notation

import (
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

func putsColumnFirst(title string) bool {
	return slices.Equal(axes(titleList(title)), []role{columnRole, rowRole})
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
func namesShots(titles []string) bool {
	roles := rolesOf(titles)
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
	switch called := len(f.ships) > 0; {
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

// shownIn returns the role that most of a column's fields look fit for.
func (p *parser) shownIn(t *table, k int) role {
	const enough = 200 // rows to go by
	var fields [roleCount]int
	for _, w := range t.rows[:min(len(t.rows), enough)] {
		if w.fields[k] != "" {
			fields[p.shownBy(w.fields[k])]++
		}
	}
	return role(slices.Index(fields[:], slices.Max(fields[:])))
}

// A fit is a title's role and the role that the fields show. Either may be anyRole.
type fit struct{ titled, shown role }

const anyRole = roleCount

// uses lists, for each use of a column, what fits it, the best first. Only the best that a table has count.
var uses = []struct {
	role role
	fits []fit
}{
	{answerRole, []fit{{answerRole, answerRole}, {flagRole, answerRole}, {unknownRole, answerRole}, {answerRole, anyRole}}},
	{flagRole, []fit{{flagRole, anyRole}}},
	{rowRole, []fit{{rowRole, anyRole}}},
	{columnRole, []fit{{columnRole, anyRole}}},
	{cellRole, []fit{{cellRole, cellRole}, {moveRole, cellRole}, {unknownRole, cellRole}, {cellRole, anyRole}}},
	{shipRole, []fit{{shipRole, anyRole}, {unknownRole, shipRole}, {cellRole, shipRole}}},
	{moveRole, []fit{{moveRole, indexRole}}},
}

// columns picks a table's rows, gives each column its use, and checks those that have none.
func (p *parser) columns(t *table) error {
	picked, err := p.pickRows(t)
	if err != nil || len(t.rows) == 0 {
		return err
	}
	var unused []int
	var found []fit
	for k, title := range t.titles {
		unused, found = append(unused, k), append(found, fit{roleOf(title), p.shownIn(t, k)})
	}
	// A cell is named in one way only: by its row and its column, unless one column is plainly for it.
	c, roles := &t.columns, rolesOf(t.titles)
	byAxes := slices.Contains(roles, rowRole) && slices.Contains(roles, columnRole) && !slices.Contains(found, fit{cellRole, cellRole})
	for _, use := range uses {
		if use.role == cellRole && byAxes || (use.role == rowRole || use.role == columnRole) && !byAxes {
			continue
		}
		for _, f := range use.fits {
			fits := func(k int) bool {
				return found[k].titled == f.titled && (f.shown == anyRole || found[k].shown == f.shown)
			}
			if c[use.role] == nil && slices.ContainsFunc(unused, fits) {
				c[use.role] = keep(unused, fits)
				unused = slices.DeleteFunc(unused, fits)
			}
		}
	}
	if err := p.checkUses(t); err != nil {
		return err
	}
	for _, k := range unused {
		if err := p.checkUnused(t, k, found[k], slices.Contains(picked, k)); err != nil {
			return err
		}
	}
	return nil
}

// checkUses leaves a table with one cell, one answer and at most one number for each row.
func (p *parser) checkUses(t *table) error {
	c := &t.columns
	// Volleys count before turns, and turns before shots.
	for _, preferred := range []wordSet{turnWords, volleyWords} {
		if i := slices.IndexFunc(c[moveRole], func(k int) bool { return slices.ContainsFunc(titleList(t.titles[k]), preferred.has) }); i > 0 {
			c[moveRole][0] = c[moveRole][i]
		}
	}
	c[moveRole] = c[moveRole][:min(len(c[moveRole]), 1)]
	// "cell" is preferred to "best cell".
	if short := keep(c[cellRole], func(k int) bool { return len(words(t.titles[k])) == 1 }); len(short) > 0 {
		c[cellRole] = short
	}
	switch {
	case len(c[cellRole]) > 1 || len(c[answerRole]) > 1:
		return p.errorf("%s hold more than one shot a row, but a record holds one side's shots: keep one side's columns", t.name(slices.Concat(c[cellRole], c[answerRole])))
	case c[cellRole] != nil && putsColumnFirst(t.titles[c[cellRole][0]]):
		return p.errorf(`%s puts the column before the row: part it into two, called "column" and "row"`, t.name(c[cellRole]))
	case c[cellRole] != nil:
		return nil
	case len(c[rowRole]) != 1 || len(c[columnRole]) != 1:
		return p.errorf(`none of the columns %s holds cells: call one "cell", or two "row" and "column"`, quoteSome(t.titles))
	}
	c[cellRole] = []int{c[rowRole][0], c[columnRole][0]}
	// A letter under "column" means that letters name columns.
	if row, column := t.fields(t.rows[0], rowRole), t.fields(t.rows[0], columnRole); isLetter(row) != isLetter(column) && p.settle("letters") {
		p.letters.Columns = isLetter(column)
	}
	return nil
}
