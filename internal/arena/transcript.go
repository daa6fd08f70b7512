package arena

import (
	"fmt"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/store/results"
)

// Transcript returns the dialogue of a game's first mover: its lines after
// "> ", the judge's after "< ", and what went wrong after "# ".
//
// The readers of package notation know MindCoding's dialogue, with any rules but
// the classic ones at its head. Another's follows the game's record, as comments.
func Transcript(p protocol.Protocol, rules game.Rules, g *results.Game) string {
	var text strings.Builder
	comment := ""
	if p != protocol.MindCoding {
		comment = "# "
		text.WriteString(g.Record(rules, 0).String() + "\n")
	} else if !rules.Equal(game.Classic()) {
		fmt.Fprintf(&text, "# rules: %s\n", rules)
	}
	write := func(margin, lines string) {
		for line := range strings.Lines(lines) {
			text.WriteString(margin + line)
		}
	}
	player, judge := &g.Sides[0], p.NewWriter(rules)
	write(comment+"< ", judge.AskFleet())
	if len(player.Fleet) > 0 {
		write(comment+"> ", p.FormatFleet(player.Fleet))
	}
	for turn := range g.Turns(rules) {
		var cells []game.Cell
		if turn.Side == 0 {
			write(comment+"< ", judge.AskShots(turn.Called))
		}
		for _, shot := range turn.Shots {
			if turn.Side == 1 {
				judge.Received(shot.Cell)
				continue
			}
			judge.Fired(shot)
			cells = append(cells, shot.Cell)
		}
		if cells != nil {
			write(comment+"> ", p.FormatShots(cells))
		}
	}
	if player.Verdict != nil {
		write("# ", fmt.Sprintf("forfeit, %v\n", player.Verdict))
	}
	write(comment+"< ", judge.End(g.Won(0)))
	if player.Remark != "" {
		write("# ", "the player "+player.Remark+"\n")
	}
	if player.Stderr != "" {
		write("#", " the player's standard error:\n"+results.Quoted(player.Stderr)+"\n")
	}
	return text.String()
}
