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
	for number := numbers.first; number < numbers.end; number++ {
		if m.played(number) {
			continue
		}
		seating := plan.seating(number)
		g, err := play(ctx, plan.Rules, [2]Player{m.Players[seating[0]], m.Players[seating[1]]}, plan.deal(number), number)
		if err != nil {
			return err
		}
		g.Sides[0].Player, g.Sides[1].Player = seating[0], seating[1]
		if err := m.keep(g); err != nil {
			return err
		}
	}
	return nil
}

func (m *Match) played(number int) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.Tally.seen.has(number)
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
