package notation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/battleship/game"
)

type column struct {
	title              string
	index              int
	titled, shown, use role        // by its title, by most of its fields, and in the end
	flag               game.Result // that its title asks about
	picked             bool        // rows have been picked by it
}

func (c *column) numbersVolleys() bool { return volleyWords.has(strings.ToLower(c.title)) }

// values returns what the column holds, each once.
func (c *column) values(rows []tableRow) (list []string) {
	seen := map[string]bool{"": true}
	for _, w := range rows {
		if key := strings.ToLower(w.fields[c.index]); !seen[key] {
			seen[key], list = true, append(list, w.fields[c.index])
		}
	}
	return list
}

type columns []*column

func (all columns) with(uses ...role) columns {
	return keep(all, func(c *column) bool { return slices.Contains(uses, c.use) })
}

func (all columns) String() string {
	return either(len(all) == 1, "column ", "columns ") + quoteSome(mapped(all, func(c *column) string { return c.title }))
}

// columns picks a table's rows, and gives each column its use.
func (p *parser) columns(titles []string, rows []tableRow) (all columns, picked []tableRow) {
	for i, titled := range rolesOf(titles) {
		flag, _ := flagOf(titleList(titles[i]))
		all = append(all, &column{title: titles[i], index: i, titled: titled, flag: flag})
		p.tidy(all[i], rows)
	}
	if rows = p.pick(all, rows); every(rows, func(w tableRow) bool { return w.typed }) {
		return nil, rows
	}
	p.assign(all, rows)
	cells, axes := all.with(cellRole), all.with(rowRole, columnRole)
	switch {
	case len(all.with(reversedRole)) > 0:
		p.fail(`%s puts the column before the row: part it into two, called "column" and "row"`, all.with(reversedRole))
	case len(cells)+len(axes) == 0:
		p.fail(`none of the %s holds cells: call one "cell", or two "row" and "column"`, all)
	case len(cells) > 1 || len(axes) > 2 || len(all.with(answerRole)) > 1:
		p.fail("%s hold more than one shot a row, but a record holds one side's shots: keep one side's columns", all.with(cellRole, rowRole, columnRole, answerRole))
	}
	// A letter under "column" means that letters name columns.
	if lettered := keep(axes, func(c *column) bool { return isLetter(rows[0].fields[c.index]) }); len(lettered) == 1 && p.settle("letters") {
		p.letters.Columns = lettered[0].use == columnRole
	}
	return all, rows
}

// tidy gives each field of a column its plainest form.
func (p *parser) tidy(c *column, rows []tableRow) {
	const blankWords wordSet = "none n/a na null nan nil - -- --- – — ."
	ticked := slices.ContainsFunc(rows, func(w tableRow) bool { return ticks.has(w.fields[c.index]) })
	for i, w := range rows {
		field := strings.TrimSuffix(w.fields[c.index], ".0")
		switch {
		case c.titled == answerRole && p.legend[field] != untried:
			field = p.legend[field].result().String()
		case ticked && fold(field) == "x":
			field = "no"
		case c.titled == groupRole && field == "" && i > 0: // a merged cell of a sheet is saved in its first row only
			field = rows[i-1].fields[c.index]
		case blankWords.has(strings.ToLower(field)):
			field = ""
		}
		w.fields[c.index] = field
	}
}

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

// pick applies the conditions, which uses them up.
func (p *parser) pick(all columns, rows []tableRow) []tableRow {
	for _, where := range p.where {
		k := slices.IndexFunc(all, func(c *column) bool { return strings.EqualFold(c.title, where.column) })
		if k < 0 {
			p.fail("there is no column %.40q to pick rows by: the table has the %s", where.column, all)
		}
		picked := keep(rows, func(w tableRow) bool {
			return w.typed || where.value == "*" || strings.EqualFold(w.fields[k], where.value)
		})
		if len(picked) == 0 {
			p.fail("no row has %.40q in %s, which has %s", where.value, all[k:k+1], cmp.Or(quoteSome(all[k].values(rows)), "nothing"))
		}
		rows, all[k].picked = picked, true
	}
	p.where = nil
	return rows
}

// assign goes by the titles, and by the fields where a title is unknown or has two senses.
func (p *parser) assign(all columns, rows []tableRow) {
	titled := mapped(all, func(c *column) role { return c.titled })
	byAxes := slices.Contains(titled, rowRole) && slices.Contains(titled, columnRole) && !slices.Contains(titled, cellRole)
	for _, c := range all {
		switch c.use, c.shown = c.titled, p.shownIn(c, rows); {
		case c.use == moveRole && c.shown == cellRole && !byAxes, c.use == flagRole && c.shown == answerRole, c.use == cellRole && c.shown == shipRole:
			c.use = c.shown
		case (c.use == rowRole || c.use == columnRole) && !byAxes, c.use == moveRole && c.shown != indexRole:
			c.use = unknownRole
		case c.use == shipRole && c.shown == answerRole: // the fields stand too far right
			c.use = groupRole
		}
	}
	for _, c := range all.with(unknownRole) {
		if c.shown != indexRole && len(all.with(c.shown)) == 0 && (c.shown != cellRole || !byAxes) {
			c.use = c.shown
		}
	}
	// Of several numbers, the volley's counts, or else the first.
	numbers := all.with(moveRole)
	for i, c := range numbers {
		c.use = either(i == max(slices.IndexFunc(numbers, (*column).numbersVolleys), 0), moveRole, indexRole)
	}
}

// shownIn returns the role that most of a column's fields look fit for.
func (p *parser) shownIn(c *column, rows []tableRow) role {
	const enough = 200 // rows to go by
	var fields [roleCount]int
	for _, w := range rows[:min(len(rows), enough)] {
		if w.fields[c.index] != "" {
			fields[p.shownBy(w.fields[c.index])]++
		}
	}
	return role(slices.Index(fields[:], slices.Max(fields[:])))
}
