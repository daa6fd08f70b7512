package web

import (
	"example.com/battleship/game"
	"example.com/battleship/notation"
)

// A positionView is all that the page needs to draw a board without its odds.
type positionView struct {
	Record   string       `json:"record"`
	Rules    ruleKeys     `json:"rules"`
	Rows     []string     `json:"rows"`
	Columns  []string     `json:"columns"`
	Cells    [][]cellView `json:"cells"`
	Ships    []shipView   `json:"ships"`
	Shots    []shotView   `json:"shots"`
	At       int          `json:"at"`
	Finished bool         `json:"finished"`
	Notes    []string     `json:"notes,omitempty"`
	Choice   *choiceView  `json:"choice,omitempty"`
}

type cellView struct {
	Name string `json:"name"`
	Mark string `json:"mark,omitempty"`
}

type shipView struct {
	Name   string `json:"name"`
	Length int    `json:"length"`
	Sunk   bool   `json:"sunk,omitempty"`
}

type shotView struct {
	Cell   string `json:"cell"`
	Result string `json:"result"`
	Answer string `json:"answer"`
}

func shotViewOf(record *notation.Record, shot game.Shot) shotView {
	return shotView{record.Letters.Cell(shot.Cell), shot.Result.String(), shot.Answer.String()}
}

// viewOf returns the board after the record's first shots, with a list of them all.
func viewOf(record *notation.Record, at int) (positionView, error) {
	position, err := upTo(record, at).Position()
	if err != nil {
		return positionView{}, err
	}
	rules := record.Rules
	view := positionView{Record: record.String(), Rules: keysOf(rules), Shots: []shotView{}, At: at, Finished: position.Finished()}
	for row := range rules.Rows {
		view.Rows = append(view.Rows, record.Letters.Row(row))
	}
	for column := range rules.Columns {
		view.Columns = append(view.Columns, record.Letters.Column(column))
	}
	sunkCells, sunkShips := wrecks(position)
	if record.Board != nil {
		sunkCells = sunkCells.Or(record.Board.Sunk)
	}
	view.Cells = grid(rules, func(c game.Cell) cellView {
		cell := cellView{Name: record.Letters.Cell(c)}
		for result, cells := range []game.Cells{game.Miss: position.Misses(), game.Hit: position.Hits(), game.Sunk: sunkCells} {
			if cells.Has(c) {
				cell.Mark = game.Result(result).String()
			}
		}
		return cell
	})
	for i, ship := range rules.Fleet {
		view.Ships = append(view.Ships, shipView{ship.Name, ship.Length, sunkShips[i]})
	}
	for _, move := range record.Moves {
		view.Shots = append(view.Shots, shotViewOf(record, move.Shot))
	}
	for _, note := range record.Notes {
		view.Notes = append(view.Notes, note.String())
	}
	return view, nil
}

// grid returns a value for each cell, row by row.
func grid[T any](rules game.Rules, value func(game.Cell) T) [][]T {
	rows := make([][]T, rules.Rows)
	for _, c := range rules.Cells().List() {
		rows[c.Row()] = append(rows[c.Row()], value(c))
	}
	return rows
}
