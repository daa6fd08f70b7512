package arena

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"

	"example.com/battleship/game"
	"example.com/battleship/internal/entry"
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
	Games      int // a whole number of series
	Series     int // the games for which entrants remember; 0 and 1 are no memory
	Seed       uint64
	Jobs       int
	// Fault, unless nil, is called from any goroutine for each game that a
	// program forfeits, counting games from 1.
	Fault func(game int, name string, side *results.Side)

	listed int // how many fleets the placer's file has, if it is one
}

// NewBench returns a bench of the shooters that Named knows and a placer, for the
// caller to set Games, Seed and Jobs. The placer is one of BenchPlacers, a program
// as "cmd:COMMAND", or fleets as "file:PATH".
func NewBench(terms Terms, placer string, shooters ...string) (b Bench, err error) {
	b.Rules = terms.Rules
	for _, text := range shooters {
		shooter, err := Named(text, terms)
		if err != nil {
			return b, err
		}
		name, _ := entry.SplitName(text)
		b.Entrants = append(b.Entrants, Entrant{name, shooter})
	}
	if path, isFile := strings.CutPrefix(placer, "file:"); isFile {
		fleets, err := readFleetsFile(path, terms.Rules)
		b.PlacerName, b.Opponent, b.listed = placer, listed(fleets), len(fleets)
		return b, err
	}
	b.PlacerName, _ = entry.SplitName(placer)
	b.Opponent, err = namedOpponent(placer, terms)
	return b, err
}

// RoundGames raises Games to whole series or, without those, to whole passes through a file of fleets.
func (b *Bench) RoundGames() {
	whole := b.Series
	if whole <= 1 {
		whole = max(b.listed, 1)
	}
	b.Games += (whole - b.Games%whole) % whole
}

// Run plays the games and calls done, from any goroutine, after each fleet. If
// it stops early, it returns the error and the result of the series finished.
func (b Bench) Run(ctx context.Context, done func()) (BenchResult, error) {
	var mutex sync.Mutex
	b.Series = max(b.Series, 1)
	result := b.newResult()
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
			result.add(played, len(b.Rules.Fleet))
		}
		return err
	})
	return result.finished(), err
}

func (b Bench) cells() int { return b.Rules.Rows * b.Rules.Columns }

// A round is one fleet: what the placer did, and then each entrant unless the
// placer forfeited.
type round struct {
	index int
	sides []*results.Side
}

func (b Bench) playSeries(ctx context.Context, index int, room []game.Shot, done func()) (rounds []round, err error) {
	players := []Player{b.Opponent(index * b.Series)}
	for _, entrant := range b.Entrants {
		players = append(players, entrant.Player)
	}
	s := newSeries(b.Rules, b.Series, players...)
	defer s.state.remove()
	for ; s.played < b.Series; s.played++ {
		number := index*b.Series + s.played
		placer, err := s.lay(ctx, 0, seed.Derive(b.Seed, "fleet", number))
		if err != nil {
			return nil, err
		}
		b.tell(number, b.PlacerName, placer)
		// Entrants share their luck as well as the fleet, which narrows the
		// error of a difference between two that play alike.
		sides, luck := []*results.Side{placer}, seed.Derive(b.Seed, "shooter", number)
		for i := 1; i < len(players) && placer.Verdict == nil; i++ {
			side, err := s.sink(ctx, i, luck, placer.Fleet, room[:0:b.cells()])
			if err == nil && i == 1 {
				err = s.learn(0, nil, side.Shots)
			}
			if err = cmp.Or(err, s.learn(i, side.Shots, nil)); err != nil {
				return nil, fmt.Errorf("%s in game %d: %w", b.Entrants[i-1].Name, number+1, err)
			}
			b.tell(number, b.Entrants[i-1].Name, side)
			sides, room = append(sides, side), room[b.cells():]
		}
		rounds = append(rounds, round{number, sides})
		done()
	}
	return rounds, nil
}

func (b Bench) tell(index int, name string, side *results.Side) {
	if b.Fault != nil && side.Verdict != nil {
		b.Fault(index+1, name, side)
	}
}
