package notation

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
)

// headings lists what the columns of a table of shots may be called.
var headings = map[string][]string{
	"cell":   strings.Fields("cell square coordinate coordinates coord coords target position location guess клетка координата feld koordinate"),
	"move":   strings.Fields("shot move turn round no nr n number ход выстрел zug schuss"), // the cell, if no other column has it
	"row":    strings.Fields("row x ряд строка zeile reihe"),
	"column": strings.Fields("column col y столбец spalte"),
	"answer": strings.Fields("result answer outcome response reply status результат ответ ergebnis antwort"),
	"ship":   strings.Fields("ship name type sunk sank vessel корабль schiff"),
	"player": strings.Fields("player side shooter who игрок spieler"),
}

// A table is the heading above shots saved as CSV or Markdown. Its columns may
// come in any order, and those that say nothing of the shot are passed over.
type table struct {
	separator rune
	width     int
	cell      []int // the cell's column, or those of its row and its column
	answer    []int
	player    int    // a column, or -1
	shooter   string // the first entry in that column
}

// maxHeading bounds the length of a heading line, in bytes.
const maxHeading = 400

// parseTable returns nil unless the line is the heading of a table of shots.
func parseTable(text string) *table {
	if len(text) > maxHeading || hasDigit(text) {
		return nil
	}
	t := &table{separator: separatorOf(text), player: -1}
	titles := splitFields(text, t.separator)
	if (line{text: text}).comment() && (t.separator == ' ' || !slices.Contains(titles, "#")) {
		return nil
	}
	columns := map[string][]int{}
	for i, title := range titles {
		role := roleOf(title)
		columns[role] = append(columns[role], i)
	}
	switch moves := columns["move"]; {
	case len(columns["cell"]) > 0:
		t.cell = columns["cell"][:1]
	case len(columns["row"]) == 1 && len(columns["column"]) == 1:
		t.cell = []int{columns["row"][0], columns["column"][0]}
	case len(moves) > 0 && len(columns["answer"]) > 0:
		t.cell = moves[len(moves)-1:] // any before it number the moves
	default:
		return nil
	}
	t.answer = columns["answer"]
	if len(t.answer) == 0 && (len(t.cell) == 2 || t.separator != ' ') {
		t.answer = columns["other"]
	}
	if len(t.answer) == 0 || t.separator == ' ' && len(t.cell) == 1 && len(columns["other"]) > 0 {
		return nil
	}
	t.answer, t.width = slices.Concat(t.answer, columns["ship"]), len(titles)
	if len(columns["player"]) > 0 {
		t.player = columns["player"][0]
	}
	return t
}

func roleOf(title string) string {
	list := words(title)
	if len(list) == 0 || len(list) == 2 && slices.Contains([]string{"no", "nr", "number"}, list[1]) && slices.Contains(moveWords, list[0]) {
		return "number"
	}
	// "Shot result" is an answer, and "ship name" a ship.
	for _, role := range []string{"player", "answer", "row", "column", "cell", "ship", "move"} {
		if len(list) <= 2 && slices.ContainsFunc(list, func(word string) bool { return slices.Contains(headings[role], word) }) {
			return role
		}
	}
	return "other"
}

// separatorOf returns what stands between the fields of a line, or else a space.
func separatorOf(text string) rune {
	for _, separator := range "|;,\t" {
		if strings.ContainsRune(text, separator) {
			return separator
		}
	}
	return ' '
}

func splitFields(text string, separator rune) []string {
	if separator == ' ' {
		return strings.Fields(text)
	}
	if separator == '|' {
		text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "|"), "|")
	}
	fields := strings.Split(text, string(separator))
	if strings.Contains(text, `"`) {
		quoted := csv.NewReader(strings.NewReader(text))
		quoted.Comma, quoted.LazyQuotes, quoted.TrimLeadingSpace = separator, true, separator != '\t'
		if unquoted, err := quoted.Read(); err == nil {
			fields = unquoted
		}
	}
	for i, field := range fields {
		fields[i] = strings.Trim(field, " \t\"")
	}
	return fields
}

// readTableRow returns a row of the table as an ordinary line: cell, then answer.
func (r *reader) readTableRow(l line) (string, error) {
	t := r.table
	fields := splitFields(l.text, t.separator)
	if len(fields) <= max(slices.Max(t.cell), t.answer[0]) {
		if len(t.cell) == 2 && t.cell[0] > t.cell[1] {
			return "", fmt.Errorf("%.40q does not have the columns of the heading above it", l.text)
		}
		return l.text, nil
	}
	fields = append(fields, make([]string, max(0, t.width-len(fields)))...)
	if t.player >= 0 {
		if t.shooter == "" {
			t.shooter = fields[t.player]
		}
		if who := fields[t.player]; who != "" && !strings.EqualFold(who, t.shooter) {
			return "", fmt.Errorf("both %.40q and %.40q fire here, but a record holds one side's shots", t.shooter, who)
		}
	}
	if len(t.cell) == 2 && !r.lettersSet && r.alphabet == 0 && isLetter(fields[t.cell[0]]) != isLetter(fields[t.cell[1]]) {
		r.letters.Columns, r.lettersSet = isLetter(fields[t.cell[1]]), true
	}
	var parts []string
	for _, i := range slices.Concat(t.cell, t.answer) {
		if !slices.Contains([]string{"none", "n/a", "na", "null"}, strings.ToLower(fields[i])) {
			parts = append(parts, strings.TrimSuffix(fields[i], ".0"))
		}
	}
	// Fields past the heading's are the rest of a ship's name.
	if slices.Contains(t.answer, t.width-1) {
		parts = append(parts, fields[t.width:]...)
	}
	return strings.Join(parts, " "), nil
}
