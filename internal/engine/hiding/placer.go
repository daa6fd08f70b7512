package hiding

import (
	"math"
	"math/rand/v2"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/odds"
)

// Sweeps is how often each ship is offered another berth in one draw.
const Sweeps = 600

// A Placer draws fleets by weights for their berths and for the fleet as a
// whole. It starts from a uniform fleet and moves one ship at a time, by the
// rule of Metropolis, so a draw is always legal and takes a fixed time. It is
// safe for concurrent use.
type Placer struct {
	table   *berths.Table
	fleet   Terms
	uniform *odds.Sampler
}

// NewPlacer returns a placer. Its errors are those of odds.NewSampler.
func NewPlacer(rules game.Rules, part berths.Part, fleet Terms) (*Placer, error) {
	uniform, err := odds.NewSampler(rules, berths.Part{})
	if err != nil {
		return nil, err
	}
	table, err := berths.NewTable(rules, part)
	return &Placer{table, fleet, uniform}, err
}

// With returns a placer for the same rules with other weights, which is quicker than a new one.
func (p *Placer) With(part berths.Part, fleet Terms) (*Placer, error) {
	table, err := p.table.With(part)
	return &Placer{table, fleet, p.uniform}, err
}

// Draw returns a layout.
func (p *Placer) Draw(random *rand.Rand) game.Layout {
	layout, touch, board := p.uniform.Draw(random), p.table.Rules.Touch, p.table.Rules.Cells()
	laid, taken := p.entries(layout), layout.Cells()
	fleet := p.fleetWeight(board, laid)
	for range Sweeps {
		for ship, entries := range p.table.Ships {
			from, to := laid[ship], &entries[random.IntN(len(entries))]
			others := taken.Minus(from.Body())
			if to.Zones[touch].Meets(others) {
				continue
			}
			laid[ship] = to
			if moved := p.fleetWeight(board, laid); random.Float64()*from.Weights[0]*fleet < to.Weights[0]*moved {
				layout[ship], taken, fleet = to.Berth, others.Or(to.Body()), moved
			} else {
				laid[ship] = from
			}
		}
	}
	return layout
}

func (p *Placer) entries(layout game.Layout) (laid []*berths.Entry) {
	for ship, b := range layout {
		laid = append(laid, p.table.Entry(ship, b))
	}
	return laid
}

// Weigh returns the weight of a legal layout.
func (p *Placer) Weigh(layout game.Layout) float64 {
	return p.table.Weigh(layout) * p.fleetWeight(p.table.Rules.Cells(), p.entries(layout))
}

func (p *Placer) fleetWeight(board game.Cells, laid []*berths.Entry) float64 {
	sum := 0.0
	for term, n := range count(board, laid) {
		sum += n * p.fleet[term]
	}
	return math.Exp(sum)
}
