package notation

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// What programs print:
//
//	array   = [name "="] "[" {"[" row "]"} "]" | [name "="] "[" {row} "]"
//	objects = [name] {object} | [name] "[" {object} "]"
//
// In an array, braces and parentheses do for brackets.

const opening, closing = "[{(", "]})"

func opensArray(text string) bool {
	return strings.Contains(text, "[[") || strings.Contains(text, `["`) || strings.Contains(text, "['")
}

// A group is what stands in brackets that have none inside them.
type group struct {
	before, text string
	line         int // from 0
}

// innermost returns the groups of a text, and the rest of it.
func innermost(text, opening, closing string) (groups []group, outside string) {
	var rest strings.Builder
	start, end, line := -1, 0, 0
	for i, c := range text {
		if strings.ContainsRune(opening, c) {
			start = i
		} else if strings.ContainsRune(closing, c) && start >= 0 {
			groups = append(groups, group{text[end:start], text[start+1 : i], line + strings.Count(text[end:start], "\n")})
			rest.WriteString(text[end:start] + " ")
			start, end, line = -1, i+1, line+strings.Count(text[end:i], "\n")
		}
	}
	return groups, rest.String() + text[end:]
}

// widest returns the longest stretch of a text that is in brackets.
func widest(text string) (from, to int) {
	start, depth := 0, 0
	for i, c := range text {
		switch {
		case strings.ContainsRune(opening, c):
			start, depth = either(depth == 0, i, start), depth+1
		case strings.ContainsRune(closing, c) && depth > 0:
			if depth--; depth == 0 && i+1-start > to-from {
				from, to = start, i+1
			}
		}
	}
	return from, to
}

// joinLines returns lines as one text, in which comments are empty lines.
func joinLines(lines []line) string {
	texts := mapped(lines, func(l line) string {
		return either(l.isComment() && l.text[0] != '"', "", l.text) // a row in quotes may start with #
	})
	return strings.Join(texts, "\n")
}

// array returns the lines with their array, if they have one, as a line for each row.
func (p *parser) array(lines []line) []line {
	text := joinLines(lines)
	from, to := widest(text)
	first, last := strings.Count(text[:from], "\n"), strings.Count(text[:to], "\n")
	name := text[strings.LastIndexByte(text[:from], '\n')+1 : from]
	after, _, _ := strings.Cut(text[to:], "\n")
	groups, between := innermost(text[from:to], opening, closing)
	groups = keep(groups, func(g group) bool { return strings.TrimSpace(g.text) != "" })
	between = strings.Join(mapped(strings.Split(between, "\n"), uncommented), " ")
	switch fields := strings.Count(between, ":"); {
	case len(groups) == 0, len(groups) > maxRows, len(groups) == 1 && first == last && (!strings.ContainsAny(name+between, "=:") || to-from < p.rules.Rows*p.rules.Columns):
		return lines // a remark in brackets, or a row
	case strings.Trim(uncommented(after), margins+".") != "", p.startsShot(name), p.speaksOfShots(between):
		return lines // more would be lost than a name
	case fields > 1 && (len(groups) != p.rules.Rows && len(groups) != 1 || slices.ContainsFunc(words(between), wordSet("rules fleet touch announce legend").has)):
		return lines // a second board, or a rule
	case fields > 1:
		p.at(lines[first].number).note("only the array is read, and the other fields are left out")
	}
	var rows []line
	for _, g := range groups {
		// A lone group has a row on each of its lines.
		for k, part := range strings.Split(either(len(groups) == 1, g.text, strings.ReplaceAll(g.text, "\n", " ")), "\n") {
			// A comma after the last item is no empty field.
			if l := lines[first+g.line+k]; strings.Trim(part, " ") != "" {
				rows = append(rows, line{l.number, strings.TrimSuffix(strings.TrimSpace(part), ","), l.raw})
			}
		}
	}
	return slices.Concat(lines[:first], keep(rows, func(l line) bool { return l.text != "" }), lines[last+1:])
}

// objects returns the table that lines of JSON objects are. It has no rows if they are something else.
func (p *parser) objects(lines []line) (titles []string, rows []tableRow) {
	const listTitle = "game or side" // of a column that tells several arrays apart
	groups, rest := innermost(joinLines(lines), "{", "}")
	if groups == nil || len(words(rest)) > 1 || hasDigit(rest) || p.speaksOfShots(rest) {
		return nil, nil // more would be lost than the name of the array
	}
	objects, all, list := make([]map[string]json.RawMessage, len(groups)), map[string]json.RawMessage{}, int64(1)
	for i, g := range groups {
		if json.Unmarshal([]byte("{"+g.text+"}"), &objects[i]) != nil || len(all)*len(objects) > MaxSize {
			return nil, nil
		}
		if i > 0 && strings.Contains(g.before, "]") {
			list++
		}
		objects[i][listTitle] = strconv.AppendInt(nil, list, 10)
		maps.Copy(all, objects[i])
	}
	titles = keep(slices.Sorted(maps.Keys(all)), func(key string) bool { return key != listTitle || list > 1 })
	for i, object := range objects {
		fields := mapped(titles, func(key string) (field string) {
			if json.Unmarshal(object[key], &field) != nil {
				field = string(object[key]) // no string
			}
			return plain(field)
		})
		rows = append(rows, tableRow{line: line{number: lines[groups[i].line].number, text: strings.Join(fields, ", ")}, fields: fields})
	}
	isBoard := func(field string) bool {
		return opensArray(strings.Join(strings.Fields(field), "")) && len(field) > p.rules.Rows*p.rules.Columns
	}
	if len(rows) == 1 && slices.ContainsFunc(rows[0].fields, isBoard) {
		return nil, nil // a game's state, whose last shot is not all of it
	}
	return titles, either(len(titles) > 1 && (namesShots(titles) || p.holdsShot(rows[0].fields)), rows, nil)
}
