package notation

import (
	"slices"
	"strings"
	"unicode"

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
	answerRole: "result answer outcome response reply status результат ответ ergebnis antwort",
	shipRole:   "ship vessel boat wreck корабль schiff",
	moveRole:   moveWords + " shots step",
	groupRole: "player side shooter who by attacker defender opponent owner team bot user board grid game match session episode run seed whose strategy " +
		"игрок сторона игра партия spieler seite spiel partie",
	asideRole: "note notes comment comments remark time timestamp ms seconds elapsed duration latency chance probability prob score points " +
		"hits misses left remaining afloat ships count total mode phase state method reason why confidence length size комментарий время kommentar notiz zeit",
}

const (
	rowWords    wordSet = "row ряд строка zeile reihe ligne fila riga"
	columnWords wordSet = "column col столбец колонка spalte colonne columna colonna"
	flagFillers wordSet = "is was did it ship name type size length y n yes no" // as in "Did it sink? (y/n)"
)

// titleList returns the words of a title, also of one such as "isSunk".
func titleList(title string) []string {
	var spaced []rune
	for i, c := range title {
		if i > 0 && unicode.IsUpper(c) && unicode.IsLower(spaced[len(spaced)-1]) {
			spaced = append(spaced, ' ')
		}
		spaced = append(spaced, c)
	}
	return words(string(spaced))
}

// roleOf goes by the last known word of a title: "shot result" is an answer. A word
// for an axis comes first, as in "row guess" and "row (y)", and a letter next, as in "x coord".
func roleOf(title string) (last role) {
	list := titleList(title)
	for i, word := range list {
		// In "game no", the first word says what is numbered.
		if r := slices.IndexFunc(titleWords[:], func(s wordSet) bool { return s.has(word) }); r >= 0 && (i == 0 || !wordSet("no nr").has(word)) {
			last = role(r)
		}
	}
	row, column := slices.IndexFunc(list, rowWords.has), slices.IndexFunc(list, columnWords.has)
	if max(row, column) < 0 {
		row, column = slices.IndexFunc(list, is("x r")), slices.IndexFunc(list, is("y c"))
	}
	switch _, isFlag := flagOf(list); {
	case isFlag:
		return flagRole
	case wordSet("# № n index").has(strings.ToLower(title)):
		return moveRole
	case slices.Contains(list, "hit") && slices.Contains(list, "miss"):
		return answerRole
	case column >= 0 && row > column:
		return reversedRole
	case (row < 0) != (column < 0) && (last == unknownRole || last == cellRole || last == moveRole):
		return either(row < 0, columnRole, rowRole)
	}
	return last
}

// rolesOf also knows the titles that name a cell only in pairs, and only if no others do.
func rolesOf(titles []string) []role {
	roles, lower := mapped(titles, roleOf), mapped(titles, strings.ToLower)
	for _, pair := range [][2]string{{"letter", "number"}, {"i", "j"}} {
		if row, column := slices.Index(lower, pair[0]), slices.Index(lower, pair[1]); min(row, column) >= 0 && !slices.Contains(roles, rowRole) {
			roles[row], roles[column] = rowRole, columnRole
		}
	}
	return roles
}

// flagOf returns the result that the words of a title ask about.
func flagOf(list []string) (game.Result, bool) {
	word := strings.Join(keep(list, func(word string) bool { return !flagFillers.has(word) }), " ")
	result, ok := results[word]
	return result, ok && !isLetter(word) && list[0] != "no"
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
