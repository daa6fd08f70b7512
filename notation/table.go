package notation

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/battleship/game"
)

//	table = heading {row | shots} | {object}
//
// A heading and its rows are CSV, Markdown or plain columns. JSON objects are rows
// whose titles are their keys. Each row comes down to a line of shots: its cell,
// then its answer.

const (
	maxHeading = 2000 // bytes
	lookAhead  = 5    // lines, for the first row or for the end of a field in quotes

	blankWords wordSet = "none n/a na null nan nil - -- --- – — ."
	ticks      wordSet = "✓ ✔ ✅ ☑"
	crosses    wordSet = "x х × ✗ ✘ ✖ ❌ ❎ ☐" // mean no beside ticks or misses
	yesWords           = ticks + " 1 true yes y x ja wahr да истина"
	noWords    wordSet = "0 false no n nein falsch нет ложь"
)

type table struct {
	heading int
	titles  []string
	rows    []tableRow
	typed   []line // lines of shots under the heading
}

// A tableRow has a field for each title.
type tableRow struct {
	line
	fields []string
}

// isHeading reports whether a line names the columns of a table of shots: by
// titles that are known, or by standing right above a row that has as many fields.
func (p *parser) isHeading(l line, below []line) bool {
	if len(l.text) > maxHeading {
		return false
	}
	separator := separatorOf(l.text)
	titles := splitFields(l.text, separator)
	named, spaced := keep(titles, func(title string) bool { return title != "" }), separator == ' '
	switch {
	case len(named) < 2, l.isComment() && (spaced || named[0] != "#"): // as a title, "#" numbers the moves
		return false
	case hasDigit(l.text) && (spaced || p.resemblesShot(l.text) || slices.ContainsFunc(named, isNumber)), p.isKnown(p.row(l)):
		return false
	}
	roles := rolesOf(named)
	known, unknown := namesShots(roles), len(keep(roles, func(r role) bool { return r == unknownRole }))
	if known && (!spaced || unknown == 0) {
		return true
	}
	next := slices.IndexFunc(below[:min(len(below), lookAhead)], func(l line) bool { return hasWord(l.text) && !l.isComment() })
	if next < 0 || spaced && !known || p.isFullRow(below[next]) {
		return false
	}
	first := below[next].text
	if (hasDigit(l.text) || len(titles) == 2 && unknown == 2) && p.startsShot(first) && p.gameWords(first) <= 2 {
		return false // a title such as "Game 1, Ann", above shots that need no heading
	}
	fields := splitFields(first, separator)
	return len(fields) == len(titles) && p.holdsShot(fields)
}

// holdsShot reports whether some fields are plainly a cell, or a row, a column and an answer.
func (p *parser) holdsShot(fields []string) bool {
	var shown [roleCount]int
	for _, field := range fields {
		shown[p.shownBy(field)]++
	}
	return shown[cellRole] > 0 || shown[indexRole] > 1 && slices.ContainsFunc(p.lex(strings.Join(fields, " ")), p.isResultWord)
}

func (p *parser) table(lines []line) ([]Move, error) {
	separator := separatorOf(lines[0].text)
	t := &table{heading: lines[0].number, titles: splitFields(lines[0].text, separator)}
	roles := rolesOf(t.titles)
	// Spaces may also stand within a field, so columns in a shot's own order are read as typed.
	if separator == ' ' && inTypedOrder(roles) && len(p.where) == 0 {
		return p.shots(lines[1:])
	}
	if len(t.titles)*len(lines) > MaxSize {
		return nil, errorAt(t.heading, "the table has more than %d fields", MaxSize)
	}
	for i := 1; i < len(lines); i++ {
		l := lines[i]
		// A field in quotes may go on over the next lines.
		if more := lines[i+1 : min(i+1+lookAhead, len(lines))]; isUnclosed(l) && !l.isComment() {
			for _, next := range more[:slices.IndexFunc(more, isUnclosed)+1] {
				l.text, i = l.text+" "+next.text, i+1
			}
		}
		if roles[0] == moveRole && numberedComment.MatchString(l.text) {
			l.text = l.text[1:]
		}
		switch fields := splitFields(l.text, separator); {
		case slices.Equal(fields, t.titles):
			p.note(l.number, "the heading is repeated, and the rows under it are taken for the same game's")
		case p.passesOver(l):
		case len(fields) == 1:
			t.typed = append(t.typed, l)
		default:
			t.rows = append(t.rows, tableRow{l, fields})
		}
	}
	// A printed data frame has no title for its rows' numbers, so the answers stand too far right.
	answer := slices.Index(roles, answerRole)
	if every(t.rows, func(w tableRow) bool {
		if answer < 0 {
			return len(w.fields) > len(roles) && isNumber(w.fields[0]) && w.fields[len(roles)] != ""
		}
		return len(w.fields) > answer+1 && isNumber(w.fields[0]) && p.shownBy(w.fields[answer]) != answerRole && p.shownBy(w.fields[answer+1]) == answerRole
	}) {
		t.titles = slices.Insert(t.titles, 0, "")
	}
	return p.tableShots(t)
}

