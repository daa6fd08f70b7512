package notation

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/battleship/game"
)

const (
	modeWords wordSet = "hunt hunting search target targeting kill" // what one bot does in turn
	sideWords wordSet = "me you us them mine yours ours theirs player opponent enemy human computer"
)

// checkUnused refuses a column that cannot be left out without changing the
// record: one that tells of a shot or a sinking, or may tell games or sides apart.
func (p *parser) checkUnused(unused columns, rows []tableRow) {
	for _, c := range unused {
		p.checkSilent(c, rows)
		switch all := c.values(rows); {
		case len(all) < 2, c.picked, c.titled == asideRole, every(all, modeWords.has):
		case c.titled == groupRole, every(mapped(all, strings.ToLower), sideWords.has), c.looksGrouped(rows, all),
			c.titled == moveRole && !slices.ContainsFunc(all, hasDigit): // under "turn", words say whose it is
			other := slices.IndexFunc(rows, func(w tableRow) bool { return w.fields[c.index] == all[1] })
			p.at(rows[other].number).refuse(fmt.Errorf("column %.40q has %s, but a record holds one side's shots in one game", c.title, quoteSome(all)),
				choicesOf("where", mapped(append(all, "*"), func(value string) string { return c.title + "=" + value })...)...)
		case c.shown != indexRole:
			p.at(rows[0].number).note("column %.40q, which has %s, is left out", c.title, quoteSome(all[:min(len(all), 3)]))
		}
	}
}

// checkSilent refuses a column that tells of another shot, or of a sinking that the answer does not.
func (p *parser) checkSilent(c *column, rows []tableRow) {
	isSinking := func(t token) bool { return p.isResultWord(t) && results[t.text] == game.Sunk }
	countsSinkings, last := slices.ContainsFunc(p.lex(strings.Join(titleList(c.title), " ")), isSinking), ""
	for _, w := range rows {
		field := strings.ToLower(w.fields[c.index])
		sinks := slices.ContainsFunc(p.lex(field), isSinking) && !modeWords.has(field) || countsSinkings && field != "" && !noWords.has(field) && field != last
		switch last = field; {
		case c.titled != asideRole && (p.startsShot(field) || c.titled != groupRole && c.shown == answerRole && len(field) > 1):
			p.at(w.number).fail("column %.40q has another shot or answer, %.40q, but a record holds one side's shots", c.title, w.fields[c.index])
		case sinks && p.rules.Announce != game.AnnounceHit && p.phrase(p.lex(w.answer)).says == [...]bool{game.Hit: true, game.Sunk: false}:
			p.at(w.number).fail("column %.40q says %.40q, but the answer is %.40q: put any sinking in the answer", c.title, field, w.answer)
		}
	}
}

// looksGrouped reports whether a column has a value in every row, and these are two, or
// a few in rotation, as sides are, or in unbroken runs, as games are. Fractions are
// none of these, nor are values that only follow the answer.
func (c *column) looksGrouped(rows []tableRow, all []string) bool {
	runs, last, follows, byAnswer := 0, "", true, map[string]string{}
	rotates := len(all) < len(rows)
	for i, w := range rows {
		field := strings.ToLower(w.fields[c.index])
		if _, err := strconv.ParseFloat(field, 64); field == "" || err == nil && !isNumber(field) {
			return false
		}
		if field != last {
			runs++
		}
		rotates = rotates && strings.EqualFold(field, all[i%len(all)])
		follows = follows && cmp.Or(byAnswer[w.answer], field) == field
		last, byAnswer[w.answer] = field, field
	}
	few := 2*len(all) <= len(rows)+1
	return few && (runs == len(all) || len(all) == 2 && (runs == len(rows) || !follows)) || rotates && !follows && (few || isNumber(all[0]))
}
