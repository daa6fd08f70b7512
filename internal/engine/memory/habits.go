package memory

import (
	"cmp"
	"math"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/count/estimate"
	"example.com/battleship/odds"
)

// A habit is a way of hiding, scaled so that its layouts weigh 1 in all.
type habit struct {
	name  string
	parts odds.Prior
}

func newHabit(name string, weight func(game.Ship, game.Berth) float64, touch game.Touch) habit {
	return habit{name, odds.Prior{{Scale: 1, Weight: weight, Touch: touch}}}
}

// scaled scales new habits, all in one go.
func scaled(model *estimate.Model, habits []habit) []habit {
	var parts []berths.Part
	for _, h := range habits {
		parts = append(parts, h.parts[0])
	}
	parts, _ = model.Scaled(parts) // New has checked the base, and the other habits are sound
	for i := range habits {
		habits[i].parts[0] = parts[i]
	}
	return habits
}

// fixedHabits returns those that no game changes, the parts of the base prior first.
func fixedHabits(model *estimate.Model, base odds.Prior) (habits []habit) {
	rules := model.Rules
	for _, part := range base {
		switch {
		case part.Touch > rules.Touch:
			habits = append(habits, newHabit("ships apart", part.Weight, part.Touch))
		case part.Weight != nil:
			habits = append(habits, newHabit("near the border", part.Weight, part.Touch))
		default:
			habits = append(habits, newHabit("anywhere", nil, part.Touch))
		}
	}
	habits = append(habits, newHabit("anywhere", nil, game.TouchAny), newHabit("near the border", odds.Human(rules)[0].Weight, game.TouchAny))
	if rules.Touch < game.TouchNone {
		habits = append(habits, newHabit("ships apart", nil, game.TouchNone),
			newHabit("ships apart, near the border", odds.Human(rules)[0].Weight, game.TouchNone))
	}
	if rules.Touch < game.TouchCorners {
		habits = append(habits, newHabit("ships never side by side", nil, game.TouchCorners))
	}
	return scaled(model, habits)
}

// describe sets the habits as the games so far shape them. Their number and
// order never change, and the past layouts come last.
func (h *hideouts) describe() {
	rules, ours := h.model.Rules, h.ours
	cells := h.favourite.byCell(rules)
	learned := []habit{
		newHabit("favourite cells", cells, game.TouchAny),
		newHabit("favourite berths", h.favourite.byBerth(rules), game.TouchAny),
		newHabit("where we search last", func(_ game.Ship, b game.Berth) float64 {
			return math.Pow(ours.relativeLateness(b), shyness)
		}, game.TouchAny),
	}
	if rules.Touch < game.TouchNone {
		learned = append(learned, newHabit("ships apart, favourite cells", cells, game.TouchNone))
	}
	// Only the latest layout is new, and still to be scaled.
	latest := newHabit("an earlier layout", nil, game.TouchAny)
	if len(h.layouts) > 0 {
		latest.parts[0] = h.layouts[0].part
	}
	learned = scaled(h.model, append(learned, latest))
	if len(h.layouts) > 0 {
		h.layouts[0].part = latest.parts[0]
	}
	learned[len(learned)-1].parts = reused(h.layouts)
	h.habits = slices.Concat(h.fixed, learned)
}

// favourites counts how often each berth has been used, old games fading.
type favourites struct {
	games float64
	uses  byBerth[float64]
}

func (f favourites) with(latest *byBerth[float64]) favourites {
	next := favourites{games: f.games*fading + 1}
	for length, uses := range latest {
		if uses == nil && f.uses[length] == nil {
			continue
		}
		for origin := range game.MaxCells {
			for _, vertical := range [...]bool{false, true} {
				b := game.Berth{Origin: game.Cell(origin), Length: uint8(length), Vertical: vertical}
				*next.uses.at(b) = latest.get(b) + fading*f.uses.get(b)
			}
		}
	}
	return next
}

// byBerth weighs a berth by its own uses.
func (f favourites) byBerth(rules game.Rules) func(game.Ship, game.Berth) float64 {
	var even [game.MaxSide + 1]float64 // by length: a berth's uses in one game with no preference
	for _, ship := range rules.Fleet {
		even[ship.Length] += 1 / float64(len(rules.Berths(ship.Length)))
	}
	return func(_ game.Ship, b game.Berth) float64 { return 1 + f.uses.get(b)/(berthCaution*even[b.Length]) }
}

// byCell weighs a berth by the uses of its cells and of its direction.
func (f favourites) byCell(rules game.Rules) func(game.Ship, game.Berth) float64 {
	// The directions are counted in places after the cells.
	var uses, even, liking [game.MaxCells + int(game.Directions)]float64
	for i, ship := range rules.Fleet {
		berths := rules.Berths(ship.Length)
		counted := slices.ContainsFunc(rules.Fleet[:i], func(s game.Ship) bool { return s.Length == ship.Length })
		for _, b := range berths {
			for k := range ship.Length + 1 {
				place := game.MaxCells + int(b.Direction())
				if k < ship.Length {
					place = int(b.Cell(k))
				}
				if even[place] += 1 / float64(len(berths)); !counted {
					uses[place] += f.uses.get(b)
				}
			}
		}
	}
	for place := range liking {
		caution := float64(cellCaution)
		if place >= game.MaxCells {
			caution = 1
		}
		liking[place] = math.Log((uses[place]/even[place] + caution) / (f.games + caution))
	}
	return func(_ game.Ship, b game.Berth) float64 {
		sum := 0.0
		for k := range int(b.Length) {
			sum += liking[b.Cell(k)]
		}
		// A ship's cells were seen together, so they are less than independent evidence.
		return math.Exp(sum/math.Sqrt(float64(b.Length)) + liking[game.MaxCells+int(b.Direction())])
	}
}

// A layout is a past fleet, as well as its game revealed it.
type layout struct {
	uses float64
	part odds.Part
}

// withLayout adds the latest fleet. It takes over the uses of each past one as
// far as that explains the game, which is by its share of the total.
func withLayout(past []layout, shares []float64, total float64, berths *byBerth[float64]) []layout {
	next := []layout{{1, odds.Part{Scale: 1, Weight: func(_ game.Ship, b game.Berth) float64 { return berths.get(b) }}}}
	for i, l := range past {
		same := shares[i] / total
		next[0].uses += fading * l.uses * same
		if l.uses *= fading * (1 - same); l.uses > 0.05 {
			next = append(next, l)
		}
	}
	slices.SortStableFunc(next[1:], func(a, b layout) int { return cmp.Compare(b.uses, a.uses) })
	return next[:min(len(next), maxLayouts)]
}

// reused returns a part for each layout, scaled by its share of their uses.
func reused(layouts []layout) (parts odds.Prior) {
	total := 0.0
	for _, l := range layouts {
		total += l.uses
	}
	for _, l := range layouts {
		parts = append(parts, odds.Part{Scale: l.part.Scale * l.uses / total, Weight: l.part.Weight})
	}
	return parts
}
