package notation

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/battleship/game"
)

// maxRows bounds the lines of a drawing, rulers and empty rows included.
const maxRows = 8 * game.MaxSide

// A drawing is a board as it was read.
type drawing struct {
	cells [marks]game.Cells
	lines []int
}

// readDrawing reads the lines above the first shot. It returns nil if they draw no board.
func (r *reader) readDrawing(lines []line, shotsFollow bool) (*drawing, error) {
	rows, titles, err := r.sortLines(lines)
	if err != nil {
		return nil, err
	}
	drawn := slices.ContainsFunc(rows, func(w row) bool { return len(w.filled()) > 0 })
	// Above shots, lines of # or - alone are a banner, unless they make up a board.
	if shotsFollow && !slices.ContainsFunc(rows, func(w row) bool { return len(w.filled()) > 0 && !w.comment() && !w.dashes() }) {
		drawn = drawn && len(rows) == r.rules.Rows && len(rows[0].cells) == r.rules.Columns
	}
	if !drawn {
		if len(titles) > 0 && !shotsFollow && titles[len(titles)-1].number > r.headerEnd {
			return nil, r.unreadable(titles[slices.IndexFunc(titles, func(l line) bool { return l.number > r.headerEnd })])
		}
		return nil, nil
	}
	if rows, err = r.cutRowLabels(r.dropRulers(rows)); err != nil {
		return nil, err
	}
	return r.readCells(r.settleBlanks(rows))
}

