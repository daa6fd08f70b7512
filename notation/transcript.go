package notation

import (
	"strings"

	"example.com/battleship/game"
)

// The judge's transcript of a game, from which the player's shots are read:
//
//	transcript = {"> x y t"} {"> x y" "< ANSWER" ["< x y"]} ["< WINNER n"]

// message returns the pattern of a line, such as "> n n", and its fields.
func message(l line) (pattern string, fields []string) {
	if pattern = l.text[:1]; pattern == "<" || pattern == ">" {
		fields = strings.Fields(l.text[1:])
	}
	for _, field := range fields[:min(len(fields), 4)] {
		pattern += " " + either(isNumber(field), "n", field)
	}
	return pattern, fields
}

const placement, ownShot, otherShot, winner = "> n n n", "> n n", "< n n", "< WINNER n"

func opensTranscript(l line) bool {
	pattern, _ := message(l)
	return pattern == placement || pattern == ownShot || pattern == otherShot || pattern == winner
}

// transcriptRules returns the rules that a transcript states in its first comment.
func transcriptRules(lines []line) map[string]setting {
	settings := map[string]setting{}
	if len(lines) < 2 || !opensTranscript(lines[1]) {
		return settings
	}
	text, stated := strings.CutPrefix(lines[0].raw, "# rules: ")
	if rules, err := game.ParseRules(text); stated && err == nil {
		for key, value := range SettingsOf(rules) {
			settings[key] = setting{value, lines[0].number}
		}
	}
	return settings
}

func (p *parser) transcript(lines []line) (moves []Move) {
	if p.rules.Announce == game.AnnounceReveal {
		p.at(lines[0].number).fail("this transcript shows no wrecks, as its rules would (announce: reveal)")
	}
	// The judge counts from 1, however cells are to be named.
	defer func(fromZero bool) { p.letters.FromZero = fromZero }(p.letters.FromZero)
	p.letters.FromZero = false
	laid, over, aimed := 0, false, Move{}
	for _, l := range lines {
		switch pattern, fields := message(l); {
		case p.passesOver(l):
		case over:
			p.fail("the game is over, and a file holds one game")
		case pattern == winner:
			over = true
		case pattern == placement && len(moves) == 0:
			laid++
		case aimed.Line > 0 && pattern[0] == '<' && pattern != otherShot:
			aimed.Answer = p.answer(p.lexShots(l.raw))
			moves, aimed = append(moves, aimed), Move{}
		case aimed.Line > 0 || pattern != ownShot && pattern != otherShot:
			p.fail(`%.40q is out of place in a transcript, where each "> x y" is followed by "< HIT", "< MISSED" or "< SANK name"`, l.text)
		case laid > 0 && laid != len(p.rules.Fleet):
			p.fail("the player laid %d ships, but the rules' fleet has %d: give the rules of that game", laid, len(p.rules.Fleet))
		case pattern == ownShot:
			aimed.Cell, aimed.Line = p.cell(cellName{fields[0], fields[1]}), l.number
		default:
			p.cell(cellName{fields[0], fields[1]}) // the computer's shots too tell of a larger board
		}
	}
	if aimed.Line > 0 {
		p.at(aimed.Line).note("the last shot has no answer, and is left out")
	}
	return moves
}
