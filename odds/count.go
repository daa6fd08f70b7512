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
var seriesCost = [series.MaxShips + 1]int{2: 20, 3: 4, 4: 5, 5: 7}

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
	series *series.Series
	ctx    context.Context
	most   int // ships to leave to the series; with 0, nothing is ever subtracted
	share  []float64
	gross  float64 // the size of the terms that went into the total
	lift   float64 // how many times too heavy the problem's layouts are
	work   float64 // left
	nodes  []berths.Node
}

func newCounter(ctx context.Context, p *problem) *counter {
	p, lift := p.lifted()
	return &counter{problem: p, series: series.New(p.Tree, planes.Kernels()[0]), ctx: ctx, most: series.Most(p.Rules.Touch), lift: lift, nodes: p.path()}
}

// count returns the exact tally, or ErrTooLarge if that takes more than the work.
func (c *counter) count(work float64) (tally, error) {
	root := c.Root()
	return c.countFrom(&root, work)
}

// countFrom counts the ways to finish a node. Below the root, only the ratios of its tally mean anything.
func (c *counter) countFrom(n *berths.Node, work float64) (tally, error) {
	t, err := c.run(n, work)
	switch {
	case err == nil && c.Even && c.gross >= 1<<53:
		return tally{}, ErrTooLarge // float64 has no longer held every whole number
	case err == nil && !c.Even && t.total < leastNet*c.gross:
		plain := *c
		if plain.most = 0; plain.forecast() > work {
			return tally{}, ErrTooLarge
		}
		return plain.run(n, work)
	}
	return t, err
}

func (c *counter) run(n *berths.Node, work float64) (tally, error) {
	c.share, c.gross, c.work = make([]float64, len(c.Weight)), 0, work
	c.nodes[0].Set(n)
	total := c.walk(c.nodes, 1/c.lift) / c.lift
	if err := c.ctx.Err(); err != nil {
		return tally{}, err
	}
	if c.work < 0 {
		return tally{}, ErrTooLarge
	}
	return tally{total, c.share}, nil
}

type method int

const (
	byBranching method = iota
	bySubtracting
	bySeries
	byListing // the last ship
)

// choose returns how to count a node with ships left.
func (c *counter) choose(n *berths.Node) method {
	switch {
	case n.Ships == 1:
		return byListing
	case n.Ships > c.most:
		return byBranching
	case n.Need.Empty():
		if g := c.TightestGroup(n); g >= 0 && c.Of(g, n.Live).Len() >= seriesCost[n.Ships] {
			return bySeries
		}
	case n.Ships > 2 && n.Need.Len() <= n.Ships:
		if _, over := c.TightestHit(n); over >= 2*seriesCost[n.Ships] {
			return bySubtracting
		}
	}
	return byBranching
}

// walk returns the weight of the ways to finish the first node of the path, and
// adds factor times each berth's share of it. It uses up the node's live set.
// The conversions forbid fused multiply-adds, so that all processors round alike.
func (c *counter) walk(path []berths.Node, factor float64) (total float64) {
	n := &path[0]
	c.work -= c.visit(n)
	switch c.choose(n) {
	case byListing:
		return c.list(n, factor)
	case bySubtracting:
		return c.subtract(path, factor)
	case bySeries:
		c.work -= c.series.Work(n)
		total, gross := c.series.Sum(n, factor, c.share)
		c.gross += math.Abs(factor) * gross
		return total
	case byBranching:
	}
	for _, id := range c.Branches(n) {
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

// subtract counts the layouts that cover a hit as all layouts, less those that
// leave it empty. That spares a branch for each berth over the hit.
func (c *counter) subtract(path []berths.Node, factor float64) float64 {
	n, child := &path[0], &path[1]
	hit := n.Need.First()
	child.Excuse(n, hit)
	all := c.walk(path[1:], factor)
	child.Excuse(n, hit)
	child.Live.Difference(n.Live, c.Over(hit))
	return all - c.walk(path[1:], -factor)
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
	rng, path := rand.New(rand.NewPCG(0, 0)), c.path()
	for range probes {
		copy(path[0].Live, c.Open)
		work += c.probe(rng, path) / probes
	}
	return work
}

func (c *counter) probe(rng *rand.Rand, path []berths.Node) float64 {
	n := &path[0]
	work := c.visit(n)
	switch c.choose(n) {
	case byListing:
		return work
	case bySubtracting:
		path[1].Excuse(n, n.Need.First())
		return work + 2*c.probe(rng, path[1:])
	case bySeries:
		return work + c.series.Work(n)
	case byBranching:
	}
	options := c.Branches(n)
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
