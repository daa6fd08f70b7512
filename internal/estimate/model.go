// Package estimate gives approximate odds in a few microseconds, for play.
//
// It lays ships over the hits exactly, and corrects for the clashes among the
// rest pair by pair. With the classic fleet a cell's chance is typically within
// a percent of the truth; with dense fleets it is rougher. Its figures guide
// the engine and are never shown to a user.
package estimate

import "example.com/battleship/game"

// A Part is one way of hiding, as odds.Part describes it.
type Part struct {
	Scale  float64
	Weight func(game.Ship, game.Berth) float64
	Touch  game.Touch
}

// ScaleFor returns the Scale at which the part's layouts in the position weigh
// about the share in all, and whether any seems to fit.
func (p Part) ScaleFor(share float64, position *game.Position) (float64, bool) {
	p.Scale = 1
	e := NewModel(position.Rules(), p).NewEstimator()
	fits := e.Estimate(position)
	return share / e.Parts[0], fits
}

// A Model is a prior made ready for one set of rules. It never changes, so any
// number of Estimators may share it.
type Model struct {
	rules  game.Rules
	parts  []Part
	shapes [][2][256]*Shape // by ship, direction and origin
	// Twin holds, for each ship, the last earlier one of its name, or -1.
	Twin []int
	// Invalid marks a prior with an unknown touch rule, or a scale or weight
	// that is negative or not finite. Such a model must not be used.
	Invalid bool
}

// A Shape is one berth of one ship, with all that does not depend on the shots.
type Shape struct {
	game.Berth
	Ship    int
	List    []game.Cell
	Zones   [3]game.Cells // by touch rule; the first is the berth's own cells
	weights []float64     // by part
	frames  [4]frame
}

// NewModel returns the model of valid rules under a prior of at least one part.
func NewModel(rules game.Rules, parts ...Part) *Model {
	m := &Model{rules: rules, shapes: make([][2][256]*Shape, len(rules.Fleet))}
	for _, part := range parts {
		part.Touch = max(part.Touch, rules.Touch)
		m.parts = append(m.parts, part)
		m.Invalid = m.Invalid || !usable(part.Scale) || part.Touch > game.TouchNone
	}
	for i, ship := range rules.Fleet {
		m.Twin = append(m.Twin, -1)
		for j := range i {
			if rules.Fleet[j] == ship {
				m.Twin[i] = j
			}
		}
		berths := rules.Berths(ship.Length)
		shapes := make([]Shape, len(berths))
		for j, berth := range berths {
			shapes[j] = m.shape(i, berth)
			*m.slot(i, berth) = &shapes[j]
		}
	}
	return m
}

func (m *Model) slot(ship int, b game.Berth) **Shape {
	if b.Vertical {
		return &m.shapes[ship][1][b.Origin]
	}
	return &m.shapes[ship][0][b.Origin]
}

func (m *Model) shape(ship int, b game.Berth) Shape {
	s := Shape{Berth: b, Ship: ship, List: b.Cells().List()}
	for touch := range s.Zones {
		s.Zones[touch] = b.Zone(game.Touch(touch))
	}
	for i := range s.frames {
		s.frames[i] = newFrame(m.rules, b, i/2, i%2)
	}
	for _, part := range m.parts {
		weight := 1.0
		if part.Weight != nil {
			weight = part.Weight(m.rules.Fleet[ship], b)
		}
		s.weights = append(s.weights, weight)
		m.Invalid = m.Invalid || !usable(weight)
	}
	return s
}

func usable(weight float64) bool { return weight >= 0 && weight <= 1e300 }

// Weigh returns the exact weight that the prior gives a legal layout.
func (m *Model) Weigh(layout []*Shape) float64 {
	total := 0.0
	for i, part := range m.parts {
		weight := part.Scale
		var taken game.Cells
		for _, s := range layout {
			weight *= s.weights[i]
			if part.Touch > m.rules.Touch {
				if taken.Meets(s.Zones[part.Touch]) {
					weight = 0
				}
				taken = taken.Or(s.Zones[0])
			}
		}
		total += weight
	}
	return total
}
