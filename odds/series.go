package odds

import "math/bits"

// seriesShips is the most ships that the series counts exactly.
const seriesShips = 4

// A series counts the layouts of two to four free ships, and each berth's share
// of them, in a few passes over the board and with no enumeration.
//
// It is the lattice density functional for hard rods, expanded in the ships.
// Sets S and T of ships are bit masks, b is the lowest ship of S, and T runs
// over the subsets of S that have b. With e[a][{}] the weights of ship a:
//
//	n[S](x)    = sum over a in S, and berths p of a that hold site x, of e[a][S-a](p)
//	l[S](x)    = n[S](x) + sum over T other than S of l[T](x) * n[S-T](x)
//	m[a][S](p) = -(sum over sites x of p of sign(x) * l[S](x))
//	e[a][S](p) = sum over T of m[a][T](p) * e[a][S-T](p)
//	u[S]       = sum over berths p of b of e[b][S-b](p)
//	z[S]       = sum over T of u[T] * z[S-T]
//
// The layouts with a on p weigh the sum of e[a][S](p) * z[O-S] over the subsets
// S of the other ships O, plus those of rings.go. Sets that differ only in
// which of some interchangeable ships they have are worked out once.
type series struct {
	*problem
	plans map[[seriesShips]uint8]*plan
	kinds [seriesShips]kind
	n, l  [1 << seriesShips][]float64 // fields, made on first use
	u, z  [1 << seriesShips]float64
	marks []float64
	rings rings
}

// A kind is the live berths of one group, with a column for each term.
type kind struct {
	ends []ends
	m, e [1 << seriesShips][]float64
}

// ends are the indexes of a berth's marks. The first is also its number in its group.
type ends struct{ first, last uint16 }

func newSeries(p *problem) *series {
	return &series{problem: p, plans: map[[seriesShips]uint8]*plan{}}
}

// sized returns a buffer of n numbers, and makes room if it has too little.
func sized(buffer *[]float64, n, room int) []float64 {
	if cap(*buffer) < n {
		*buffer = make([]float64, room)
	}
	*buffer = (*buffer)[:n]
	return *buffer
}

// count adds factor times each berth's share of the node's layouts to share, and
// returns their weight. Hits are ignored. Gross is what the weight would be if
// no berths clashed, which is the size of the terms that cancel.
func (s *series) count(n *node, factor float64, share []float64) (total, gross float64) {
	plan := s.plan(n)
	_, size := s.sites()
	sized(&s.marks, 5*s.area, 5*s.area)
	for _, set := range plan.sets {
		clear(sized(&s.n[set], size, size)[:4*s.area])
	}
	gross = 1 / plan.orders
	for i, member := range plan.members {
		k := &s.kinds[i]
		s.load(k, member.group, n.live)
		s.scatter(plan, member, k, 0)
		for range member.count {
			gross *= s.u[member.run&-member.run]
		}
	}
	s.z[0] = 1
	for _, set := range plan.sets {
		s.expand(plan, set)
	}
	if plan.ships == seriesShips {
		s.findRings(plan)
	}
	for i := range plan.members {
		total = s.collect(plan, i, factor, share)
	}
	return total, gross
}

// load lists a group's live berths and their weights.
func (s *series) load(k *kind, g int, live set) {
	room := s.room(g)
	if cap(k.ends) < room {
		k.ends = make([]ends, room)
	}
	list, weights := k.ends[:room], sized(&k.e[0], room, room)
	weight, n := s.weight[g*s.span():], 0
	across, down := s.reach(s.groups[g].length, 0), s.reach(s.groups[g].length, 1)
	for i, word := range s.of(g, live) {
		for ; word != 0; word &= word - 1 {
			first, reach := i<<6+bits.TrailingZeros64(word), across
			if first >= s.area {
				reach = down
			}
			list[n], weights[n] = ends{uint16(first), uint16(first + reach)}, weight[first]
			n++
		}
	}
	k.ends, k.e[0] = list[:n], weights[:n]
}

