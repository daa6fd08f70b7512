package notation

import (
	"regexp"
	"slices"
	"strings"
)

// A board as a program prints it, on one line or many:
//
//	array = [name "="] "[" {"[" cells "]"} "]" | [name "="] "[" cells "]"
//
// Braces and parentheses do for brackets. An array is unfolded into one line a
// row, which are then read as any drawing is.

var (
	comments    = regexp.MustCompile(`(#|//)[^\r\n]*`)
	innermost   = regexp.MustCompile(`[\[{(]([^\[\]{}()]*)[\]})]`)
	namedArray  = regexp.MustCompile(`[=:]\s*\[\[`)
	wholeNumber = regexp.MustCompile(`(\d)\.0*([ ,;\t]|$)`)
)

// joinLines returns lines as one text, in which comments are empty lines.
func joinLines(lines []line) string {
	var text strings.Builder
	for _, l := range lines {
		if !l.comment() || l.text[0] == '"' { // a row in quotes may start with #
			text.WriteString(l.text)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// unfoldArray returns the lines with their array, if they have one, as its rows.
func (r *reader) unfoldArray(lines []line) []line {
	text := joinLines(lines)
	from, to := widestBrackets(text)
	if from == to || to-from > maxRows*maxRowLength {
		return lines
	}
	first, last := strings.Count(text[:from], "\n"), strings.Count(text[:to], "\n")
	name := text[strings.LastIndexByte(text[:from], '\n')+1 : from]
	after, _, _ := strings.Cut(text[to:], "\n")
	body := text[from:to]
	groups := slices.DeleteFunc(innermost.FindAllStringSubmatchIndex(body, -1), func(at []int) bool { return strings.TrimSpace(body[at[2]:at[3]]) == "" })
	oneLiner := len(groups) == 1 && first == last
	switch between := comments.ReplaceAllString(innermost.ReplaceAllString(body, " "), ""); {
	case len(groups) == 0, oneLiner && (!strings.ContainsAny(name+between, "=:") || len(body) < r.rules.Rows*r.rules.Columns):
		return lines // a remark in brackets, or a row
	case slices.ContainsFunc(lines[first:last+1], func(l line) bool { return r.startsShot(l) && !r.fullRow(l) }):
		return lines
	case strings.Trim(uncommented(after), margins+".") != "", r.gameWords(between) > 0, r.gameWords(name) > 1:
		return lines // more would be lost than a name such as "hit_map"
	case strings.Count(between, ":") > 1:
		if len(groups) != r.rules.Rows && len(groups) != 1 || slices.ContainsFunc(words(between), wordSet("rules fleet touch announce legend").has) {
			return lines // a second board, or a rule
		}
		r.note(lines[first].number, "only the array is read, and the other fields are left out")
	}
	var rows []line
	for _, at := range groups {
		i := first + strings.Count(body[:at[2]], "\n")
		parts := strings.Split(body[at[2]:at[3]], "\n")
		if len(groups) > 1 {
			parts = []string{strings.Join(parts, " ")}
		}
		for k, part := range parts {
			// A comma after the last item is no empty field.
			if part = wholeNumber.ReplaceAllString(strings.TrimSuffix(strings.TrimSpace(part), ","), "$1$2"); part != "" {
				rows = append(rows, line{lines[i+k].number, part, part})
			}
		}
	}
	return slices.Concat(lines[:first], rows, lines[last+1:])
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

// unfoldRow returns the rows of a board that is drawn on one line: parted by
// something that does not part its cells, or else of the rules' size.
func (r *reader) unfoldRow(w row) (rows []row) {
	for _, separator := range []string{"/", ";", "|", ",", " "} {
		rows = nil
		for part := range strings.SplitSeq(strings.Trim(dressing.Replace(w.text), margins), separator) {
			rows = append(rows, r.splitRow(line{number: w.number, text: strings.TrimSpace(part)}))
		}
		if len(rows) > 1 && every(rows, func(w row) bool { return len(w.filled()) >= 2 }) {
			return rows
		}
	}
	if len(w.cells) != r.rules.Rows*r.rules.Columns {
		return []row{w}
	}
	rows = nil
	for cells := range slices.Chunk(w.cells, r.rules.Columns) {
		rows = append(rows, row{w.line, cells})
	}
	return rows
}
