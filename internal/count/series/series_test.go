package series

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/count/series/planes"
)

func mustTree(tb testing.TB, rules game.Rules, weight func(game.Ship, game.Berth) float64, lengths ...int) *berths.Tree {
	tb.Helper()
	for _, length := range lengths {
		rules.Fleet = append(rules.Fleet, game.Ship{Name: fmt.Sprint("ship", length), Length: length})
	}
	position, err := game.NewPosition(rules)
	if err != nil {
		tb.Fatal(err)
	}
	tree, err := berths.NewTree(position, berths.Part{Weight: weight})
	if err != nil {
		tb.Fatal(err)
	}
	return tree
}

// enumerate lays the ships of the root one by one, and returns their weight and each berth's share.
func enumerate(tree *berths.Tree, root *berths.Node) (float64, []float64) {
	var groups []int
	for g := range tree.Groups {
		groups = append(groups, slices.Repeat([]int{g}, int(root.Left[g]))...)
	}
	live, share := root.Live.AppendTo(nil, 0), make([]float64, len(tree.Weight))
	bodies, zones := make([]game.Cells, len(share)), make([]game.Cells, len(share))
	for _, id := range live {
		bodies[id], zones[id] = tree.Berths[id].Cells(), tree.Berths[id].Zone(tree.Rules.Touch)
	}
	var lay func(groups, later []int, barred, need game.Cells, factor float64) float64
	lay = func(groups, later []int, barred, need game.Cells, factor float64) (total float64) {
		if len(groups) == 0 && need.Empty() {
			return 1
		} else if len(groups) == 0 {
			return 0
		}
		for i, id := range later {
			if int(tree.Berths[id].Group) == groups[0] && !bodies[id].Meets(barred) {
				weight := tree.Weight[id] * lay(groups[1:], later[i+1:], barred.Or(zones[id]), need.Minus(bodies[id]), factor*tree.Weight[id])
				share[id] += factor * weight
				total += weight
			}
		}
		return total
	}
	return lay(groups, live, game.Cells{}, root.Need, 1), share
}

// randomRoot returns a tree and its root, with few enough live berths to enumerate.
// Half of the trees have weights, and some roots have cells to cover.
func randomRoot(t *testing.T, rng *rand.Rand) (*berths.Tree, *berths.Node) {
	t.Helper()
	rules := game.Rules{Touch: game.Touch(rng.IntN(3) * rng.IntN(2))}
	lengths, longest := make([]int, Most(rules.Touch)-rng.IntN(Most(rules.Touch)-1)*rng.IntN(2)), 3+rng.IntN(1+rng.IntN(game.MaxSide-2))
	for i := range lengths {
		lengths[i] = longest - rng.IntN(1+rng.IntN(longest))
	}
	// A side may be too short for any ship, but the board has room for the fleet.
	rules.Rows = min(game.MaxSide, max(longest, 4)+rng.IntN(3))
	rules.Columns = min(game.MaxSide, 5+rng.IntN(longest))
	if rules.Touch != game.TouchAny {
		rules.Columns = max(rules.Columns, 2*len(lengths))
	}
	if rng.IntN(2) == 0 {
		rules.Rows, rules.Columns = rules.Columns, rules.Rows
	}
	var weight func(game.Ship, game.Berth) float64
	if seed := rng.Uint64(); seed%2 == 0 {
		weight = func(_ game.Ship, b game.Berth) float64 {
			return 0.2 + rand.New(rand.NewPCG(seed, uint64(b.Origin)<<9|uint64(b.Length)<<1|uint64(b.Direction()))).Float64()
		}
	}
	tree := mustTree(t, rules, weight, lengths...)
	root := &tree.Path()[0]
	kept := int(math.Pow(1e6, 1/float64(len(lengths))))
	for g := range tree.Groups {
		ids := tree.Of(g, root.Live).AppendTo(nil, g*tree.Span())
		for _, i := range rng.Perm(len(ids))[min(kept, len(ids)):] {
			root.Live.Remove(ids[i])
		}
	}
	live := root.Live.AppendTo(nil, 0)
	for range rng.IntN(2) * rng.IntN(4) {
		b := tree.Berths[live[rng.IntN(len(live))]]
		root.Need = root.Need.With(b.Origin).With(b.End())
	}
	return tree, root
}

