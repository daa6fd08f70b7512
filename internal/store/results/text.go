package results

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Printable escapes the characters that a terminal would obey and not show.
func Printable(text string) string {
	var safe strings.Builder
	for _, c := range text {
		if unicode.IsPrint(c) {
			safe.WriteRune(c)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(c), "'"))
		}
	}
	return safe.String()
}

// Quoted returns a program's standard error as printable lines behind a margin.
func Quoted(stderr string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimRight(stderr, "\r\n")) {
		lines = append(lines, "  | "+Printable(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")))
	}
	return strings.Join(lines, "\n")
}

// Text returns a paragraph for each cause of a forfeit, such as "by hunter".
func (f Forfeits) Text(whose string) (text string) {
	for _, first := range f.First {
		text += first.Text(f.Verdicts[first.Cause], whose)
	}
	return text
}

// Text describes a forfeit as one of so many, with both ends of the standard error.
func (f Forfeit) Text(count int, whose string) string {
	const eachEnd = 4 // lines
	text := fmt.Sprintf("\n%d × %s, as in game %d %s:\n  %s\n", count, f.Cause, f.Game, Printable(whose), Printable(f.Detail))
	lines := strings.Split(Quoted(f.Stderr), "\n")
	if len(lines) > 2*eachEnd+1 {
		lines = slices.Replace(lines, eachEnd, len(lines)-eachEnd, "  | ...")
	}
	if lines[0] != "" {
		text += strings.Join(lines, "\n") + "\n"
	}
	return text
}
