package notation

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/battleship/game"
)

// Settings are header lines given from outside a text, as flags are, by key:
// "rules", any of game.Keys, "letters", "origin", "alphabet" and "legend". Each
// takes the place of the text's own line for its key.
//
// Two more are no header lines. "encoding" names that of the text, and "where"
// picks the rows of a table, as COLUMN=VALUE, one condition a line.
type Settings map[string]string

// headerKeys are in the order in which they apply: a preset, then changes to it.
var headerKeys = slices.Concat([]string{"version", "rules"}, game.Keys(), []string{"letters", "origin", "alphabet", "legend"})

// A header is how the rest of a text is to be read.
type header struct {
	rules   game.Rules
	letters Letters
	legend  legend
	where   []condition
	// The line that settled each of "letters", "origin" and "alphabet", be it by
	// saying so or by its looks. Settings are on line 0.
	settled map[string]int
}

// A setting is a header line's value. Those from Settings are on line 0.
type setting struct {
	value string
	line  int
}

// Validate reports the first key or value that a reader would refuse.
func (s Settings) Validate() error {
	for _, key := range slices.Sorted(maps.Keys(s)) {
		if err := new(header).set(key, s[key]); err != nil {
			return err
		}
	}
	return nil
}

// Rules returns the rules of a text that has no header lines of its own.
func (s Settings) Rules() (game.Rules, error) {
	record, err := Read(strings.NewReader(""), s)
	if err != nil {
		return game.Rules{}, err
	}
	return record.Rules, nil
}

func (h *header) set(key, value string) (err error) {
	switch key {
	case "version":
		if value != "1" {
			return fmt.Errorf("version %.40q: this program reads version 1", value)
		}
	case "rules":
		h.rules, err = game.Preset(value)
	case "fleet":
		err = setFleet(&h.rules, value)
	case "letters":
		if h.letters.Columns = wordSet("column columns").has(strings.ToLower(value)); !h.letters.Columns && !wordSet("row rows").has(strings.ToLower(value)) {
			return fmt.Errorf("letters: %.40q is not rows or columns", value)
		}
	case "origin":
		if h.letters.FromZero = value == "0"; value != "0" && value != "1" {
			return fmt.Errorf("origin: %.40q is not 0 or 1", value)
		}
	case "alphabet":
		value, err = parseAlphabet(plain(value))
		h.letters.setAlphabet(value)
	case "legend":
		h.legend, err = parseLegend(plain(value))
	case "where":
		h.where, err = parseConditions(value)
	case "encoding":
		if encodingNamed(value) == nil {
			return fmt.Errorf("encoding: %.40q is not known: name one such as utf-8, utf-16le, windows-1251 or latin1", value)
		}
	default:
		err = h.rules.Set(key, value)
	}
	return err
}

// settle reports whether a key is still open, and if so lets a line settle it.
func (h *header) settle(key string, line int) bool {
	_, settled := h.settled[key]
	if !settled {
		h.settled[key] = line
	}
	return !settled
}

var keyAndValue = regexp.MustCompile(`^(\pL+)([\s"]*[:=,;|\t][\s",;|]*|\s+)(.*)$`)

// splitSetting takes a line apart as "key: value", whatever its key.
func splitSetting(text string) (key, separator, value string) {
	match := keyAndValue.FindStringSubmatch(strings.TrimLeft(text, margins))
	if match == nil {
		return "", "", ""
	}
	key, separator, value = match[1], match[2], match[3]
	switch strings.ToLower(key) {
	case "legend": // '#' is a symbol
	case "fleet": // '#' may be part of a name
		value, _, _ = strings.Cut(value, " # ")
	default:
		value = uncommented(value)
	}
	return key, separator, strings.Trim(value, margins)
}

var (
	berthEnds  = regexp.MustCompile(`\pL\d\d?-\pL\d`)
	bareNumber = regexp.MustCompile(`(^|[\s,;(])\d`)
)

// asSetting returns the key and value of a header line, or no key.
func asSetting(text string) (key, value string) {
	key, separator, value := splitSetting(text)
	key = strings.ToLower(key)
	switch {
	case !slices.Contains(headerKeys, key):
		return "", ""
	case key == "turn" && hasDigit(value), value == "[", strings.HasPrefix(value, "[["):
		return "", "" // "Turn 3: E5 miss", or the name of an array
	case key == "fleet" && berthEnds.MatchString(value) && !bareNumber.MatchString(value):
		return "", "" // where the ships lie
	case wordSet("size fleet").has(key) && hasDigit(value), new(header).set(key, value) == nil:
	case !strings.ContainsAny(separator, ":=") && len(words(value)) > 1:
		return "", "" // "Rules of our house", or the heading "turn,cell,result"
	}
	return key, value
}

