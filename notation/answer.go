package notation

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/battleship/game"
)

//	answer = {filler | name} result {filler | name | result}

var results = func() map[string]game.Result {
	byWord := map[string]game.Result{}
	for result, list := range map[game.Result]string{
		game.Miss: "m miss missed water splash 💦 💧 🌊 м мимо промах промахнулся промазал повз w wasser daneben vorbei verfehlt fehlschuss " +
			"raté manqué eau l'eau plouf agua água fallo acqua mancato pudło plons",
		game.Hit: "h hit touch touched wound wounded injured damaged struck 💥 р ранен ранена ранено ранил ранила ранение подбит попал попала попадание влучив поранений " +
			"t treffer getroffen touché touchée tocado colpito colpita toccato atingido acertou trafiony raak",
		game.Sunk: "s sunk sank sink sinks sunken sinked destroyed wrecked k kill killed dead ☠ 💀 у убит убита убито убил убила потоплен потоплена потопил потопила затоплен " +
			"уничтожен вбив вбитий v versenkt gesunken zerstört coulé coulée coule hundido affondato affondata afundado afundou zatopiony gezonken",
	} {
		for _, word := range strings.Fields(list) {
			byWord[word] = result
		}
	}
	return byWord
}()

// fillers may stand round a result, as in "hit and sunk" or "you sank my battleship".
const fillers wordSet = "a and at you my the on is was it it's that's ship а и und schiff корабль à et y e i"

// lengthWords start the Russian and German names for ships by their length.
var lengthWords = [][]string{
	{"однопалуб", "einer"}, {"двухпалуб", "zweier"}, {"трёхпалуб", "трехпалуб", "dreier"},
	{"четырёхпалуб", "четырехпалуб", "vierer"}, {"пятипалуб", "fünfer"},
}

// olderFleet is that of the boxed game's earlier editions.
const olderFleet = "destroyer 2, cruiser 3, submarine 3, battleship 4, carrier 5"

// result returns what a word or a symbol stands for as an answer.
func (p *parser) result(t token) (game.Result, bool) {
	if t.isCell() || t.isNumber() {
		return 0, false
	}
	if p.legend != nil && !wordSymbols.has(t.text) {
		// A letter, once in lower case, may be either of the legend's "x" and "X".
		lower, hasLower := p.legend[t.text]
		if upper, hasUpper := p.legend[strings.ToUpper(t.text)]; hasLower || hasUpper {
			return max(lower, upper).result(), max(lower, upper) != untried && (lower == upper || hasLower != hasUpper)
		}
	}
	result, ok := results[t.text]
	return result, ok
}

func (p *parser) isResult(t token) bool {
	_, ok := p.result(t)
	return ok
}

// isResultWord is isResult without the single letters, which count only straight after a cell.
func (p *parser) isResultWord(t token) bool { return p.isResult(t) && !t.isLetter() }

// A phrase is the words of an answer, parted into its results and a ship's name.
type phrase struct {
	says  [game.Sunk + 1]bool
	name  []string
	ships []game.Ship // that the name could mean
}

func (f phrase) hasResult() bool { return slices.Contains(f.says[:], true) }

func (p *parser) phrase(said tokens) (f phrase) {
	var since []string // the words after the last result, whose fillers may be part of a name
	for i, t := range said {
		if result, ok := p.result(t); ok && (i == 0 || !t.isLetter()) {
			f.says[result], f.name, since = true, append(f.name, slices.DeleteFunc(since, fillers.has)...), nil
		} else if t.ship != "" && len(f.name)+len(since) == 0 && i == len(said)-1 {
			return phrase{f.says, []string{t.ship}, distinct(keep(p.rules.Fleet, func(s game.Ship) bool { return s.Name == t.ship }))}
		} else {
			since = append(since, t.text+t.number+t.ship)
		}
	}
	f.name = append(f.name, since...)
	if f.ships = p.shipsCalled(f.name); (f.says[game.Miss] || f.ships == nil) && slices.ContainsFunc(f.name, fillers.has) {
		f.name = slices.DeleteFunc(f.name, fillers.has)
		f.ships = p.shipsCalled(f.name)
	}
	return f
}

