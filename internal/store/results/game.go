// Package results holds the games of a match: their schedule, their file, their
// tally and its statistics. It starts no process.
package results

import (
	"iter"
	"slices"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/notation"
)

// A Game is a finished game.
type Game struct {
	Number int     // from 1, within its match
	Sides  [2]Side // the first mover first
	Winner int     // an index in Sides; see Won
}

// A Side is what one player did in a game.
type Side struct {
	Player  int         // an index in Settings.Players
	Fleet   game.Layout // incomplete if a forfeit came before the first shot
	Shots   []game.Shot // at the other side's fleet, repeats included
	Time    time.Duration
	Verdict *Verdict // nil unless this side forfeited
	Stderr  string   // the start and the end of a program's standard error
	Usage   Usage
	Remark  string // what a program did wrong at no cost or, with a Verdict, why it forfeits its later games too
}

// Forfeited reports whether a verdict ended the game, and not a sunk fleet.
func (g *Game) Forfeited() bool { return g.Sides[1-g.Winner].Verdict != nil }

// Won reports whether a side won. Neither did if both failed to lay a fleet.
func (g *Game) Won(side int) bool { return g.Winner == side && g.Sides[side].Verdict == nil }

// Seat returns a player's index in Sides, or -1 if it is not in the game.
func (g *Game) Seat(player int) int {
	return slices.Index([]int{g.Sides[0].Player, g.Sides[1].Player}, player)
}

// MaxShots returns how many shots a player may fire in a game, repeats included.
func MaxShots(rules game.Rules) int { return 2 * rules.Rows * rules.Columns }

// Left returns how many cells of its opponent's ships a side has not hit.
func (g *Game) Left(side int) int {
	return g.Sides[1-side].Fleet.Cells().Minus(g.Sides[side].tried()).Len()
}

// Repeats returns how many of a side's shots fell on a cell that it had tried.
func (s *Side) Repeats() int { return len(s.Shots) - s.tried().Len() }

func (s *Side) tried() (cells game.Cells) {
	for _, shot := range s.Shots {
		cells = cells.With(shot.Cell)
	}
	return cells
}

// A Turn is the shots that a side called together: one, except under salvo.
type Turn struct {
	Side   int
	Called int         // how many it had to call
	Shots  []game.Shot // fewer if the game ended first, and none if the side forfeited
}

// Turns yields the game's turns in order.
func (g *Game) Turns(rules game.Rules) iter.Seq[Turn] {
	return func(yield func(Turn) bool) {
		duel, err := game.NewDuel(rules, g.Sides[0].Fleet, g.Sides[1].Fleet)
		for err == nil && !duel.Over() {
			side, called := duel.Turn(), duel.Volley()
			left := g.Sides[side].Shots[len(duel.Shots(side)):]
			turn := Turn{side, called, left[:min(called, len(left))]}
			if !yield(turn) || len(left) < called {
				return
			}
			for _, shot := range turn.Shots {
				duel.Fire(shot.Cell)
			}
		}
	}
}

// Record returns the shots of one side, with their volleys under salvo.
func (g *Game) Record(rules game.Rules, side int) *notation.Record {
	record, volley := &notation.Record{Rules: rules}, 0
	for turn := range g.Turns(rules) {
		if turn.Side != side {
			continue
		}
		if rules.Turn == game.TurnSalvo {
			volley++
		}
		for _, shot := range turn.Shots {
			record.Moves = append(record.Moves, notation.Move{Shot: shot, Volley: volley})
		}
	}
	return record
}
