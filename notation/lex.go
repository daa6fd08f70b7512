package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/battleship/game"
)

// A token is a word, a number, a symbol that stands for an answer, a ship, or a cell:
// a letter of the board with a number right beside it, as "E5", "E-5" or "5E".
type token struct {
	text   string // in lower case; of a cell, its letter
	number string // of a cell
	ship   string // the whole name of one, in place of a text
	gap    string // the spaces and punctuation before it
}

func (t token) isCell() bool   { return t.number != "" }
func (t token) isNumber() bool { return isNumber(t.text) }
func (t token) isLetter() bool { return isLetter(t.text) && !t.isCell() }
func (t token) isLabel() bool  { return t.isLetter() || t.isNumber() }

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

// takeUntil takes tokens until the rest passes a test.
func (in *tokens) takeUntil(stop func(rest tokens) bool) tokens {
	n := 0
	for n < len(*in) && !stop((*in)[n:]) {
		n++
	}
	return in.take(n)
}

// lexeme returns what a text starts with: a run of digits, a run of letters such as "it's", or another character.
func lexeme(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	rest := text[size:]
	if isDigit(first) {
		rest = strings.TrimLeftFunc(rest, isDigit)
	} else if inWord(first) {
		if rest = strings.TrimLeftFunc(rest, inWord); len(rest) > 1 && rest[0] == '\'' && isLetter(rest[1:2]) {
			rest = strings.TrimLeftFunc(rest[1:], inWord)
		}
	}
	return text[:len(text)-len(rest)]
}

// inWord takes the mark of a lost character for a letter, so that it is not passed over.
func inWord(c rune) bool {
	return unicode.IsLetter(c) || c > unicode.MaxASCII && (unicode.In(c, unicode.N, unicode.M) || c == utf8.RuneError)
}

// lex splits a text, less its comment, into tokens.
func (p *parser) lex(text string) tokens {
	text = strings.ToLower(uncommented(text))
	list, end, lastWord := make(tokens, 0, 3), 0, strings.LastIndexFunc(text, isAlphanumeric)
	for rest := text; rest != ""; {
		start, word := len(text)-len(rest), lexeme(rest)
		t, last := token{text: word, gap: text[end:start]}, list.at(len(list)-1)
		// A legend's "*" is an answer at the end of a line, and elsewhere a bullet or a dash.
		punctuates := strings.ContainsFunc(word, unicode.IsPunct) && (start < lastWord || strings.ContainsAny(word, margins+".:!?-)"))
		if rest = rest[len(word):]; word == " " || !hasWord(word) && (punctuates || !p.isResult(t)) {
			continue
		}
		switch end = start + len(word); {
		case t.isNumber() && (t.gap == "" || t.gap == "-") && last.isLetter() && p.onBoard(last.text):
			list[len(list)-1].number = word
		case t.gap == "" && last.isNumber() && p.onBoard(word) && !hasDigit(rest[:min(len(rest), 1)]):
			list[len(list)-1] = token{text: word, number: last.text, gap: last.gap}
		default:
			list = append(list, t)
		}
	}
	return list
}

// lexShots is lex for a line of shots, in which a name that stands just as the program
// writes it is one token. Words would not tell apart ships called "a+" and "a-".
func (p *parser) lexShots(raw string) (list tokens) {
	for i := 1; i < len(raw) && raw[i-1] != '#' && !strings.HasSuffix(raw[:i], "//"); i++ {
		if name := p.nameBetween(raw[:i], raw[i:]); name != "" {
			list = append(append(list, p.lex(" "+plain(raw[:i]))...), token{ship: name, gap: " "})
			raw, i = raw[i+len(name):], 0
		}
	}
	return append(list, p.lex(" "+plain(raw))...)
}

// nameBetween returns the longest name of a ship that stands after a result and ends its shot.
func (p *parser) nameBetween(before, after string) (name string) {
	if p.rules.Announce == game.AnnounceReveal || !strings.HasSuffix(before, " hit ") && !strings.HasSuffix(before, " sunk ") && before != "< SANK " {
		return ""
	}
	for _, ship := range p.rules.Fleet {
		if rest, ok := strings.CutPrefix(after, ship.Name); ok && len(ship.Name) > len(name) && (rest == "" || strings.HasPrefix(rest, ", ")) {
			name = ship.Name
		}
	}
	return name
}

// words returns the words of a text in lower case.
func words(text string) (list []string) {
	for text = strings.ToLower(text); text != ""; {
		word := lexeme(text)
		if text = text[len(word):]; hasWord(word) {
			list = append(list, word)
		}
	}
	return list
}

// A wordSet is words in lower case, written with spaces between them.
type wordSet string

func (s wordSet) has(word string) bool {
	return word != "" && strings.Contains(string(s), word) && !strings.Contains(word, " ") && strings.Contains(" "+string(s)+" ", " "+word+" ")
}

func is(set wordSet) func(string) bool { return set.has }

func isAlphanumeric(c rune) bool { return isDigit(c) || inWord(c) }
func hasWord(text string) bool   { return strings.ContainsFunc(text, isAlphanumeric) }
func hasDigit(text string) bool  { return strings.ContainsFunc(text, isDigit) }
func isDigit(c rune) bool        { return c >= '0' && c <= '9' }
func isNumber(word string) bool  { return word != "" && strings.TrimLeftFunc(word, isDigit) == "" }

func isWord(text string) bool {
	return text != "" && strings.TrimLeftFunc(text, unicode.IsLetter) == ""
}
func startsWord(text string) bool { return strings.IndexFunc(text, unicode.IsLetter) == 0 }

func isLetter(word string) bool {
	c, size := utf8.DecodeRuneInString(word)
	return size == len(word) && unicode.IsLetter(c)
}