// answer reads the words after a cell, and gives what the rules tell of them.
func (p *parser) answer(said tokens) game.Answer {
	f := p.phrase(said)
	switch name := strings.Join(f.name, " "); {
	case !f.hasResult():
		p.refuse(fmt.Errorf("%.40q is not an answer: write miss, hit or sunk", name), either(isLetter(name), []Choice{{"legend", name + "=hit", true}}, nil)...)
	case said[0].isNumber():
		p.fail("unexpected %.40q between the cell and its answer", said[0].text)
	case f.says[game.Miss] && (f.says[game.Hit] || f.says[game.Sunk]):
		p.fail("a shot cannot both miss and hit")
	case f.says[game.Miss] && name != "":
		p.fail("unexpected %.40q after a miss: start a comment with #", name)
	case f.says[game.Miss]:
		return game.Answer{}
	case f.says[game.Sunk] && p.rules.Announce == game.AnnounceHit:
		p.refuse(errors.New("these rules do not tell sinkings (announce: hit)"), choicesOf("announce", "sunk")...)
	case len(f.ships) == 0:
		p.noSuchShip(f.name)
	}
	return p.told(f)
}

// told returns what the rules tell of a hit or a sinking.
func (p *parser) told(f phrase) game.Answer {
	announce, name := p.rules.Announce, strings.Join(f.name, " ")
	answer := announce.Answer(f.ships[0], f.says[game.Sunk])
	naming := either(f.says[game.Sunk], game.AnnounceType, game.AnnounceNamed) // the first rule under which it names its ship
	switch {
	case answer.Ship == "" && !f.says[game.Sunk] && isLetter(name) && results[name] == game.Sunk:
		p.fail("%q after a hit could be a sinking or a ship: write it out", name)
	case answer.Ship == "" && name != "":
		p.note(`these rules (announce: %s) name no ship on %q, so such names are left out; to use them, set "announce: %s"`, announce, answer, naming)
	case answer.Ship == "" || len(f.ships) == 1:
	case name != "":
		p.fail("%.40q could be more than one ship: %s", name, names(f.ships))
	default:
		p.refuse(fmt.Errorf("which ship was %s? These rules name it (announce: %s), as in %q; your game may not", answer.Result, announce, answer),
			choicesOf("announce", (naming-1).String())...)
	}
	return answer
}

// shipsCalled returns the kinds of ship that the words could mean: by the whole
// name, else by length, else by whole words of the name, else by their starts,
// which the length may follow. No words could mean any.
func (p *parser) shipsCalled(name []string) []game.Ship {
	joined := strings.Join(name, "")
	for _, matches := range []func(game.Ship) bool{
		func(s game.Ship) bool { return joined == "" || joined == strings.Join(words(s.Name), "") },
		func(s game.Ship) bool { return meansLength(joined, s.Length) },
		func(s game.Ship) bool { return within(name, words(s.Name), strings.EqualFold) },
		func(s game.Ship) bool {
			return within(name, append(words(s.Name), strconv.Itoa(s.Length)), abbreviates)
		},
	} {
		if ships := keep(p.rules.Fleet, matches); len(ships) > 0 {
			return distinct(ships)
		}
	}
	return nil
}

func (p *parser) noSuchShip(name []string) {
	err := fmt.Errorf("%.40q is no ship of this fleet: %s", strings.Join(name, " "), names(p.shipsCalled(nil)))
	if boxed, _ := game.Preset("hasbro"); slices.Equal(p.rules.Fleet, boxed.Fleet) && within(name, []string{"cruiser"}, abbreviates) {
		p.refuse(fmt.Errorf("%w; the game's older edition has one, and a destroyer of 2 cells", err), choicesOf("fleet", olderFleet)...)
	}
	p.refuse(err)
}

func meansLength(word string, length int) bool {
	if rest, ok := strings.CutPrefix(word, strconv.Itoa(length)); ok {
		return rest == "" || wordSet("ship er decker").has(rest) || strings.Contains(rest, "палуб") && !hasDigit(rest)
	}
	return length <= len(lengthWords) && slices.ContainsFunc(lengthWords[length-1], func(start string) bool { return strings.HasPrefix(word, start) })
}

func abbreviates(word, typed string) bool {
	return word == typed || !isNumber(typed) && strings.HasPrefix(word, typed)
}

// within reports whether each typed word matches a word of the name, in order.
func within(typed, name []string, matches func(word, typed string) bool) bool {
	for _, word := range name {
		if len(typed) > 0 && matches(word, typed[0]) {
			typed = typed[1:]
		}
	}
	return len(typed) == 0
}

func names(ships []game.Ship) string {
	return strings.Join(mapped(ships, func(s game.Ship) string { return s.Name }), ", ")
}