func TestEveryKernelMatchesEnumeration(t *testing.T) {
	for seed := range uint64(300) {
		tree, root := randomRoot(t, rand.New(rand.NewPCG(seed, 0)))
		want, wantShare := enumerate(tree, root)
		var first []float64
		for _, kernel := range planes.Kernels() {
			about := fmt.Sprintf("seed %d, %s, %+v", seed, kernel.Name, tree.Rules)
			share := make([]float64, len(wantShare))
			total, gross := New(tree, kernel).Sum(root, 1, share)
			slack := 1e-12 * gross
			if tree.Even {
				slack = 0
			}
			if !(math.Abs(total-want) <= slack) || gross < want-slack {
				t.Fatalf("%s: a weight of %g out of %g, want %g", about, total, gross, want)
			}
			for id, want := range wantShare {
				if !(math.Abs(share[id]-want) <= slack) {
					t.Fatalf("%s: %v has the share %g, want %g", about, tree.Berths[id], share[id], want)
				}
			}
			if share = append(share, total, gross); first == nil {
				first = share
			}
			if !slices.Equal(share, first) {
				t.Fatalf("%s: the bits differ from those of the first kernel", about)
			}
		}
	}
}

// The largest counts that a series can meet must still be whole.
func TestFiveLikeShipsOnTheLargestBoard(t *testing.T) {
	tree := mustTree(t, game.Rules{Rows: game.MaxSide, Columns: game.MaxSide}, nil, 1, 1, 1, 1, 1)
	const want = 256 * 255 * 254 * 253 * 252 / 120
	share := make([]float64, len(tree.Weight))
	if total, _ := New(tree, planes.Kernels()[0]).Sum(&tree.Path()[0], 1, share); total != want || share[0] != want*5/256 {
		t.Errorf("%.1f layouts, %.1f of them on A1; want %d and %d", total, share[0], int64(want), int64(want*5/256))
	}
}

func TestManyCountAtOnce(t *testing.T) {
	var all sync.WaitGroup
	for range 4 {
		tree := mustTree(t, game.Rules{Rows: 10, Columns: 10}, nil, 2, 3, 3, 4, 5)
		all.Go(func() {
			const want = 30_093_975_536 / 2 // the two ships of three cells are twins
			for range 50 {
				if total, _ := New(tree, planes.Kernels()[0]).Sum(&tree.Path()[0], 1, make([]float64, len(tree.Weight))); total != want {
					t.Errorf("%.1f layouts, want %d", total, int64(want))
				}
			}
		})
	}
	all.Wait()
}

func TestKeptProgramsAreBounded(t *testing.T) {
	for shortest := range 12 {
		tree := mustTree(t, game.Rules{Rows: game.MaxSide, Columns: game.MaxSide}, nil, 1+shortest, 13, 14, 15, 16)
		newest := words(New(tree, planes.Kernels()[0]).fleet(&tree.Path()[0]).program())
		kept := 0
		for _, program := range written.programs {
			kept += words(program)
		}
		if kept > keptWords+newest {
			t.Fatalf("%d words are kept, want at most %d", kept, keptWords+newest)
		}
	}
}

// BenchmarkClassic times the parts of the classic count: writing a program, and
// one sum by each kernel. Ships that keep apart are summed without the carrier.
func BenchmarkClassic(b *testing.B) {
	for _, c := range []struct {
		name    string
		touch   game.Touch
		lengths []int
	}{{"five", game.TouchAny, []int{2, 3, 3, 4, 5}}, {"four-apart", game.TouchNone, []int{2, 3, 3, 4}}} {
		tree := mustTree(b, game.Rules{Rows: 10, Columns: 10, Touch: c.touch}, nil, c.lengths...)
		root, share := &tree.Path()[0], make([]float64, len(tree.Weight))
		fastest := func(name string, work func()) {
			b.Run(c.name+"/"+name, func(b *testing.B) {
				best := math.Inf(1)
				for b.Loop() {
					start := b.Elapsed()
					work()
					best = min(best, (b.Elapsed() - start).Seconds())
				}
				b.ReportMetric(1e6*best, "best-µs")
			})
		}
		fastest("write", func() { writeProgram(New(tree, planes.Kernels()[0]).fleet(root)) })
		for _, kernel := range planes.Kernels() {
			fastest(kernel.Name, func() { New(tree, kernel).Sum(root, 1, share) })
		}
	}
}
