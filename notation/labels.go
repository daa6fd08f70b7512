package notation

import (
	"slices"
	"strings"

	"example.com/battleship/game"
)

//	column labels = [corner] {label}

// labelRuns are the usual labels, run together.
var labelRuns = []string{latin, cyrillic, "12345678910111213141516", "0123456789101112131415", "1234567890123456", "0123456789012345"}

// unpadded returns the label "01" as "1".
func unpadded(label string) string {
	return either(len(label) == 2, strings.TrimPrefix(label, "0"), label)
}

func isUsualRun(text string) bool {
	return text != "" && slices.ContainsFunc(labelRuns, func(run string) bool { return strings.HasPrefix(run, text) })
}

// isOwnAlphabet reports whether labels are letters of a user's own. The usual ones in
// another order are not, but a board out of order.
func (p *parser) isOwnAlphabet(labels []string) bool {
	return len(labels) > 1 && every(labels, isLetter) && len(distinct(labels)) == len(labels) &&
		2*len(keep(labels, p.isSymbol)) <= len(labels) && !isUsualRun(strings.Join(slices.Sorted(slices.Values(labels)), ""))
}

// columnLabels returns the labels of a line that labels the columns, or nil.
func (p *parser) columnLabels(l line, below []line) []string {
	items, columns := words(l.text), p.rules.Columns
	// Besides its labels, the line may have one symbol in the corner.
	letters := len([]rune(strings.Join(items, "")))
	if len(items) > game.MaxSide+2 || letters < min(columns, 4) {
		return nil
	}
	if symbols := filled(p.row(line{text: strings.TrimLeft(l.text, "#")}).cells); len(symbols) > letters+1 || every(symbols, p.isSymbol) {
		return nil
	}
	for corner := range min(len(items), 3) {
		labels := strings.Fields(strings.ToUpper(strings.Join(items[corner:], " ")))
		if len(labels) > 1 {
			labels = mapped(labels, unpadded)
		}
		run := strings.Join(labels, "")
		// Packed letters of one's own stand in capitals above numbered rows, unlike those of a title.
		own := len(labels) > 1 || run == strings.Trim(l.text, margins) && len(below) > 0 && isNumber(p.row(below[0]).label)
		if len(labels) == 1 {
			labels = strings.Split(run, "")
		}
		// The board may be of another size than the rules', which its rows will show.
		fits := len(labels) == columns && (columns > 1 || strings.ContainsAny(l.raw[:1], margins)) && !hasDigit(strings.Join(items[:corner], ""))
		if isUsualRun(run) && (fits || corner == 0 && len(labels) > 3) || fits && own && columns > 2 && p.isOwnAlphabet(labels) {
			return labels
		}
	}
	return nil
}

// rowLabels removes the rows' labels, if they have any. What starts a row may also be
// a cell, such as the 0 or 1 of a layout.
func (p *parser) rowLabels(all []row) ([]row, []string) {
	rows := keep(all, row.isDrawn)
	if len(rows) == 0 || rows[0].label == "" {
		return all, nil
	}
	labels := mapped(rows, func(w row) string { return unpadded(w.label) })
	wide, usual := len(rows[0].cells) > p.rules.Columns, isUsualRun(strings.Join(labels, "")) && !slices.Contains(labels, "")
	switch p.line = rows[0].number; {
	case usual && (wide || !every(labels, p.isSymbol)), wide && p.isOwnAlphabet(labels):
		for i, w := range rows {
			rows[i].cells = p.unlabelled(w)
		}
		p.useLabels(labels, false)
		return rows, labels
	case wide && !p.isSymbol(labels[0]):
		p.fail("the rows' labels are %s: from the top, they must run 1, 2, 3 or A, B, C, with no row missing", quoteSome(labels))
	}
	return all, nil
}

// useLabels makes cells take their names from a board's labels.
func (p *parser) useLabels(labels []string, ofColumns bool) {
	letters := strings.Join(labels, "")
	if hasDigit(letters) {
		if fromZero := labels[0] == "0"; p.settle("origin") {
			p.letters.FromZero = fromZero
		} else if fromZero != p.letters.FromZero {
			p.note("these labels count from %s, but cells are numbered from %d", labels[0], p.letters.origin())
		}
		return
	}
	if !p.settle("letters") && p.letters.Columns != ofColumns {
		p.fail("the letters label the %s here, but the %s elsewhere", axis(ofColumns), axis(!ofColumns))
	}
	if p.letters.Columns = ofColumns; p.settle("alphabet") {
		if p.letters.setAlphabet(letters); p.letters.Alphabet != "" {
			p.note("the labels %s are taken for the alphabet", letters)
		}
	}
	if !strings.HasPrefix(p.letters.alphabet(), letters) {
		p.fail("the labels are %s here, but the alphabet is %s", letters, p.letters.alphabet())
	}
}
