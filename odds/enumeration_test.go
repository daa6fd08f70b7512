package odds

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/battleship/game"
)

// enumerate visits each legal layout once for all orders of twins. Like the
// rest of this file, it shares no code with the package.
func enumerate(rules game.Rules, visit func(game.Layout)) {
	layout := make(game.Layout, len(rules.Fleet))
	berths := make([][]game.Berth, len(layout))
	for i, ship := range rules.Fleet {
		berths[i] = rules.Berths(ship.Length)
	}
	var lay func(ship, from int, barred game.Cells)
	lay = func(ship, from int, barred game.Cells) {
		if ship == len(layout) {
			visit(layout)
			return
		}
		if ship == 0 || rules.Fleet[ship] != rules.Fleet[ship-1] {
			from = 0
		}
		for i := from; i < len(berths[ship]); i++ {
			if b := berths[ship][i]; !b.Cells().Meets(barred) {
				layout[ship] = b
				lay(ship+1, i+1, barred.Or(b.Zone(rules.Touch)))
			}
		}
	}
	lay(0, 0, game.Cells{})
}

// weighLayout returns what a prior gives a legal layout.
func weighLayout(rules game.Rules, prior Prior, layout game.Layout) (total float64) {
	for _, part := range prior {
		weight := part.Scale
		var barred game.Cells
		for i, b := range layout {
			if part.Weight != nil {
				weight *= part.Weight(rules.Fleet[i], b)
			}
			if b.Cells().Meets(barred) {
				weight = 0
			}
			barred = barred.Or(b.Zone(part.Touch))
		}
		total += weight
	}
	return total
}

// replays reports whether a referee of the layout would give the position's answers.
func replays(position *game.Position, layout game.Layout) bool {
	if cells := layout.Cells(); cells.Meets(position.Misses()) || !position.Hits().Minus(cells).Empty() {
		return false
	}
	if position.Hits().Empty() {
		return true
	}
	referee, err := game.NewReferee(position.Rules(), layout)
	return err == nil && !slices.ContainsFunc(position.Shots(), func(s game.Shot) bool { return referee.Fire(s.Cell) != s.Answer })
}

// truth holds the weights that the odds are ratios of.
type truth struct {
	fleets, weighty int64 // the layouts that fit, and those of them with a weight
	total           float64
	layouts         [256]int64 // the weighty layouts on each cell
	cells           [256]float64
	ships           map[string]*[256]float64
	afloat          map[string]float64
}

func enumeratedTruth(position *game.Position, prior Prior) *truth {
	rules := position.Rules()
	t := &truth{ships: map[string]*[256]float64{}, afloat: map[string]float64{}}
	for _, ship := range rules.Fleet {
		t.ships[ship.Name] = new([256]float64)
	}
	enumerate(rules, func(layout game.Layout) {
		if !replays(position, layout) {
			return
		}
		t.fleets++
		weight := weighLayout(rules, prior, layout)
		if weight == 0 {
			return
		}
		t.weighty++
		t.total += weight
		for i, b := range layout {
			own := t.ships[rules.Fleet[i].Name]
			for k := range int(b.Length) {
				t.layouts[b.Cell(k)]++
				t.cells[b.Cell(k)] += weight
				own[b.Cell(k)] += weight
			}
			if !b.Cells().Minus(position.Hits()).Empty() {
				t.afloat[rules.Fleet[i].Name] += weight
			}
		}
	})
	return t
}

// randomRules returns valid rules that take at most about a given number of steps to enumerate.
func randomRules(rng *rand.Rand, steps int) game.Rules {
	for {
		rules := game.Rules{Rows: 1 + rng.IntN(7), Columns: 1 + rng.IntN(7), Touch: game.Touch(rng.IntN(3)), Announce: game.Announce(rng.IntN(int(game.AnnounceReveal) + 1))}
		size := 1
		for range max(1+rng.IntN(6), 1+rng.IntN(6)) {
			length := 1 + rng.IntN(4)
			rules.Fleet = append(rules.Fleet, game.Ship{Name: fmt.Sprint(length, "-", rng.IntN(2)), Length: length})
			size *= len(rules.Berths(length))
		}
		slices.SortFunc(rules.Fleet, func(a, b game.Ship) int { return slices.Compare([]byte(a.Name), []byte(b.Name)) })
		if rules.Validate() == nil && size <= steps<<(2*rules.Touch) && size >= steps>>(3*rng.IntN(5)+4) {
			return rules
		}
	}
}

