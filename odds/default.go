package odds

import (
	"fmt"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/count/estimate"
)

// Default returns the prior for an opponent of whom nothing is known: most
// likely uniform, but perhaps keeping ships apart, or strongly drawn to the
// border. The answers shift the balance within one game.
func Default(rules game.Rules) Prior {
	prior := Prior{
		{Scale: 1 - borderShare - apartShare},
		{Scale: borderShare, Weight: berths.NearBorder(rules, berths.StrongPull).Weight},
	}
	if rules.Touch != game.TouchNone {
		prior = append(prior, Part{Scale: apartShare, Touch: game.TouchNone})
	}
	return estimate.WithShares(rules, prior)
}

// NamedPrior returns the prior called "default", "uniform", "human" or "wary".
// The last expects an opponent who hides against the engine of package player,
// which needs Options.Varied too to stand up to one.
func NamedPrior(name string, rules game.Rules) (Prior, error) {
	switch name {
	case "default":
		return Default(rules), nil
	case "uniform":
		return Uniform(), nil
	case "human":
		return Human(rules), nil
	case "wary":
		return Prior{wary.Part(rules)}, nil
	}
	return nil, fmt.Errorf("unknown prior %.40q: use default, uniform, human or wary", name)
}
