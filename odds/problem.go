package odds

import (
	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

// A problem is a position under one part of a prior, to be counted or sampled.
type problem struct {
	*berths.Tree
}

func newProblem(position *game.Position, part Part) (*problem, error) {
	t, err := berths.NewTree(position, part)
	if err != nil {
		return nil, err
	}
	return &problem{t}, nil
}

// unweighted returns the same problem with every open berth weighing 1.
func (p *problem) unweighted() *problem {
	even := p.Reweighed(func(int) float64 { return 1 })
	even.Even = true
	return &problem{even}
}

// visit returns about the nanoseconds that it takes to make a node and branch on it.
func (p *problem) visit(n *berths.Node) float64 { return float64(70 + len(p.Open)*(2+n.Need.Len())) }

// weigh returns the product of some berths' weights.
func (p *problem) weigh(laid []int) float64 {
	weight := 1.0
	for _, id := range laid {
		weight *= p.Weight[id]
	}
	return weight
}

// settle returns the root with every ship laid that is the only way to cover a
// hit, and without the berths that would leave some hit no way at all. That
// keeps wrecks, and most of what lies round them, out of the work.
func (p *problem) settle() (root berths.Node, forced []int) {
	root = p.Root()
	inTheWay, over := make(berths.Set, len(p.Open)), []int(nil)
	for live := -1; live != root.Live.Len(); {
		live = root.Live.Len()
		for _, hit := range root.Need.List() {
			if !root.Need.Has(hit) {
				continue
			}
			if over = root.Live.AppendShared(over[:0], p.Over(hit)); len(over) == 1 {
				p.Lay(&root, &root, over[0])
				forced = append(forced, over[0])
				continue
			}
			inTheWay.Difference(root.Live, p.Over(hit))
			for _, id := range over {
				inTheWay.Intersect(p.Clashes(id))
			}
			root.Live.Difference(root.Live, inTheWay)
		}
	}
	return root, forced
}
