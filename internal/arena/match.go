package arena

import (
	"context"
	"errors"
	"fmt"
	"sync"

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

func (m *Match) playSeries(ctx context.Context, series []results.Fixture) (err error) {
	// Beside a results file, the programs' state outlasts an interrupt, for --resume.
	state, lasting := new(stateFolder), m.Out != nil && len(series) > 1
	if lasting {
		state.path = fmt.Sprintf("%s.state-%d", m.Out.Path(), series[0].Number)
	}
	if series[0].Played == nil {
		state.remove()
	}
	defer func() {
		if !lasting || err == nil || errors.Is(err, errDecided) {
			state.remove()
		}
	}()
	players := [2]Player{m.Players[series[0].Players[0]], m.Players[series[0].Players[1]]} // the first mover first
	for n, fixture := range series {
		// A resumed series learns again from the games that the file has.
		g, err := fixture.Played, ctx.Err()
		if g == nil {
			g = &results.Game{Number: fixture.Number}
			var seats [2]seat
			for i, luck := range m.Tally.Luck(g.Number) {
				g.Sides[i].Player = fixture.Players[i]
				seats[i] = players[i].sit(ctx, deal{Luck: luck, turn: m.Tally.Rules.Turn, inSeries: n, state: state, player: fixture.Players[i]})
			}
			if err = play(ctx, m.Tally.Rules, g, seats[:]...); err == nil {
				err = m.keep(g)
			}
		}
		for side := 0; side < 2 && err == nil && n+1 < len(series); side++ {
			players[side], err = after(players[side], g.Sides[side].Shots, g.Sides[1-side].Shots)
		}
		if err != nil {
			return err
		}
		players[0], players[1] = players[1], players[0]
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
