package notation

import (
	"fmt"
	"slices"
	"strings"

	"example.com/battleship/game"
)

//	fleet = ship {"," ship} | ship {ship} | "[" quoted length {"," quoted length} "]"
//	ship  = [name] length

// A pattern is a test for each word of a run.
type pattern []func(word string) bool

func (p pattern) startsAt(list []string) bool {
	return slices.EqualFunc(p, list[:min(len(p), len(list))], func(test func(string) bool, word string) bool { return test(word) })
}

func (p pattern) isIn(list []string) bool {
	for len(list) > 0 && !p.startsAt(list) {
		list = list[1:]
	}
	return len(list) > 0
}

var (
	comma, digit, count = is(", ;"), is("1 2 3 4 5 6 7 8 9"), is("1 2 3 4 5 6 7 8 9 one two three four")
	of, bracketed       = is("x of with size length mit по из длины длиной"), is("(1) (2) (3) (4) (5) (6) (7) (8) (9)")

	// A ship may be called almost anything, so these slips would otherwise pass for names.
	shapes = []pattern{
		{isShape, comma},        // L4,3
		{is("г3 г4 г5"), comma}, // Г4,3
		{comma, is("l t z l-ship t-ship z-ship"), is("4 5 6 7 8 9 (4) (5)")}, // T 4
		{comma, is("l"), is("3 (3)")},                                        // L 3
		{isNumber, is("l t z"), is("4 5 6 7 8 9")},                           // tug 2 T 4
		{is("shape shaped l-shape l-shaped t-shape t-shaped z-shaped bent tromino tetromino pentomino")},
	}
	counts = []pattern{
		{isMultiple},                               // 2x3
		{isNumber, is("x by"), isNumber},           // 2 x 3
		{digit, bracketed},                         // 3 (2)
		{bracketed, isNumber},                      // cruiser (2) 3
		{isPlural, digit, isNumber},                // cruisers 2 3
		{comma, count, isWord, isLength},           // 2 cruisers 3
		{comma, count, isWord, isVessel, isLength}, // 2 patrol boats 2
		{comma, count, of, hasWord},                // 2 of 3
		{comma, count, isWord, of, hasWord},        // 2 ships of 3
		{comma, is("two three four"), isNumber},    // two 3
		{comma, is("pair"), of, isNumber},          // pair of 3
	}
	gluedLengths = []pattern{{isGlued, comma}, {isGlued, isGlued}}                              // carrier5,tug2
	lostCommas   = []pattern{{isWord, digit, startsWord}, {isWord, digit, is(";"), startsWord}} // tug 2 yacht 3, raft 1
	classNumber  = pattern{isClass, isNumber, startsWord}                                       // mk 2 frigate: no slip, and no length
)

// setFleet reads a fleet as people type it. Its commas may have become spaces,
// tabs or semicolons, or its spaces commas: each number then ends a ship.
func setFleet(rules *game.Rules, text string) error {
	var literal game.Rules
	parses := literal.Set("fleet", text) == nil
	if parses && strings.HasPrefix(text, `["`) {
		return rules.Set("fleet", text)
	}
	all := strings.Fields(fleetSpelling.Replace("; " + strings.ToLower(text)))
	list := withoutClassNumbers(all)
	if advice := adviceOn(list); advice != "" {
		return fmt.Errorf("fleet: %.40q: %s%.220s", text, advice, either(parses, "; if these are names, write "+quoteNames(literal.Fleet), ""))
	}
	asTyped := parses && (slices.Contains(all, ",") || len(list) < len(all) && len(keep(list, isNumber)) == 1)
	paired := strings.ContainsAny(text, ",;") && pattern{endsNumber, startsNumber}.isIn(all) // "4 1, 3 2" may be lengths with their counts
	regrouped := mapped(splitAt(text, margins+"()[]"), func(part string) string { return part + either(isNumber(part), ",", "") })
	if asTyped || paired || rules.Set("fleet", strings.TrimSuffix(strings.Join(regrouped, " "), ",")) != nil {
		return rules.Set("fleet", text)
	}
	return nil
}

// fleetSpelling makes words of the marks between ships. A ";" after a space may be part of a name.
var fleetSpelling = strings.NewReplacer(",", " , ", " ;", " _;", ";", " ; ", "s: ", "s ", "(", " (", "×", "x", "х", "x", "*", "x")

func withoutClassNumbers(all []string) (list []string) {
	for ; len(all) > 0; all = all[1:] {
		if list = append(list, all[0]); classNumber.startsAt(all) {
			list[len(list)-1], all = all[0]+all[2], all[2:]
		}
	}
	return list
}

// adviceOn says how to mend a fleet that has a slip, if it has one.
func adviceOn(list []string) string {
	occurs := func(p pattern) bool { return p.isIn(list) }
	// Beside other names, "T3" may be one too.
	unnamed := !slices.ContainsFunc(list[1:], comma) || every(list, func(word string) bool { return isShape(word) || isNumber(word) || comma(word) })
	switch {
	case slices.ContainsFunc(shapes, occurs), unnamed && slices.ContainsFunc(list, isShape):
		return `bent ships are not supported; give straight ones by their lengths, as in "4,4,3"`
	case slices.ContainsFunc(counts, occurs):
		return `list every ship, with no counts, as in "3,3,4" or "cruiser 3, cruiser 3, battleship 4"`
	case slices.ContainsFunc(gluedLengths, occurs), slices.Contains(list, ",") && slices.ContainsFunc(lostCommas, occurs):
		return `put a space before each length and a comma after it, as in "destroyer 2, cruiser 3"`
	}
	return ""
}

// outline returns a word with one sign for all those of a kind.
func outline(word, kind string) string {
	return strings.Map(func(c rune) rune { return either(strings.ContainsRune(kind, c), rune(kind[0]), c) }, word)
}

func isShape(word string) bool {
	return is("l3 3l l-3 l_3 l:3")(outline(outline(word, "ltz"), "3456789"))
}

func isMultiple(word string) bool {
	form := outline(strings.Trim(word, "()"), "123456789")
	return is("1x 1by1")(form) || strings.Contains(form, "1x1") || form == "x1" && !strings.Contains(word, "1")
}

func isPlural(word string) bool { return isWord(word) && len(word) > 3 && word[len(word)-1] == 's' }
func isVessel(word string) bool { return isPlural(word) || is("boat ship carrier")(word) }
func isLength(word string) bool { return isNumber(word) || bracketed(word) }
func isGlued(word string) bool  { return isWord(strings.TrimFunc(word, isDigit)) && endsNumber(word) }

func startsNumber(word string) bool { return hasDigit(word[:1]) }
func endsNumber(word string) bool   { return hasDigit(word[len(word)-1:]) }

func isClass(word string) bool {
	ends := strings.FieldsFunc(word, func(c rune) bool { return c < 'a' || c > 'z' })
	return len(ends) > 0 && is("mk mark type class no nr number project")(ends[len(ends)-1])
}
