package report

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/stats"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/internal/trial"
	"example.com/battleship/measure"
	"example.com/battleship/player"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func named(name string) player.Strategy { return must(player.Named(name, game.Classic())) }

var yardstick = sync.OnceValue(func() *Yardstick {
	return must(NewYardstick(context.Background(), "density", game.Classic(), 2))
})

// played returns the games of a strategy against hunter, and their summary.
func played(t *testing.T, strategy player.Strategy, games int) (all []*results.Game, summary results.Summary) {
	t.Helper()
	match := arena.Match{
		Tally: results.NewTally(results.Settings{
			Rules: game.Classic(), Players: []string{"bot", "hunter"}, Games: games, Seed: 5,
			Limits: results.Limits{Timeout: time.Minute}, Shard: results.Shard{Index: 1, Count: 1},
		}),
		Players: []arena.Player{arena.Builtin(strategy), arena.Builtin(named("hunter:placer=uniform"))}, Jobs: 2,
		Finished: func(g *results.Game) error {
			all = append(all, g)
			return nil
		},
	}
	if err := match.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	return all, match.Tally.Summary()
}

func diagnose(t *testing.T, games []*results.Game, summary results.Summary) *Diagnosis {
	sample := NewSamples(game.Classic(), 0, 1)
	for _, g := range games {
		_ = sample.Add(g)
	}
	return must(yardstick().Diagnose(t.Context(), sample, summary, func() {}))[0]
}

// A flawed shooter fires as density does, unless its flaw has another cell.
type flawed struct {
	player.Shooter
	random  *rand.Rand
	shots   []game.Shot
	untried game.Cells
	open    int // hits on ships that are afloat
	sunk    int
	flaw    func(*flawed) []game.Cell
}

func (f *flawed) Aim() game.Cell {
	if cells := f.flaw(f); len(cells) > 0 {
		return cells[f.random.IntN(len(cells))]
	}
	return f.Shooter.Aim()
}

func (f *flawed) Observe(shot game.Shot) error {
	if shot.Result != game.Miss && f.untried.Has(shot.Cell) {
		f.open++
	}
	for _, ship := range game.Classic().Fleet {
		if ship.Name == shot.Ship {
			f.open, f.sunk = f.open-ship.Length, f.sunk+1
		}
	}
	f.shots, f.untried = append(f.shots, shot), f.untried.Without(shot.Cell)
	return f.Shooter.Observe(shot)
}

// cells returns the untried cells with room for a battleship, or else those with no untried neighbour.
func (f *flawed) cells(roomy bool) (cells game.Cells) {
	length, open := 2, f.untried
	if roomy {
		length = 4
	}
	for _, berth := range game.Classic().Berths(length) {
		if berth.Cells().Minus(open).Empty() {
			cells = cells.Or(berth.Cells())
		}
	}
	if roomy {
		return cells
	}
	return f.untried.Minus(cells)
}

func firing(flaw func(*flawed) []game.Cell) player.Strategy {
	strategy := named("density:placer=bold")
	sound := strategy.NewShooter
	strategy.NewShooter = func(random *rand.Rand) player.Shooter {
		return &flawed{Shooter: sound(random), random: random, untried: game.Classic().Cells(), flaw: flaw}
	}
	return strategy
}

func hiding(place func(bold player.Placer, random *rand.Rand) game.Layout) player.Strategy {
	strategy := named("density:placer=bold")
	bold := strategy.Place
	strategy.Place = func(random *rand.Rand) game.Layout { return place(bold, random) }
	return strategy
}

func when(condition bool, cells ...game.Cell) []game.Cell {
	if !condition {
		return nil
	}
	return cells
}

// readingOrder returns the first cell of a set, if it has one.
func readingOrder(cells game.Cells) []game.Cell { return cells.List()[:min(cells.Len(), 1)] }

