package protocol

import (
	"errors"
	"fmt"
	"strings"

	"example.com/battleship/game"
)

// Check says why the protocol cannot express the rules, or returns nil.
func Check(rules game.Rules) error {
	var reasons []string
	if rules.Announce != game.AnnounceType {
		reasons = append(reasons, fmt.Sprintf(`"announce: %s", as it names the ship at every sinking and only then (add --announce type)`, rules.Announce))
	}
	if rules.Turn == game.TurnSalvo {
		reasons = append(reasons, `"turn: salvo", as it answers each shot at once and has no volleys (add --turn alternate)`)
	} else if rules.Turn != game.TurnAlternate {
		reasons = append(reasons, fmt.Sprintf(`"turn: %s", as its turns always alternate (add --turn alternate)`, rules.Turn))
	}
	for _, ship := range rules.Fleet {
		if ambiguous(ship.Name, rules.Fleet) {
			reasons = append(reasons, fmt.Sprintf("a ship named %q, as the name could be read as the judge's next line", ship.Name))
			break
		}
	}
	if reasons == nil {
		return nil
	}
	return errors.New("the judge's protocol cannot express " + strings.Join(reasons, ", or "))
}
