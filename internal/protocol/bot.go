package protocol

import (
	"errors"
	"fmt"
	"io"
	"syscall"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/seed"
	"example.com/battleship/player"
)

// Patience is how long a bot that takes the game to be over waits for WINNER,
// before it concludes that the judge is waiting for a shot.
const Patience = 200 * time.Millisecond

// Deal returns a player's fleet and shooter for one game. The bot command and
// the exported file both start here, so the same seed gives the same moves.
func Deal(strategy player.Strategy, runSeed uint64) (game.Layout, player.Shooter) {
	return strategy.Place(seed.Rand(runSeed, "fleet", 0)), strategy.NewShooter(seed.Rand(runSeed, "shots", 0))
}

// Play is the player's side of one game, until WINNER or the end of input. The
// rules must have passed Check.
// A crash is a certain loss, so it plays on through anything that the judge
// says, and explains the first thing that made no sense on log. A shooter with
// a method Suffer(game.Cell) is told the judge's shots too.
func Play(in io.Reader, out, log io.Writer, rules game.Rules, layout game.Layout, shooter player.Shooter) error {
	if _, err := io.WriteString(out, FormatLayout(layout)); err != nil {
		return unlessClosed(err)
	}
	judge := listen(in)
	defer close(judge.done)
	untried, afloat, sought := rules.Cells(), layout.Cells(), layout.Cells().Len()
	for waited, warned := false, false; !judge.over; {
		if !waited && (afloat.Empty() || sought == 0) || untried.Empty() {
			if judge.await(time.After(Patience)); judge.over || untried.Empty() {
				break
			}
			waited = true
		}
		target := shooter.Aim()
		if !untried.Has(target) {
			target = untried.First()
		}
		untried = untried.Without(target)
		if _, err := fmt.Fprintln(out, FormatCell(target)); err != nil {
			return unlessClosed(err)
		}
		heard := judge.hearRound(rules)
		if heard.answered || !judge.over {
			if err := shooter.Observe(game.Shot{Cell: target, Answer: heard.answer}); !warned && (err != nil || !heard.answered) {
				fmt.Fprintf(log, "the answer to the shot %s is unknown or impossible; playing on\n", FormatCell(target))
				warned = true
			}
		}
		if heard.answer.Result != game.Miss {
			sought--
		}
		for _, shot := range heard.theirs.List() {
			afloat = afloat.Without(shot)
			if w, watches := shooter.(interface{ Suffer(game.Cell) }); watches {
				w.Suffer(shot)
			}
		}
	}
	return judge.next.err
}

// unlessClosed takes a closed pipe for the end of the game.
func unlessClosed(err error) error {
	if errors.Is(err, syscall.EPIPE) {
		return nil
	}
	return err
}

// FormatCell returns a cell as "x y".
func FormatCell(c game.Cell) string { return fmt.Sprint(c.Row()+1, c.Column()+1) }

// FormatLayout returns a line "x y t" for each ship.
func FormatLayout(layout game.Layout) string {
	text := ""
	for _, berth := range layout {
		direction := " 0\n"
		if berth.Vertical {
			direction = " 1\n"
		}
		text += FormatCell(berth.Origin) + direction
	}
	return text
}
