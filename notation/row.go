package notation

import (
	"regexp"
	"slices"
	"strings"
)

//	row   = [label] {symbol} [label]
//	array = [name "="] "[" {"[" row "]"} "]" | [name "="] "[" {row} "]"
//
// Braces and parentheses do for brackets.

// maxRowLength bounds a row in bytes, above what a whole board takes on one line.
const maxRowLength = 4000

// A row is a line of a drawn board as its symbols, labels and all. An empty field is "".
type row struct {
	line
	cells []string
}

var (
	// What Markdown and program text put round symbols.
	dressing    = strings.NewReplacer("│", "|", "┃", "|", "║", "|", "…", "...", `\#`, "#", `\-`, "-", "`", "", "'", "", "[ ]", ".", "- [", "", "[", "", "]", "", "{", "", "}", "")
	decoration  = regexp.MustCompile(`^(\d\d?)\.( )|(\| *)\*\*(\w+|\pL)\*\*`) // a full stop after a label, and bold type
	decimals    = regexp.MustCompile(`^(-?\d\.0*[ ,;\t]+)+-?\d\.0*$`)
	fraction    = regexp.MustCompile(`\.0*`)
	byChance    = regexp.MustCompile(`^\d\d?$|^# .*\pL\pL`)
	lineComment = regexp.MustCompile(`(#|//).*`)
	arrayStart  = regexp.MustCompile(`\[[\["']`)
	firstNumber = regexp.MustCompile(`\d+`)
	innermost   = regexp.MustCompile(`[\[{(]([^\[\]{}()]*)[\]})]`)
)

func (p *parser) row(l line) row {
	w := row{line: l}
	if len(l.text) > maxRowLength {
		return w
	}
	text := dressing.Replace(l.text)
	if decimals.MatchString(text) {
		text = fraction.ReplaceAllString(text, "")
	}
	text = decoration.ReplaceAllString(text, "$1$2$3$4")
	// A word or two are a title or a shot, and no row of words.
	fields := splitFields(text, separatorOf(text))
	spelt := max(len(fields), len(splitAt(text, margins))) >= min(max(p.rules.Columns, 2), 4)
	for _, field := range fields {
		if field == "" {
			w.cells = append(w.cells, "")
		}
		for _, item := range splitAt(field, margins+":()") {
			if spelt {
				w.cells = append(w.cells, symbolsIn(item)...)
			} else {
				w.cells = append(w.cells, strings.Split(item, "")...)
			}
		}
	}
	// A "#" that leaves a whole row before it, and has more than symbols after it, starts a comment.
	if at := max(strings.LastIndex(l.text, " #"), strings.Index(l.text, " //")); at > 0 && len(p.strangers(w)) > 0 {
		if bare := p.row(line{l.number, strings.ReplaceAll(l.text[:at], " #", "\t#"), l.raw}); len(bare.cells) >= p.rules.Columns && len(p.strangers(bare)) == 0 {
			return bare
		}
	}
	return w
}

// filled returns the row's symbols without its empty fields.
func (w row) filled() []string { return keep(w.cells, func(s string) bool { return s != "" }) }

func (w row) joined() string { return strings.Join(w.cells, "") }

func (w row) isDrawn() bool { return w.joined() != "" }

// isDashes reports whether the row is a ruler, unless it is a row of untried cells.
func (w row) isDashes() bool { return w.isDrawn() && strings.Trim(w.joined(), "-_") == "" }

// strangers returns the symbols of a row, between any labels, that mean nothing.
func (p *parser) strangers(w row) []string {
	filled := w.filled()
	n := 0 // symbols in the label
	if len(filled) > 0 && isLetter(filled[0]) {
		n = 1
	} else if len(filled) > 0 && isNumber(filled[0]) {
		n = len(firstNumber.FindString(w.text))
	}
	if n > len("16") || n > len(filled) || n == len(w.cells) {
		n = 0
	}
	label, rest := filled[:n], filled[n:]
	if end := len(rest) - n; end >= 0 && slices.Equal(rest[end:], label) {
		rest = rest[:end]
	}
	return slices.DeleteFunc(rest, p.isSymbol)
}

// isFullRow reports whether a line is a whole row of known symbols.
func (p *parser) isFullRow(l line) bool {
	const shot = len("5hm") // the most symbols that could also be a shot
	w := p.row(l)
	return len(w.cells) >= p.rules.Columns && len(w.filled()) > shot && len(p.strangers(w)) == 0
}

// isRow tells a row from a title or a comment. It has only known symbols, or else a
// row's width and no word with two unknown ones.
func (p *parser) isRow(w row) bool {
	strangers, extra := p.strangers(w), len(w.cells)-p.rules.Columns
	if p.indent > 0 && (isLetter(w.text) || isNumber(w.text)) {
		return true // a sheet's row with nothing but its label
	}
	if len(strangers) == 0 {
		// A judge sends the board's size first, and "# hmm" is made of symbols only by chance.
		return extra == 0 || len(w.cells) > 0 && !byChance.MatchString(w.text)
	}
	prose := slices.ContainsFunc(words(w.text), func(word string) bool { return len(distinct(slices.DeleteFunc(symbolsIn(word), p.isSymbol))) > 1 })
	if w.isComment() {
		oneLine := w.text[0] == '#' && slices.Equal(distinct(strangers), []string{"/"}) && len(w.cells) > p.rules.Rows*p.rules.Columns
		return oneLine || !prose && extra == 0 && len(keep(strangers, hasWord)) <= 1
	}
	fits := extra >= 0 && extra <= len("16") || len(w.cells) >= p.rules.Rows*p.rules.Columns
	labels := len(distinct(w.cells)) == len(w.cells) && len(w.cells) > 3 && len(keep(strangers, hasWord)) > len(w.cells)/2
	return !prose && fits && !labels && !strings.Contains(w.text, "[[") && (extra == 0 || extra > len("16") || p.gameWords(w.text) == 0)
}

