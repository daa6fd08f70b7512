package notation

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/battleship/game"
)

//	table = heading {fields | shots} | {object}
//
// Fields are CSV, Markdown or plain columns. JSON objects are rows whose titles are
// their keys. Each row comes down to a line of shots: its cell, then its answer.

const (
	maxHeading = 2000 // bytes
	lookAhead  = 5    // lines, for the first row or for the end of a field in quotes

	blankWords wordSet = "none n/a na null nan nil - -- --- – — ."
	ticks      wordSet = "✓ ✔ ✅ ☑"
	yesWords           = ticks + " 1 true yes y x ja wahr да истина"
	noWords    wordSet = "✗ ✘ ✖ ❌ ❎ ☐ 0 false no n nein falsch нет ложь"
)

type table struct {
	heading int
	titles  []string
	rows    []tableRow
	typed   []line           // lines of shots under the heading
	columns [roleCount][]int // by their use
}

type tableRow struct {
	line
	fields []string
}

// isHeading reports whether a line names the columns of a table of shots: by titles
// that are known, or by standing right above a cell and its answer in as many fields.
func (p *parser) isHeading(l line, below []line) bool {
	separator := separatorOf(l.text)
	titles := splitFields(l.text, separator)
	named := keep(titles, func(title string) bool { return title != "" })
	switch {
	case len(named) < 2, len(l.text) > maxHeading, l.isComment() && (separator == ' ' || named[0] != "#"): // as a title, "#" numbers the moves
		return false
	case separator == ' ' && !namesShots(distinct(named)), slices.ContainsFunc(named, isNumber), slices.ContainsFunc(p.lex(l.text), token.isCell), p.startsShot(l.text):
		return false
	case len(p.strangers(p.row(l))) == 0, arrayStart.MatchString(l.text):
		return false
	}
	if namesShots(named) && (separator != ' ' || !slices.Contains(rolesOf(named), unknownRole)) {
		return true
	}
	next := slices.IndexFunc(below[:min(len(below), lookAhead)], func(l line) bool { return hasWord(l.text) && !l.isComment() })
	if next < 0 || p.isFullRow(below[next]) {
		return false
	}
	// Above a shot that needs no heading, "Game 1, Ann" is a title.
	first, fields := below[next].text, splitFields(below[next].text, separator)
	isTitle := (hasDigit(l.text) || slices.Equal(rolesOf(titles), []role{unknownRole, unknownRole})) && p.startsShot(first) && len(keep(p.lex(first), token.isCell)) < 2
	return !isTitle && len(fields) == len(titles) && p.holdsShot(fields)
}

// holdsShot reports whether some fields have a cell, or else an answer beside two others.
func (p *parser) holdsShot(fields []string) bool {
	return slices.ContainsFunc(fields, func(field string) bool {
		shown := p.shownBy(field)
		return shown == cellRole || shown == answerRole && len(fields) > 2 && len(field) > 1
	})
}

func (p *parser) table(lines []line) ([]Move, error) {
	separator := separatorOf(lines[0].text)
	t := &table{heading: lines[0].number, titles: splitFields(lines[0].text, separator)}
	// Spaces may also stand within a field, so columns in a shot's own order are read as typed.
	if separator == ' ' && inTypedOrder(rolesOf(t.titles)) && len(p.where) == 0 {
		return p.shots(lines[1:])
	}
	if len(t.titles)*len(lines) > MaxSize {
		return nil, errorAt(t.heading, "the table has more than %d fields", MaxSize)
	}
	isUnclosed := func(l line) bool { return strings.Count(l.text, `"`)%2 == 1 }
	for i := 1; i < len(lines); i++ {
		l := lines[i]
		// A field in quotes may go on over the next lines.
		if more := lines[i+1 : min(i+1+lookAhead, len(lines))]; isUnclosed(l) && !l.isComment() {
			for _, next := range more[:slices.IndexFunc(more, isUnclosed)+1] {
				l.text, i = l.text+" "+next.text, i+1
			}
		}
		switch fields := splitFields(l.text, separator); {
		case slices.Equal(fields, t.titles):
			p.note(l.number, "the heading is repeated, and the rows under it are taken for the same game's")
		case numberedComment.MatchString(l.text) && roleOf(t.titles[0]) == moveRole:
			return nil, errorAt(l.number, "%.40q could be a comment or a row: write a move's number without #", l.text)
		case p.passesOver(l):
		case len(fields) == 1:
			t.typed = append(t.typed, l)
		default:
			// Fields past the heading's are the rest of the last one, such as a ship's name.
			last := len(t.titles) - 1
			fields = append(fields, make([]string, max(0, last+1-len(fields)))...)
			t.rows = append(t.rows, tableRow{l, append(fields[:last], strings.TrimSpace(strings.Join(fields[last:], " ")))})
		}
	}
	return p.tableShots(t)
}

var flatObject = regexp.MustCompile(`\{[^{}]*\}`)

