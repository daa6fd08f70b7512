package notation

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the most bytes that the readers take.
const MaxSize = 1_000_000

var errNotUTF8 = &ChoiceError{errors.New("the text is not UTF-8: save it so, or name its encoding"), choicesOf("encoding", "windows-1252", "windows-1251", "windows-1250")}

// Decode returns a text without its byte order mark, and as UTF-8 if the mark is
// that of UTF-16. A text that has none passes unchanged.
func Decode(in io.Reader) io.Reader {
	return transform.NewReader(in, unicode.BOMOverride(transform.Nop))
}

// readText decodes a text as its byte order mark says, or else from the named
// encoding, or else not at all. Bytes that are no characters stay invalid.
func readText(in io.Reader, encoding string) (string, error) {
	data, err := io.ReadAll(io.LimitReader(in, MaxSize+1))
	if err != nil {
		return "", err
	}
	decoder := transform.Transformer(transform.Nop)
	if named := encodingNamed(encoding); named != nil {
		decoder = named.NewDecoder()
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(decoder), data)
	switch binary := err != nil || bytes.IndexByte(text, 0) >= 0; {
	case binary && utf8.Valid(data):
		return "", &ChoiceError{ErrNotText, choicesOf("encoding", "utf-16le", "utf-16be")}
	case binary:
		return "", ErrNotText
	case len(data) > MaxSize:
		return "", ErrTooLong
	case encoding != "":
		return strings.ReplaceAll(string(text), "\uFFFD", "\xff"), nil
	}
	return string(text), nil
}