// room returns the most berths that a group can have live.
func (s *series) room(g int) int { return s.of(g, s.open).len() }

// scatter adds e[a][set] to the marks of the set with a, and notes its sum.
func (s *series) scatter(plan *plan, a member, k *kind, set uint8) {
	with := plan.usual[set|a.bit]
	marks, twins := s.n[with], float64(bits.OnesCount8(with&a.run))
	e, sum := k.e[set][:len(k.ends)], 0.0
	for i, at := range k.ends {
		sum += e[i]
		marks[at.first] += twins * e[i]
		marks[at.last] += twins * e[i]
	}
	s.u[with] = sum
}

// expand works out every term of a set, given those of its subsets and its marks.
func (s *series) expand(plan *plan, set uint8) {
	splits := plan.splits[set]
	s.z[set] = s.u[set]
	for _, split := range splits {
		s.z[set] += s.u[split.with] * s.z[split.rest]
	}

	from, to := s.sites()
	s.spread(s.n[set])
	if len(splits) == 0 {
		s.l[set] = s.n[set]
	} else {
		convolve(sized(&s.l[set], to, to)[from:], s.n[set][from:], from, &s.l, &s.n, splits)
	}
	s.gather(s.marks, s.l[set])

	for i, a := range plan.members {
		if set&a.bit != 0 {
			continue
		}
		k, marks := &s.kinds[i], s.marks
		n, room := len(k.ends), cap(k.ends)
		m, e, weight := sized(&k.m[set], n, room)[:n], sized(&k.e[set], n, room)[:n], k.e[0][:n]
		for j, at := range k.ends {
			m[j] = marks[at.first] - marks[at.last]
			e[j] = m[j] * weight[j]
		}
		if len(splits) > 0 {
			convolve(e, e, 0, &k.m, &k.e, splits)
		}
		if set|a.bit != plan.all {
			s.scatter(plan, a, k, set)
		}
	}
}

// convolve sets sum to base plus x[with] * y[rest] for each split, of which a
// set of two ships has one and a set of three has three. It reads x and y from an offset.
func convolve(sum, base []float64, offset int, x, y *[1 << seriesShips][]float64, splits []split) {
	n := len(sum)
	base = base[:n]
	x0, y0 := x[splits[0].with][offset:][:n], y[splits[0].rest][offset:][:n]
	if len(splits) == 1 {
		for i := range sum {
			sum[i] = base[i] + x0[i]*y0[i]
		}
		return
	}
	x1, y1 := x[splits[1].with][offset:][:n], y[splits[1].rest][offset:][:n]
	x2, y2 := x[splits[2].with][offset:][:n], y[splits[2].rest][offset:][:n]
	for i := range sum {
		sum[i] = base[i] + x0[i]*y0[i] + x1[i]*y1[i] + x2[i]*y2[i]
	}
}

// collect adds the shares of one member's berths, and returns the total weight.
func (s *series) collect(plan *plan, member int, factor float64, share []float64) (total float64) {
	a, k := plan.members[member], &s.kinds[member]
	others := plan.all &^ a.bit
	// Twins make several subsets alike, so their factors are summed first.
	var factors [1 << seriesShips]float64
	for set := others; set != 0; set = (set - 1) & others {
		factors[plan.usual[others&^set]] += s.z[plan.usual[set]]
	}
	sums := k.e[others][:len(k.ends)]
	for set, z := range factors {
		if z != 0 {
			for i, e := range k.e[set][:len(sums)] {
				sums[i] += z * e
			}
		}
	}
	// The series tells twins apart, and the tally does not.
	orders := plan.orders / float64(a.count)
	if plan.ships == seriesShips {
		s.addRings(plan, member, sums, orders)
	}
	share = share[a.group*s.span():]
	for i, at := range k.ends {
		weight := sums[i] / orders
		share[at.first] += factor * weight
		total += weight
	}
	return total / float64(a.count)
}
