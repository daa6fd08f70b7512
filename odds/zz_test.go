package odds_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/odds"
)

type rec struct {
	Shots []game.Shot
	Base  float64
	ours  float64
	p     *game.Position
}

func best(n int, f func()) float64 {
	b := 1e9
	for range n {
		t := time.Now()
		f()
		b = min(b, time.Since(t).Seconds())
	}
	return b
}

func BenchmarkZZMake(b *testing.B) {
	play := fastGames(b, game.Classic())
	var all []rec
	cache := map[game.Cells]float64{}
	for n := range 200 {
		play(n, func(p *game.Position) {
			var m game.Cells
			if p.Hits().Empty() {
				m = p.Misses()
			}
			if cache[m] == 0 {
				t := odds.Clock()
				odds.Baseline(m)
				cache[m] = (odds.Clock() - t).Seconds()
			}
			all = append(all, rec{Shots: slices.Clone(p.Shots()), Base: cache[m]})
		})
	}
	j, _ := json.Marshal(all)
	os.WriteFile("/tmp/sp/pos.json", j, 0o666)
}

func TestZZ(t *testing.T) {
	var all []rec
	j, _ := os.ReadFile("/tmp/sp/pos.json")
	if err := json.Unmarshal(j, &all); err != nil {
		t.Fatal(err)
	}
	var o odds.Options
	if os.Getenv("D") != "" {
		o.Prior = odds.Default(game.Classic())
		all = all[:900]
	}
	sum := 0.0
	var miss, hit []rec
	for _, r := range all {
		r.p, _ = game.NewPosition(game.Classic())
		for _, s := range r.Shots {
			r.p.Add(s)
		}
		if os.Getenv("M") != "" && !r.p.Hits().Empty() {
			continue
		}
		r.ours = best(3, func() { odds.Compute(t.Context(), r.p, o) })
		if r.Base/r.ours < 300 && o.Prior == nil {
			r.ours = best(10, func() { odds.Compute(t.Context(), r.p, o) })
		}
		sum += r.ours
		if r.p.Hits().Empty() {
			miss = append(miss, r)
		} else {
			hit = append(hit, r)
		}
	}
	fmt.Println("mean us", sum/float64(len(miss)+len(hit))*1e6, "empty", all[0].Base)
	for _, l := range [][]rec{miss, hit} {
		if len(l) == 0 {
			continue
		}
		slices.SortFunc(l, func(a, b rec) int { return cmp.Compare(a.Base/a.ours, b.Base/b.ours) })
		under := 0
		for _, r := range l {
			if r.Base/r.ours < 200 {
				under++
			}
		}
		fmt.Println(len(l), "under 200:", under)
		for _, i := range []int{0, 1, 2, 3, 5, 10, 30, 100, len(l) / 2} {
			r := l[min(i, len(l)-1)]
			s := ""
			for _, sh := range r.Shots {
				if sh.Result != game.Miss {
					s += sh.String() + ";"
				}
			}
			fmt.Printf("%d: x%.0f ours %.0fus base %.1fms misses %d %s\n", i, r.Base/r.ours, r.ours*1e6, r.Base*1e3, r.p.Misses().Len(), s)
		}
	}
}
