package board

import (
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/analysis"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/notation"
)

// A View is all that is needed to draw a board without its odds.
type View struct {
	Record   string     `json:"record"`
	Rules    RuleKeys   `json:"rules"`
	Rows     []string   `json:"rows"`
	Columns  []string   `json:"columns"`
	Cells    [][]Square `json:"cells"`
	Ships    []Ship     `json:"ships"`
	Shots    []Shot     `json:"shots"`
	At       int        `json:"at"`
	Volley   int        `json:"volley,omitempty"` // as analysis.NextVolley
	Finished bool       `json:"finished"`
	Notes    []string   `json:"notes,omitempty"`
	Choice   *Choice    `json:"choice,omitempty"`
	Conflict *Conflict  `json:"conflict,omitempty"`
	Picked   []string   `json:"picked,omitempty"` // for a volley that is not yet fired
}

// Square returns what is drawn at a cell.
func (v *View) Square(c game.Cell) *Square { return &v.Cells[c.Row()][c.Column()] }

// A Square is a cell with its mark: "miss", "hit", "sunk", or "" if it is untried.
type Square struct {
	Name string `json:"name"`
	Mark string `json:"mark,omitempty"`
}

// A Ship is one of the fleet, and whether the shots plainly show it sunk.
type Ship struct {
	Name   string `json:"name"`
	Length int    `json:"length"`
	Sunk   bool   `json:"sunk,omitempty"`
}

// A Shot is a shot in the record's own letters.
type Shot struct {
	Cell   string `json:"cell"`
	Result string `json:"result"`
	Answer string `json:"answer"`
	Volley int    `json:"volley,omitempty"` // under salvo, the number of its volley, from 1

	Shot game.Shot `json:"-"`
}

func shotOf(record *notation.Record, shot game.Shot) Shot {
	return Shot{Cell: record.Letters.Cell(shot.Cell), Result: shot.Result.String(), Answer: shot.Answer.String(), Shot: shot}
}

func shotsOf(record *notation.Record) []Shot {
	shots := []Shot{}
	for i, volley := range record.Volleys() {
		for _, move := range volley {
			shot := shotOf(record, move.Shot)
			if record.Rules.Turn == game.TurnSalvo {
				shot.Volley = i + 1
			}
			shots = append(shots, shot)
		}
	}
	return shots
}

// Draw returns the board at the end of a record that is not impossible.
func Draw(record *notation.Record) (View, error) {
	position, err := record.Position()
	if err != nil {
		return View{}, err
	}
	view, marked := drawAsTold(record), analysis.Draw(record, position)
	view.Finished = position.Finished()
	for _, c := range marked.Sunk.List() {
		view.Square(c).Mark = game.Sunk.String()
	}
	for i, sunk := range sunkShips(position) {
		view.Ships[i].Sunk = sunk
	}
	return view, nil
}

// drawAsTold marks each cell with its answer, and concludes nothing.
func drawAsTold(record *notation.Record) View {
	rules := record.Rules
	view := View{Record: record.String(), Rules: keysOf(rules, rules.Name()), Shots: shotsOf(record), At: len(record.Moves)}
	view.Volley = analysis.NextVolley(record)
	for row := range rules.Rows {
		view.Rows = append(view.Rows, record.Letters.Row(row))
	}
	for column := range rules.Columns {
		view.Columns = append(view.Columns, record.Letters.Column(column))
	}
	view.Cells = grid(rules, func(c game.Cell) Square {
		square := Square{Name: record.Letters.Cell(c)}
		if answer, tried := (Sheet{Record: record}).answerAt(c); tried {
			square.Mark = answer.Result.String()
		}
		return square
	})
	for _, ship := range rules.Fleet {
		view.Ships = append(view.Ships, Ship{Name: ship.Name, Length: ship.Length})
	}
	for _, note := range record.Notes {
		view.Notes = append(view.Notes, note.String())
	}
	return view
}

// sunkShips says of each ship whether it is plainly sunk: a sinking can only
// have been one of its name. It needs no odds, so a shot shows at once.
func sunkShips(position *game.Position) []bool {
	fleet, viable := position.Rules().Fleet, berths.Viable(position)
	sunk := slices.Repeat([]bool{position.Finished()}, len(fleet))
	for _, shot := range position.Shots() {
		names, first := map[string]bool{}, -1
		for i, ship := range fleet {
			if shot.Result == game.Sunk && game.Layout(viable[i]).Cells().Has(shot.Cell) {
				names[ship.Name] = true
				if first < 0 && !sunk[i] {
					first = i
				}
			}
		}
		if len(names) == 1 && first >= 0 {
			sunk[first] = true
		}
	}
	return sunk
}

// grid returns a value for each cell, row by row.
func grid[T any](rules game.Rules, value func(game.Cell) T) [][]T {
	rows := make([][]T, rules.Rows)
	for _, c := range rules.Cells().List() {
		rows[c.Row()] = append(rows[c.Row()], value(c))
	}
	return rows
}
