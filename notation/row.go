package notation

import (
	"slices"
	"strings"
)

//	row = [label] {symbol} [label]

// maxRowLength bounds a row, in bytes, above what a whole board takes on one line.
const maxRowLength = 4000

// A row is a line of a drawn board as its symbols. An empty field is "".
type row struct {
	line
	cells []string
	label string // the number or the letter that the cells start with, be it a label or not
}

// dressing is what Markdown and program text put round symbols.
var dressing = strings.NewReplacer("│", "|", "┃", "|", "║", "|", "…", "...", `\#`, "#", `\-`, "-", "`", "", "'", "", "[ ]", ".", "- [", "", "[", "", "]", "", "{", "", "}", "", "| **", "| ", "** |", " |")

func (p *parser) row(l line) row {
	w := row{line: l}
	if len(l.text) > maxRowLength {
		return w
	}
	text := withoutRemark(dressing.Replace(l.text))
	fields, items := splitFields(text, separatorOf(text)), splitAt(text, margins)
	w.cells = make([]string, 0, len(text))
	// A word or two are a title or a shot, and no row of words.
	spelt := max(len(fields), len(items)) >= min(max(p.rules.Columns, 2), 4)
	for _, field := range fields {
		if field == "" {
			w.cells = append(w.cells, "")
		}
		for _, item := range splitAt(field, margins+":()") {
			// The point of "1.0", or of the label "1.", is no cell.
			if number, fraction, _ := strings.Cut(item, "."); len(items) > 1 && isNumber(strings.TrimPrefix(number, "-")) && strings.Trim(fraction, "0") == "" {
				item = number
			}
			w.cells = append(w.cells, symbolsIn(item, spelt)...)
		}
	}
	if cells := filled(w.cells); len(cells) > 0 {
		if number := items[0][:len(items[0])-len(strings.TrimLeftFunc(items[0], isDigit))]; len(number) <= len("16") {
			w.label = either(isLetter(cells[0]), strings.ToUpper(cells[0]), number)
		}
	}
	return w
}

// withoutRemark cuts a comment off a row. It has a word, unlike the "#" of a wreck.
func withoutRemark(text string) string {
	isProse := func(word string) bool { return isWord(word) && !isLetter(word) && !wordSymbols.has(word) }
	for i := range text {
		if i > 0 && text[i-1] != ' ' && text[i-1] != '\t' {
			continue
		}
		remark, marked := strings.CutPrefix(text[i:], "# ")
		if strings.HasPrefix(text[i:], "//") || marked && slices.ContainsFunc(words(remark[:strings.IndexAny(remark+"#", "#,;|")]), isProse) {
			return strings.TrimRight(text[:i], " ")
		}
	}
	return text
}

func (w row) joined() string { return strings.Join(w.cells, "") }

func (w row) isDrawn() bool {
	return slices.ContainsFunc(w.cells, func(s string) bool { return s != "" })
}

// isDashes reports whether the row is a ruler, unless it is a row of untried cells.
func (w row) isDashes() bool { return w.isDrawn() && strings.Trim(w.joined(), "-_") == "" }

// isBanner reports whether a row may as well be a line of # or - under a title.
func (p *parser) isBanner(w row) bool {
	return strings.Trim(w.joined(), "#-_") == "" && (len(distinct(filled(w.cells))) < 2 || len(w.cells) != p.rules.Columns)
}

// unlabelled returns the cells of a row between its label and a repeat of it.
func (p *parser) unlabelled(w row) []string {
	if w.label == "" {
		return w.cells
	}
	start, size, columns := slices.Index(w.cells, filled(w.cells)[0]), len([]rune(w.label)), p.rules.Columns
	cells := w.cells[start+size:]
	if len(cells) == columns+size && strings.EqualFold(strings.Join(cells[columns:], ""), w.label) {
		cells = cells[:columns]
	}
	// A sheet may have empty columns between the labels and its first cell.
	for ; start+1 < p.indent && len(cells) > 0 && cells[0] == ""; start++ {
		cells = cells[1:]
	}
	// A label fixes the left edge, so a sheet's empty fields at the right edge do not matter.
	if len(cells) == 0 || slices.Contains(w.cells, "") || strings.Contains(w.text, "\t") && !strings.Contains(w.text, " ") {
		cells = slices.Concat(cells, make([]string, columns))
		for len(cells) > columns && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
	}
	return cells
}

// strangers returns the symbols of a row, besides any label, that mean nothing.
func (p *parser) strangers(w row) []string {
	return keep(p.unlabelled(w), func(s string) bool { return !p.isSymbol(s) })
}

// isFullRow reports whether a line is a whole row of known symbols.
func (p *parser) isFullRow(l line) bool {
	const shot = len("5hm") // the most symbols that could also be a shot
	w := p.row(l)
	return len(w.cells) >= p.rules.Columns && len(filled(w.cells)) > shot && len(p.strangers(w)) == 0
}

// isRow tells a row from a title or a comment. It has only known symbols, or else a
// row's width and no word with two unknown ones. A lone number above a board is its size.
func (p *parser) isRow(w row) bool {
	strangers, extra := p.strangers(w), len(w.cells)-p.rules.Columns
	if len(strangers) == 0 {
		return len(w.cells) > 0 && (!strings.EqualFold(w.label, w.text) || extra == 0 || p.indent > 0)
	}
	prose := slices.ContainsFunc(words(w.text), func(word string) bool { return len(distinct(slices.DeleteFunc(symbolsIn(word, true), p.isSymbol))) > 1 })
	whole := len(w.cells) >= p.rules.Rows*p.rules.Columns
	if w.isComment() {
		return !prose && extra == 0 && len(keep(strangers, hasWord)) <= 1 || whole && w.text[0] == '#' && slices.Equal(distinct(strangers), []string{"/"})
	}
	return !prose && (extra == 0 || extra > 0 && extra <= len("16") && !p.startsShot(w.text) || whole) && !strings.Contains(w.text, "[[")
}
