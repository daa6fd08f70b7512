package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a word, a number, a symbol that stands for an answer, or a cell: a
// letter of the board with a number right beside it, as "E5", "E-5" or "5E".
type token struct {
	text   string // in lower case; of a cell, its letter
	number string // of a cell
	gap    string // the spaces and punctuation before it
}

func (t token) isCell() bool   { return t.number != "" }
func (t token) isNumber() bool { return isNumber(t.text) }
func (t token) isLetter() bool { return isLetter(t.text) && !t.isCell() }

// tokens are what is left of a line. A rule of the grammar takes some off the
// front, and looks ahead on a copy.
type tokens []token

// at returns a token, which is empty outside the list.
func (in tokens) at(i int) token {
	if i < 0 || i >= len(in) {
		return token{}
	}
	return in[i]
}

func (in *tokens) take(n int) (taken tokens) {
	taken, *in = (*in)[:n], (*in)[n:]
	return taken
}

// takeUntil takes tokens until the rest passes a test, which is told how many are taken.
func (in *tokens) takeUntil(stop func(rest tokens, taken int) bool) tokens {
	n := 0
	for n < len(*in) && !stop((*in)[n:], n) {
		n++
	}
	return in.take(n)
}

// lex splits a line, less its comment, into tokens.
func (p *parser) lex(text string) (list tokens) {
	text = strings.ToLower(uncommented(text))
	for word, rest := cutWord(text); word != ""; word, rest = cutWord(rest) {
		if !hasWord(word) && !p.symbolAnswers(word, rest) {
			continue
		}
		t, last := token{text: word, gap: text[:len(text)-len(rest)-len(word)]}, list.at(len(list)-1)
		next, _ := utf8.DecodeRuneInString(rest)
		switch text = rest; {
		case t.isNumber() && (t.gap == "" || t.gap == "-") && last.isLetter() && p.onBoard(last.text):
			list[len(list)-1].number = word
		case t.gap == "" && last.isNumber() && p.onBoard(word) && !isDigit(next):
			list[len(list)-1] = token{word, last.text, last.gap}
		default:
			list = append(list, t)
		}
	}
	return list
}

// symbolAnswers reports whether a symbol is an answer. A legend's "*" is one at
// the end of a line, and elsewhere a bullet or a dash.
func (p *parser) symbolAnswers(symbol, rest string) bool {
	_, ok := p.result(token{text: symbol})
	return ok && !(strings.ContainsFunc(symbol, unicode.IsPunct) && (hasWord(rest) || strings.ContainsAny(symbol, margins+".:!?-)")))
}

// cutWord returns the first word of a text, which is a run of letters or of digits,
// or else its first character.
func cutWord(text string) (word, rest string) {
	first, size := utf8.DecodeRuneInString(text)
	switch rest = text[size:]; {
	case isDigit(first):
		rest = strings.TrimLeftFunc(rest, isDigit)
	case inWord(first):
		rest = strings.TrimLeftFunc(rest, func(c rune) bool { return inWord(c) && !isDigit(c) })
		if len(rest) > 1 && rest[0] == '\'' && isLetter(rest[1:2]) {
			rest = strings.TrimLeftFunc(rest[1:], unicode.IsLetter) // as in "it's"
		}
	}
	return text[:len(text)-len(rest)], rest
}

// inWord takes the mark of a lost character for a letter, so that it is not passed over.
func inWord(c rune) bool {
	return unicode.IsNumber(c) || unicode.IsLetter(c) || c == utf8.RuneError || c > unicode.MaxLatin1 && unicode.IsMark(c)
}

// words returns the words of a text in lower case.
func words(text string) (list []string) {
	for word, rest := cutWord(strings.ToLower(text)); word != ""; word, rest = cutWord(rest) {
		if hasWord(word) {
			list = append(list, word)
		}
	}
	return list
}

// A wordSet is words in lower case, written with spaces between them.
type wordSet string

func (s wordSet) has(word string) bool {
	for member := range strings.SplitSeq(string(s), " ") {
		if member == word {
			return word != ""
		}
	}
	return false
}

func hasWord(text string) bool  { return strings.ContainsFunc(text, inWord) }
func hasDigit(text string) bool { return strings.ContainsFunc(text, isDigit) }
func isDigit(c rune) bool       { return c >= '0' && c <= '9' }
func isNumber(word string) bool { return word != "" && strings.TrimLeftFunc(word, isDigit) == "" }

func isLetter(word string) bool {
	c, size := utf8.DecodeRuneInString(word)
	return size == len(word) && unicode.IsLetter(c)
}
