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
func (p *parser) checkUnused(uses columnUses, rows []tableRow, picked []int) error {
	rows = keep(rows, func(w tableRow) bool { return len(w.pick(uses.cell)) > 0 })
	if len(rows) == 0 {
		return nil
	}
	answers := make([]string, len(rows))
	for i, w := range rows {
		answers[i] = strings.ToLower(uses.answerIn(w))
	}
	for _, c := range uses.unused {
		for _, w := range rows {
			if field := w.fields[c.index]; c.titled != asideRole && p.startsShot(field) {
				return errorAt(w.number, "column %.40q has another shot, %.40q, but a record holds one side's shots", c.title, field)
			}
		}
		if err := cmp.Or(p.checkSinkings(c, rows, answers), p.checkGroups(c, rows, answers, slices.Contains(picked, c.index))); err != nil {
			return err
		}
	}
	return nil
}

// checkSinkings refuses an unused column that tells of a sinking which the answers lack.
func (p *parser) checkSinkings(c *column, rows []tableRow, answers []string) error {
	if p.rules.Announce == game.AnnounceHit {
		return nil
	}
	all, title := values(rows, c.index), titleList(c.title)
	sinks := slices.ContainsFunc(title, sinkingWords.has) && !every(all, func(v string) bool { return noWords.has(strings.ToLower(v)) })
	counts := len(all) > 1 && slices.ContainsFunc(title, wordSet("ships afloat").has)
	switch {
	case !sinks && !counts || slices.ContainsFunc(answers, p.tellsSinking):
	case sinks:
		return errorAt(rows[0].number, "column %.40q tells of sinkings, but no answer does: put them in the answers", c.title)
	default:
		p.note(rows[0].number, "column %.40q is left out: if it tells of sinkings, put those in the answers", c.title)
	}
	var untold []int
	figurative := map[string]bool{} // beside a miss, a word such as "kill" has another sense
	for i, w := range rows {
		if field := w.fields[c.index]; p.tellsSinking(field) && !isLetter(field) && !p.tellsSinking(answers[i]) {
			untold, figurative[field] = append(untold, i), figurative[field] || p.phrase(p.lex(answers[i])).says[game.Miss]
		}
	}
	for _, i := range untold {
		if field := rows[i].fields[c.index]; !figurative[field] {
			return errorAt(rows[i].number, "column %.40q says %.40q, but the answer is %.40q: put the sinking in the answer", c.title, field, answers[i])
		}
	}
	return nil
}

// checkGroups refuses an unused column that may tell games or sides apart.
func (p *parser) checkGroups(c *column, rows []tableRow, answers []string, picked bool) error {
	all := values(rows, c.index)
	harmless := len(all) < 2 || picked || c.titled == asideRole || is(indexRole, moveRole)(c) || every(all, modeWords.has)
	// Under "turn", words say whose it is.
	byTitle := c.titled == groupRole || is(unknownRole, moveRole)(c) && !slices.ContainsFunc(all, hasDigit)
	if !harmless && (byTitle || looksGrouped(rows, answers, c.index, all)) {
		other := slices.IndexFunc(rows, func(w tableRow) bool { return w.fields[c.index] == all[1] })
		var choices []Choice
		for _, value := range append(all, "*") {
			choices = append(choices, Choice{Key: "where", Value: c.title + "=" + value})
		}
		return offer(errorAt(rows[other].number, "column %.40q has %s, but a record holds one side's shots in one game", c.title, quoteSome(all)), choices...)
	}
	if c.shown == cellRole || !harmless && c.shown != indexRole {
		p.note(rows[0].number, "column %.40q, which has %s, is left out", c.title, quoteSome(all[:min(len(all), 3)]))
	}
	return nil
}

// tellsSinking reports whether a text is such an answer or starts with one, as the
// rest of "hit and sunk" does in columns that only spaces part.
func (p *parser) tellsSinking(text string) bool {
	said := keep(p.lex(text), func(t token) bool { return !fillers.has(t.text) })
	f := p.phrase(said)
	return f.says[game.Sunk] && (p.isResultWord(said[0]) || len(p.shipsCalled(f.name)) > 0)
}

const (
	sinkingWords wordSet = "sunk sank sink sinks sinking sinkings destroyed kills versenkt убит потоплен"
	sideWords    wordSet = "me you mine yours theirs ours us them own self player opponent enemy computer cpu ai bot human home away p1 p2"
	modeWords    wordSet = "hunt hunting search target targeting" // what one bot does in turn
)

// looksGrouped reports whether a column has a value in every row, and these are two,
// or more in rotation, as sides are, or a few in unbroken runs, as games are, or a count
// that starts again. Fractions are none of these, nor are values that only follow the answer.
func looksGrouped(rows []tableRow, answers []string, column int, all []string) bool {
	runs, last, counts, follows, byAnswer := 0, "", true, true, map[string]string{}
	rotates := len(all) < len(rows)
	for i, w := range rows {
		field := strings.ToLower(w.fields[column])
		rotates = rotates && strings.EqualFold(field, all[i%len(all)])
		n, err := strconv.ParseFloat(field, 64)
		if field == "" || err == nil && !isNumber(field) {
			return false
		}
		if field != last {
			runs++
		}
		counts = counts && err == nil && (field == all[0] || fmt.Sprint(n-1) == last)
		follows = follows && cmp.Or(byAnswer[answers[i]], field) == field
		last, byAnswer[answers[i]] = field, field
	}
	few := 2*len(all) <= len(rows)+1
	sides := few && len(all) == 2 && (runs == len(rows) || !follows) || sideWords.has(strings.ToLower(all[0])) && sideWords.has(strings.ToLower(all[1]))
	games := few && runs == len(all) || counts && runs == len(rows) && len(all) < len(rows)
	return sides || games || few && rotates && !follows
}
