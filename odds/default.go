package odds

import (
	"fmt"

	"example.com/battleship/game"
)

// Default returns the prior for an opponent of whom nothing is known.
func Default(game.Rules) Prior { return Uniform() }

// NamedPrior returns the prior called "default", "uniform" or "human".
func NamedPrior(name string, rules game.Rules) (Prior, error) {
	switch name {
	case "default":
		return Default(rules), nil
	case "uniform":
		return Uniform(), nil
	case "human":
		return Human(rules), nil
	}
	return nil, fmt.Errorf("unknown prior %.40q: use default, uniform or human", name)
}
