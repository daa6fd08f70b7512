package notation

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/battleship/game"
)

// A table may hold several games, or both sides, of which a record is one.

// A condition keeps the rows with a value in a column. The value "*" is any.
type condition struct{ column, value string }

func parseConditions(text string) (list []condition, err error) {
	for item := range strings.SplitSeq(text, "\n") {
		column, value, ok := strings.Cut(item, "=")
		if list = append(list, condition{plain(column), plain(value)}); !ok || plain(column) == "" {
			return nil, fmt.Errorf("where: %.40q is not COLUMN=VALUE, such as game=2", item)
		}
	}
	return list, nil
}

// pickRows applies the conditions, which uses them up, and returns the columns that they name.
func (p *parser) pickRows(t *table) (picked []int, err error) {
	for _, c := range p.where {
		k := slices.IndexFunc(t.titles, func(title string) bool { return strings.EqualFold(title, c.column) })
		if k < 0 {
			return nil, p.errorf("there is no column %.40q to pick rows by: the columns are %s", c.column, quoteSome(t.titles))
		}
		all := values(t.rows, k)
		if t.rows = keep(t.rows, func(w tableRow) bool { return c.value == "*" || strings.EqualFold(w.fields[k], c.value) }); len(t.rows) == 0 {
			return nil, p.errorf("no row has %.40q in column %.40q, which has %s", c.value, t.titles[k], cmp.Or(quoteSome(all), "nothing"))
		}
		picked = append(picked, k)
	}
	p.where = nil
	return picked, nil
}

// values returns what a column holds, each once.
func values(rows []tableRow, column int) (list []string) {
	seen := map[string]bool{"": true}
	for _, w := range rows {
		if key := strings.ToLower(w.fields[column]); !seen[key] {
			seen[key], list = true, append(list, w.fields[column])
		}
	}
	return list
}

// checkUnused refuses a column that cannot be left out without changing the
// record: one that tells of a shot or a sinking, or may tell games or sides apart.
func (p *parser) checkUnused(t *table, k int, titled, shown role, picked bool) error {
	title, rows := t.titles[k], keep(t.rows, func(w tableRow) bool { return t.fields(w, cellRole) != "" })
	all, answers := values(rows, k), make([]string, len(rows))
	countsSinkings := len(all) > 0 && slices.ContainsFunc(titleList(title), func(word string) bool { return results[word] == game.Sunk && !isLetter(word) })
	for i, w := range rows {
		field := strings.ToLower(w.fields[k])
		answers[i] = strings.ToLower(t.answerIn(w))
		sinks := slices.ContainsFunc(p.lex(field), func(t token) bool { return p.isResultWord(t) && results[t.text] == game.Sunk }) && !modeWords.has(field) ||
			countsSinkings && field != "" && !noWords.has(field) && (i == 0 || w.fields[k] != rows[i-1].fields[k])
		switch {
		case titled != asideRole && (p.startsShot(field) || titled != groupRole && shown == answerRole && len(field) > 1):
			return errorAt(w.number, "column %.40q has another shot or answer, %.40q, but a record holds one side's shots", title, w.fields[k])
		case sinks && p.rules.Announce != game.AnnounceHit && p.phrase(p.lex(answers[i])).says == [...]bool{game.Hit: true, game.Sunk: false}:
			return errorAt(w.number, "column %.40q says %.40q, but the answer is %.40q: put any sinking in the answer", title, field, answers[i])
		}
	}
	if len(all) < 2 || picked || titled == asideRole || every(all, modeWords.has) {
		return nil
	}
	// Under "turn", words say whose it is.
	if titled == groupRole || titled == moveRole && !slices.ContainsFunc(all, hasDigit) || looksGrouped(rows, answers, k, all) {
		var choices []Choice
		for _, value := range append(slices.Clip(all), "*") {
			choices = append(choices, Choice{Key: "where", Value: title + "=" + value})
		}
		other := slices.IndexFunc(rows, func(w tableRow) bool { return w.fields[k] == all[1] })
		return offer(errorAt(rows[other].number, "column %.40q has %s, but a record holds one side's shots in one game", title, quoteSome(all)), choices...)
	}
	if shown != indexRole {
		p.note(rows[0].number, "column %.40q, which has %s, is left out", title, quoteSome(all[:min(len(all), 3)]))
	}
	return nil
}

const modeWords wordSet = "hunt hunting search target targeting kill" // what one bot does in turn

// looksGrouped reports whether a column has a value in every row, and these are two, or
// a few in rotation, as sides are, or in unbroken runs, as games are. Fractions are
// none of these, nor are values that only follow the answer.
func looksGrouped(rows []tableRow, answers []string, column int, all []string) bool {
	runs, last, follows, byAnswer := 0, "", true, map[string]string{}
	rotates := len(all) < len(rows)
	for i, w := range rows {
		field := strings.ToLower(w.fields[column])
		if _, err := strconv.ParseFloat(field, 64); field == "" || err == nil && !isNumber(field) {
			return false
		}
		if field != last {
			runs++
		}
		rotates = rotates && strings.EqualFold(field, all[i%len(all)])
		follows = follows && cmp.Or(byAnswer[answers[i]], field) == field
		last, byAnswer[answers[i]] = field, field
	}
	few := 2*len(all) <= len(rows)+1
	return few && (runs == len(all) || len(all) == 2 && (runs == len(rows) || !follows)) || rotates && !follows && (few || isNumber(all[0]))
}
