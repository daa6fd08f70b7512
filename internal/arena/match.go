package arena

import (
	"context"
	"errors"
	"os"
	"sync"

	"example.com/battleship/internal/arena/process"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/internal/workers"
)

// errDecided stops the workers of a sequential test.
var errDecided = errors.New("decided")

// A Match plays those games of its shard that its tally does not have. The
// judge's games are a match too.
type Match struct {
	Tally   *results.Tally
	Players []Player // one for each of Settings.Players
	Jobs    int
	Out     *results.Journal // may be nil
	Sandbox *process.Sandbox // that of the players' terms
	// Finished, unless nil, is called for one game at a time. An error from it ends the run.
	Finished func(*results.Game) error

	mutex sync.Mutex // guards Tally and Out
}

// Run plays until the shard is complete or the sequential test decides. After
// an error or an interrupt too, the tally and the journal have the same games.
func (m *Match) Run(ctx context.Context) error {
	if m.Tally.Decided() {
		return nil
	}
	if m.Out != nil {
		defer func() { _ = os.Remove(lastingStates(m.Out.Path())) }() // unless a series is unfinished
		hideResults(m.Sandbox, m.Out.Path())
	}
	err := workers.Run(ctx, m.Jobs, m.Tally.ShardBlocks(), func(ctx context.Context, block int) error {
		m.mutex.Lock()
		unfinished := m.Tally.Unfinished(block)
		m.mutex.Unlock()
		for _, series := range unfinished {
			if err := m.playSeries(ctx, series); err != nil {
				return err
			}
		}
		return nil
	})
	if errors.Is(err, errDecided) {
		return nil
	}
	return err
}

func (m *Match) playSeries(ctx context.Context, fixtures []results.Fixture) (err error) {
	// Beside a results file, the programs' state outlasts an interrupt, for --resume.
	s, lasting := newSeries(m.Tally.Rules, len(fixtures), m.Players...), m.Out != nil && len(fixtures) > 1
	if lasting {
		if s.state, err = lastingState(m.Out.Path(), fixtures[0]); err != nil {
			return err
		}
	}
	defer func() {
		if !lasting || err == nil || errors.Is(err, errDecided) {
			s.state.remove()
		}
	}()
	for _, fixture := range fixtures {
		// A resumed series learns again from the games that the file has.
		g, err := fixture.Played, ctx.Err()
		if g == nil {
			g = &results.Game{Number: fixture.Number, Sides: [2]results.Side{{Player: fixture.Players[0]}, {Player: fixture.Players[1]}}}
			if err = s.duel(ctx, g, m.Tally.Luck(g.Number)); err == nil {
				err = m.keep(g)
			}
		}
		for i := 0; i < 2 && err == nil; i++ {
			err = s.learn(g.Sides[i].Player, g.Sides[i].Shots, g.Sides[1-i].Shots)
		}
		if s.played++; err != nil {
			return err
		}
	}
	return nil
}

func (m *Match) keep(g *results.Game) (err error) {
	var line []byte
	if m.Out != nil {
		line = g.Line() // before the lock, so that workers do not queue for it
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.Out != nil {
		err = m.Out.Append(line)
	}
	if err == nil {
		err = m.Tally.Add(g)
	}
	if err == nil && m.Finished != nil {
		err = m.Finished(g)
	}
	if err == nil && m.Tally.Decided() {
		return errDecided
	}
	return err
}
