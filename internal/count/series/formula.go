package series

import (
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/series/planes"
)

// A formula writes the program that counts the layouts of two to five free ships,
// and each berth's share of them, with no enumeration.
//
// It is the lattice density functional for hard rods, expanded in the ships.
// S and T are sets of ships, b is the lowest ship of S, and T runs over the
// subsets of S that have b. With e[a][{}] the weights of ship a:
//
//	n[S](x)    = sum over a in S, and berths p of a that hold site x, of e[a][S-a](p)
//	l[S](x)    = n[S](x) + sum over T other than S of l[T](x) * n[S-T](x)
//	m[a][S](p) = rings[a][S](p) - sum over sites x of p of sign(x) * l[S](x)
//	e[a][S](p) = sum over T of m[a][T](p) * e[a][S-T](p)
//	u[S]       = sum over berths p of b of e[b][S-b](p)
//	z[S]       = u[S] + sum over T other than S of u[T] * z[S-T]
//
// The layouts of S weigh z[S]. Those of all ships with a on p weigh the sum of
// e[a][S](p) * z[O-S] over the subsets S of the other ships O.
type formula struct {
	*planes.Builder
	grid
	*classes
	sites []rule
	ships []ship
	terms [setCount]*terms // by set, and shared by like sets
}

// terms are all that is known of one set of ships.
type terms struct {
	n, l        layers
	rings, m, e [MaxShips]byBerth // by kind
	u, z        planes.Plane
}

// byBerth holds a number for each berth of a ship, at its origin.
type byBerth [game.Directions]planes.Plane

func (f *formula) e(a int, set shipSet) *byBerth { return &f.terms[set].e[f.ships[a].kind] }

// writeProgram returns the program for some ships. Its inputs are their weights,
// by kind and direction. Its outputs are their shares, likewise; then the weight
// of each kind's berths; and last the weight of the layouts. It tells twins apart.
func writeProgram(left fleet) *planes.Program {
	ships := left.ships[:left.count]
	kinds := ships[len(ships)-1].kind + 1
	f := &formula{grid: left.grid, classes: newClasses(ships), sites: sitesOf(left.touch), ships: ships}
	f.Builder = planes.NewBuilder(2*kinds, 2<<(2*len(ships)))
	for set := range f.all + 1 {
		if f.terms[set] = f.terms[f.classOf[set]]; f.terms[set] == nil {
			f.terms[set] = new(terms)
		}
	}
	for kind := range kinds {
		f.terms[0].e[kind] = byBerth{planes.Input(2 * kind), planes.Input(2*kind + 1)}
	}
	for size := 1; size < len(ships); size++ {
		if size == 2 && len(ships) >= ringShips {
			f.findRings(left.lengths()[0])
		}
		for _, set := range f.bySize[size] {
			f.expand(set)
		}
	}
	for _, set := range slices.Concat(f.bySize[:]...)[1:] {
		f.weigh(set)
	}

	var shares, weights []planes.Plane
	for _, alone := range f.bySize[1] {
		shares = append(shares, f.share(alone.lowest(), game.Across), f.share(alone.lowest(), game.Down))
		weights = append(weights, f.terms[alone].u)
	}
	return f.Build(f.cells(), append(append(shares, weights...), f.terms[f.all].z)...)
}

// kinds returns one ship of each kind in a class.
func (f *formula) kinds(class shipSet) (ships shipSet) {
	for _, alone := range f.bySize[1] {
		ships |= class & alone
	}
	return ships
}

// expand works out n, l, m and e for a set from those of its subsets.
func (f *formula) expand(set shipSet) {
	own, movable := f.terms[set], set.without(set.lowest())
	own.n = f.spread(set)
	for _, r := range f.sites {
		if r.sign != 0 {
			f.Add(own.n[r.layer])
			for rest := range movable.subsets {
				f.AddProduct(f.terms[set&^rest].l[r.layer], f.terms[rest].n[r.layer])
			}
			own.l[r.layer] = f.Sum()
		}
	}
	gathered := f.gather(own.l)
	for a := range f.kinds(f.others(set)).each {
		kind := f.ships[a].kind
		for d := range game.Directions {
			for range f.orders[set] {
				f.Add(own.rings[kind][d]) // they were counted for one order of twins
			}
			f.subtractSites(&gathered, a, d)
			own.m[kind][d] = f.Sum()
			f.AddProduct(own.m[kind][d], f.e(a, 0)[d])
			for rest := range movable.subsets {
				f.AddProduct(f.terms[set&^rest].m[kind][d], f.e(a, rest)[d])
			}
			own.e[kind][d] = f.Sum()
		}
	}
}

// weigh works out u and z for a set.
func (f *formula) weigh(set shipSet) {
	own, movable := f.terms[set], set.without(set.lowest())
	for _, berths := range f.e(set.lowest(), movable) {
		f.Add(berths)
	}
	own.u = f.Total()
	f.Add(own.u)
	for rest := range movable.subsets {
		f.AddProduct(f.terms[set&^rest].u, f.terms[rest].z)
	}
	own.z = f.Sum()
}

// share returns the weight of the layouts that use each berth of a ship.
func (f *formula) share(a int, d game.Direction) planes.Plane {
	others := f.all.without(a)
	f.Add(f.e(a, others)[d])
	for apart := range others.subsets {
		f.AddProduct(f.e(a, others&^apart)[d], f.terms[apart].z)
	}
	return f.Sum()
}