// randomPart returns a part whose weights may be absent, mild, partly 0, or wildly uneven.
func randomPart(rng *rand.Rand, rules game.Rules) Part {
	part := Part{Scale: rng.ExpFloat64(), Touch: game.Touch(rng.IntN(3) * rng.IntN(2))}
	style := rng.IntN(5)
	if style == 0 {
		return part
	}
	weights := map[string]*[2][256]float64{}
	for _, ship := range rules.Fleet {
		table := new([2][256]float64)
		for i := range 512 {
			table[i/256][i%256] = [...]float64{
				rng.Float64() + 0.1, float64(min(1, rng.IntN(5))), float64(rng.IntN(4)) / 3, math.Exp(8 * rng.NormFloat64()),
			}[style-1]
		}
		weights[ship.Name] = table
	}
	part.Weight = func(ship game.Ship, b game.Berth) float64 {
		if b.Vertical {
			return weights[ship.Name][1][b.Origin]
		}
		return weights[ship.Name][0][b.Origin]
	}
	return part
}

// randomPosition fires some shots at a random fleet, which now and then lies.
func randomPosition(tb testing.TB, rng *rand.Rand, rules game.Rules, shots int, lies bool) *game.Position {
	tb.Helper()
	position, err := game.NewPosition(rules)
	if err != nil {
		tb.Fatal(err)
	}
	sampler, err := NewSampler(rules, Part{})
	if err != nil {
		return position
	}
	referee, err := game.NewReferee(rules, sampler.Draw(rng))
	if err != nil {
		tb.Fatal(err)
	}
	cells := rules.Cells().List()
	for _, i := range rng.Perm(len(cells))[:min(shots, len(cells))] {
		shot := game.Shot{Cell: cells[i], Answer: referee.Fire(cells[i])}
		if lies && rng.IntN(10) == 0 {
			ship := rules.Fleet[rng.IntN(len(rules.Fleet))]
			over := slices.DeleteFunc(rules.Berths(ship.Length), func(b game.Berth) bool { return !b.Cells().Has(shot.Cell) })
			shot.Answer = rules.Announce.AnswerAt(ship, over[rng.IntN(len(over))], rng.IntN(2) == 0)
		}
		if err := position.Add(shot); err != nil {
			tb.Fatal(err)
		}
	}
	return position
}

func TestCountingMatchesEnumeration(t *testing.T) {
	for seed := range uint64(600) {
		matchEnumeration(t, seed)
	}
}

func FuzzCountingMatchesEnumeration(f *testing.F) {
	f.Add(uint64(1 << 32))
	f.Fuzz(matchEnumeration)
}

func matchEnumeration(t *testing.T, seed uint64) {
	rng := rand.New(rand.NewPCG(seed, 1))
	rules := randomRules(rng, 300_000)
	position := randomPosition(t, rng, rules, rng.IntN(1+rng.IntN(1+rules.Rows*rules.Columns/2)), true)
	var prior Prior
	for range 1 + rng.IntN(2) {
		prior = append(prior, randomPart(rng, rules))
	}
	about := fmt.Sprintf("seed %d, %+v, %v", seed, rules, position.Shots())

	want := enumeratedTruth(position, prior)
	if err := Check(t.Context(), position); (err == nil) != (want.fleets > 0) || errors.Is(err, ErrTooLarge) {
		t.Fatalf("%s: Check gives %v with %d fleets", about, err, want.fleets)
	}
	got, err := Compute(t.Context(), position, Options{Prior: prior})
	if want.weighty == 0 && errors.Is(err, game.ErrImpossible) {
		return
	}
	if err != nil || want.weighty == 0 || !got.Exact || got.StdErr != 0 || got.Fleets.Int64() != want.fleets {
		t.Fatalf("%s: got %+v and %v, want exactly %d fleets, %d with a weight", about, got, err, want.fleets, want.weighty)
	}
	if fault := want.differs(position, got); fault != "" {
		t.Fatalf("%s: %s", about, fault)
	}
}

func (t *truth) differs(position *game.Position, got *Odds) string {
	off := func(chance, weight float64) bool {
		return !(math.Abs(chance-weight/t.total) < 1e-6) || (chance == 0) != (weight == 0)
	}
	rules, afloat := position.Rules(), map[string]float64{}
	for _, c := range rules.Cells().List() {
		if off(got.Cell(c), t.cells[c]) || t.layouts[c] == t.weighty && got.Cell(c) != 1 {
			return fmt.Sprintf("%s has chance %g, want %g", c, got.Cell(c), t.cells[c]/t.total)
		}
		for i, ship := range rules.Fleet {
			if off(got.Ship(i, c), t.ships[ship.Name][c]) {
				return fmt.Sprintf("ship %d on %s has chance %g, want %g", i, c, got.Ship(i, c), t.ships[ship.Name][c]/t.total)
			}
		}
	}
	for i, ship := range rules.Fleet {
		afloat[ship.Name] += got.Afloat(i)
	}
	for name, expected := range afloat {
		if off(expected, t.afloat[name]) {
			return fmt.Sprintf("%g of %s afloat, want %g", expected, name, t.afloat[name]/t.total)
		}
	}
	return ""
}