// isBanner reports whether a row may as well be a line of # or - under a title.
func (p *parser) isBanner(w row) bool {
	return strings.Trim(w.joined(), "#-_") == "" && (len(distinct(w.filled())) < 2 || len(w.cells) != p.rules.Columns)
}

// isBorder reports whether a line is only a frame, a Markdown rule or a code fence.
func (p *parser) isBorder(l line) bool {
	isFrame := func(c rune) bool {
		return strings.ContainsRune("+=:`", c) && !p.isSymbol(string(c)) || c >= '─' && c <= '╿' && !strings.ContainsRune("│┃", c) && c != '║'
	}
	rest := strings.TrimFunc(l.text, func(c rune) bool { return isFrame(c) || strings.ContainsRune(margins+"-│┃║", c) })
	return rest == "" && (strings.ContainsFunc(l.text, isFrame) || strings.Count(l.text, "|") > 2 && strings.Contains(l.text, "--"))
}

// unfold returns the rows of a board that is drawn on one line: parted by
// something that does not part its cells, or else of the rules' size.
func (p *parser) unfold(w row) (rows []row) {
	for _, separator := range []string{"/", ";", "|", ",", " "} {
		rows = nil
		for part := range strings.SplitSeq(strings.Trim(dressing.Replace(w.text), margins), separator) {
			rows = append(rows, p.row(line{w.number, strings.TrimSpace(part), w.raw}))
		}
		if len(rows) > 1 && every(rows, func(w row) bool { return len(w.filled()) >= 2 }) {
			return rows
		}
	}
	if len(w.cells) != p.rules.Rows*p.rules.Columns {
		return []row{w}
	}
	rows = nil
	for cells := range slices.Chunk(w.cells, p.rules.Columns) {
		rows = append(rows, row{w.line, cells})
	}
	return rows
}

// array returns the lines with their array, if they have one, as a line for each row.
func (p *parser) array(lines []line) []line {
	text := joinLines(lines)
	from, to := widestBrackets(text)
	if to-from > maxRows*maxRowLength {
		return lines
	}
	first, last := strings.Count(text[:from], "\n"), strings.Count(text[:to], "\n")
	name, body := text[strings.LastIndexByte(text[:from], '\n')+1:from], text[from:to]
	after, _, _ := strings.Cut(text[to:], "\n")
	groups := keep(innermost.FindAllStringSubmatchIndex(body, -1), func(at []int) bool { return strings.TrimSpace(body[at[2]:at[3]]) != "" })
	between := lineComment.ReplaceAllString(innermost.ReplaceAllString(body, " "), "")
	switch fields := strings.Count(between, ":"); {
	case len(groups) == 0, len(groups) == 1 && first == last && (!strings.ContainsAny(name+between, "=:") || len(body) < p.rules.Rows*p.rules.Columns):
		return lines // a remark in brackets, or a row
	case strings.Trim(uncommented(after), margins+".") != "", p.gameWords(between) > 0, p.gameWords(name) > 1:
		return lines // more would be lost than a name such as "hit_map"
	case fields > 1 && (len(groups) != p.rules.Rows && len(groups) != 1 || slices.ContainsFunc(words(between), wordSet("rules fleet touch announce legend").has)):
		return lines // a second board, or a rule
	case fields > 1:
		p.note(lines[first].number, "only the array is read, and the other fields are left out")
	}
	var rows []line
	for _, at := range groups {
		i, parts := first+strings.Count(body[:at[2]], "\n"), strings.Split(body[at[2]:at[3]], "\n")
		if len(groups) > 1 {
			parts = []string{strings.Join(parts, " ")}
		}
		for k, part := range parts {
			// A comma after the last item is no empty field.
			if part = strings.TrimSuffix(strings.TrimSpace(part), ","); part != "" {
				rows = append(rows, line{lines[i+k].number, part, lines[i+k].raw})
			}
		}
	}
	return slices.Concat(lines[:first], rows, lines[last+1:])
}

// joinLines returns lines as one text, in which comments are empty lines.
func joinLines(lines []line) string {
	var text strings.Builder
	for _, l := range lines {
		if !l.isComment() || l.text[0] == '"' { // a row in quotes may start with #
			text.WriteString(l.text)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// widestBrackets returns the longest stretch of a text that is in brackets.
func widestBrackets(text string) (from, to int) {
	start, depth := 0, 0
	for i, c := range text {
		switch {
		case strings.ContainsRune("[{(", c):
			if depth++; depth == 1 {
				start = i
			}
		case strings.ContainsRune("]})", c) && depth > 0:
			if depth--; depth == 0 && i+1-start > to-from {
				from, to = start, i+1
			}
		}
	}
	return from, to
}
