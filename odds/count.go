package odds

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"

	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/count/series"
	"example.com/battleship/internal/count/series/planes"
)

const probes = 400 // random walks that forecast the work

// seriesCost is how many branches cost as much as the series, by the ships left.
var seriesCost = [series.MaxShips + 1]int{2: 12, 3: 4, 4: 4, 5: 5}

// Weighted terms may cancel down to this fraction, and still leave six decimals.
const leastNet = 1e-8

// A tally is the weight of a problem's layouts: in all, and by berth used.
type tally struct {
	total float64
	share []float64
}

// A counter walks the tree until the series can finish each branch.
type counter struct {
	*problem
	reach
	series *series.Series
	ctx    context.Context
	share  []float64
	gross  float64 // the size of the terms that went into the total
	work   float64 // left
	nodes  []berths.Node
}

// A reach is the most ships and hits that are left to the series.
type reach struct{ ships, hits int }

func newCounter(ctx context.Context, p *problem) *counter {
	most := reach{series.Most(p.Rules.Touch), series.MaxHits}
	return &counter{problem: p, reach: most, series: series.New(p.Tree, planes.Kernels()[0]), ctx: ctx, nodes: p.Path()}
}

// count returns the exact tally, or ErrTooLarge if that takes more than the work.
func (c *counter) count(work float64) (tally, error) {
	root := c.Root()
	return c.countFrom(&root, work)
}

// countFrom counts the ways to finish a node. If the series loses too many digits,
// it counts again and leaves the series no hits, and then no ships.
func (c *counter) countFrom(n *berths.Node, work float64) (tally, error) {
	c.share, c.gross, c.work = make([]float64, len(c.Weight)), 0, work
	c.nodes[0].Set(n)
	total := c.walk(c.nodes, 1)
	switch {
	case c.ctx.Err() != nil:
		return tally{}, c.ctx.Err()
	case c.work < 0:
		return tally{}, ErrTooLarge
	case c.Even && total >= 1<<53:
		return tally{}, ErrTooLarge
	case c.Even && !math.IsInf(c.gross, 1), total >= leastNet*c.gross:
		return tally{total, c.share}, nil
	}
	plainer := *c
	if plainer.hits = 0; c.hits == 0 || n.Need.Empty() {
		plainer.ships = 0
	}
	if c.ships == 0 || plainer.forecast() > work {
		return tally{}, ErrTooLarge
	}
	return plainer.countFrom(n, work)
}

// sums reports whether the series is quicker than so many branches at a node of several ships.
func (c *counter) sums(n *berths.Node, branches int) bool {
	return n.Ships <= c.ships && n.Need.Len() <= c.hits && branches >= seriesCost[n.Ships]
}

// walk returns the weight of the ways to finish the first node of the path, and
// adds factor times each berth's share of it. It uses up the node's live set.
// The conversions forbid fused multiply-adds, so that all processors round alike.
func (c *counter) walk(path []berths.Node, factor float64) (total float64) {
	n := &path[0]
	c.work -= c.visit(n)
	if n.Ships == 1 {
		return c.list(n, factor)
	}
	options := c.Branches(n)
	if c.sums(n, len(options)) {
		c.work -= c.series.Work(n)
		total, gross := c.series.Sum(n, factor, c.share)
		c.gross += factor * gross
		return total
	}
	for _, id := range options {
		if c.work < 0 || n.Ships > 3 && c.ctx.Err() != nil {
			break
		}
		c.Lay(&path[1], n, id)
		weight := float64(c.Weight[id] * c.walk(path[1:], factor*c.Weight[id]))
		c.share[id] += float64(factor * weight)
		total += weight
		n.Live.Remove(id)
	}
	return total
}

// list counts the berths of the last ship.
func (c *counter) list(n *berths.Node, factor float64) (total float64) {
	if n.Need.Len() > n.Cells {
		return 0
	}
	for rest := n.Need; !rest.Empty(); rest = rest.Without(rest.First()) {
		n.Live.Intersect(c.Over(rest.First()))
	}
	for i, word := range n.Live {
		for ; word != 0; word &= word - 1 {
			id := i<<6 + bits.TrailingZeros64(word)
			c.share[id] += float64(factor * c.Weight[id])
			total += c.Weight[id]
		}
	}
	return total
}

// forecast estimates the work of a count by Knuth's method: a random walk down
// the tree stands for as many walks as it had choices.
func (c *counter) forecast() (work float64) {
	rng, path := rand.New(rand.NewPCG(0, 0)), c.Path()
	for range probes {
		copy(path[0].Live, c.Open)
		work += c.probe(rng, path) / probes
	}
	return work
}

func (c *counter) probe(rng *rand.Rand, path []berths.Node) float64 {
	n := &path[0]
	work := c.visit(n)
	if n.Ships == 1 {
		return work
	}
	options := c.Branches(n)
	if c.sums(n, len(options)) {
		return work + c.series.Work(n)
	}
	if len(options) == 0 {
		return work
	}
	chosen := rng.IntN(len(options))
	for _, id := range options[:chosen] {
		n.Live.Remove(id)
	}
	c.Lay(&path[1], n, options[chosen])
	return work + float64(len(options))*c.probe(rng, path[1:])
}
