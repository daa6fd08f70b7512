package player

import (
	"fmt"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/hiding"
)

// DefaultPlacer is how the engine hides unless it is told otherwise.
const DefaultPlacer = "bold"

// Placers returns the names that NamedPlacer knows.
func Placers() []string {
	return []string{"uniform", "apart", "human", "border", "huddle", "hidden", "bold"}
}

// NamedPlacer returns a way of hiding by its name:
//
//	uniform  every layout is as likely as any other
//	apart    no two ships meet, not even at a corner
//	human    as odds.Human expects: 39% of a classic fleet's cells on the border
//	border   74% of them on the border
//	huddle   three or more pairs of ships side by side
//	hidden   as the engine hides from an opponent who has studied it: see Hidden
//	bold     as it hides from all others: where common shooters look last
//
// It is an error if the rules leave no room to hide in that way.
func NamedPlacer(name string, rules game.Rules) (Placer, error) {
	way, known := hiding.Named(name, rules)
	if !known {
		return nil, &NameError{fmt.Errorf("unknown placer %.40q: the placers are %s", name, strings.Join(Placers(), ", "))}
	}
	return way.Placer(rules)
}

// Hidden returns how the engine hides from one who has studied it. It can draw every legal
// layout, and under the classic rules favours those that shooters are slow to find.
func Hidden(rules game.Rules) (Placer, error) { return NamedPlacer("hidden", rules) }
