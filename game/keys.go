package game

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

var (
	touchWords    = []string{"any", "corners", "none"}
	announceWords = []string{"hit", "sunk", "type", "named", "reveal"}
	resultWords   = []string{"miss", "hit", "sunk"}
	turnWords     = []string{"alternate", "again", "salvo"}
)

func (t Touch) String() string    { return word(touchWords, t) }
func (a Announce) String() string { return word(announceWords, a) }
func (t Turn) String() string     { return word(turnWords, t) }

// Keys returns the rule keys that Get and Set know.
func Keys() []string { return []string{"size", "fleet", "touch", "announce", "turn"} }

// Get returns the value of a rule key as Set reads it, or "" for an unknown key.
func (r Rules) Get(key string) string {
	switch key {
	case "size":
		return fmt.Sprintf("%dx%d", r.Rows, r.Columns)
	case "fleet":
		return formatFleet(r.Fleet)
	case "touch":
		return r.Touch.String()
	case "announce":
		return r.Announce.String()
	case "turn":
		return r.Turn.String()
	}
	return ""
}

// Set changes one rule from its text, such as "size" and "8x8", in any letter
// case. Ships given as bare lengths are named "3-ship" and so on. A fleet
// written as ["Carrier" 5, "Tug" 2] keeps its names and its order exactly. An
// error leaves the rules as they were. Call Validate after the last change.
func (r *Rules) Set(key, value string) error {
	changed, text := *r, strings.TrimSpace(value)
	value = strings.ToLower(text)
	var err error
	switch strings.ToLower(key) {
	case "size":
		changed.Rows, changed.Columns, err = parseSize(value)
	case "fleet":
		changed.Fleet, err = parseFleet(text)
	case "touch":
		changed.Touch, err = parseWord[Touch](touchWords, value)
	case "announce":
		changed.Announce, err = parseWord[Announce](announceWords, value)
		if slices.Contains([]string{"count", "number", "total"}, value) {
			err = errors.New("a salvo that only tells a volley's number of hits is not supported: each shot needs its own answer")
		}
	case "turn":
		changed.Turn, err = parseWord[Turn](turnWords, value)
	default:
		return fmt.Errorf("unknown rule %.40q: the rules are %s", key, strings.Join(Keys(), ", "))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	*r = changed
	return nil
}

// Map returns the value of each rule key, as Get gives it.
func (r Rules) Map() map[string]string {
	values := map[string]string{}
	for _, key := range Keys() {
		values[key] = r.Get(key)
	}
	return values
}

// With returns the rules with some keys changed as by Set, and validated. The
// zero Rules with the Map of others are those others.
func (r Rules) With(values map[string]string) (Rules, error) {
	// In order, so that the same values always give the same error.
	keys := make([]string, 0, len(values))
	for key := range values {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	for _, key := range keys {
		if err := r.Set(key, values[key]); err != nil {
			return r, err
		}
	}
	return r, r.Validate()
}

// String returns the rules on one line, as ParseRules reads them: a preset's
// name, or "size: 8x8; touch: any; announce: sunk; turn: again; fleet: 2, 3".
func (r Rules) String() string {
	if name := r.Name(); name != "" {
		return name
	}
	return fmt.Sprintf("size: %s; touch: %s; announce: %s; turn: %s; fleet: %s", r.Get("size"), r.Touch, r.Announce, r.Turn, r.Get("fleet"))
}

func word[T ~uint8](words []string, value T) string {
	if int(value) >= len(words) {
		return strconv.Itoa(int(value))
	}
	return words[value]
}

func parseWord[T ~uint8](words []string, text string) (T, error) {
	i := slices.Index(words, text)
	if i < 0 {
		return 0, fmt.Errorf("%.40q is not one of %s", text, strings.Join(words, ", "))
	}
	return T(i), nil
}

func parseSide(text string) (int, bool) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	return n, err == nil && n >= 1 && n <= MaxSide
}

func parseSize(text string) (rows, columns int, err error) {
	// The multiplication sign and the Cyrillic letter look like an x.
	before, after, _ := strings.Cut(strings.NewReplacer("×", "x", "х", "x").Replace(text), "x")
	rows, rowsOK := parseSide(before)
	columns, columnsOK := parseSide(after)
	if !rowsOK || !columnsOK {
		return 0, 0, fmt.Errorf("%.40q is not ROWSxCOLUMNS, each 1 to %d", text, MaxSide)
	}
	return rows, columns, nil
}
