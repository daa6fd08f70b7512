package odds

import (
	"math/rand/v2"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

// A population is many layouts that are made side by side, stage by stage
// (sequential Monte Carlo). After each stage those of little promise are thinned
// out by lot, and those that stay inherit what they stood for. So the layouts
// that come through, each times what it stands for, are an unbiased estimate of
// all layouts, and a wrong turn costs one stage and not a whole draw.
type population struct {
	*guide
	rng           *rand.Rand
	size          int
	drafts, spare []draft
	children      []child
}

// A draft is a layout in the making.
type draft struct {
	stands  float64    // for how many like it; 0 at a dead end
	blocked game.Cells // by the ships that cover hits
	left    [game.MaxShips]uint8
	laid    [game.MaxShips]uint16
	ships   int
}

// A child is a draft with one more berth, or with none.
type child struct {
	promise    float64
	parent, id int32
}

const (
	noBerth      = -1
	leastPromise = 1e-250
	doubt        = 0.2 // the share of a population that may go to children whatever their promise
)

// grow replaces the drafts with whole layouts and dead ends.
func (p *population) grow() {
	p.drafts = append(p.drafts[:0], draft{stands: 1, left: p.root.Left})
	for i := range p.stages {
		if p.children = p.children[:0]; i < p.hitStages {
			p.cover(&p.stages[i])
		} else {
			p.layFree(&p.stages[i], &p.stages[max(i-1, 0)])
		}
	}
}

// layout appends a whole draft's berths, and returns the weight that it stands for.
func (p *population) layout(laid []int, d *draft) ([]int, float64) {
	laid = append(laid, p.forced...)
	for _, id := range d.laid[:d.ships] {
		laid = append(laid, int(id))
	}
	return laid, d.stands * p.weigh(laid)
}

func (s *stage) appealOf(d *draft) float64 {
	appeal := d.stands
	for _, id := range d.laid[:d.ships] {
		appeal *= float64(s.appeal[id])
	}
	return appeal
}

func (s *stage) outlookOf(left *[game.MaxShips]uint8) float64 {
	outlook := 1.0
	for g := range s.outlook {
		outlook *= s.outlook[g][left[g]]
	}
	return outlook
}

// cover tries every way to cover the stage's hit, and keeps the most promising.
func (p *population) cover(s *stage) {
	for i := range p.drafts {
		d := &p.drafts[i]
		appeal := s.appealOf(d)
		if d.blocked.Has(s.hit) {
			p.addChild(appeal*s.outlookOf(&d.left), i, noBerth)
			continue
		}
		group, promise := -1, 0.0
		for k := range s.options {
			o := &s.options[k]
			if d.left[o.group] == 0 || o.body.Meets(d.blocked) {
				continue
			}
			if int(o.group) != group {
				d.left[o.group]--
				group, promise = int(o.group), appeal*s.outlookOf(&d.left)
				d.left[o.group]++
			}
			p.addChild(promise*float64(s.appeal[o.id]), i, int(o.id))
		}
		p.work += float64(3 * len(s.options))
	}
	p.work += float64(30*len(p.drafts) + 15*len(p.children))
	p.thin(p.bar(), 1)
}

func (p *population) addChild(promise float64, parent, id int) {
	p.children = append(p.children, child{max(promise, leastPromise), int32(parent), int32(id)})
}

// bar returns a promise at which nearly size children stay, if those above it are
// sure to, and those below have a chance in proportion (Fearnhead and Clifford).
func (p *population) bar() float64 {
	if len(p.children) <= p.size {
		return 0
	}
	for bar := p.evenShare(); ; {
		above, below := 0, 0.0
		for _, c := range p.children {
			if c.promise > bar {
				above++
			} else {
				below += c.promise
			}
		}
		if float64(above)+below/bar > 0.85*float64(p.size) {
			return bar
		}
		bar = below / float64(p.size-above)
	}
}

// evenShare returns the promise that each would have if size children shared it all.
func (p *population) evenShare() (sum float64) {
	for _, c := range p.children {
		sum += c.promise
	}
	return sum / float64(p.size)
}

// thin makes the children the drafts. Each gets promise/bar copies on average, up
// to a most. Each also keeps some chance, in case all the promising ones come to nothing.
func (p *population) thin(bar, most float64) {
	next, owed := p.spare[:0], p.rng.Float64()
	least := min(doubt*float64(p.size)/float64(len(p.children)), 1)
	for _, c := range p.children {
		copies := min(max(c.promise/bar, least), most)
		for owed += copies; owed >= 1; owed-- {
			next = append(next, p.drafts[c.parent])
			d := &next[len(next)-1]
			if d.stands /= copies; c.id != noBerth {
				p.lay(d, int(c.id))
				d.blocked = d.blocked.Or(p.zones[c.id])
			}
		}
	}
	p.drafts, p.spare = next, p.drafts
}

func (p *population) lay(d *draft, id int) {
	d.left[p.Berths[id].Group]--
	d.laid[d.ships] = uint16(id)
	d.ships++
}

// layFree lays a ship in each draft whose turn it is. There are too many ways to
// try them all, so promising drafts are first copied, and each copy draws one.
func (p *population) layFree(s, before *stage) {
	due := false
	for i := range p.drafts {
		if d := &p.drafts[i]; d.stands > 0 {
			p.addChild(before.appealOf(d)*before.outlookOf(&d.left), i, noBerth)
			due = due || int(d.left[s.group]) == s.left
		}
	}
	if p.work += float64(30 * len(p.drafts)); !due {
		return
	}
	p.thin(p.evenShare(), float64(p.size))
	var room [berths.GroupWords]uint64
	for i := range p.drafts {
		d := &p.drafts[i]
		if int(d.left[s.group]) != s.left {
			continue
		}
		live := append(berths.Set(room[:0]), s.free.all...)
		for _, id := range d.laid[:d.ships] {
			live.Difference(live, p.Of(s.group, p.Clashes(int(id))))
		}
		id, inverse := s.free.draw(p.rng, live)
		// Any of the twins could have come first.
		if d.stands *= inverse / float64(s.left); d.stands > 0 {
			p.lay(d, s.group*p.Span()+id)
		}
		p.work += float64(100 + len(live)*(8+d.ships))
	}
}
