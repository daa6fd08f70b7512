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

	"example.com/battleship/game"
)

// Settings are header lines given from outside a text, as flags are, by key:
// "rules", any of game.Keys, "letters" and "legend". Each takes the place of the
// text's own line for its key.
type Settings map[string]string

// headerKeys are in the order in which they apply: a preset, then changes to it.
var headerKeys = slices.Concat([]string{"version", "rules"}, game.Keys(), []string{"letters", "legend"})

// A header is how the rest of a text is to be read.
type header struct {
	rules      game.Rules
	letters    Letters
	lettersSet bool // by a header line, so that the text's looks do not matter
	legend     legend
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

func (h *header) set(key, value string) (err error) {
	switch key {
	case "version":
		if value != "1" {
			return fmt.Errorf("version %.40q: this program reads version 1", value)
		}
	case "rules":
		h.rules, err = game.Preset(value)
	case "fleet":
		err = h.setFleet(value)
	case "letters":
		axis := strings.TrimSuffix(strings.ToLower(value), "s")
		if axis != "row" && axis != "column" {
			return fmt.Errorf("letters: %.40q is not rows or columns", value)
		}
		h.letters.Columns, h.lettersSet = axis == "column", true
	case "legend":
		h.legend, err = parseLegend(value)
	default:
		err = h.rules.Set(key, value)
	}
	return err
}

// setFleet also reads a fleet whose commas have become spaces, tabs or
// semicolons, or whose spaces have become commas: each number ends a ship.
func (h *header) setFleet(value string) error {
	parts := strings.FieldsFunc(value, func(c rune) bool { return strings.ContainsRune(margins+"()", c) })
	for i, part := range parts {
		if isNumber(part) && i < len(parts)-1 {
			parts[i] += ","
		}
	}
	regrouped := strings.Join(parts, " ")
	if !strings.Contains(value, ",") && h.rules.Set("fleet", regrouped) == nil {
		return nil
	}
	err := h.rules.Set("fleet", value)
	if err != nil && h.rules.Set("fleet", regrouped) == nil {
		return nil
	}
	return err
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

// asSetting returns the key and value of a header line, or no key.
func asSetting(text string) (key, value string) {
	key, separator, value := splitSetting(text)
	key = strings.ToLower(key)
	if !slices.Contains(headerKeys, key) || key == "turn" && (hasDigit(value) || parseTable(text) != nil) {
		return "", ""
	}
	if strings.Trim(separator, " ") == "" && strings.Contains(value, " ") && new(header).set(key, value) != nil {
		return "", "" // a title, such as "Rules of our house"
	}
	return key, value
}

// ReadSettings returns the header lines of a text, with their values unchecked.
func ReadSettings(in io.Reader) (Settings, error) {
	lines, err := readLines(in)
	if err != nil {
		return nil, err
	}
	found, _, err := cutHeader(lines)
	settings := Settings{}
	for key, s := range found {
		settings[key] = s.value
	}
	return settings, err
}

// cutHeader parts the header lines of a text from the rest.
func cutHeader(lines []line) (settings map[string]setting, rest []line, err error) {
	settings = map[string]setting{}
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
func (r *reader) readHeader(lines []line, overrides Settings) ([]line, error) {
	if err := overrides.Validate(); err != nil {
		return nil, err
	}
	settings, rest, err := cutHeader(lines)
	if err != nil {
		return nil, err
	}
	r.rules = game.Classic()
	for _, key := range headerKeys {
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
	if at == 0 {
		return err
	}
	return &Error{at, err}
}

// checkMisspelt refuses a line that was meant for the header, so that a slip
// such as "rule: russian" does not pass for a title.
func checkMisspelt(l line) error {
	key, separator, value := splitSetting(l.text)
	if !strings.ContainsAny(separator, ":=") || key == "sep" { // Excel's "sep=;"
		return nil
	}
	for _, known := range headerKeys[1:] {
		if (known != "fleet" && known != "legend" || strings.Contains(value, ",")) && new(header).set(known, value) == nil {
			return errorAt(l.number, "unknown header %.40q: did you mean %q?", key, known)
		}
	}
	if strings.ContainsFunc(key, unicode.IsUpper) {
		return nil
	}
	return errorAt(l.number, "unknown header %.40q: the keys are %s; start a comment with #", key, strings.Join(headerKeys[1:], ", "))
}