func isUnclosed(l line) bool { return strings.Count(l.text, `"`)%2 == 1 }

var flatObject = regexp.MustCompile(`\{[^{}]*\}`)

// objects returns the table that lines of JSON objects are, or nil if they are something else.
func (p *parser) objects(lines []line) *table {
	const listTitle = "game or side" // of a column that tells several arrays apart
	text := joinLines(lines)
	spans := flatObject.FindAllStringIndex(text, -1)
	if rest := flatObject.ReplaceAllString(text, ""); spans == nil || len(words(rest)) > 1 || hasDigit(rest) || p.gameWords(rest) > 0 {
		return nil // more would be lost than the name of the array
	}
	objects, all, list := make([]map[string]json.RawMessage, len(spans)), map[string]json.RawMessage{}, int64(1)
	for i, at := range spans {
		if json.Unmarshal([]byte(text[at[0]:at[1]]), &objects[i]) != nil {
			return nil
		}
		if i > 0 && strings.Contains(text[spans[i-1][1]:at[0]], "]") {
			list++
		}
		objects[i][listTitle] = strconv.AppendInt(nil, list, 10)
		maps.Copy(all, objects[i])
	}
	if list == 1 {
		delete(all, listTitle)
	}
	if len(all)*len(objects) > MaxSize {
		return nil
	}
	t, at, last := &table{heading: lines[0].number, titles: slices.Sorted(maps.Keys(all))}, 0, 0
	for i, object := range objects {
		fields := make([]string, len(t.titles))
		for k, key := range t.titles {
			if json.Unmarshal(object[key], &fields[k]) != nil {
				fields[k] = string(object[key]) // no string
			}
			fields[k] = plain(fields[k])
		}
		at, last = at+strings.Count(text[last:spans[i][0]], "\n"), spans[i][0]
		t.rows = append(t.rows, tableRow{line{number: lines[at].number, text: strings.Join(fields, ", ")}, fields})
	}
	namesShip := func(key string) bool { return p.isLayout && p.shownBy(key) == shipRole }
	if len(t.titles) < 2 || !namesShots(rolesOf(t.titles)) && !p.holdsShot(t.rows[0].fields) || slices.ContainsFunc(t.titles, namesShip) {
		return nil
	}
	return t
}

// lines returns a table as a list of ships reads it.
func (t *table) lines() []line {
	lines := []line{{number: t.heading, text: strings.Join(t.titles, ", ")}}
	for _, w := range t.rows {
		lines = append(lines, w.line)
	}
	return lines
}

func (p *parser) tableShots(t *table) ([]Move, error) {
	p.line = t.heading
	p.tidy(t)
	picked, err := p.pickRows(t)
	if err != nil {
		return nil, err
	}
	var calls []call
	var uses columnUses
	if len(t.rows) > 0 {
		if uses, err = p.columns(t); err != nil {
			return nil, err
		}
		if err := cmp.Or(p.settleFlags(uses, t.rows), p.checkUnused(uses, t.rows, picked)); err != nil {
			return nil, err
		}
	}
	for _, w := range t.rows {
		list, err := p.tableRow(uses, w)
		if err != nil {
			return nil, err
		}
		calls = append(calls, list...)
	}
	for _, l := range t.typed {
		if roles := rolesOf(t.titles); slices.Contains(roles[:max(0, slices.Index(roles, rowRole))], columnRole) {
			return nil, errorAt(l.number, "%.40q does not have the columns of the heading above it", l.text)
		}
		list, err := p.shotLine(l)
		if err != nil {
			return nil, err
		}
		calls = append(calls, list...)
	}
	slices.SortStableFunc(calls, func(a, b call) int { return a.Line - b.Line })
	moves, err := p.turns(calls)
	if err != nil && len(uses.move) > 0 {
		// The numbers may be those of games or sides.
		err = offer(err, append(Choices(err), Choice{"where", uses.move[0].title + "=1", true})...)
	}
	return moves, err
}

