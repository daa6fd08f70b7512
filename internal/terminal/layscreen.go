package terminal

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
)

const layHelp = `Lay your fleet, the longest ship first. Each is drawn with its length.

Arrows, wheel  move the ship in hand; ! shows that it cannot lie there
Enter, click   lay it; once all are laid, Enter starts the game
r              turn it
Space, click   once all are laid, pick up the ship at the cursor
u              undo
a              lay the whole fleet at random
h              lay it where it is hard to find
o              choose the next opponent
q              quit`

type layScreen struct {
	*window
	*Match
	history board.History[board.Fleet]
	cursor  game.Cell
}

func (m *Match) lay(w *window) {
	s := &layScreen{window: w, Match: m}
	s.history.States, w.page = []board.Fleet{board.NewFleet(m.Rules, nil)}, s.page
}

func (s *layScreen) take(fleet board.Fleet, err error) {
	if !s.fail(err) {
		s.history = s.history.With(fleet, !fleet.Same(s.history.Now()))
	}
}

// held returns the fleet with the ship in hand at the cursor, and what is wrong with that.
func (s *layScreen) held() (_ board.Fleet, fault string) {
	fleet := s.history.Now()
	put := fleet.Put(fleet.Chosen, s.cursor.Row(), s.cursor.Column())
	return put, put.Faults()[fleet.Chosen]
}

// tap lays the ship in hand or, if there is none, picks one up.
func (s *layScreen) tap(c game.Cell) {
	if s.cursor = c; s.history.Now().Chosen < 0 {
		s.take(s.history.Now().Tap(c))
		if fleet := s.history.Now(); fleet.Chosen >= 0 {
			s.cursor = fleet.Ships[fleet.Chosen].Origin
		}
	} else if put, fault := s.held(); fault == "" {
		s.take(put, nil)
	} else {
		s.message = fault
	}
}

func (s *layScreen) page() page {
	fleet, opponents := s.history.Now(), board.Opponents()
	sea := grid{heading: "Yours", view: board.Draw(&notation.Record{Rules: s.Rules}), symbols: shipSymbols(fleet.Ships), marked: []game.Cell{s.cursor}, click: s.tap}
	p := page{title: s.title(), help: layHelp}
	if fleet.Chosen < 0 {
		p.keys = append([]key{{"enter", "start", func() { s.fight(s.window, fleet) }}}, cursorKeys(&s.cursor, s.Rules, "", s.tap)...)
		p.status = []string{"The fleet is laid. Enter starts the game; Space or a click picks a ship up."}
	} else {
		put, fault := s.held()
		berth := put.Ships[fleet.Chosen]
		s.cursor, sea.symbols, sea.marked = berth.Origin, shipSymbols(put.Ships), berth.Cells().List()
		for _, c := range sea.marked {
			sea.symbols[c] = cmp.Or(when(fault != "", "!"), sea.symbols[c])
		}
		p.keys = cursorKeys(&s.cursor, s.Rules, "lay", s.tap)
		p.status = []string{fmt.Sprintf("Lay the %s at %s, or press a for a random fleet.", s.Rules.Fleet[fleet.Chosen].Name, berth)}
	}
	for i, ship := range s.Rules.Fleet {
		where := cmp.Or(when(i == fleet.Chosen, "in hand"), when(fleet.Ships[i].Length > 0, fleet.Ships[i].String()))
		p.list = append(p.list, fmt.Sprintf("%-7s %2d %s", where, ship.Length, ship.Name))
	}
	draw := func(placer string) func() {
		return func() {
			await(s.window, func() (board.Fleet, error) { return s.Table.DrawFleet(s.Rules, placer) }, s.take)
		}
	}
	undo := func() {
		var err error
		s.history, err = s.history.Undo()
		s.fail(err)
	}
	p.boards, p.keys = []grid{sea}, append(p.keys,
		key{"r", "turn", func() { s.take(fleet.Turn()) }}, key{"u", "take back", undo}, key{"backspace", "", undo},
		key{"a", "random", draw(board.AtRandom)},
		key{"h", "hide", draw(board.WellHidden)},
		key{"o", "opponent", func() { s.Opponent = opponents[(slices.Index(opponents, s.Opponent)+1)%len(opponents)] }}, key{"q", "", s.quit})
	return p
}
