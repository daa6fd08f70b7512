package notation

import (
	"fmt"
	"slices"
	"strings"

	"example.com/battleship/game"
)

//	column labels = [corner] label {label}

// A labelling is the labels of a board's rows or columns, in order.
type labelling []string

func numbers(format string, first, wrap int) (l labelling) {
	for i := range game.MaxSide {
		l = append(l, fmt.Sprintf(format, (first+i)%wrap))
	}
	return l
}

var usualLabellings = []labelling{
	strings.Split(latin, ""), strings.Split(cyrillic, ""),
	numbers("%d", 1, 100), numbers("%d", 0, 100), numbers("%d", 1, 10), numbers("%02d", 1, 100), numbers("%02d", 0, 100), numbers("%d", 0, 10),
}

// labellings returns the usual ones and, if they can be one, the letters drawn.
// The usual letters in another order are no alphabet, but a board out of order.
func (p *parser) labellings(drawn []string) []labelling {
	letters := strings.ToUpper(strings.Join(drawn, ""))
	sorted := string(slices.Sorted(slices.Values([]rune(letters))))
	if !isAlphabet(letters) || strings.HasPrefix(latin, sorted) || strings.HasPrefix(cyrillic, sorted) || p.mostlySymbols(drawn) {
		return usualLabellings
	}
	return append(slices.Clip(usualLabellings), strings.Split(letters, ""))
}

func (p *parser) mostlySymbols(list []string) bool { return 2*len(keep(list, p.isSymbol)) > len(list) }

// columnLabels returns how a line labels the columns, or nil if it does not.
func (p *parser) columnLabels(w row, below []line) labelling {
	filled, list, columns := w.filled(), words(w.text), p.rules.Columns
	if every(filled, p.isSymbol) {
		return nil
	}
	// Letters of one's own stand apart, or in capitals above numbered rows, unlike those of a title.
	var own []string
	apart := (len(list) == columns || len(list) == columns+1) && every(list[1:], isLetter)
	numbered := len(below) > 0 && strings.IndexFunc(strings.TrimLeft(below[0].text, margins), isDigit) == 0
	if packed := numbered && len(list) == 1 && len(filled) == columns && w.text == strings.ToUpper(w.text); (apart || packed) && columns > 2 {
		own = filled[max(0, len(filled)-columns):]
	}
	text := strings.ToUpper(w.joined())
	for _, labels := range p.labellings(own) {
		// The board may be of another size than the rules', which its rows will show.
		for count := len(labels); count > 0; count-- {
			corner, ok := strings.CutSuffix(text, strings.Join(labels[:count], ""))
			cornered := len(corner) <= len("ROW/COLUMN") && !hasDigit(corner) && (count > 1 || corner == "" && w.cells[0] == "")
			if ok && (count == columns && cornered || count > 3 && corner == "") {
				return labels
			}
		}
	}
	return nil
}

// rowLabels removes the rows' labels, if they have any, and checks their order.
func (p *parser) rowLabels(all []row) ([]row, error) {
	rows := keep(all, row.isDrawn)
	var own []string
	if len(rows) == p.rules.Rows && len(rows) > 1 && every(rows, func(w row) bool { return len(w.cells) > p.rules.Columns }) {
		for _, w := range rows {
			own = append(own, w.filled()[0])
		}
	}
	labels, longest := labelling(nil), 0
	for _, l := range p.labellings(own) {
		n := 0
		for n < min(len(rows), len(l)) && strings.HasPrefix(strings.ToUpper(rows[n].joined()), l[n]) {
			n++
		}
		if n > longest {
			labels, longest = l, n
		}
	}
	if labels == nil && own != nil && len(distinct(own)) == len(own) && hasWord(own[0]) && !p.mostlySymbols(own) {
		return nil, errorAt(rows[0].number, "the rows' labels are out of order: from the top, they must run 1, 2, 3 or A, B, C")
	}
	if labels == nil {
		return all, nil
	}
	// What starts a row may be a cell, such as the 0 or 1 of a layout.
	few, narrow := longest < min(len(rows), 3), len(rows[0].cells) <= p.rules.Columns
	if few && narrow || (few || narrow) && p.isSymbol(rows[0].filled()[0]) {
		return all, nil
	}
	if longest < min(len(rows), p.rules.Rows) {
		return nil, errorAt(rows[longest].number, "this row should have the label %s: is a row missing or out of order?", labels[longest])
	}
	for i, label := range labels[:longest] {
		rows[i].cells = p.cutLabel(rows[i], label)
	}
	p.line = rows[0].number
	return rows, p.useLabels(labels, false)
}

// cutLabel returns the cells of a row between its label and a repeat of it.
func (p *parser) cutLabel(w row, label string) []string {
	size, columns := len([]rune(label)), p.rules.Columns
	start := slices.IndexFunc(w.cells, func(s string) bool { return s != "" })
	cells := w.cells[start+size:]
	if len(cells) == columns+size && strings.EqualFold(strings.Join(cells[columns:], ""), label) {
		cells = cells[:columns]
	}
	// A sheet may have empty columns between these labels and its first cell.
	for ; start+1 < p.indent && len(cells) > 0 && cells[0] == ""; start++ {
		cells = cells[1:]
	}
	// A label fixes the left edge, so a sheet's empty fields at the right edge do not matter.
	if len(cells) == 0 || slices.Contains(w.cells, "") || strings.Contains(w.text, "\t") && !strings.Contains(w.text, " ") {
		for len(cells) > columns && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		cells = slices.Concat(cells, make([]string, max(0, columns-len(cells))))
	}
	return cells
}

// useLabels makes cells take their names from a board's labels.
func (p *parser) useLabels(labels labelling, ofColumns bool) error {
	letters := strings.Join(labels, "")
	if hasDigit(letters) {
		p.numbered = p.numbered || p.numberedColumns && !ofColumns
		p.numberedColumns = ofColumns
		if fromZero := strings.Trim(labels[0], "0") == ""; p.settle("origin") {
			p.letters.FromZero = fromZero
		} else if fromZero != p.letters.FromZero {
			p.note(p.line, "these labels count from %s, but cells are numbered from %d", labels[0], p.letters.origin())
		}
		return nil
	}
	if !p.settle("letters") && p.letters.Columns != ofColumns {
		return p.errorf("the letters label the %s here, but the %s elsewhere", axis(ofColumns), axis(!ofColumns))
	}
	if p.letters.Columns = ofColumns; p.settle("alphabet") {
		if p.letters.setAlphabet(letters); p.letters.Alphabet != "" {
			p.note(p.line, "the labels %s are taken for the alphabet", letters)
		}
	}
	if drawn := strings.Join(labels[:min(p.lettered(), len(labels))], ""); !strings.HasPrefix(p.letters.alphabet(), drawn) {
		return p.errorf("the labels are %s here, but the alphabet is %s", drawn, p.letters.alphabet())
	}
	return nil
}

// lettered returns how many rows or columns have a letter.
func (p *parser) lettered() int {
	if p.letters.Columns {
		return p.rules.Columns
	}
	return p.rules.Rows
}

func axis(columns bool) string {
	if columns {
		return "columns"
	}
	return "rows"
}
