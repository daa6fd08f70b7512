package arena

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/internal/workers"
)

// An Entrant is a shooter under the name that the results give it.
type Entrant struct {
	Name   string
	Player Player // its own fleet plays no part
}

// A Bench is one run: every entrant fires at the same Games fleets. Its result
// does not depend on Jobs, and only under the contrary placer on the order of
// the entrants.
type Bench struct {
	Rules      game.Rules
	Entrants   []Entrant
	PlacerName string
	Opponent   Opponent
	Listed     int // how many fleets the placer's file has, if it is one
	Games      int // a whole number of series
	Series     int // the games for which entrants remember; 0 and 1 are no memory
	Seed       uint64
	Jobs       int
	// Fault, unless nil, is called from any goroutine for each game that a
	// program forfeits, counting games from 1.
	Fault func(game int, name string, side *results.Side)
}

// NewBench returns a bench of the shooters that Named knows and a placer, for the
// caller to set Games, Seed and Jobs. The placer is one of BenchPlacers, a program
// as "cmd:COMMAND", or fleets as "file:PATH".
func NewBench(terms Terms, placer string, shooters ...string) (b Bench, err error) {
	b.Rules = terms.Rules
	for _, entry := range shooters {
		shooter, err := Named(entry, terms)
		if err != nil {
			return b, err
		}
		name, _ := results.SplitName(entry)
		b.Entrants = append(b.Entrants, Entrant{name, shooter})
	}
	if path, isFile := strings.CutPrefix(placer, "file:"); isFile {
		fleets, err := ReadFleetsFile(path, terms.Rules)
		b.PlacerName, b.Opponent, b.Listed = placer, listed(fleets), len(fleets)
		return b, err
	}
	b.PlacerName, _ = results.SplitName(placer)
	b.Opponent, err = namedOpponent(placer, terms)
	return b, err
}

// Run plays the games and calls done, from any goroutine, after each fleet. If
// it stops early, it returns the error and the result of the series finished.
func (b Bench) Run(ctx context.Context, done func()) (BenchResult, error) {
	var mutex sync.Mutex
	b.Series = max(b.Series, 1)
	totals := newBenchTally(b)
	// The shots of a series take most of the memory that cheap shooters ask for,
	// so the next series uses it again.
	rooms := sync.Pool{New: func() any { return new(make([]game.Shot, b.Series*len(b.Entrants)*b.cells())) }}
	err := workers.Run(ctx, b.Jobs, b.Games/b.Series, func(ctx context.Context, index int) error {
		room := rooms.Get().(*[]game.Shot)
		defer rooms.Put(room)
		played, err := b.playSeries(ctx, index, *room, done)
		if err == nil {
			mutex.Lock()
			defer mutex.Unlock()
			totals.add(played)
		}
		return err
	})
	return totals.result(), err
}

func (b Bench) cells() int { return b.Rules.Rows * b.Rules.Columns }

// A round is one fleet with what each entrant did at it. If the placer
// forfeited, nobody fired.
type round struct {
	index    int
	placer   results.Side
	entrants []*results.Side
}

func (b Bench) playSeries(ctx context.Context, series int, room []game.Shot, done func()) (rounds []round, err error) {
	entrants, hide, state := slices.Clone(b.Entrants), b.Opponent(), new(stateFolder)
	defer state.remove()
	var last []game.Shot
	for n := range b.Series {
		r := round{index: series*b.Series + n}
		// Entrants share their luck as well as the fleet, which narrows the
		// error of a difference between two that play alike.
		hiding, firing := seed.Derive(b.Seed, "fleet", r.index), seed.Derive(b.Seed, "shooter", r.index)
		d := deal{Luck: results.Luck{Program: hiding}, turn: b.Rules.Turn, inSeries: n, state: state}
		r.placer.Fleet, err = hide(ctx, request{r.index, rand.New(rand.NewPCG(hiding, 0)), last, d, &r.placer})
		if verdict, forfeited := errors.AsType[*protocol.Verdict](err); forfeited {
			r.placer.Fleet, r.placer.Verdict = nil, verdict
			b.tell(r, b.PlacerName, &r.placer)
		} else if err != nil {
			return nil, err
		}
		d.Luck, d.firesOnly = results.Luck{Shots: firing, Program: firing}, true
		for i := 0; i < len(entrants) && r.placer.Verdict == nil; i++ {
			entrant := &entrants[i]
			d.player = i + 1
			side, err := sink(ctx, b.Rules, r.placer.Fleet, entrant.Player.sit(ctx, d), room[:0:b.cells()])
			room = room[b.cells():]
			if err == nil && n+1 < b.Series {
				entrant.Player, err = after(entrant.Player, side.Shots, nil)
			}
			if err != nil {
				return nil, fmt.Errorf("%s in game %d: %w", entrant.Name, r.index+1, err)
			}
			b.tell(r, entrant.Name, side)
			r.entrants = append(r.entrants, side)
			last = r.entrants[0].Shots
		}
		rounds = append(rounds, r)
		done()
	}
	return rounds, nil
}

func (b Bench) tell(r round, name string, side *results.Side) {
	if b.Fault != nil && side.Verdict != nil {
		b.Fault(r.index+1, name, side)
	}
}
