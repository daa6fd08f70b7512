package engine

import (
	"slices"

	"example.com/battleship/game"
)

// A Belief is a position that some fleet fits, whatever it is told.
//
// When an answer fits no fleet, it first forgets every name that it has heard.
// If that is not enough, it changes one result, the latest that will do. Later
// answers may show that it changed the wrong one, and it then looks further back.
// Where more than one must be wrong, it starts over and takes every sinking for
// a mere hit. After that it can only change each new answer that does not fit.
type Belief struct {
	Position *game.Position

	start          *game.Position
	told, believed []game.Shot
	suspects       int  // how many of the first answers may each be the only wrong one
	hitsOnly       bool // whether it has given up on sinkings
}

// NewBelief returns the belief before the first shot.
func NewBelief(start *game.Position) *Belief {
	return &Belief{Position: start.Clone(), start: start, suspects: game.MaxCells}
}

// Add takes in a shot, as Position.AddVague does. If that or check refuses it,
// Add mends the belief and returns their error.
func (b *Belief) Add(shot game.Shot, check func(*game.Position) error) error {
	if !b.Position.Untried().Has(shot.Cell) {
		return b.Position.Add(shot)
	}
	if b.hitsOnly {
		shot.Answer = game.Answer{Result: min(shot.Result, game.Hit)}
	}
	b.told, b.believed = append(b.told, shot), append(b.believed, shot)
	err := b.Position.AddVague(shot)
	if err == nil {
		err = check(b.Position)
	}
	if err != nil {
		b.mend(check)
	}
	return err
}

func (b *Belief) mend(check func(*game.Position) error) {
	for i := range b.told {
		b.told[i].Answer = game.Answer{Result: b.told[i].Result}
		b.believed[i].Answer = game.Answer{Result: b.believed[i].Result}
	}
	if b.replay(b.believed, check) {
		return
	}
	for b.suspects = min(b.suspects, len(b.told)); b.suspects > 0; b.suspects-- {
		if trial := slices.Clone(b.told); b.change(trial, b.suspects-1, check) {
			b.believed = trial
			return
		}
	}
	if b.hitsOnly {
		b.change(b.believed, len(b.believed)-1, check)
		return
	}
	rules := b.start.Rules()
	rules.Announce = game.AnnounceHit
	b.start, _ = game.NewPosition(rules) // they are as valid as they were
	for i := range b.told {
		b.told[i].Result = min(b.told[i].Result, game.Hit)
	}
	b.believed, b.suspects, b.hitsOnly = slices.Clone(b.told), len(b.told), true
	b.mend(check)
}

// change gives a shot each result in turn, and reports whether some fleet fits one.
func (b *Belief) change(shots []game.Shot, i int, check func(*game.Position) error) bool {
	for result := game.Miss; result <= game.Sunk; result++ {
		if shots[i].Result = result; b.replay(shots, check) {
			return true
		}
	}
	return false
}

// replay makes the position anew, and reports whether some fleet fits it.
func (b *Belief) replay(shots []game.Shot, check func(*game.Position) error) bool {
	b.Position = b.start.Clone()
	for _, shot := range shots {
		if b.Position.AddVague(shot) != nil {
			return false
		}
	}
	return check(b.Position) == nil
}