// objects returns the table that lines of JSON objects are, or nil if they are something else.
func (p *parser) objects(lines []line) *table {
	const listTitle = "game or side" // of a column that tells several arrays apart
	text := joinLines(lines)
	spans := flatObject.FindAllStringIndex(text, -1)
	if rest := flatObject.ReplaceAllString(text, ""); spans == nil || len(words(rest)) > 1 || hasDigit(rest) || p.speaksOfShots(rest) {
		return nil // more would be lost than the name of the array
	}
	objects, all, list := make([]map[string]json.RawMessage, len(spans)), map[string]json.RawMessage{}, int64(1)
	for i, at := range spans {
		if json.Unmarshal([]byte(text[at[0]:at[1]]), &objects[i]) != nil || len(all)*len(objects) > MaxSize {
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
	if len(t.titles) < 2 || !namesShots(t.titles) && !p.holdsShot(t.rows[0].fields) {
		return nil
	}
	return t
}

func (p *parser) tableShots(t *table) ([]Move, error) {
	p.line = t.heading
	p.tidy(t)
	if err := p.columns(t); err != nil {
		return nil, err
	}
	var calls []call
	for _, w := range t.rows {
		list, err := p.tableRow(t, w)
		if err != nil {
			return nil, err
		}
		calls = append(calls, list...)
	}
	reversed := roleOf(strings.Join(t.titles, " ")) == reversedRole
	for _, l := range t.typed {
		p.line = l.number
		list, err := p.shotLine(l)
		if reversed {
			err = p.errorf("%.40q does not have the columns of the heading above it", l.text)
		}
		if err != nil {
			return nil, err
		}
		calls = append(calls, list...)
	}
	slices.SortStableFunc(calls, func(a, b call) int { return a.Line - b.Line })
	moves, err := p.turns(calls)
	if move := t.columns[moveRole]; err != nil && move != nil {
		// The numbers may be those of games or sides.
		err = offer(err, append(Choices(err), Choice{"where", t.titles[move[0]] + "=1", true})...)
	}
	return moves, err
}

// tidy gives each field its plainest form.
func (p *parser) tidy(t *table) {
	for k, role := range rolesOf(t.titles) {
		ticked := slices.ContainsFunc(t.rows, func(w tableRow) bool { return ticks.has(w.fields[k]) })
		for i, w := range t.rows {
			field := strings.TrimSuffix(w.fields[k], ".0")
			switch {
			case role == answerRole && p.legend[field] != untried:
				field = p.legend[field].result().String()
			case ticked && fold(field) == "x":
				field = "no"
			case role == groupRole && field == "" && i > 0: // a merged cell of a sheet is saved in its first row only
				field = t.rows[i-1].fields[k]
			case blankWords.has(strings.ToLower(field)):
				field = ""
			}
			w.fields[k] = field
		}
	}
}

// tableRow reads the shot in a row.
func (p *parser) tableRow(t *table, w tableRow) ([]call, error) {
	p.line = w.number
	cell, answer := t.fields(w, cellRole), t.answerIn(w)
	in := p.lex(cell)
	switch _, isCell := in.cellName(); {
	case cell+answer == "" && !p.speaksOfShots(w.text):
		return nil, nil // a row that is only numbered, or a remark
	case !isCell:
		return nil, p.errorf("%s: %.40q does not start with a cell", t.name(t.columns[cellRole]), cell)
	case isNumber(answer):
		return nil, offer(p.errorf("%s: %.40q is not an answer: codes need a legend", t.name(t.columns[answerRole]), answer), Choice{"legend", "0=miss,1=hit,2=sunk", true})
	}
	for _, k := range t.columns[flagRole] {
		if field := w.fields[k]; field != "" && !(yesWords + " " + noWords).has(field) && len(p.lex(field)) == 0 {
			return nil, p.errorf("column %.40q: %.40q could be yes or no: write it out", t.titles[k], field)
		}
	}
	text := strings.TrimSpace(cell + " " + answer)
	calls, err := p.shotLine(line{w.number, text, text})
	for i := range calls {
		if calls[i].number != noNumber {
			return nil, p.errorf("%s: %.40q has a number too many", t.name(t.columns[cellRole]), text)
		}
		if number := t.fields(w, moveRole); isNumber(number) {
			calls[i].number, _ = strconv.Atoi(number)
			calls[i].ofVolley = volleyWords.has(strings.ToLower(t.titles[t.columns[moveRole][0]]))
		}
	}
	return calls, err
}

// answerIn returns the words of a row's answer. A column such as "sunk" says
// yes or no to its title, or names the ship.
func (t *table) answerIn(w tableRow) string {
	answer, denied := t.fields(w, answerRole), false
	for _, k := range t.columns[flagRole] {
		flag, _ := flagOf(t.titles[k])
		switch field := strings.ToLower(w.fields[k]); {
		case noWords.has(field):
			denied = denied || flag == game.Hit
		case yesWords.has(field):
			answer += " " + flag.String()
		case field != "":
			answer += " " + flag.String() + " " + field
		}
	}
	if denied && answer == "" {
		answer = "miss"
	}
	return strings.TrimSpace(answer + " " + t.fields(w, shipRole))
}

// fields returns what a row has in the columns with some use.
func (t *table) fields(w tableRow, use role) (text string) {
	for _, k := range t.columns[use] {
		text += " " + w.fields[k]
	}
	return strings.TrimSpace(text)
}

func (t *table) name(columns []int) string {
	var titles []string
	for _, k := range columns {
		titles = append(titles, t.titles[k])
	}
	return map[bool]string{true: "column ", false: "columns "}[len(titles) == 1] + quoteSome(titles)
}
