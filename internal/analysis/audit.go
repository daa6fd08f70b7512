package analysis

import (
	"errors"
	"fmt"

	"example.com/battleship/game"
	"example.com/battleship/notation"
)

// A Lie is an answer that the revealed fleet would not have given.
type Lie struct {
	Line   int    `json:"line"`
	Cell   Cell   `json:"cell"`
	Answer string `json:"answer"`
	Truth  string `json:"truth"`
}

// Audit checks a record's answers against the cells of a revealed fleet, which
// game.Scan must have found whole. Where ships touch or share a length, an
// answer is false only if no framing gives it and all the answers before it.
// Audit returns a framing that gives the true answers, and the first lie or nil.
func Audit(record *notation.Record, drawn game.Cells) (game.Layout, *Lie, error) {
	position, err := record.Start()
	if err != nil {
		return nil, nil, err
	}
	layout, err := position.Frame(drawn)
	if errors.Is(err, game.ErrImpossible) {
		err = errors.New("the drawn position does not agree with the layout")
	}
	if err != nil {
		return nil, nil, err
	}
	for _, move := range record.Moves {
		before, next := position.Clone(), layout
		if err = position.Add(move.Shot); err == nil && before.Untried().Has(move.Cell) {
			next, err = position.Frame(drawn)
		}
		if errors.Is(err, game.ErrTangled) {
			return nil, nil, err
		}
		if err != nil {
			truth, err := trueAnswer(before, layout, move.Cell)
			return layout, &Lie{move.Line, Cell{move.Cell}, move.Answer.String(), truth.String()}, err
		}
		layout = next
	}
	return layout, nil, nil
}

func trueAnswer(position *game.Position, layout game.Layout, c game.Cell) (game.Answer, error) {
	referee, err := game.NewReferee(position.Rules(), layout)
	if err != nil {
		return game.Answer{}, fmt.Errorf("the framing breaks the rules: %w", err)
	}
	for _, hit := range position.Hits().List() {
		referee.Fire(hit)
	}
	return referee.Fire(c), nil
}
