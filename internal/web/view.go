package web

import (
	"example.com/battleship/game"
	"example.com/battleship/internal/analysis"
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

// marks names the symbols of a drawn position.
var marks = map[rune]string{'o': "miss", 'x': "hit", '#': "sunk"}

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
	board := analysis.Draw(record, position)
	view.Cells = grid(rules, func(c game.Cell) cellView { return cellView{record.Letters.Cell(c), marks[board.Symbol(c)]} })
	for i, sunk := range sunkShips(position) {
		view.Ships = append(view.Ships, shipView{rules.Fleet[i].Name, rules.Fleet[i].Length, sunk})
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
