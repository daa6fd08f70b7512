package protocol

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/player"
)

// A jsonBot is the player's end of the JSON protocol.
type jsonBot struct {
	deal    Dealer
	rules   game.Rules
	shooter player.Shooter // nil before the start
	untried game.Cells
	log     io.Writer // takes one complaint, and is then replaced
}

// play plays on through answers that fit no fleet, but stops at a line that is no message.
func (jsonLines) play(in io.Reader, out, log io.Writer, _ game.Rules, deal Dealer) error {
	b, lines := &jsonBot{deal: deal, log: log}, bufio.NewScanner(in)
	for number := 1; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		var m message
		reply, err := "", json.Unmarshal(lines.Bytes(), &m)
		if err == nil {
			reply, err = b.reply(m)
		}
		if err != nil {
			return fmt.Errorf("line %d of the judge's: %w", number, err)
		}
		if m.Type == "end" {
			return nil
		}
		if _, err := io.WriteString(out, reply); err != nil {
			return err
		}
	}
	return lines.Err()
}

func (b *jsonBot) reply(m message) (string, error) {
	switch {
	case (m.Type == "start") != (b.shooter == nil):
		return "", errors.New(`the type must be "start" in the first message, and in no other`)
	case m.Type == "start":
		return b.start(m)
	case m.Type != "fire" && m.Type != "end":
		return "", fmt.Errorf("the type is start, fire or end, not %.40q", m.Type)
	}
	if err := b.hear(m); err != nil || m.Type == "end" {
		return "", err
	}
	volleyer, canVolley := b.shooter.(player.Volleyer)
	switch {
	case m.Count == 1:
		return JSON.FormatShots([]game.Cell{b.shooter.Aim()}), nil
	case m.Count < 1 || m.Count > min(b.untried.Len(), len(b.rules.Fleet)) || !canVolley:
		return "", fmt.Errorf("count: this game has no volley of %d", m.Count)
	}
	return JSON.FormatShots(volleyer.Volley(m.Count)), nil
}

func (b *jsonBot) start(m message) (string, error) {
	if m.Version != jsonVersion {
		return "", fmt.Errorf("this bot speaks version %d, not %d", jsonVersion, m.Version)
	}
	b.rules = game.Rules{Rows: m.Rows, Columns: m.Columns, Fleet: each(m.Ships, func(ship jsonShip) game.Ship { return game.Ship(ship) })}
	if err := cmp.Or(b.rules.Set("touch", m.Touch), b.rules.Set("announce", m.Announce), b.rules.Set("turn", m.Turn), b.rules.Validate()); err != nil {
		return "", err
	}
	layout, shooter, err := b.deal(b.rules)
	b.shooter, b.untried = shooter, b.rules.Cells()
	return JSON.FormatFleet(layout), err
}

func (b *jsonBot) hear(m message) error {
	for i, answer := range m.Answers {
		shot, err := b.shot(answer)
		if err != nil {
			return fmt.Errorf("answers[%d]: %w", i, err)
		}
		b.untried = b.untried.Without(shot.Cell)
		if err := b.shooter.Observe(shot); err != nil {
			fmt.Fprintf(b.log, "impossible answer %.60q: %v; playing on\n", shot, err)
			b.log = io.Discard
		}
	}
	incoming, err := b.cells(m.Incoming...)
	if err != nil {
		return fmt.Errorf("incoming: %w", err)
	}
	if watcher, watches := b.shooter.(interface{ Suffer(game.Cell) }); watches {
		for _, c := range incoming {
			watcher.Suffer(c)
		}
	}
	return nil
}

func (b *jsonBot) shot(answer jsonAnswer) (game.Shot, error) {
	cell, errCell := b.cells(answer.jsonCell)
	wreck, errWreck := b.cells(answer.Cells...)
	result, errResult := game.ParseResult(answer.Result)
	if err := cmp.Or(errCell, errWreck, errResult); err != nil {
		return game.Shot{}, err
	}
	shot := game.Shot{Cell: cell[0], Answer: game.Answer{Result: result, Ship: answer.Ship}}
	if len(wreck) > 0 {
		berth, straight := game.Between(slices.Min(wreck), slices.Max(wreck))
		if shot.Wreck = berth; !straight {
			return shot, errors.New("its cells are not in a line")
		}
	}
	return shot, nil
}

func (b *jsonBot) cells(list ...jsonCell) (cells []game.Cell, err error) {
	for _, c := range list {
		if min(c.Row, c.Column) < 0 || c.Row >= b.rules.Rows || c.Column >= b.rules.Columns {
			return nil, fmt.Errorf("row %d, column %d is off the board", c.Row, c.Column)
		}
		cells = append(cells, game.At(c.Row, c.Column))
	}
	return cells, nil
}
