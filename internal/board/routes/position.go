package routes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
)

// A position is a board.View, with its cells named as its record names them.
type position struct {
	Kind     string     `json:"kind,omitempty"` // of a file
	Record   string     `json:"record"`
	Rules    ruleKeys   `json:"rules"`
	Rows     []string   `json:"rows"`
	Columns  []string   `json:"columns"`
	Cells    [][]square `json:"cells"`
	Ships    []ship     `json:"ships"`
	Wrecks   []*berth   `json:"wrecks,omitempty"`
	Shots    []shot     `json:"shots"`
	At       int        `json:"at"`
	Volley   int        `json:"volley,omitempty"`
	Picked   []string   `json:"picked,omitempty"`
	Finished bool       `json:"finished"`
	Notes    []string   `json:"notes,omitempty"`
}

type square struct {
	Name  string `json:"name"`
	Mark  string `json:"mark,omitempty"`
	Water bool   `json:"water,omitempty"`
}

type ship struct {
	Name   string `json:"name"`
	Length int    `json:"length"`
	Sunk   bool   `json:"sunk,omitempty"`
}

type shot struct {
	Cell      string `json:"cell"`
	Result    string `json:"result"`
	Answer    string `json:"answer"`
	Wreck     *berth `json:"wreck,omitempty"`
	Volley    int    `json:"volley,omitempty"`
	Assumed   bool   `json:"assumed,omitempty"`
	Conflicts bool   `json:"conflicts,omitempty"` // of an offer
}

func shotOf(letters notation.Letters, s game.Shot) shot {
	return shot{Cell: letters.Cell(s.Cell), Result: s.Result.String(), Answer: letters.Answer(s.Answer), Wreck: berthOf(s.Wreck)}
}

func shotsOf(record *notation.Record) []shot {
	shots := make([]shot, len(record.Moves))
	for i, move := range board.Numbered(record).Moves {
		shots[i] = shotOf(record.Letters, move.Shot)
		shots[i].Volley = move.Volley
	}
	return shots
}

func positionOf(view board.View) position {
	record, rules := view.Record, view.Record.Rules
	p := position{
		Record: record.String(), Rules: keysOf(rules), Shots: shotsOf(record), At: len(record.Moves),
		Volley: board.NextVolley(record), Finished: view.Finished,
	}
	for row := range rules.Rows {
		p.Rows = append(p.Rows, record.Letters.Row(row))
	}
	for column := range rules.Columns {
		p.Columns = append(p.Columns, record.Letters.Column(column))
	}
	p.Cells = board.ByRows(rules, func(c game.Cell) square {
		if mark, tried := view.Mark(c); tried {
			return square{Name: record.Letters.Cell(c), Mark: mark.String()}
		}
		return square{Name: record.Letters.Cell(c), Water: view.Water.Has(c)}
	})
	for i, s := range rules.Fleet {
		p.Ships = append(p.Ships, ship{s.Name, s.Length, view.Sunk[i]})
	}
	for _, s := range p.Shots {
		if s.Wreck != nil {
			p.Wrecks = append(p.Wrecks, s.Wreck)
		}
	}
	for _, note := range record.Notes {
		p.Notes = append(p.Notes, note.String())
	}
	return p
}

// cellsNamed is the reverse of board.Names.
func cellsNamed(record *notation.Record, list ...string) (cells []game.Cell, err error) {
	all := record.Rules.Cells().List()
	for _, name := range list {
		i := slices.IndexFunc(all, func(c game.Cell) bool { return strings.EqualFold(record.Letters.Cell(c), name) })
		if i < 0 {
			return nil, fmt.Errorf("%.20q is no cell of the %s board", name, record.Rules.Get("size"))
		}
		cells = append(cells, all[i])
	}
	return cells, nil
}

func read(rules game.Rules, text string, settings notation.Settings) (*notation.Record, error) {
	record, err := notation.ReadUnder(rules, strings.NewReader(text), settings)
	if err == nil && len(record.Moves) > board.MaxMoves {
		return nil, board.ErrTooManyMoves
	}
	return record, err
}

// A moment is a record up to one of its shots.
type moment struct {
	Record *string `json:"record"`
	At     *int    `json:"at,omitempty"` // the shots that count; all, if it is missing
}

// read returns the whole record, and the part of it that counts.
func (m moment) read() (whole, played *notation.Record, err error) {
	if m.Record == nil {
		return nil, nil, errors.New(`the request has no record: send {"record": "E5 miss"}, or "" for an empty board`)
	}
	if whole, err = read(game.Classic(), *m.Record, nil); err != nil {
		return nil, nil, err
	}
	at := *cmp.Or(m.At, new(len(whole.Moves)))
	if at < 0 || at > len(whole.Moves) {
		return nil, nil, fmt.Errorf("at is %d, but the record has %d shots", at, len(whole.Moves))
	}
	return whole, whole.UpTo(at), nil
}

type positionRequest struct {
	moment
	Rules ruleKeys `json:"rules"`
}

// showPosition draws a record's board at one of its shots, or the empty board of some rules.
func showPosition(ctx context.Context, _ *board.Table, request positionRequest) (p position, err error) {
	if request.Rules != nil {
		rules, err := request.Rules.playable(ctx)
		if request.moment != (moment{}) {
			err = errors.New("give a record or rules, not both")
		}
		if err != nil {
			return p, err
		}
		return positionOf(board.Draw(&notation.Record{Rules: rules})), nil
	}
	whole, played, err := request.read()
	if err == nil {
		_, err = board.Check(ctx, played)
	}
	if err != nil {
		return p, err
	}
	p = positionOf(board.Draw(played))
	p.Record, p.Shots = whole.String(), shotsOf(whole)
	return p, nil
}
