package odds

import "context"

// A tally is the weight of a problem's layouts: in all, and by berth used.
type tally struct {
	total float64
	share []float64
}

func (p *problem) budget(insist bool) int {
	if insist {
		return 1e10
	}
	return 5e7
}

type counter struct {
	*problem
	ctx   context.Context
	share []float64
	work  int
}

func (p *problem) count(ctx context.Context, budget int) (tally, error) {
	c := counter{p, ctx, make([]float64, len(p.weight)), budget}
	total := c.walk(p.path(), 1)
	if c.work < 0 {
		return tally{}, ErrTooLarge
	}
	return tally{total, c.share}, ctx.Err()
}

func (c *counter) walk(path []node, factor float64) (total float64) {
	n := &path[0]
	if n.ships == 0 {
		if n.need.Empty() {
			return 1
		}
		return 0
	}
	for _, id := range c.branches(n) {
		if c.work -= 30; c.work < 0 || n.ships > 2 && c.ctx.Err() != nil {
			break
		}
		c.lay(&path[1], n, id)
		weight := c.weight[id] * c.walk(path[1:], factor*c.weight[id])
		c.share[id] += factor * weight
		total += weight
		n.live.remove(id)
	}
	return total
}
