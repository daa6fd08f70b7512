package arena

import (
	"fmt"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/store/results"
)

// Transcript returns the dialogue of a game's first mover: its lines after
// "> ", the judge's after "< ", and then what went wrong after "# ". Rules
// other than the classic ones head it.
func Transcript(rules game.Rules, g *results.Game) string {
	var text strings.Builder
	if !rules.Equal(game.Classic()) {
		fmt.Fprintf(&text, "# rules: %s\n", rules)
	}
	player, computer := &g.Sides[0], &g.Sides[1]
	for line := range strings.Lines(protocol.FormatLayout(player.Fleet)) {
		text.WriteString("> " + line)
	}
	for i, shot := range player.Shots {
		fmt.Fprintf(&text, "> %s\n< %s\n", protocol.FormatCell(shot.Cell), protocol.FormatAnswer(shot.Answer))
		if i < len(computer.Shots) {
			fmt.Fprintf(&text, "< %s\n", protocol.FormatCell(computer.Shots[i].Cell))
		}
	}
	if player.Verdict != nil {
		fmt.Fprintf(&text, "# forfeit, %v\n", player.Verdict)
	}
	fmt.Fprintf(&text, "< %s\n", protocol.FormatWinner(g.Winner == 0))
	if player.Remark != "" {
		fmt.Fprintf(&text, "# the player %s\n", player.Remark)
	}
	if player.Stderr != "" {
		text.WriteString("# the player's standard error:\n")
		for line := range strings.Lines(results.Quoted(player.Stderr) + "\n") {
			text.WriteString("#" + line)
		}
	}
	return text.String()
}
