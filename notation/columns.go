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
	moveRole     // the move's number, or its cell
	groupRole    // tells games or sides apart
	asideRole    // has no bearing on the shot
	reversedRole // a cell with its column first
	indexRole    // numbers or letters, as fields show it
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
	flagTitle = regexp.MustCompile(`^(?:(?:is|was|did)(?: it)? |ship )?(\pL{2,})(?: ship| name| type| size| length| y n| yes no)*$`)
)

// titleList returns the words of a title, also of one such as "isSunk".
func titleList(title string) []string { return words(capitals.ReplaceAllString(title, "$1 $2")) }

// roleOf goes by the last known word of a title: "shot result" is an answer. A word
// for an axis comes first, as in "row guess" and "row (y)", and a letter next, as in "x coord".
func roleOf(title string) role {
	list := titleList(title)
	var known, letters, axes []role
	for i, word := range list {
		switch r := role(slices.IndexFunc(titleWords[:], func(s wordSet) bool { return s.has(word) })); {
		case (r == rowRole || r == columnRole) && isLetter(word):
			letters = append(letters, r)
		case r == rowRole || r == columnRole:
			axes = append(axes, r)
		case r < roleCount && (i == 0 || !wordSet("no nr").has(word)): // in "game no", the first word says what is numbered
			known = append(known, r)
		}
	}
	if axes == nil {
		axes = letters
	}
	switch _, isFlag := flagOf(title); {
	case isFlag:
		return flagRole
	case title == "#", title == "№", len(list) == 1 && wordSet("n index").has(list[0]):
		return moveRole
	case slices.Contains(list, "hit") && slices.Contains(list, "miss"):
		return answerRole
	case slices.Equal(axes, []role{columnRole, rowRole}):
		return reversedRole
	case len(axes) == 1 && (known == nil || known[len(known)-1] == cellRole || known[len(known)-1] == moveRole):
		return axes[0]
	case known != nil:
		return known[len(known)-1]
	}
	return unknownRole
}

func rolesOf(titles []string) (roles []role) {
	for _, title := range titles {
		roles = append(roles, roleOf(title))
	}
	return roles
}

func flagOf(title string) (game.Result, bool) {
	result, ok := results[flagTitle.ReplaceAllString(strings.Join(titleList(title), " "), "$1")]
	return result, ok && !isLetter(title)
}

func namesAxes(titles []string) bool {
	roles := rolesOf(titles)
	return slices.Contains(roles, rowRole) && slices.Contains(roles, columnRole)
}

// namesShots reports whether some titles are those of a table of shots.
func namesShots(titles []string) bool {
	roles := rolesOf(titles)
	has := func(r role) bool { return slices.Contains(roles, r) }
	return has(rowRole) && has(columnRole) || (has(cellRole) || has(moveRole) || has(reversedRole)) && (has(answerRole) || has(flagRole))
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

// columns picks a table's rows, gives each column its use, and checks those that have none.
func (p *parser) columns(t *table) error {
	picked, err := p.pickRows(t)
	if err != nil || len(t.rows) == 0 {
		return err
	}
	titled, shown, c := rolesOf(t.titles), make([]role, len(t.titles)), &t.columns
	for k, use := range titled {
		switch shown[k] = p.shownIn(t, k); {
		case use == moveRole && shown[k] == cellRole, use == flagRole && shown[k] == answerRole, use == cellRole && shown[k] == shipRole:
			use = shown[k]
		case (use == rowRole || use == columnRole) && (!namesAxes(t.titles) || slices.Contains(titled, cellRole)), use == moveRole && shown[k] != indexRole:
			use = unknownRole
		case use == shipRole && shown[k] == answerRole: // the fields stand too far right
			use = groupRole
		}
		c[use] = append(c[use], k)
	}
	if len(c[rowRole]) == 1 && len(c[columnRole]) == 1 {
		c[cellRole] = []int{c[rowRole][0], c[columnRole][0]}
		// A letter under "column" means that letters name columns.
		if row, column := t.fields(t.rows[0], rowRole), t.fields(t.rows[0], columnRole); isLetter(row) != isLetter(column) && p.settle("letters") {
			p.letters.Columns = isLetter(column)
		}
	}
	// Under an unknown title, the fields say what a column is for, if no other is.
	c[unknownRole] = slices.DeleteFunc(c[unknownRole], func(k int) bool {
		used := shown[k] != unknownRole && shown[k] != indexRole && c[shown[k]] == nil
		if used {
			c[shown[k]] = []int{k}
		}
		return used
	})
	// Of several numbers, the volley's counts.
	if i := slices.IndexFunc(c[moveRole], func(k int) bool { return volleyWords.has(strings.ToLower(t.titles[k])) }); c[moveRole] != nil {
		c[moveRole] = c[moveRole][max(i, 0):][:1]
	}
	switch {
	case c[reversedRole] != nil:
		return p.errorf(`%s puts the column before the row: part it into two, called "column" and "row"`, t.name(c[reversedRole]))
	case c[cellRole] == nil:
		return p.errorf(`none of the columns %s holds cells: call one "cell", or two "row" and "column"`, quoteSome(t.titles))
	case len(c[cellRole]) > 1+len(c[rowRole]) || len(c[answerRole]) > 1:
		return p.errorf("%s hold more than one shot a row, but a record holds one side's shots: keep one side's columns", t.name(slices.Concat(c[cellRole], c[answerRole])))
	}
	for _, k := range slices.Sorted(slices.Values(slices.Concat(c[unknownRole], c[groupRole], c[asideRole]))) {
		if err := p.checkUnused(t, k, titled[k], shown[k], slices.Contains(picked, k)); err != nil {
			return err
		}
	}
	return nil
}
