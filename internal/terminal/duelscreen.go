package terminal

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
)

const playHelp = `Sink their fleet before they sink yours. Type a line and press Enter:

E5             fire at a cell. Under salvo, pick or drop it; a whole volley,
               such as A1 B2 C3 D4 E5, is fired at once
save [FILE]    save your shots now, and after every turn
resign, quit

Arrows, wheel  move the cursor
Enter, Space,  fire at the cell.
 or a click    Under salvo, pick or drop it
Ctrl-F         fire the picked volley
Tab            put the other board first, for a small window
Ctrl-S Ctrl-Q  save and quit

Once the game is over: r reviews it, s saves it, y plays again and q quits.`

type duelScreen struct {
	*window
	*Match
	cursor  game.Cell
	swapped bool // your own waters come first
}

func (m *Match) fight(w *window, fleet board.Fleet) {
	await(w, func() (board.Duel, error) { return m.Table.NewDuel(fleet, m.Opponent, "") }, func(duel board.Duel, err error) {
		if w.fail(err) {
			return
		}
		if m.duel != nil {
			m.file = recordFile{path: when(m.Save != "", freeName(m.Save))}
		}
		m.duel, w.page = &duel, (&duelScreen{window: w, Match: m}).page
	})
}

// take makes a move, unless it failed, saves what it has changed, and lets the opponent reply.
func (s *duelScreen) take(duel board.Duel, err error) {
	if s.swapped = false; s.fail(err) {
		return
	}
	if s.duel, s.message = &duel, cmp.Or(s.file.update(duel.Record(board.You)), s.message); duel.Over() {
		s.remember(s.window)
	} else if duel.Turn() == board.Opponent {
		await(s.window, func() (board.Duel, error) { return s.Table.Reply(duel) }, s.take)
	}
}

func (s *duelScreen) tap(c game.Cell) {
	s.cursor = c
	s.take(s.duel.Tap(c))
}

func (s *duelScreen) obey(text string) {
	d := *s.duel
	word, rest := cutWord(text)
	switch cells, err := d.Record(board.You).ReadCells(text); {
	case word == "save":
		s.message, err = s.file.save(rest, d.Record(board.You))
		s.fail(err)
	case word == "resign":
		s.take(d.Resign())
	case word == "fire" && rest == "":
		s.take(d.Fire())
	case s.fail(err) || len(cells) == 0:
	case len(d.Picked) == 0 && len(cells) >= d.Volley():
		s.cursor = cells[len(cells)-1]
		s.take(d.Fire(cells...))
	default:
		for i := 0; i < len(cells) && err == nil; i++ {
			s.cursor = cells[i]
			d, err = d.Tap(cells[i])
		}
		s.take(d, err)
	}
}

func (s *duelScreen) page() page {
	d, salvo := *s.duel, s.Rules.Turn == game.TurnSalvo
	ours, others := d.Waters(board.You), d.Waters(board.Opponent)
	yours := grid{heading: "Yours", view: ours.View, symbols: shipSymbols(ours.Fleet)}
	theirs := grid{heading: "Theirs", view: others.View, symbols: shipSymbols(others.Fleet), marked: []game.Cell{s.cursor}, picked: d.Picked, click: s.tap}
	for _, move := range slices.Backward(ours.Latest) {
		yours.marked = append(yours.marked, move.Cell)
	}
	p := page{
		title:  when(d.Remembered > 0, fmt.Sprintf("Games remembered: %d   ", d.Remembered)) + s.title(),
		corner: s.file.state(), submit: s.obey, help: playHelp,
		status: []string{bold.Render(turnText(d)), latest("You: ", others), latest("They: ", ours)},
		legend: []string{
			"Theirs afloat: " + cmp.Or(when(s.Rules.Announce == game.AnnounceHit && !d.Over(), "these rules do not tell"), afloat(others.Kinds(), true)),
			"Yours afloat:  " + afloat(ours.Kinds(), true),
			PositionKey + "   a number: a ship of that length" + when(salvo, "   * picked"),
		},
	}
	save := func() { s.offerSave(s.file) }
	if d.Over() {
		theirs.click = func(c game.Cell) { s.cursor = c }
		p.keys = append(cursorKeys(&s.cursor, s.Rules, "", theirs.click),
			key{"r", "review", func() { s.review(s.window, board.You) }}, key{"s", "save", save}, key{"ctrl+s", "", save},
			key{"y", "play again", func() { s.lay(s.window) }}, key{"q", "", s.quit})
	} else {
		p.hint = "type a cell, such as " + s.cursor.String()
		if p.keys = cursorKeys(&s.cursor, s.Rules, "fire", s.tap); salvo {
			p.keys = append(cursorKeys(&s.cursor, s.Rules, "pick", s.tap), key{"ctrl+f", "fire", func() { s.obey("fire") }})
		}
		p.keys = append(p.keys, key{"ctrl+s", "save", save}, key{"ctrl+r", "resign", func() { s.suggest("resign") }})
	}
	p.keys = append(p.keys, key{"tab", "swap boards", func() { s.swapped = !s.swapped }})
	if p.boards = []grid{theirs, yours}; s.swapped {
		// The arrows scroll whichever board comes first.
		yours.best, yours.marked = yours.marked, theirs.marked
		p.boards = []grid{yours, theirs}
	}
	return p
}

func turnText(d board.Duel) string {
	shots := len(d.Record(d.Turn()).Moves)
	switch {
	case d.Resigned:
		return "You resigned. Their fleet is revealed."
	case d.Over() && d.Turn() == board.You:
		return fmt.Sprintf("You win, with shot %d!", shots)
	case d.Over():
		return fmt.Sprintf("You lose, to their shot %d. Their fleet is revealed.", shots)
	case d.Turn() != board.You:
		return "They are thinking..."
	case d.Rules.Turn == game.TurnSalvo:
		return fmt.Sprintf("Your volley: %d of %d picked.", len(d.Picked), d.Volley())
	}
	return fmt.Sprintf("Your shot %d.", shots+1)
}

func latest(who string, waters board.Waters) string {
	return when(len(waters.Latest) > 0, who+listShots(waters.Record.Letters, waters.Latest))
}
