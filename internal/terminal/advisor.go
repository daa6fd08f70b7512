package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
)

// An Advisor follows one game, on the full screen or line by line.
type Advisor struct {
	Legend string // for the answers that are typed, as a header gives it

	heading string
	options board.Options
	history board.History[board.Sheet]
	file    recordFile
}

// NewAdvisor starts from a record and the text that it was read from, whose shots
// can be undone. Every change is saved to the path, unless that is empty.
func NewAdvisor(record *notation.Record, text, path, heading string, options board.Options) (*Advisor, error) {
	opened, err := io.ReadAll(notation.Decode(strings.NewReader(text)))
	v := &Advisor{heading: heading, options: options}
	v.file = recordFile{path: path, onDisk: text, record: record.String(), opened: string(opened), openedMoves: record.Moves}
	for _, shots := range turnStarts(record) {
		sheet := board.Sheet{}.Open(record.UpTo(shots))
		sheet.Afloat = options.Volley
		v.history.States = append(v.history.States, sheet)
	}
	if v.history.At = len(v.history.States) - 1; path != "" && text == "" {
		err = v.file.write(path, "", "") // a path that cannot be written is better found before the game
	}
	return v, err
}

// turnStarts returns the number of shots before each turn, and then of all of them.
func turnStarts(record *notation.Record) []int {
	starts := []int{0}
	for i, volley := range record.Volleys() {
		starts = append(starts, starts[i]+len(volley))
	}
	return starts
}

func (v *Advisor) sheet() board.Sheet { return v.history.Now() }

func (v *Advisor) question() board.Options {
	options := v.options
	options.Volley = v.sheet().Afloat
	return options
}

// take puts a sheet on show, unless making it failed.
func (v *Advisor) take(sheet board.Sheet, err error) error {
	if err == nil {
		v.history = v.history.With(sheet, !sheet.Same(v.sheet()))
	}
	return err
}

// saved saves any change, and adds to a message what there is to say of that.
func (v *Advisor) saved(said string) string {
	return strings.TrimSpace(said + " " + v.file.update(v.sheet().Record))
}

const commandHelp = `E5 miss, F6 hit, F7 sunk destroyer   a shot; under salvo, a line is a volley
correct E5 hit   change an earlier answer
remove E5        take a shot out
undo, redo
volley 3         advise on that many cells together
save [FILE]      save now, and after every change
quit
`

// An entry takes in some typed shots, and returns what to say of that.
type entry func(ctx context.Context, typed *notation.Record) (said string, err error)

// command does what a line asks for, and returns what to say of it. Any other line
// has shots to enter, or the answer to one at the cursor, if there is a cursor.
func (v *Advisor) command(ctx context.Context, text string, enter entry, cursor ...game.Cell) (said string, err error) {
	sheet := v.sheet()
	switch word, rest := cutWord(text); {
	case rest == "" && (word == "undo" || word == "u"):
		v.history, err = v.history.Undo()
		return "Undone. " + lastShot(v.sheet().Record), err
	case rest == "" && word == "redo":
		v.history, err = v.history.Redo()
		return "Redone. " + lastShot(v.sheet().Record), err
	case word == "undo" || word == "redo":
		return "", fmt.Errorf("%s goes one step, and takes nothing after it", word)
	case word == "save":
		return v.file.save(rest, sheet.Record)
	case word == "volley" && !strings.Contains(rest, " "): // "Volley 2: A1 miss" is a line of a record
		most := len(sheet.Record.Rules.Fleet)
		if sheet.Afloat, _ = strconv.Atoi(rest); sheet.Afloat < 1 || sheet.Afloat > most {
			err = fmt.Errorf(`a volley has 1 to %d shots, as in "volley %d"`, most, most)
		}
		return fmt.Sprintf("Volleys of %d.", sheet.Afloat), v.take(sheet, err)
	case word == "remove":
		cells, err := sheet.Record.ReadCells(rest)
		if err == nil && len(cells) == 1 {
			return v.remove(ctx, cells[0])
		}
		return "", cmp.Or(err, errors.New(`give one cell, as in "remove E5"`))
	case word == "correct" && rest == "":
		return "", errors.New(`give the shot and its right answer, as in "correct E5 hit"`)
	case word == "correct":
		text, enter = rest, v.correct
	}
	typed, err := sheet.Record.ReadShots(text, v.Legend, cursor...)
	if err != nil || len(typed.Moves) == 0 {
		return "", err
	}
	return enter(ctx, typed)
}

func lastShot(record *notation.Record) string {
	if n := len(record.Moves); n > 0 {
		return "The last shot is " + record.Letters.Shot(record.Moves[n-1].Shot) + "."
	}
	return "There are no shots."
}

func (v *Advisor) add(ctx context.Context, typed *notation.Record) (string, error) {
	if first := typed.Moves[0]; v.sheet().Tried(first.Cell) {
		return "", fmt.Errorf("%s has been fired at already; to change its answer, write %q", typed.Letters.Cell(first.Cell), "correct "+typed.Letters.Shot(first.Shot))
	}
	said := listShots(typed.Letters, typed.Moves) + "."
	for _, note := range typed.Notes {
		said += " Note: " + note.Text + "."
	}
	return said, v.take(v.sheet().Add(ctx, typed))
}

func (v *Advisor) correct(ctx context.Context, typed *notation.Record) (said string, err error) {
	sheet := v.sheet()
	for _, move := range typed.Moves {
		if !sheet.Tried(move.Cell) {
			return "", fmt.Errorf("%s has no answer to correct", typed.Letters.Cell(move.Cell))
		}
		if sheet, err = sheet.Choose(move.Cell).Answer(ctx, move.Answer); err != nil {
			return "", err
		}
	}
	return "Corrected: " + listShots(typed.Letters, typed.Moves) + ".", v.take(sheet, nil)
}

func (v *Advisor) remove(ctx context.Context, c game.Cell) (string, error) {
	name := v.sheet().Record.Letters.Cell(c)
	if !v.sheet().Tried(c) {
		return "", fmt.Errorf("%s has not been fired at", name)
	}
	return "Removed " + name + ".", v.take(v.sheet().Choose(c).Remove(ctx))
}
