package notation

import (
	"regexp"
	"strings"

	"example.com/battleship/game"
)

// The judge's transcript of a game, from which the player's shots are read:
//
//	transcript = {"> x y t"} {"> x y" "< ANSWER" ["< x y"]} ["< WINNER n"]

var (
	placement = regexp.MustCompile(`^>\s*\d+\s+\d+\s+[01]$`)
	firing    = regexp.MustCompile(`^([<>])\s*(\d+)\s+(\d+)$`)
	winner    = regexp.MustCompile(`^<\s*WINNER\s+[01]$`)
)

func opensTranscript(l line) bool {
	return placement.MatchString(l.text) || firing.MatchString(l.text) || winner.MatchString(l.text)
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

func (p *parser) transcript(lines []line) (moves []Move, err error) {
	if p.rules.Announce == game.AnnounceReveal {
		return nil, errorAt(lines[0].number, "this transcript shows no wrecks, as its rules would (announce: reveal)")
	}
	// The judge counts from 1, however cells are to be named.
	defer func(fromZero bool) { p.letters.FromZero = fromZero }(p.letters.FromZero)
	p.letters.FromZero = false
	laid, over, aimed := 0, false, Move{}
	for _, l := range lines {
		p.line = l.number
		switch fired := firing.FindStringSubmatch(l.text); {
		case p.passesOver(l):
		case over:
			return nil, p.errorf("the game is over, and a file holds one game")
		case winner.MatchString(l.text):
			over = true
		case placement.MatchString(l.text) && len(moves) == 0:
			laid++
		case aimed.Line > 0 && strings.HasPrefix(l.text, "<") && fired == nil:
			if aimed.Answer, err = p.answer(p.lexShots(l)); err != nil {
				return nil, err
			}
			moves, aimed = append(moves, aimed), Move{}
		case aimed.Line > 0 || fired == nil:
			return nil, p.errorf(`%.40q is out of place in a transcript, where each "> x y" is followed by "< HIT", "< MISSED" or "< SANK name"`, l.text)
		case laid > 0 && laid != len(p.rules.Fleet):
			return nil, p.errorf("the player laid %d ships, but the rules' fleet has %d: give the rules of that game", laid, len(p.rules.Fleet))
		default:
			// The computer's shots are only checked, since they too tell of a larger board.
			cell, err := p.cell(cellName{fired[2], fired[3]})
			if err != nil {
				return nil, err
			}
			if fired[1] == ">" {
				aimed.Cell, aimed.Line = cell, l.number
			}
		}
	}
	if aimed.Line > 0 {
		p.note(aimed.Line, "the last shot has no answer, and is left out")
	}
	return moves, nil
}
