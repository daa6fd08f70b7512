package notation

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A line is a line of text that is not blank.
type line struct {
	number int
	text   string // made plain, but with its tabs, which may stand between empty fields
	raw    string // as it was written
}

// margins are what a spreadsheet or a Markdown table puts round a line's content.
const margins = " \t,;|\""

var (
	lineBreaks       = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u2028", "\n")
	spreadsheetError = regexp.MustCompile(`^#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)`)
)

func splitLines(text string) (lines []line) {
	for i, raw := range strings.Split(lineBreaks.Replace(text), "\n") {
		if text := plain(raw); text != "" {
			lines = append(lines, line{i + 1, text, raw})
		}
	}
	return lines
}

// plain undoes what word processors, chats and input methods do to a text. An
// emoji that is joined from several is known by its first.
func plain(text string) string {
	const endOfFile, joiner, keycap = 0x1A, 0x200D, 0x20E3
	var last rune
	return strings.Trim(strings.Map(func(c rune) rune {
		joined := last == joiner && unicode.Is(unicode.So, c)
		switch last = c; {
		case c == '\t', c >= ' ' && c <= '~':
			return c
		case unicode.IsSpace(c):
			return ' '
		case joined, unicode.In(c, unicode.Cf, unicode.Variation_Selector), c == endOfFile, c == keycap, c >= '🏻' && c <= '🏿':
			return -1
		case c >= '！' && c <= '～':
			return c - '！' + '!'
		case c == '’':
			return '\''
		case c >= '🇦' && c <= '🇿':
			return c - '🇦' + 'A'
		}
		return c
	}, norm.NFC.String(strings.ReplaceAll(text, "🔟", "10"))), " ")
}

// isComment reports whether a line is a comment, unless it is a row of a board.
func (l line) isComment() bool {
	text := strings.TrimLeft(l.text, margins)
	return strings.HasPrefix(text, "#") && !spreadsheetError.MatchString(text) || strings.HasPrefix(text, "//")
}

// loses reports whether a part of the line's text stands for bytes that are no characters.
func (l line) loses(part string) bool {
	return strings.ContainsRune(part, utf8.RuneError) && !utf8.ValidString(l.raw)
}

// uncommented returns a text without the comment at its end.
func uncommented(text string) string {
	text, _, _ = strings.Cut(text, "#")
	text, _, _ = strings.Cut(text, "//")
	return text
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

// splitAt returns the parts of a text between any of some characters.
func splitAt(text, separators string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(separators, c) })
}

// keep returns a new list of the items that pass a test.
func keep[T any](list []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !test(item) })
}

func every[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !test(item) })
}

// distinct returns the different items of a list, in the order of their first appearance.
func distinct[T comparable](list []T) (items []T) {
	seen := map[T]bool{}
	for _, item := range list {
		if !seen[item] {
			seen[item], items = true, append(items, item)
		}
	}
	return items
}
