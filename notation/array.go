package notation

import (
	"regexp"
	"slices"
	"strings"
)

//	array = [name "="] "[" {"[" row "]"} "]" | [name "="] "[" {row} "]" | row {"/" row}
//
// Braces and parentheses do for brackets.

var (
	innermost   = regexp.MustCompile(`[\[{(]([^\[\]{}()]*)[\]})]`)
	lineComment = regexp.MustCompile(`(#|//).*`)
	arrayStart  = regexp.MustCompile(`\[[\["']`)
)

// array returns the lines with their array, if they have one, as a line for each row.
func (p *parser) array(lines []line) []line {
	text := joinLines(lines)
	from, to := widestBrackets(text)
	first, last := strings.Count(text[:from], "\n"), strings.Count(text[:to], "\n")
	name, body := text[strings.LastIndexByte(text[:from], '\n')+1:from], text[from:to]
	after, _, _ := strings.Cut(text[to:], "\n")
	groups := keep(innermost.FindAllStringSubmatchIndex(body, -1), func(at []int) bool { return strings.TrimSpace(body[at[2]:at[3]]) != "" })
	between := lineComment.ReplaceAllString(innermost.ReplaceAllString(body, " "), "")
	switch fields := strings.Count(between, ":"); {
	case len(groups) == 0, len(groups) > maxRows, len(groups) == 1 && first == last && (!strings.ContainsAny(name+between, "=:") || len(body) < p.rules.Rows*p.rules.Columns):
		return lines // a remark in brackets, or a row
	case strings.Trim(uncommented(after), margins+".") != "", p.startsShot(name), p.speaksOfShots(between):
		return lines // more would be lost than a name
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

// unfold returns the rows of a board that is drawn on one line: parted by
// something that does not part its cells, or else of the rules' size.
func (p *parser) unfold(w row) (rows []row) {
	for _, separator := range []string{"/", ";", ",", " "} {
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
		rows = append(rows, row{line: w.line, cells: cells})
	}
	return rows
}