// tidy gives each row one field for each title, in its plainest form.
func (p *parser) tidy(t *table) {
	roles, last := rolesOf(t.titles), len(t.titles)-1
	for i, w := range t.rows {
		// Fields past the heading's are the rest of the last one, such as a ship's name.
		fields := append(w.fields, make([]string, max(0, len(roles)-len(w.fields)))...)
		fields = append(fields[:last], strings.TrimSpace(strings.Join(fields[last:], " ")))
		for k, field := range fields {
			if field = strings.TrimSuffix(field, ".0"); roles[k] == answerRole && p.legend[field] != untried {
				field = p.legend[field].result().String()
			} else if blankWords.has(strings.ToLower(field)) {
				field = ""
			}
			// A merged cell of a sheet is saved in its first row only.
			if fields[k] = field; field == "" && i > 0 && roles[k] == groupRole {
				fields[k] = t.rows[i-1].fields[k]
			}
		}
		t.rows[i].fields = fields
	}
}

// settleFlags spells out the marks in columns such as "hit", which the lexer would drop.
func (p *parser) settleFlags(uses columnUses, rows []tableRow) error {
	denies := slices.ContainsFunc(rows, func(w tableRow) bool {
		marks, missed := w.pick(uses.flags), p.phrase(p.lex(strings.Join(w.pick(uses.answer), " "))).says[game.Miss]
		return slices.ContainsFunc(marks, ticks.has) || slices.ContainsFunc(marks, crosses.has) && missed && uses.flags[0].flag != game.Miss
	})
	for _, w := range rows {
		for _, c := range uses.flags {
			switch field := strings.ToLower(w.fields[c.index]); {
			case denies && crosses.has(field):
				w.fields[c.index] = "no"
			case field != "" && !yesWords.has(field) && len(p.lex(field)) == 0:
				return errorAt(w.number, "column %.40q: %.40q could be yes or no: write it out", c.title, field)
			}
		}
	}
	return nil
}

// tableRow reads the shot in a row.
func (p *parser) tableRow(uses columnUses, w tableRow) ([]call, error) {
	p.line = w.number
	cell, answer := strings.Join(w.pick(uses.cell), " "), uses.answerIn(w)
	in := p.lex(cell)
	switch name, isCell := in.cellName(); {
	case cell+answer == "" && p.gameWords(w.text) == 0:
		return nil, nil // a row that is only numbered, or a remark
	case !isCell:
		return nil, p.errorf("%s: %.40q does not start with a cell", titlesOf(uses.cell), cell)
	case uses.columnFirst() && isNumber(name.first):
		return nil, p.errorf(`%s puts the column before the row: part it into two, called "column" and "row"`, titlesOf(uses.cell))
	case isNumber(answer):
		return nil, offer(p.errorf(`%s: %.40q is not an answer: codes need the title "result", and a legend`, titlesOf(uses.answer), answer),
			Choice{"legend", "0=miss,1=hit,2=sunk", true})
	}
	text := strings.TrimSpace(cell + " " + answer)
	calls, err := p.shotLine(line{w.number, text, text})
	for i := range calls {
		if calls[i].number != noNumber {
			return nil, p.errorf("%s: %.40q has a number too many", titlesOf(uses.cell), text)
		}
		if numbers := w.pick(uses.move); len(numbers) > 0 && isNumber(numbers[0]) {
			calls[i].number, _ = strconv.Atoi(numbers[0])
			calls[i].ofVolley = volleyWords.has(strings.ToLower(uses.move[0].title))
		}
	}
	return calls, err
}

// answerIn returns the words of a row's answer. A column such as "sunk" says
// yes or no to its title, or names the ship.
func (u columnUses) answerIn(w tableRow) string {
	parts, denied := w.pick(u.answer), false
	for _, c := range u.flags {
		switch field := strings.ToLower(w.fields[c.index]); {
		case noWords.has(field):
			denied = denied || c.flag == game.Hit
		case yesWords.has(field):
			parts = append(parts, c.flag.String())
		case field != "":
			parts = append(parts, c.flag.String(), field)
		}
	}
	if denied && len(parts) == 0 {
		parts = []string{"miss"}
	}
	return strings.Join(append(parts, w.pick(u.ship)...), " ")
}

// pick returns what a row has in some columns.
func (w tableRow) pick(columns []*column) (fields []string) {
	for _, c := range columns {
		if field := w.fields[c.index]; field != "" {
			fields = append(fields, field)
		}
	}
	return fields
}
