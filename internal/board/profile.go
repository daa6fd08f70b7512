package board

import (
	"cmp"
	"context"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/notation"
)

// A Profile is what some games have taught about an opponent.
type Profile struct {
	Version int               `json:"version"`
	Rules   map[string]string `json:"rules"`
	Games   int               `json:"games"`
	Habits  []memory.Habit    `json:"habits"` // likeliest first

	// The odds before the first shot of the next game, as in an Analysis.
	Exact       bool        `json:"exact"`
	Probability [][]float64 `json:"probability"`
	StdErr      float64     `json:"stderr"`

	Lateness [][]float64 `json:"lateness"` // nil while none of their shots is known
	Evasion  float64     `json:"evasion"`
}

// Describe returns the profile of a memory. The seed is for sampling.
func Describe(ctx context.Context, rules game.Rules, known *memory.Memory, seed uint64) (*Profile, error) {
	a, err := Odds(ctx, &notation.Record{Rules: rules}, Options{Prior: known.Prior(), Seed: seed})
	if err != nil {
		return nil, err
	}
	p := &Profile{
		Version: version, Rules: a.Rules, Games: known.Games(), Habits: known.Habits(),
		Exact: a.Exact, Probability: a.Probability, StdErr: a.StdErr, Evasion: known.Evasion(),
	}
	slices.SortStableFunc(p.Habits, func(a, b memory.Habit) int { return cmp.Compare(b.Chance, a.Chance) })
	if known.Lateness(game.At(0, 0)) > 0 {
		p.Lateness = ByRows(rules, known.Lateness)
	}
	return p, nil
}