// ReadSettings returns the header lines of a text, with their values unchecked.
func ReadSettings(in io.Reader) (Settings, error) {
	found, _, err := new(reader).cutHeader(in, "")
	settings := Settings{}
	for key, s := range found {
		settings[key] = s.value
	}
	return settings, err
}

// cutHeader parts the header lines of a text from the rest.
func (r *reader) cutHeader(in io.Reader, encoding string) (settings map[string]setting, rest []line, err error) {
	text, err := readText(in, encoding)
	if err != nil {
		return nil, nil, err
	}
	lines := splitLines(text)
	for _, l := range lines {
		if !utf8.ValidString(uncommented(l.raw)) {
			return nil, nil, &Error{l.number, errNotUTF8}
		}
	}
	r.quoteStored(lines)
	settings = transcriptRules(lines)
	for _, l := range lines {
		key, value := asSetting(l.text)
		if key == "" {
			rest = append(rest, l)
			continue
		}
		if earlier, ok := settings[key]; ok && !strings.EqualFold(earlier.value, value) {
			return nil, nil, errorAt(l.number, "%s is set to %.40q, but was %.40q on line %d", key, value, earlier.value, earlier.line)
		}
		settings[key] = setting{value, l.number}
	}
	return settings, rest, nil
}

// readHeader applies the header lines of a text and returns the rest.
func (r *reader) readHeader(in io.Reader, overrides Settings) ([]line, error) {
	if err := overrides.Validate(); err != nil {
		return nil, err
	}
	settings, rest, err := r.cutHeader(in, overrides["encoding"])
	if err != nil {
		return nil, err
	}
	r.settled = map[string]int{}
	for _, key := range append(slices.Clip(headerKeys), "where") {
		s, given := settings[key]
		r.headerEnd = max(r.headerEnd, s.line)
		if value, ok := overrides[key]; ok {
			if given && !strings.EqualFold(s.value, value) {
				r.note(s.line, "%s is taken as %.40q, not %.40q", key, value, s.value)
			}
			s, given = setting{value, 0}, true
			settings[key] = s
		}
		if !given {
			continue
		}
		if err := r.set(key, s.value); err != nil {
			return nil, &Error{s.line, err}
		}
		r.settle(key, s.line)
	}
	if _, told := r.settled["letters"]; !told {
		r.letters.Columns = r.letters.Cyrillic
	}
	return rest, checkRules(r.rules, settings)
}

// checkRules names the rule at fault, and its line, if the rules make no game.
func checkRules(rules game.Rules, settings map[string]setting) error {
	err := rules.Validate()
	if err == nil {
		return nil
	}
	at := max(settings["size"].line, settings["fleet"].line)
	touching := rules
	touching.Touch = game.TouchAny
	if errors.Is(err, game.ErrNoRoom) && touching.Validate() == nil {
		err = fmt.Errorf("%w while they may not touch (touch: %s)", err, rules.Touch)
		at = max(at, settings["touch"].line)
	}
	return onLine(at, err)
}

// checkMisspelt refuses a line that was meant for the header, so that neither
// "rule: russian" nor "X means miss" passes for a title.
func (r *reader) checkMisspelt(l line) error {
	if r.explainsSymbol(l) {
		return errorAt(l.number, "%.40q seems to explain a symbol: write it as a legend, such as \"legend: x=miss\", or start a comment with #", l.text)
	}
	key, separator, value := splitSetting(l.text)
	if !strings.ContainsAny(separator, ":=") || value == "" || key == "sep" || r.gameWords(key) > 0 { // Excel's "sep=;", or "miss: E5"
		return nil
	}
	for _, known := range headerKeys {
		// Too many a title would do as one of these, or as a fleet of one ship.
		loose := wordSet("version origin alphabet").has(known) || wordSet("fleet legend").has(known) && !strings.Contains(value, ",")
		if !loose && new(header).set(known, value) == nil {
			return errorAt(l.number, "unknown header %.40q: did you mean %q?", key, known)
		}
	}
	if strings.ContainsFunc(key, unicode.IsUpper) {
		return nil
	}
	return errorAt(l.number, "unknown header %.40q: the keys are %s; start a comment with #", key, strings.Join(headerKeys[1:], ", "))
}

func (r *reader) explainsSymbol(l line) bool {
	items := strings.FieldsFunc(l.text, func(c rune) bool { return strings.ContainsRune(margins+"'()=:-", c) })
	hasSymbol := slices.ContainsFunc(items, func(item string) bool { return len([]rune(item)) == 1 && r.isSymbol([]rune(item)[0]) })
	return hasSymbol && !hasDigit(l.text) && slices.ContainsFunc(r.tokens(l.text), r.isResultWord)
}
