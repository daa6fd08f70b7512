package notation

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/battleship/game"
)

// maxAnswerWords is more than any result and ship's name take together.
const maxAnswerWords = 12

var results = func() map[string]game.Result {
	byWord := map[string]game.Result{}
	for result, list := range map[game.Result]string{
		game.Miss: "m miss missed water splash м мимо промах промахнулся w wasser daneben vorbei",
		game.Hit:  "h hit р ранен ранена ранил ранила попал попала попадание t treffer getroffen",
		game.Sunk: "s sunk sank sink sunken destroyed у убит убита убил убила потоплен потопил v versenkt gesunken",
	} {
		for _, word := range strings.Fields(list) {
			byWord[word] = result
		}
	}
	return byWord
}()

// fillers may stand round a result, as in "hit and sunk" or "you sank my battleship".
var fillers = strings.Fields("and you my the on is was и und schiff корабль")

// lengthWords start the Russian and German names for ships by their length.
var lengthWords = [][]string{
	{"однопалуб", "einer"}, {"двухпалуб", "zweier"}, {"трёхпалуб", "трехпалуб", "dreier"},
	{"четырёхпалуб", "четырехпалуб", "vierer"}, {"пятипалуб", "fünfer"},
}

func isResult(word string) bool {
	_, ok := results[word]
	return ok
}

// isResultWord is isResult without the single letters, which count only straight after a cell.
func isResultWord(word string) bool { return isResult(word) && !isLetter(word) }

// answer reads the words after a cell, and gives what the rules tell of them.
func (r *reader) answer(line int, list []string) (game.Answer, error) {
	var said [3]bool
	var name []string
	for i, word := range list {
		if isResultWord(word) || i == 0 && isResult(word) {
			said[results[word]] = true
		} else if !slices.Contains(fillers, word) {
			name = append(name, word)
		}
	}
	switch announce := r.rules.Announce; {
	case said[game.Miss] && (said[game.Hit] || said[game.Sunk]):
		return game.Answer{}, errors.New("a shot cannot both miss and hit")
	case said[game.Miss] && len(name) > 0:
		return game.Answer{}, fmt.Errorf("unexpected %.40q after a miss: start a comment with #", strings.Join(name, " "))
	case said[game.Miss]:
		return game.Answer{}, nil
	case said[game.Sunk] && announce == game.AnnounceHit:
		return game.Answer{}, errors.New(`these rules do not tell sinkings (announce: hit): write "hit", or set "announce: sunk"`)
	}
	ships := r.shipsCalled(name)
	if len(ships) == 0 {
		return game.Answer{}, fmt.Errorf("%.40q is no ship of this fleet: %s", strings.Join(name, " "), names(kinds(r.rules.Fleet)))
	}
	answer := r.rules.Announce.Answer(ships[0], said[game.Sunk])
	switch {
	case answer.Ship == "" && len(name) > 0:
		r.noteOnce(line, "these rules (announce: %s) name no ship on %q, so such names are left out; to use them, set \"announce: %s\"",
			r.rules.Announce, answer, announceNaming(answer.Result))
	case answer.Ship == "" || len(ships) == 1:
	case len(name) > 0:
		return game.Answer{}, fmt.Errorf("%.40q could be more than one ship: %s", strings.Join(name, " "), names(ships))
	default:
		return game.Answer{}, fmt.Errorf("which ship was %s? These rules name it (announce: %s), as in %q; if your game does not, set \"announce: %s\"",
			answer.Result, r.rules.Announce, answer, announceNaming(answer.Result)-1)
	}
	return answer, nil
}

// announceNaming returns the first rule under which a result names its ship.
func announceNaming(result game.Result) game.Announce {
	if result == game.Sunk {
		return game.AnnounceType
	}
	return game.AnnounceNamed
}

// shipsCalled returns the kinds of ship that the words could mean: by the whole
// name, else by length, else by whole words of the name, else by their starts.
// No words could mean any.
func (r *reader) shipsCalled(name []string) []game.Ship {
	all := kinds(r.rules.Fleet)
	if len(name) == 0 {
		return all
	}
	joined := strings.Join(name, "")
	for _, matches := range []func(game.Ship) bool{
		func(s game.Ship) bool { return joined == strings.Join(words(s.Name), "") },
		func(s game.Ship) bool { return meansLength(joined, s.Length) },
		func(s game.Ship) bool { return within(name, words(s.Name), strings.EqualFold) },
		func(s game.Ship) bool { return within(name, words(s.Name), strings.HasPrefix) },
	} {
		if ships := slices.DeleteFunc(slices.Clone(all), func(s game.Ship) bool { return !matches(s) }); len(ships) > 0 {
			return ships
		}
	}
	return nil
}

func meansLength(word string, length int) bool {
	if rest, ok := strings.CutPrefix(word, strconv.Itoa(length)); ok {
		return rest == "" || rest == "ship" || rest == "er"
	}
	return length <= len(lengthWords) && slices.ContainsFunc(lengthWords[length-1], func(start string) bool { return strings.HasPrefix(word, start) })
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

// kinds returns one ship of each name.
func kinds(fleet []game.Ship) []game.Ship {
	var list []game.Ship
	for _, ship := range fleet {
		if !slices.Contains(list, ship) {
			list = append(list, ship)
		}
	}
	return list
}

func names(ships []game.Ship) string {
	list := make([]string, len(ships))
	for i, ship := range ships {
		list[i] = ship.Name
	}
	return strings.Join(list, ", ")
}
