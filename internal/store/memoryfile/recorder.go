package memoryfile

import (
	"sync"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/player"
)

// longestPause is how long a shot waits for a save, which then goes on beside the game.
const longestPause = 50 * time.Millisecond

// A Recorder is a shooter that keeps its game in a file. A judge may kill its
// player the moment the game ends, so the Recorder saves before every round
// that could be the last, and again at the end.
type Recorder struct {
	shooter player.Shooter
	path    string
	rules   game.Rules

	playing sync.Mutex     // guards the next three
	fired   *game.Position // these two drop what makes no sense under the rules
	taken   *game.Position
	fleet   *game.Referee

	saving sync.Mutex // guards the next two
	saved  memory.Game
	failed bool // so that early saves do not queue behind a stuck lock
}

// NewRecorder starts the game of a shooter whose own fleet has this layout.
func NewRecorder(path string, rules game.Rules, layout game.Layout, shooter player.Shooter) (*Recorder, error) {
	start, err := game.NewPosition(rules)
	if err != nil {
		return nil, err
	}
	fleet, err := game.NewReferee(rules, layout)
	if err != nil {
		return nil, err
	}
	return &Recorder{shooter: shooter, path: path, rules: rules, fired: start, taken: start.Clone(), fleet: fleet}, nil
}

// Aim returns the shooter's next cell.
func (r *Recorder) Aim() game.Cell {
	r.saveWithin(1)
	return r.shooter.Aim()
}

// Volley returns the next cells of a shooter that is a player.Volleyer.
func (r *Recorder) Volley(n int) []game.Cell {
	r.saveWithin(n)
	return r.shooter.(player.Volleyer).Volley(n)
}

// Observe takes in the answer to the shooter's shot.
func (r *Recorder) Observe(shot game.Shot) error {
	r.playing.Lock()
	_ = r.fired.AddVague(shot) // the shooter has the same complaint
	r.playing.Unlock()
	r.saveWithin(0)
	return r.shooter.Observe(shot)
}

// Suffer takes in the opponent's shot.
func (r *Recorder) Suffer(c game.Cell) {
	r.playing.Lock()
	_ = r.taken.Add(game.Shot{Cell: c, Answer: r.fleet.Fire(c)}) // a shot off the board teaches nothing
	r.playing.Unlock()
	r.saveWithin(0)
}

// saveWithin saves if so many more hits could sink either fleet.
func (r *Recorder) saveWithin(hits int) {
	r.playing.Lock()
	hits += max(r.fired.Hits().Len(), r.taken.Hits().Len())
	r.playing.Unlock()
	for _, ship := range r.rules.Fleet {
		hits -= ship.Length
	}
	if hits < 0 {
		return
	}
	done := make(chan error, 1)
	go func() { done <- r.save(false) }()
	select {
	case <-done: // the caller's own Save tries again, and reports an error
	case <-time.After(longestPause):
	}
}

// Save puts the game so far in the file, in place of what was saved of it
// before. Call it when play stops. Another goroutine may still be playing.
func (r *Recorder) Save() error { return r.save(true) }

func (r *Recorder) save(retry bool) error {
	r.saving.Lock()
	defer r.saving.Unlock()
	if r.failed && !retry {
		return nil
	}
	r.playing.Lock()
	now := memory.Game{Fired: r.fired.Shots(), Received: r.taken.Shots()}
	r.playing.Unlock()
	if err := amend(r.path, r.rules, r.saved, now); err != nil {
		r.failed = true
		return err
	}
	r.saved = now
	return nil
}
