package notation

import (
	"fmt"
	"regexp"
	"strings"

	"example.com/battleship/game"
)

const (
	noShapes  = `bent ships are not supported; give straight ones by their lengths, as in "4,4,3"`
	listAll   = `list every ship, with no counts, as in "3,3,4" or "cruiser 3, cruiser 3, battleship 4"`
	shape     = `\b([ltz][3-9]|[3-9][ltz])\b`
	punctuate = `put a space before each length and a comma after it, as in "destroyer 2, cruiser 3"`
)

// A ship may be called almost anything, so these slips would otherwise pass for names.
var slips = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	// "L4,T4,3", "L4 3", "L4 cruiser 3", "L 4" and "L-shaped 4"
	{regexp.MustCompile(`(^|[\s,;])([ltzsjoг][3-9]|[3-9][ltz])\s*([,;]|$|\s\pL\d|\s\d\pL)`), noShapes},
	{regexp.MustCompile(`^[\d\s,;]*(` + shape + `[\d\s,;]*)+$|^[^,;]*` + shape + `[^,;]*$`), noShapes},
	{regexp.MustCompile(`(^|[,;]|\d\s)\s*(l\s+3|[ltz](-ship)?\s+[4-9])|\b(shaped?|bent)\b|(tr|tetr|pent)omino`), noShapes},
	// "2x3", "2x cruiser 3", "cruiser x2 3" and "3(2)"
	{regexp.MustCompile(`\d\s*([x×х*]|by)\s*\d|\d[x×х*](\PL|$)|(^|\PL)[x×х*][2-9]\b|\b\d\s*\(\d|\(\d\) *\d`), listAll},
	// "2 cruisers 3", "two patrol boats 2", "two 3", "2 ships of length 3", "pair of 3" and "cruisers 2 3"
	{regexp.MustCompile(`(^|[,;])\s*(\d|one|two|three|four) +((\pL+ +)?(of|with|size|length|mit|по|из|длин\pL+) |[x×х*] |\pL+( (\pL+s|boat|ship|carrier))?[\s:(]+\d)`), listAll},
	{regexp.MustCompile(`(^|[,;])\s*(two|three|four|pair of) +\d|\pL{3}s +\d +\d`), listAll},
	// "carrier5,tug2", "tug 2 yacht 3, raft 1" and "tug 2; yacht 3, raft 1"
	{regexp.MustCompile(`\pL\d+(\s*[,;]| +\pL+\d)|\pL +\d(; *| +)\pL.*,|,.*\pL +\d(; *| +)\pL`), punctuate},
}

var (
	twoNumbers = regexp.MustCompile(`\d +\d.*[,;]|[,;].*\d +\d`)
	numberWord = regexp.MustCompile(`\b\d+\b`)
	shapeApart = regexp.MustCompile(`(?i)\b([ltz])[-_:(]([3-9])\b\)?`)
	// The number of "mk 2 frigate" is no length.
	designation = regexp.MustCompile(`(?i)\b(mk|mark|type|class|no|nr|number|project)\.? +\d+ +\pL`)
)

// setFleet reads a fleet as people type it. Its commas may have become spaces,
// tabs or semicolons, or its spaces commas: each number then ends a ship.
func setFleet(rules *game.Rules, text string) error {
	var literal game.Rules
	parses := literal.Set("fleet", text) == nil
	if parses && strings.HasPrefix(text, `["`) {
		return rules.Set("fleet", text)
	}
	if advice := adviceOn(text); advice != "" {
		if parses {
			advice += fmt.Sprintf("; if these are names, write %.200s", quoteNames(literal.Fleet))
		}
		return fmt.Errorf("fleet: %.40q: %s", text, advice)
	}
	asTyped := parses && (strings.Contains(text, ",") || designation.MatchString(text) && len(numberWord.FindAllString(text, 3)) == 2) || twoNumbers.MatchString(text)
	if !asTyped && rules.Set("fleet", regrouped(text)) == nil {
		return nil
	}
	return rules.Set("fleet", text)
}

// adviceOn says how to mend a fleet that has a slip, if it has one.
func adviceOn(text string) string {
	text = strings.ToLower(designation.ReplaceAllString(shapeApart.ReplaceAllString(text, "$1$2"), "$1"))
	for _, slip := range slips {
		if slip.pattern.MatchString(text) {
			return slip.advice
		}
	}
	return ""
}

func regrouped(text string) string {
	parts := splitAt(text, margins+"()[]")
	for i := range len(parts) - 1 {
		if isNumber(parts[i]) {
			parts[i] += ","
		}
	}
	return strings.Join(parts, " ")
}

// quoteNames writes a fleet with its names in quotes. What a reader would change is escaped.
func quoteNames(fleet []game.Ship) string {
	ships := make([]string, len(fleet))
	for i, ship := range fleet {
		if ships[i] = fmt.Sprintf("%q %d", ship.Name, ship.Length); plain(ships[i]) != ships[i] {
			ships[i] = fmt.Sprintf("%+q %d", ship.Name, ship.Length)
		}
	}
	return "[" + strings.ReplaceAll(strings.Join(ships, ", "), "#", `\x23`) + "]"
}

// typedFleet returns the fleet of a header line, or nil if it is refused.
func typedFleet(text string) []game.Ship {
	var rules game.Rules
	_, value := asSetting(plain(text))
	_ = setFleet(&rules, value)
	return rules.Fleet
}
