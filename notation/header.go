package notation

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/battleship/game"
)

//	header = {key (":" | "=" | separator) value}

// Settings are header lines given from outside a text, as flags are, by key:
// "rules", any of game.Keys, "letters", "origin", "alphabet" and "legend". Each
// takes the place of the text's own line for its key.
//
// Two more are no header lines. "encoding" names that of the text, and "where"
// picks the rows of a table, as COLUMN=VALUE, one condition a line.
type Settings map[string]string

// headerKeys are in the order in which they apply: a preset, then changes to it.
var headerKeys = slices.Concat([]string{"version", "rules"}, game.Keys(), []string{"letters", "origin", "alphabet", "legend"})

// A setting is a header line's value. Those from Settings are on line 0.
type setting struct {
	value string
	line  int
}

// Validate reports the first key or value that a reader would refuse.
func (s Settings) Validate() error {
	for _, key := range slices.Sorted(maps.Keys(s)) {
		if err := new(parser).set(key, s[key]); err != nil {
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

// ReadSettings returns the header lines of a text, with their values unchecked.
func ReadSettings(in io.Reader) (Settings, error) { return Settings{}.ReadHeader(in) }

// ReadHeader is ReadSettings for a text in the encoding that s names.
func (s Settings) ReadHeader(in io.Reader) (settings Settings, err error) {
	defer catch(&err)
	settings, p := Settings{}, new(parser)
	found, _ := p.cutHeader(p.lines(in, s["encoding"]))
	for key, line := range found {
		settings[key] = line.value
	}
	return settings, nil
}

func (p *parser) lines(in io.Reader, encoding string) []line {
	text, err := readText(in, encoding)
	p.refuse(err)
	// All the JSON that the program writes has the rules as an object, whose lines would pass for a header.
	var output struct{ Rules map[string]string }
	if json.NewDecoder(strings.NewReader(text)).Decode(&output) == nil && output.Rules != nil {
		p.fail("this is the program's JSON of results or figures, and not the record of one game")
	}
	return splitLines(text)
}

// header applies the header lines of a text and returns the rest.
func (p *parser) header(in io.Reader, overrides Settings) []line {
	p.refuse(overrides.Validate())
	lines := p.lines(in, overrides["encoding"])
	for _, l := range keep(lines, func(l line) bool { return !utf8.ValidString(l.raw) }) {
		// In a fleet or a legend, a "#" need not start a comment.
		if _, value := asSetting(l.text); !utf8.ValidString(uncommented(l.raw)) || l.loses(value) {
			p.at(l.number).refuse(errNotUTF8)
		}
	}
	settings, rest := p.cutHeader(lines)
	for _, key := range append(slices.Clip(headerKeys), "where") {
		s, given := settings[key]
		p.headerEnd = max(p.headerEnd, s.line)
		if value, ok := overrides[key]; ok {
			if given && !strings.EqualFold(s.value, value) {
				p.at(s.line).note("%s is taken as %.40q, not %.40q", key, value, s.value)
			}
			s, given = setting{value, 0}, true
		}
		if given {
			p.at(s.line).refuse(p.set(key, s.value))
			p.settle(key)
		}
	}
	if _, told := p.settled["letters"]; !told {
		p.letters.Columns = p.letters.Cyrillic
	}
	p.checkRules()
	return rest
}

// cutHeader parts the header lines of a text from the rest.
func (p *parser) cutHeader(lines []line) (settings map[string]setting, rest []line) {
	settings = transcriptRules(lines)
	return settings, keep(lines, func(l line) bool {
		key, value := asSetting(l.text)
		if earlier, repeated := settings[key]; repeated && !strings.EqualFold(earlier.value, value) {
			p.at(l.number).fail("%s is set to %.40q, but was %.40q on line %d", key, value, earlier.value, earlier.line)
		}
		if key != "" {
			settings[key] = setting{value, l.number}
		}
		return key == ""
	})
}

// cutSetting takes a line apart as a key and a value, marked if ":" or "=" is between them.
func cutSetting(text string) (key string, marked bool, value string) {
	text = strings.TrimLeft(text, margins)
	rest := strings.TrimLeftFunc(text, unicode.IsLetter)
	key, value = text[:len(text)-len(rest)], strings.TrimLeft(rest, " \t\"")
	if marked = strings.IndexAny(value, ":=") == 0; marked {
		value = value[1:]
	}
	switch value = strings.TrimLeft(value, margins); {
	case key == "" || value == rest:
		return "", false, ""
	case strings.EqualFold(key, "fleet"): // '#' may be part of a name
		value, _, _ = strings.Cut(value, " # ")
	case !strings.EqualFold(key, "legend"): // '#' is a symbol there
		value = uncommented(value)
	}
	return key, marked, strings.TrimRight(value, margins)
}

// asSetting returns the key and value of a header line, or no key.
func asSetting(text string) (key, value string) {
	key, marked, value := cutSetting(text)
	switch key = strings.ToLower(key); {
	case !slices.Contains(headerKeys, key):
	case key == "turn" && hasDigit(value), value == "[", strings.HasPrefix(value, "[["): // "Turn 3: E5 miss", or the name of an array
	case key == "fleet" && strings.Contains(value, "-") && hasDigit(value) && every(splitAt(value, margins+"[]()"), startsWord): // where the ships lie
	case marked, len(words(value)) < 2, wordSet("size fleet").has(key) && hasDigit(value), new(parser).set(key, value) == nil:
		return key, value // unlike "Rules of our house", or the heading "turn,cell,result"
	}
	return "", ""
}

func (p *parser) set(key, value string) (err error) {
	switch lower := strings.ToLower(value); key {
	case "version":
		if value != "1" {
			return fmt.Errorf("version %.40q: this program reads version 1", value)
		}
	case "rules":
		p.rules, err = game.Preset(value)
	case "fleet":
		err = setFleet(&p.rules, value)
	case "letters":
		if !wordSet("row rows column columns none").has(lower) {
			return fmt.Errorf("letters: %.40q is not rows, columns or none", value)
		}
		p.letters.Columns, p.letters.Numbers = strings.HasPrefix(lower, "column"), lower == "none"
	case "origin":
		if p.letters.FromZero = value == "0"; value != "0" && value != "1" {
			return fmt.Errorf("origin: %.40q is not 0 or 1", value)
		}
	case "alphabet":
		value, err = parseAlphabet(plain(value))
		p.letters.setAlphabet(value)
	case "legend":
		p.legend, err = parseLegend(plain(value))
	case "where":
		p.where, err = parseConditions(value)
	case "encoding":
		if encodingNamed(value) == nil {
			return fmt.Errorf("encoding: %.40q is not known: name one such as utf-8, utf-16le, windows-1251 or latin1", value)
		}
	default:
		err = p.rules.Set(key, value)
	}
	return err
}

// checkRules names the rule at fault, and its line, if the rules make no game.
func (p *parser) checkRules() {
	err, at := p.rules.Validate(), max(p.settled["size"], p.settled["fleet"])
	touching := p.rules
	if touching.Touch = game.TouchAny; errors.Is(err, game.ErrNoRoom) && touching.Validate() == nil {
		p.at(max(at, p.settled["touch"])).fail("%w while they may not touch (touch: %s)", err, p.rules.Touch)
	}
	p.at(at).refuse(err)
}
