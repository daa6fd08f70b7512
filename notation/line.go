package notation

import (
	"encoding/csv"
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

var lineBreaks = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u2028", "\n")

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
	const spreadsheetErrors wordSet = "#DIV/0! #N/A #NAME? #NULL! #NUM! #REF! #VALUE!"
	text := strings.TrimLeft(l.text, margins)
	return strings.HasPrefix(text, "#") && !spreadsheetErrors.has(splitAt(text, margins)[0]) || strings.HasPrefix(text, "//")
}

// isNumberedComment reports whether a comment may be meant as a move, as "#1 E5 miss" is.
func (l line) isNumberedComment() bool {
	return len(l.text) > 1 && l.text[0] == '#' && hasDigit(l.text[1:2])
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
	if separator == '|' {
		text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "|"), "|")
	}
	fields := strings.Split(text, string(separator))
	if separator == ' ' {
		fields = strings.Fields(text)
	} else if strings.Contains(text, `"`) {
		quoted := csv.NewReader(strings.NewReader(text))
		quoted.Comma, quoted.LazyQuotes, quoted.TrimLeadingSpace = separator, true, separator != '\t'
		unquoted, err := quoted.Read()
		fields = either(err == nil, unquoted, fields)
	}
	return mapped(fields, func(field string) string { return strings.Trim(field, " \t\"") })
}

// splitAt returns the parts of a text between any of some characters.
func splitAt(text, separators string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(separators, c) })
}
