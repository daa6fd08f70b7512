// Package board holds a game as a person meets it: a Sheet of shots being entered,
// a Fleet being laid and a Duel with a built-in player; and what can be said of a
// record: its odds, its review, and where it stops making sense.
//
// No method changes a Sheet, a Fleet or a Duel: each returns the next one, or an
// error. The page and the terminal only show them. The package starts no process
// and opens no connection, so it also runs in a browser.
package board

import (
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/notation"
)

// A View is what a record plainly shows. It needs no odds, so a shot shows at once.
type View struct {
	Record   *notation.Record
	Marks    notation.Board
	Water    game.Cells // untried cells on which no ship can lie
	Sunk     []bool     // for each ship of the fleet
	Finished bool
}

// Draw returns the board at the end of a record that is not impossible.
func Draw(record *notation.Record) View {
	position, err := record.Position()
	if err != nil {
		return drawAsTold(record)
	}
	viable := berths.Viable(position)
	view := View{record, *marks(record, position), position.Untried(), sunkShips(position, viable), position.Finished()}
	for _, berth := range slices.Concat(viable...) {
		if !berth.Cells().Meets(view.Marks.Sunk) {
			view.Water = view.Water.Minus(berth.Cells())
		}
	}
	return view
}

// drawAsTold marks each cell with its first answer, and concludes nothing.
func drawAsTold(record *notation.Record) View {
	view := View{Record: record, Sunk: make([]bool, len(record.Rules.Fleet))}
	if record.Board != nil {
		view.Marks = *record.Board
	}
	for _, move := range record.Moves {
		if _, tried := view.Mark(move.Cell); !tried {
			view.Marks = redrawn(view.Marks, move.Cell, move.Shot)
		}
	}
	return view
}

// Mark returns how a cell is drawn, if it is tried.
func (v View) Mark(c game.Cell) (result game.Result, tried bool) {
	i := slices.IndexFunc(byResult(&v.Marks), func(marks *game.Cells) bool { return marks.Has(c) })
	return game.Result(max(i, 0)), i >= 0
}

// Untried returns the cells that have no mark.
func (v View) Untried() game.Cells {
	return v.Record.Rules.Cells().Minus(v.Marks.Misses).Minus(v.Marks.Hits).Minus(v.Marks.Sunk)
}

// Kinds counts as afloat the ships that are not plainly sunk.
func (v View) Kinds() []Kind {
	return kinds(v.Record.Rules, func(ship int) float64 {
		if v.Sunk[ship] {
			return 0
		}
		return 1
	})
}

// Names returns the names of some cells.
func Names(letters notation.Letters, cells []game.Cell) (names []string) {
	for _, c := range cells {
		names = append(names, letters.Cell(c))
	}
	return names
}

func byResult(b *notation.Board) []*game.Cells {
	return []*game.Cells{game.Miss: &b.Misses, game.Hit: &b.Hits, game.Sunk: &b.Sunk}
}

// redrawn returns the drawing without the mark at a cell, and with those of any shots.
func redrawn(b notation.Board, c game.Cell, shots ...game.Shot) notation.Board {
	marks := byResult(&b)
	for _, cells := range marks {
		*cells = cells.Without(c)
	}
	for _, shot := range shots {
		*marks[shot.Result] = marks[shot.Result].With(shot.Cell)
	}
	return b
}

// marks returns the board as it was read, given the position at the record's end.
func marks(record *notation.Record, position *game.Position) *notation.Board {
	var sunk game.Cells
	if record.Board != nil {
		sunk = record.Board.Sunk
	}
	if position.Finished() {
		sunk = position.Hits()
	} else if record.Rules.Announce != game.AnnounceHit {
		sunk = surelySunk(position, sunk)
	}
	return &notation.Board{Misses: position.Misses(), Hits: position.Hits().Minus(sunk), Sunk: sunk}
}

// surelySunk adds to the cells known to be sunk those that follow without a
// guess. If no ship afloat can lie on a hit, then it is sunk, and so is every
// cell that all the berths over it share.
func surelySunk(position *game.Position, sunk game.Cells) game.Cells {
	viable := slices.Concat(berths.Viable(position)...)
	for {
		known := sunk
		for _, c := range position.Hits().List() {
			shared := position.Hits()
			for _, berth := range viable {
				switch cells := berth.Cells(); {
				case !cells.Has(c):
				case !cells.Meets(position.Untried()):
					shared = shared.And(cells)
				case !cells.Meets(known):
					shared = game.Cells{}
				}
			}
			sunk = sunk.Or(shared)
		}
		if sunk == known {
			return sunk
		}
	}
}

// sunkShips says of each ship whether it is plainly sunk: a sinking can only
// have been one of its name.
func sunkShips(position *game.Position, viable [][]game.Berth) []bool {
	fleet := position.Rules().Fleet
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