// sortLines finds the rows among titles, comments, column labels and borders.
func (r *reader) sortLines(lines []line) (rows []row, titles []line, err error) {
	started := false
	for _, l := range lines {
		w := r.rowWithoutComment(l)
		labels := r.columnLabels(w)
		switch {
		case r.border(l):
		case labels != nil:
			err = r.useLabels(l.number, labels, true)
		case r.resemblesRow(w) && len(rows) == maxRows:
			if len(w.filled()) > 0 {
				err = errorAt(l.number, "the board has more than %d rows", game.MaxSide)
			}
		case r.resemblesRow(w):
			rows = append(rows, w)
			started = started || len(w.filled()) > 0 && !w.dashes() && strings.Trim(string(w.filled()), "#") != ""
		case l.comment():
			r.noteCommentedShot(l)
		case started && len(w.cells) > 0 && len(rows) < min(r.rules.Rows, maxRows):
			rows = append(rows, w)
		case started:
			err = r.unreadable(l)
		default:
			titles = append(titles, l)
			err = r.skipTitle(l, len(titles))
			rows = slices.DeleteFunc(rows, func(w row) bool { return len(w.filled()) == 0 })
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return rows, titles, nil
}

// rowWithoutComment splits a line, less a comment such as " # my turn" at its end.
func (r *reader) rowWithoutComment(l line) row {
	w := splitRow(l)
	if at := strings.LastIndex(l.text, " #"); at > 0 && len(r.strangers(w)) > 0 {
		if bare := splitRow(line{l.number, l.text[:at]}); len(bare.cells) >= r.rules.Columns && len(r.strangers(bare)) == 0 {
			return bare
		}
	}
	return w
}

// useLabels makes cells take their names from a board's labels.
func (r *reader) useLabels(line int, labels *labelling, ofColumns bool) error {
	if !labels.lettered {
		return nil
	}
	if r.lettersSet && r.letters.Columns != ofColumns {
		return errorAt(line, "the letters label the %s here, but the %s elsewhere", axis(ofColumns), axis(!ofColumns))
	}
	r.letters.Columns, r.lettersSet = ofColumns, true
	if err := r.useAlphabet(line, labels.russian); err != nil {
		return &Error{line, err}
	}
	return nil
}

func axis(columns bool) string {
	if columns {
		return "columns"
	}
	return "rows"
}

// dropRulers removes the lines of dashes that are not rows of untried cells.
func (r *reader) dropRulers(rows []row) []row {
	others := 0
	for _, w := range rows {
		if !w.dashes() && len(w.filled()) > 0 {
			others++
		}
	}
	rows = slices.DeleteFunc(rows, func(w row) bool {
		return w.dashes() && others > 0 && (others >= r.rules.Rows || len(w.filled()) != r.rules.Columns)
	})
	// Markdown needs a heading, which may be empty, and a rule, which may be "|-|-|".
	for len(rows) > r.rules.Rows && strings.Contains(rows[0].text, "|") && (rows[0].dashes() || len(rows[0].filled()) == 0) {
		rows = rows[1:]
	}
	return rows
}

// cutRowLabels removes the rows' labels, if they have any, and checks their order.
func (r *reader) cutRowLabels(rows []row) ([]row, error) {
	filled := slices.DeleteFunc(slices.Clone(rows), func(w row) bool { return len(w.filled()) == 0 })
	var labels *labelling
	longest := 0
	for i := range labellings {
		if n := r.countLabelled(filled, &labellings[i]); n > longest {
			labels, longest = &labellings[i], n
		}
	}
	// A 0 or 1 at the start may be a cell of a layout.
	if labels == nil || r.isSymbol(filled[0].filled()[0]) && (longest < min(len(filled), len("012")) || len(filled[0].cells) <= r.rules.Columns) {
		return rows, nil
	}
	if longest < min(len(filled), r.rules.Rows) {
		return nil, errorAt(filled[longest].number, "this row should have the label %s: is a row missing or out of order?", labels.labels[longest])
	}
	for i := range longest {
		w := &filled[i]
		hadBlanks := slices.Contains(w.cells, blank) || len(w.filled()) == len([]rune(labels.labels[i]))
		w.cells, _ = cutLabel(w.cells, labels.labels[i], r.rules.Columns)
		// A label fixes the left edge, so empty fields at the right edge do not matter.
		if hadBlanks {
			w.cells = []rune(fmt.Sprintf("%-*s", r.rules.Columns, strings.TrimRight(string(w.cells), string(blank))))
		}
	}
	return filled, r.useLabels(filled[0].number, labels, false)
}

// countLabelled returns how many rows, from the first on, bear their label.
func (r *reader) countLabelled(rows []row, labels *labelling) int {
	for i, w := range rows {
		if i == game.MaxSide {
			return i
		}
		if _, ok := cutLabel(w.cells, labels.labels[i], r.rules.Columns); !ok {
			return i
		}
	}
	return len(rows)
}

// settleBlanks decides whether empty fields are untried cells, as in a sheet
// with only the shots filled in, or a mere margin round a board without gaps.
func (r *reader) settleBlanks(rows []row) []row {
	var trimmed []row
	hasUntried, complete := false, true
	for _, w := range rows {
		filled := w.filled()
		if len(filled) == 0 {
			continue
		}
		complete = complete && len(filled) == r.rules.Columns
		hasUntried = hasUntried || slices.ContainsFunc(filled, func(c rune) bool {
			m, chosen, known := r.meaning(c)
			return known && !chosen && m == untried
		})
		if len(filled) >= r.rules.Columns || len(w.cells) != r.rules.Columns {
			w.cells = []rune(strings.Trim(string(w.cells), string(blank)))
		}
		if len(filled) == r.rules.Columns {
			w.cells = filled
		}
		trimmed = append(trimmed, w)
	}
	if hasUntried || complete && len(trimmed) == r.rules.Rows {
		return trimmed
	}
	return rows
}

// readCells checks the board's size and gives each symbol its meaning.
func (r *reader) readCells(rows []row) (*drawing, error) {
	d := &drawing{}
	var used [marks][]rune // the usual symbols met so far
	for i, w := range rows {
		if i == r.rules.Rows {
			return nil, r.wrongSize(rows, w.number, fmt.Sprintf("the board has %d rows", len(rows)))
		}
		for column, symbol := range w.cells {
			m, err := r.readSymbol(w.number, symbol, &used)
			if err != nil {
				return nil, err
			}
			if column < r.rules.Columns {
				d.cells[m] = d.cells[m].With(game.At(i, column))
			}
		}
		if len(w.cells) != r.rules.Columns {
			return nil, r.wrongSize(rows, w.number, fmt.Sprintf("this row has %d cells", len(w.cells)))
		}
		d.lines = append(d.lines, w.number)
	}
	if len(rows) < r.rules.Rows {
		return nil, r.wrongSize(rows, rows[len(rows)-1].number, fmt.Sprintf("the board ends after row %d", len(rows)))
	}
	return d, nil
}

// readSymbol refuses a second symbol for one meaning: whoever draws both "." and
// "-" most likely means a miss by one of them.
func (r *reader) readSymbol(line int, symbol rune, used *[marks][]rune) (mark, error) {
	m, chosen, known := r.meaning(symbol)
	if !known && symbol != blank {
		example := r.symbols.example
		if unicode.IsPrint(symbol) {
			example = fmt.Sprintf(example, symbol)
		} else {
			example = fmt.Sprintf(example, '*')
		}
		return 0, errorAt(line, "unknown symbol %q: say what it means with --legend or a legend line, as in \"legend: %s\"", symbol, example)
	}
	if chosen || slices.Contains(used[m], symbol) {
		return m, nil
	}
	if len(used[m]) > 0 {
		first := used[m][0]
		if fold(first) != fold(symbol) {
			return 0, errorAt(line, "%s and %s would both mean %s: settle the conflict with --legend or a legend line, as in \"legend: %s\"",
				describe(first), describe(symbol), r.symbols.names[m], fmt.Sprintf(r.symbols.example, max(first, symbol)))
		}
		r.note(line, "%q and %q are both read as %s; a legend can tell them apart", first, symbol, r.symbols.names[m])
	}
	used[m] = append(used[m], symbol)
	return m, nil
}

func describe(symbol rune) string {
	if symbol == blank {
		return "an empty field"
	}
	return fmt.Sprintf("%q", symbol)
}

// wrongSize reports a board that is not the rules' size, with the flag to use if
// it is a regular board of another.
func (r *reader) wrongSize(rows []row, line int, fault string) error {
	hint := ""
	columns := len(rows[0].cells)
	if len(rows) <= game.MaxSide && columns <= game.MaxSide && !slices.ContainsFunc(rows, func(w row) bool { return len(w.cells) != columns }) {
		hint = fmt.Sprintf("; for a %[1]dx%[2]d game, use --size %[1]dx%[2]d", len(rows), columns)
		for _, name := range game.Presets() {
			if rules, err := game.Preset(name); err == nil && rules.Rows == len(rows) && rules.Columns == columns {
				hint += " or --rules " + name
				break
			}
		}
	}
	return errorAt(line, "%s, but the rules' board is %s%s", fault, r.rules.Get("size"), hint)
}
