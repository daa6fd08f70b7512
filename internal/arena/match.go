package arena

import (
	"context"
	"errors"
	"sync"
)

// errDecided stops the workers of a sequential test.
var errDecided = errors.New("decided")

// A Match plays those games of its shard that its tally does not have.
type Match struct {
	Tally    *Tally
	Players  []Player // one for each of Settings.Players
	Jobs     int
	Out      *Journal    // may be nil
	Finished func(*Game) // called for one game at a time; may be nil

	mutex sync.Mutex // guards Tally and Out
}

// Run plays until the shard is complete or the sequential test decides. After
// an error or an interrupt too, the tally and the journal have the same games.
func (m *Match) Run(ctx context.Context) error {
	if m.Tally.Decided() {
		return nil
	}
	err := inParallel(ctx, m.Jobs, m.Tally.blocks(m.Tally.Shard.Index), m.playBlock)
	if errors.Is(err, errDecided) {
		return nil
	}
	return err
}

func (m *Match) playBlock(ctx context.Context, block int) error {
	plan := &m.Tally.schedule
	numbers := plan.numbers(span{block, block + 1})
	earlier, complete := m.played(block)
	if complete {
		return nil
	}
	var players [2]Player // the first mover first
	for number := numbers.first; number < numbers.end; number++ {
		seating := plan.seating(number)
		if (number-1)%plan.seriesLength() == 0 {
			players = [2]Player{m.Players[seating[0]], m.Players[seating[1]]}
		}
		// A resumed series learns again from the games that the file has.
		g, err := earlier[number], ctx.Err()
		if g == nil {
			if g, err = play(ctx, plan.Rules, players, plan.deal(number), number); err == nil {
				g.Sides[0].Player, g.Sides[1].Player = seating[0], seating[1]
				err = m.keep(g)
			}
		}
		for side := 0; side < 2 && err == nil && number%plan.seriesLength() != 0; side++ {
			players[side], err = after(players[side], g, side)
		}
		if err != nil {
			return err
		}
		players[0], players[1] = players[1], players[0]
	}
	return nil
}

// played returns the games of a block by number, unless they are all played.
func (m *Match) played(block int) (games map[int]*Game, complete bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	waiting, numbers := m.Tally.waiting[block], m.Tally.numbers(span{block, block + 1})
	if len(waiting) == 0 || len(waiting) == numbers.len() {
		return nil, m.Tally.Decided() || m.Tally.seen.has(numbers.first)
	}
	games = map[int]*Game{}
	for _, g := range waiting {
		games[g.Number] = g
	}
	return games, false
}

func (m *Match) keep(g *Game) error {
	var line []byte
	if m.Out != nil {
		line = encodeGame(g) // before the lock, so that workers do not queue for it
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.Out != nil {
		if err := m.Out.append(line); err != nil {
			return err
		}
	}
	if err := m.Tally.Add(g); err != nil {
		return err
	}
	if m.Finished != nil {
		m.Finished(g)
	}
	if m.Tally.Decided() {
		return errDecided
	}
	return nil
}