func TestAPlantedFlawComesFirst(t *testing.T) {
	for kind, strategy := range map[string]player.Strategy{
		"repeats": firing(func(f *flawed) []game.Cell {
			return when(f.random.IntN(20) == 0, game.Classic().Cells().Minus(f.untried).List()...)
		}),
		"impossible": firing(func(f *flawed) []game.Cell { return when(f.open == 0, f.cells(false).List()...) }),
		"hunting": firing(func(f *flawed) []game.Cell {
			return when(f.open == 0 && f.sunk < 4 && len(f.shots) > 0, readingOrder(f.cells(true))...)
		}),
		"finishing": firing(func(f *flawed) []game.Cell { return when(f.open > 0 && f.random.IntN(2) == 0, f.untried.List()...) }),
		"last-ship": firing(func(f *flawed) []game.Cell {
			return when(f.open == 0 && f.sunk == 4, readingOrder(f.untried.Minus(f.cells(false)))...)
		}),
		"forfeits": firing(func(f *flawed) []game.Cell { return when(f.random.IntN(200) == 0, game.At(12, 12)) }),
		"same-opening": firing(func(f *flawed) []game.Cell {
			opening := []game.Cell{game.At(4, 4), game.At(5, 5), game.At(3, 3), game.At(6, 6), game.At(3, 6), game.At(6, 3)}
			return when(len(f.shots) < len(opening) && f.open+f.sunk == 0, opening[min(len(f.shots), len(opening)-1)])
		}),
		"same-fleets": hiding(func(bold player.Placer, random *rand.Rand) game.Layout {
			return bold(rand.New(rand.NewPCG(random.Uint64N(5), 0)))
		}),
		"hiding": named("density:placer=uniform"),
	} {
		games, summary := played(t, strategy, 300)
		d := diagnose(t, games, summary)
		if len(d.Findings) == 0 || d.Findings[0].Kind != kind {
			t.Errorf("planted %s, and found %+v\n%+v", kind, d.Findings, d.Shots)
		}
	}
}

func TestASoundPlayerGetsNoFalseAlarm(t *testing.T) {
	for _, name := range []string{"density:placer=bold", "engine:effort=fast"} {
		games, summary := played(t, named(name), 300)
		if d := diagnose(t, games, summary); len(d.Findings) > 0 {
			t.Errorf("%s: %+v", name, d.Findings)
		}
	}
}

// The gain that the diagnosis promises is the one that a match then finds.
func TestWhatHidingWouldWin(t *testing.T) {
	games, summary := played(t, named("density:placer=uniform"), 300)
	var shots, wins, elo float64
	text := diagnose(t, games, summary).Findings[0].Text
	must(fmt.Sscanf(text, `Fleets as "battleship hide" draws them would last %f shots longer against density. That wins %f%% of the games against an equal who fires so, or about %f Elo.`, &shots, &wins, &elo))
	score := must(measure.Match(t.Context(), game.Classic(), measure.Options{Games: 1000}, named("density:placer=bold"), named("density:placer=uniform")))
	if found := 100 * float64(score.Wins) / float64(score.Games); math.Abs(wins-found) > 6 || math.Abs(elo-stats.Elo(wins/100)) > 10 {
		t.Errorf("a match finds %.1f%%, and the diagnosis says: %s", found, text)
	}
}

func TestAnEntryThatNeverPlayedIsGivenNoPrice(t *testing.T) {
	for cause, want := range map[results.Cause]string{results.CannotStart: "It never started, so nothing is known of its play: no such file.", results.Crash: "It played no game to the end"} {
		summary := results.Summary{Players: []results.Standing{{Record: results.Record{Games: 1, MeanShots: stats.Ratio(0, 0)}}}}
		summary.Players[0].Note(1, &results.Side{Verdict: cause.Verdict("no such file")})
		if d := diagnose(t, nil, summary); len(d.Findings) != 1 || !strings.HasPrefix(d.Findings[0].Text, want) || strings.Contains(d.Text(), "shots a game") {
			t.Errorf("got %s", d.Text())
		}
	}
}

// Half of the games forfeited leave a win rate of a quarter, 0.674 standard deviations below even.
func TestThePriceOfForfeits(t *testing.T) {
	summary := results.Summary{Players: []results.Standing{{Record: results.Record{Games: 2, MeanShots: 40}}}}
	summary.Players[0].Note(1, &results.Side{Verdict: results.Crash.Verdict("")})
	if shots := diagnose(t, nil, summary).Findings[0].Shots; math.Abs(shots-0.674*math.Sqrt2*9) > 0.7 {
		t.Errorf("got %g shots", shots)
	}
}

