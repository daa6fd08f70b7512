package arena

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/player"
)

const (
	// fickleSpell is how many games the fickle opponent keeps a habit for.
	fickleSpell = 5
	// contraryChoice is how many fleets the contrary and the shy opponent pick from.
	contraryChoice = 50
	// shyMemory is how many games the shy opponent looks back.
	shyMemory = 20
)

// An Opponent starts a series, and returns the hider for its games. It is safe
// for concurrent use.
type Opponent func() Hider

// A Hider returns the next fleet of a series. A *protocol.Verdict from it is a forfeit.
type Hider func(ctx context.Context, turn request) (game.Layout, error)

// A request is what a Hider is told of a game.
type request struct {
	index  int // among the games of the bench
	random *rand.Rand
	last   []game.Shot // the first entrant's shots at the fleet before, if there was one
	deal   deal
	side   *results.Side // for a program's standard error
}

// SeriesPlacers returns the placers whose fleets depend on the earlier games of a series.
func SeriesPlacers() []string { return []string{"same", "fickle", "contrary", "shy"} }

// BenchPlacers returns every placer that a bench knows.
func BenchPlacers() []string { return append(player.Placers(), SeriesPlacers()...) }

// Steady returns the opponent who draws each fleet afresh.
func Steady(place player.Placer) Opponent {
	return func() Hider {
		return func(_ context.Context, turn request) (game.Layout, error) { return place(turn.random), nil }
	}
}

// listed returns the opponent who lays these fleets in turn, round and round.
func listed(fleets []game.Layout) Opponent {
	return func() Hider {
		return func(_ context.Context, turn request) (game.Layout, error) { return fleets[turn.index%len(fleets)], nil }
	}
}

// laidBy returns the opponent who starts a program for each fleet, and stops it then.
func laidBy(program Player) Opponent {
	return func() Hider {
		return func(ctx context.Context, turn request) (game.Layout, error) {
			seat := program.sit(ctx, turn.deal)
			defer seat.leave(turn.side)
			fleet, err := seat.place()
			return fleet, cmp.Or(ctx.Err(), err) // what interrupted the run may have hit the program too
		}
	}
}

func namedOpponent(name string, terms Terms) (Opponent, error) {
	rules := terms.Rules
	if _, spec := results.SplitName(name); results.IsProgram(spec) {
		program, err := namedProgram(spec, terms)
		return laidBy(program), err
	}
	if slices.Contains(player.Placers(), name) {
		place, err := player.NamedPlacer(name, rules)
		return Steady(place), err
	}
	uniform, err := player.NamedPlacer("uniform", rules)
	if err != nil {
		return nil, err
	}
	switch name {
	case "same":
		return same(uniform), nil
	case "shy":
		return shy(uniform), nil
	case "fickle":
		opponents := []Opponent{same(uniform)}
		for _, place := range habits(rules) {
			opponents = append(opponents, Steady(place))
		}
		return fickle(opponents), nil
	case "contrary":
		blank, err := memory.New(rules, nil)
		return contrary(rules, habits(rules), blank), err
	}
	return nil, &NameError{fmt.Errorf("unknown placer %.40q: the placers are %s, cmd:COMMAND and file:PATH", name, strings.Join(BenchPlacers(), ", "))}
}

// habits returns the common ways to hide that the rules have room for.
func habits(rules game.Rules) (placers []player.Placer) {
	for _, name := range []string{"uniform", "apart", "border", "huddle", "human"} {
		if place, err := player.NamedPlacer(name, rules); err == nil {
			placers = append(placers, place)
		}
	}
	return placers
}

// same keeps its first fleet for the whole series.
func same(place player.Placer) Opponent {
	return func() Hider {
		var layout game.Layout
		return func(_ context.Context, turn request) (game.Layout, error) {
			if layout == nil {
				layout = place(turn.random)
			}
			return layout, nil
		}
	}
}

// shy takes, of some fleets, the one whose ships the first entrant's shots
// would have met latest, summed over the earlier games.
func shy(place player.Placer) Opponent {
	return func() Hider {
		var games [][game.MaxCells]int // the shots before each cell was tried
		return func(_ context.Context, turn request) (choice game.Layout, _ error) {
			if turn.last != nil {
				var before [game.MaxCells]int
				for c := range before {
					before[c] = len(turn.last)
				}
				for i, shot := range slices.Backward(turn.last) {
					before[shot.Cell] = i
				}
				games = append(games[max(len(games)+1-shyMemory, 0):], before)
			}
			most := -1
			for range contraryChoice {
				fleet, waited := place(turn.random), 0
				for _, b := range fleet {
					cells := b.Cells().List()
					for i := range games {
						waited += games[i][slices.MinFunc(cells, func(a, b game.Cell) int { return games[i][a] - games[i][b] })]
					}
				}
				if waited > most {
					choice, most = fleet, waited
				}
			}
			return choice, nil
		}
	}
}

// fickle hides like one of two or more opponents for a spell, then like another.
func fickle(opponents []Opponent) Opponent {
	return func() Hider {
		var hide Hider
		var games, current int
		return func(ctx context.Context, turn request) (game.Layout, error) {
			if games == 0 {
				current = turn.random.IntN(len(opponents))
			}
			if games%fickleSpell == 0 {
				current = (current + 1 + turn.random.IntN(len(opponents)-1)) % len(opponents)
				hide, turn.last = opponents[current](), nil
			}
			games++
			return hide(ctx, turn)
		}
	}
}

// contrary keeps the memory that the first entrant would, and shows it the
// fleet that it expects least of some drawn by the habits in turn.
func contrary(rules game.Rules, habits []player.Placer, blank *memory.Memory) Opponent {
	return func() Hider {
		known := blank
		return func(_ context.Context, turn request) (choice game.Layout, err error) {
			if turn.last != nil {
				if known, err = known.With(memory.Game{Fired: turn.last}); err != nil {
					return nil, err
				}
			}
			expected, err := berths.NewTable(rules, known.Prior()...)
			if err != nil {
				return nil, err
			}
			least := 0.0
			for i := range contraryChoice {
				layout := habits[i%len(habits)](turn.random)
				if w := expected.Weigh(layout); choice == nil || w < least {
					choice, least = layout, w
				}
			}
			return choice, nil
		}
	}
}
