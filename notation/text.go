package notation

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
)

// MaxSize is the most bytes that the readers take.
const MaxSize = 1_000_000

// ErrTooLong reports a text of more than MaxSize bytes.
var ErrTooLong = errors.New("the input is over the limit of 1 MB")

// A line is a line of text that is not blank.
type line struct {
	number int
	text   string // with its tabs, which may stand between empty cells
}

func readLines(in io.Reader) ([]line, error) {
	data, err := io.ReadAll(io.LimitReader(in, MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxSize {
		return nil, ErrTooLong
	}
	if data, err = encodingOf(data).NewDecoder().Bytes(data); err != nil {
		return nil, err
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, errors.New("the input is not text: save it as plain text or CSV")
	}
	var lines []line
	breaks := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u2028", "\n")
	for i, text := range strings.Split(breaks.Replace(string(data)), "\n") {
		if text = strings.Trim(strings.Map(plain, text), " "); text != "" {
			lines = append(lines, line{i + 1, text})
		}
	}
	return lines, nil
}

// encodingOf recognises what Notepad and spreadsheets save.
func encodingOf(data []byte) encoding.Encoding {
	// Without a byte order mark, UTF-16 shows in the zero half of each ASCII character.
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}), zeros[1] > len(data)/8 && zeros[0] == 0:
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}), zeros[0] > len(data)/8 && zeros[1] == 0:
		return utf.UTF16(utf.BigEndian, utf.UseBOM)
	case utf8.Valid(data):
		return encoding.Nop
	case looksRussian(data):
		return charmap.Windows1251
	}
	return charmap.Windows1252
}

// looksRussian reports whether most letters past ASCII stand apart from ASCII
// ones, as Cyrillic letters do and accented Latin ones do not.
func looksRussian(data []byte) bool {
	isASCIILetter := func(i int) bool {
		return i >= 0 && i < len(data) && data[i] < utf8.RuneSelf && unicode.IsLetter(rune(data[i]))
	}
	votes := 0
	for i, b := range data {
		switch {
		case b < 0xC0:
		case isASCIILetter(i-1) || isASCIILetter(i+1):
			votes--
		default:
			votes++
		}
	}
	return votes > 0
}

// plain undoes what word processors and input methods do to a character.
func plain(c rune) rune {
	const endOfFile = 0x1A // DOS ends a file with it
	switch {
	case c == '\t':
		return c
	case unicode.IsSpace(c):
		return ' '
	case unicode.In(c, unicode.Cf, unicode.Variation_Selector), c == endOfFile:
		return -1
	case c >= '！' && c <= '～':
		return c - '！' + '!'
	}
	return c
}

// words splits a text into its runs of letters and its runs of digits, in lower
// case. So "E5: Hit." and "e-5,hit" are the same three words.
func words(text string) []string {
	var list []string
	for text = strings.ToLower(text); ; {
		start := strings.IndexFunc(text, func(c rune) bool { return isDigit(c) || unicode.IsLetter(c) })
		if start < 0 {
			return list
		}
		same := unicode.IsLetter
		if text = text[start:]; isDigit(rune(text[0])) {
			same = isDigit
		}
		rest := strings.TrimLeftFunc(text, same)
		list, text = append(list, text[:len(text)-len(rest)]), rest
	}
}

func isDigit(c rune) bool { return c >= '0' && c <= '9' }

func isNumber(word string) bool { return word != "" && strings.TrimLeftFunc(word, isDigit) == "" }

func isLetter(word string) bool {
	c, size := utf8.DecodeRuneInString(word)
	return size == len(word) && unicode.IsLetter(c)
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, isDigit) }

// margins are what a spreadsheet or a Markdown table puts round a line's content.
const margins = " \t,;|\""

// comment reports whether a line is a comment, unless it is a row of a board.
func (l line) comment() bool {
	text := strings.TrimLeft(l.text, margins)
	return strings.HasPrefix(text, "#") && !spreadsheetError.MatchString(text) || strings.HasPrefix(text, "//")
}

var spreadsheetError = regexp.MustCompile(`^#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)`)

// uncommented returns a text without the comment at its end.
func uncommented(text string) string {
	text, _, _ = strings.Cut(text, "#")
	text, _, _ = strings.Cut(text, "//")
	return text
}