func TestCostsAddUpInAnyOrderOfGames(t *testing.T) {
	games, summary := played(t, named("sweep"), 30)
	d := diagnose(t, games, summary)
	total := d.Shots[len(d.Shots)-1]
	if math.Abs(total.Player-total.Beside-total.Cost.Mean) > 1e-9 || total.Cost.Mean < 3 {
		t.Errorf("got %+v", d.Shots)
	}
	if slices.Reverse(games); !reflect.DeepEqual(diagnose(t, games, summary), d) {
		t.Error("the order of the games shows")
	}
}

func TestALargeLeagueSharesTheGamesStudied(t *testing.T) {
	for players, want := range map[int]int{2: 2000, 30: 2000, 100: 600, 300: 400} {
		samples := NewSamples(game.Classic(), 0, players)
		for number := range 1100 {
			_ = samples.Add(&results.Game{Number: number, Sides: [2]results.Side{{Shots: make([]game.Shot, 1)}, {Player: 1, Shots: make([]game.Shot, 1)}}})
		}
		if samples.Size() != want {
			t.Errorf("two of %d players have %d games studied", players, samples.Size())
		}
	}
}

func TestWhatEachShotIsSpentOn(t *testing.T) {
	rules := must(game.Rules{}.With(map[string]string{"size": "1x10", "fleet": "tug 2, ferry 3", "announce": "type"}))
	fleet := game.Layout{must(game.ParseBerth("A3-A4")), must(game.ParseBerth("A8-A10"))}
	referee := must(game.NewReferee(rules, fleet))
	var shots []game.Shot
	var want []part
	for _, step := range []struct {
		cell string
		part part
	}{
		{"A2", hunting}, {"A1", impossible}, {"A2", repeated}, {"A3", hunting}, {"A4", finishing},
		{"A7", lastShip}, {"A5", impossible}, {"A9", lastShip}, {"A8", finishing}, // the ferry cannot lie on the tug
	} {
		cell := must(game.ParseCell(step.cell))
		shots, want = append(shots, game.Shot{Cell: cell, Answer: referee.Fire(cell)}), append(want, step.part)
	}
	if got := must(partsOf(rules, fleet, shots)); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAHitIsNeverImpossible(t *testing.T) {
	for i := range 200 {
		random := rand.New(rand.NewPCG(uint64(i), 0))
		rules := trial.Rules(random, 6)
		fleet := must(player.NamedPlacer("uniform", rules))(random)
		k := knowledge{rules: rules, position: must(game.NewPosition(rules))}
		for _, shot := range must(arena.Sink(t.Context(), rules, fleet, must(player.Named("random", rules)).NewShooter(random))) {
			for _, c := range fleet.Cells().And(k.position.Untried()).List() {
				if !k.possible(c) {
					t.Fatalf("%v: no ship is to lie on %s of %v, after %v", rules, c, fleet, k.position.Shots())
				}
			}
			if err := k.add(shot, fleet); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// Without its long games, a weak player would pass for a strong one.
func TestLateForfeitsDoNotFlatterAPlayer(t *testing.T) {
	t.Parallel()
	const games, lastShot = 600, 55
	failing := named("hunter")
	failing.NewShooter = func(random *rand.Rand) player.Shooter {
		return &failsLate{named("hunter").NewShooter(random), lastShot}
	}
	_, sound := played(t, named("hunter"), games)
	all, summary := played(t, failing, games)
	d := diagnose(t, all, summary)
	if d.Player.Count() < games/10 || d.Studied != games {
		t.Fatalf("%d forfeits, and %d games studied", d.Player.Count(), d.Studied)
	}
	for i, p := range summary.Players {
		if want := sound.Players[i].ShotsNeeded; p.ShotsNeeded != nil && math.Abs(p.ShotsNeeded.Mean-want.Mean) > 2 {
			t.Errorf("%s needs %v shots, and without the forfeits %v", p.Name, p.ShotsNeeded, want)
		}
	}
}

type failsLate struct {
	player.Shooter
	left int
}

func (f *failsLate) Aim() game.Cell {
	if f.left--; f.left < 0 {
		return game.At(game.MaxSide-1, 0)
	}
	return f.Shooter.Aim()
}
