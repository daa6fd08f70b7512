package arena

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/internal/entry"
	"example.com/battleship/player"
)

const (
	// fickleSpell is how many games the fickle opponent keeps a habit for.
	fickleSpell = 5
	// choices is how many fleets the contrary and the shy opponent pick from.
	choices = 50
	// shyMemory is how many games the shy opponent looks back.
	shyMemory = 20
)

// An Opponent returns the player who lays the fleets of a series, given how many
// games of the bench come before it. That player receives the first entrant's shots.
type Opponent func(before int) Player

// SeriesPlacers returns the placers whose fleets depend on the earlier games of a series.
func SeriesPlacers() []string { return []string{"same", "fickle", "contrary", "shy"} }

// BenchPlacers returns every placer that a bench knows.
func BenchPlacers() []string { return append(player.Placers(), SeriesPlacers()...) }

func always(p Player) Opponent { return func(int) Player { return p } }

// Steady returns the opponent who draws each fleet afresh.
func Steady(place player.Placer) Opponent { return always(builtin{Place: place}) }

// listed returns the opponent who lays these fleets in turn, round and round.
func listed(fleets []game.Layout) Opponent {
	return func(laid int) Player {
		return builtin{Place: func(*rand.Rand) game.Layout {
			laid++
			return fleets[(laid-1)%len(fleets)]
		}}
	}
}

func namedOpponent(name string, terms Terms) (Opponent, error) {
	rules := terms.Rules
	if _, spec := entry.SplitName(name); entry.IsProgram(spec) {
		program, err := Named(spec, terms)
		return always(program), err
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
		return func(int) Player { return builtin{Place: same(uniform)} }, nil
	case "shy":
		return always(builtin(shy(uniform, nil))), nil
	case "fickle":
		habits := habits(rules)
		return func(int) Player { return builtin{Place: fickle(uniform, habits)} }, nil
	case "contrary":
		blank, err := memory.New(rules, nil)
		if err != nil {
			return nil, err
		}
		strategy, err := contrary(rules, habits(rules), blank)
		return always(builtin(strategy)), err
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

// same keeps its first fleet.
func same(place player.Placer) player.Placer {
	var layout game.Layout
	return func(random *rand.Rand) game.Layout {
		if layout == nil {
			layout = place(random)
		}
		return layout
	}
}

// fickle keeps to one fleet or to one of the habits for a spell, and then changes.
func fickle(uniform player.Placer, habits []player.Placer) player.Placer {
	ways := append([]player.Placer{nil}, habits...)
	var games, current int
	return func(random *rand.Rand) game.Layout {
		if games == 0 {
			current = random.IntN(len(ways))
		}
		if games%fickleSpell == 0 {
			current, ways[0] = (current+1+random.IntN(len(ways)-1))%len(ways), same(uniform)
		}
		games++
		return ways[current](random)
	}
}

// bestOf draws fleets by the placers in turn, and takes the first of the highest merit.
func bestOf(placers []player.Placer, merit func(game.Layout) float64) player.Placer {
	return func(random *rand.Rand) (best game.Layout) {
		var most float64
		for i := range choices {
			fleet := placers[i%len(placers)](random)
			if m := merit(fleet); best == nil || m > most {
				best, most = fleet, m
			}
		}
		return best
	}
}

// shy takes the fleet whose ships would have been met latest in earlier games.
// Each of those has the shots that came before each cell was tried.
func shy(place player.Placer, games [][game.MaxCells]int) player.Strategy {
	waited := func(fleet game.Layout) (shots float64) {
		for _, b := range fleet {
			cells := b.Cells().List()
			for i := range games {
				shots += float64(games[i][slices.MinFunc(cells, func(a, b game.Cell) int { return games[i][a] - games[i][b] })])
			}
		}
		return shots
	}
	return player.Strategy{Place: bestOf([]player.Placer{place}, waited), Learn: func(_, received []game.Shot) (player.Strategy, error) {
		before := [game.MaxCells]int(slices.Repeat([]int{len(received)}, game.MaxCells))
		for i, shot := range slices.Backward(received) {
			before[shot.Cell] = i
		}
		return shy(place, append(slices.Clip(games[max(len(games)+1-shyMemory, 0):]), before)), nil
	}}
}

// contrary keeps the memory that its opponent would, and lays the fleet that this expects least.
func contrary(rules game.Rules, habits []player.Placer, known *memory.Memory) (player.Strategy, error) {
	expected, err := berths.NewTable(rules, known.Prior()...)
	return player.Strategy{
		Place: bestOf(habits, func(fleet game.Layout) float64 { return -expected.Weigh(fleet) }),
		Learn: func(_, received []game.Shot) (player.Strategy, error) {
			next, err := known.With(memory.Game{Fired: received})
			if err != nil {
				return player.Strategy{}, err
			}
			return contrary(rules, habits, next)
		},
	}, err
}
