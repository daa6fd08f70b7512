package terminal

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
)

const adviseHelp = `Type a line and press Enter:

` + commandHelp + `
An answer alone, such as "h" or "sunk cruiser", is for the cell at the cursor.
A cell alone moves the cursor there; under salvo, cells alone are picked.

Arrows, wheel  move the cursor
Enter, Space,  enter a miss, and then the next answer that is possible.
 or a click    Under salvo, pick or drop an untried cell
Tab            go to the next of the best shots. Under salvo, pick the volley
Ctrl-F         fire the picked volley; then answer the shots that hit
Delete         remove the shot at the cursor
Ctrl-Z Ctrl-Y  undo and redo
Ctrl-S Ctrl-Q  save and quit`

// Screen runs the advisor on the full screen. Shots that are in no file when it
// ends are printed to out, so that they are not lost.
func (v *Advisor) Screen(ctx context.Context, out io.Writer, notes string) error {
	first, w := v.sheet().Record.String(), newWindow(ctx)
	v.screen(w, notes)
	err := w.run()
	if last := v.sheet().Record.String(); last != first && (v.file.path == "" || v.file.failed != nil) {
		fmt.Fprint(out, "# This game is in no file. Its record:\n"+last)
	}
	return cmp.Or(v.file.failed, err)
}

func (v *Advisor) screen(w *window, notes string) {
	s := &adviceScreen{window: w, Advisor: v, cursor: cmp.Or(v.sheet().Chosen.List()...)}
	w.page = s.page
	s.show(notes, nil)
}

type adviceScreen struct {
	*window
	*Advisor
	cursor game.Cell

	view     board.View
	conflict *board.Conflict
	offers   []board.Offer
	afloat   int             // that the advice is for
	advice   *board.Analysis // nil until the odds are known; its shots come later still
	noAdvice error
}

// show saves and draws the sheet after something was done to it, and asks for what takes longer.
func (s *adviceScreen) show(said string, err error) {
	if !s.fail(err) {
		s.message = s.saved(said)
	}
	sheet, options := s.sheet(), s.question()
	if sheet.Record != s.view.Record || sheet.Afloat != s.afloat {
		s.advice, s.noAdvice, s.afloat = nil, nil, sheet.Afloat
		start(s.window, "advice", func(ctx context.Context) (*board.Analysis, error) { return board.Odds(ctx, sheet.Record, options) }, s.adopt)
	}
	s.view, s.conflict = sheet.View(s.ctx)
	s.offers = nil
	start(s.window, "offers", func(ctx context.Context) ([]board.Offer, error) { return sheet.Offers(ctx), nil }, func(offers []board.Offer, _ error) { s.offers = offers })
}

func (s *adviceScreen) edit(sheet board.Sheet, err error) { s.show("", s.take(sheet, err)) }

// adopt shows the odds, and then the engine's shots.
func (s *adviceScreen) adopt(a *board.Analysis, err error) {
	if s.advice, s.noAdvice = cmp.Or(a, s.advice), err; err == nil && a.Best == nil && !a.Finished {
		start(s.window, "advice", a.WithShots, s.adopt)
	}
}

func (s *adviceScreen) obey(text string) {
	switch cells, err := s.sheet().Record.ReadCells(text); {
	case strings.EqualFold(text, "fire"):
		s.show("Fired. Now answer each shot that hit.", s.take(s.sheet().Fire(s.ctx)))
	case err == nil && (len(cells) == 1 || s.sheet().Salvo()):
		s.visit(cells...)
	case s.sheet().Salvo() && !s.sheet().Tried(s.cursor): // an answer alone would be a volley of one
		s.show(s.command(s.ctx, text, s.enter))
	default:
		s.show(s.command(s.ctx, text, s.enter, s.cursor))
	}
}

// enter takes a shot at a tried cell for a correction, since the screen shows what it changed.
func (s *adviceScreen) enter(ctx context.Context, typed *notation.Record) (string, error) {
	if s.cursor = typed.Moves[len(typed.Moves)-1].Cell; s.sheet().Tried(typed.Moves[0].Cell) {
		return s.correct(ctx, typed)
	}
	return s.add(ctx, typed)
}

// visit moves the cursor to each cell. It chooses a shot and, under salvo, picks or drops any other.
func (s *adviceScreen) visit(cells ...game.Cell) {
	sheet, err := s.sheet(), error(nil)
	for i := 0; i < len(cells) && err == nil; i++ {
		if s.cursor, sheet = cells[i], sheet.Choose(cells[i]); sheet.Salvo() && !sheet.Tried(cells[i]) {
			sheet, err = sheet.Tap(s.ctx, cells[i])
		}
	}
	s.edit(sheet, err)
}

func (s *adviceScreen) tap(c game.Cell) {
	s.cursor = c
	s.edit(s.sheet().Tap(s.ctx, c))
}

func (s *adviceScreen) takeAdvice() {
	if s.advice == nil || s.advice.Best == nil {
		return
	}
	cells := board.CellsOf(s.advice.Suggested())
	if s.cursor = cells[(slices.Index(cells, s.cursor)+1)%len(cells)]; s.sheet().Salvo() {
		s.edit(s.sheet().Pick(s.ctx, cells))
	}
}

func (s *adviceScreen) page() page {
	sheet, rules := s.sheet(), s.view.Record.Rules
	heat := grid{view: s.view, heated: true, marked: []game.Cell{s.cursor}, picked: sheet.Picked, click: s.tap}
	p := page{
		title: strings.ReplaceAll(strings.TrimSpace(s.heading), "\n", "   "), corner: s.file.state(),
		list: s.shotList(), status: []string{s.adviceLine(), s.choiceLine()},
		legend: []string{"Chance in %, low " + HeatKey(s.coloured) + " high   [best]  (cursor)   " + PositionKey},
		hint:   fmt.Sprintf("type a shot, such as %s miss", sheet.Record.Letters.Cell(s.cursor)), submit: s.obey, help: adviseHelp,
	}
	if s.advice != nil && !s.advice.Finished {
		heat.odds, heat.best = s.advice.Odds, bestCells(s.advice)
		p.legend = append(p.legend, "Afloat: "+afloat(s.advice.Ships, s.advice.Exact), "Fleets: "+fleetCount(s.advice))
	}
	typing := func(text string) func() { return func() { s.obey(text) } }
	if p.boards = []grid{heat}; sheet.Salvo() {
		p.keys = append(cursorKeys(&s.cursor, rules, "pick/answer", s.tap), key{"tab", "best volley", s.takeAdvice}, key{"ctrl+f", "fire", typing("fire")})
	} else {
		p.keys = append(cursorKeys(&s.cursor, rules, "answer", s.tap), key{"tab", "best", s.takeAdvice})
	}
	p.keys = append(p.keys, key{"ctrl+z", "undo", typing("undo")}, key{"ctrl+y", "redo", typing("redo")},
		key{"delete", "", func() { s.show(s.remove(s.ctx, s.cursor)) }}, key{"ctrl+s", "save", func() { s.offerSave(s.file) }})
	return p
}

func (s *adviceScreen) shotList() (list []string) {
	for i, volley := range s.view.Record.Volleys() {
		for _, move := range volley {
			shot := s.view.Record.Letters.Shot(move.Shot) + when(s.sheet().Assumed.Has(move.Cell), "?")
			text := fmt.Sprintf("%3d %s", i+1, shot)
			if c := s.conflict; c != nil && c.Shot != nil && c.Shot.Cell == move.Cell {
				text = reverse.Render("  ! " + shot)
			}
			list = append(list, s.button(text, func() { s.visit(move.Cell) }))
		}
	}
	return list
}

func (s *adviceScreen) adviceLine() string {
	a := s.advice
	switch {
	case s.conflict != nil:
		return s.conflict.Reason + ". Correct an answer, or undo."
	case s.noAdvice != nil:
		return "No advice: " + s.noAdvice.Error()
	case s.view.Finished:
		return "Every ship is sunk: the game is over."
	case a == nil:
		return "Counting..."
	case a.Best == nil:
		return when(!a.Exact, "The odds are sampled. ") + "Choosing the best shot..."
	}
	line := bold.Render(cmp.Or(when(len(a.Volley) > 0, "Volley"), "Best")+when(!a.Exact, ", sampled")+":") + " "
	for _, chance := range a.Suggested() {
		line += s.button(chanceText(a, chance), func() { s.visit(chance.Cell.Cell) }) + gap
	}
	return line + when(len(a.Volley) > 0, fmt.Sprintf("%.2f hits", a.ExpectedHits))
}

// choiceLine shows the volley that is being picked, or the answers that the shot in question could have had.
func (s *adviceScreen) choiceLine() (line string) {
	sheet, letters := s.sheet(), s.view.Record.Letters
	if len(sheet.Picked) > 0 {
		return "Picked *" + when(sheet.Joins(sheet.Picked), ", to join the last volley") + ": " + strings.Join(board.Names(letters, sheet.Picked), " ")
	}
	for _, offer := range s.offers {
		text := " " + letters.Answer(offer.Answer) + " "
		if offer.Current {
			text = reverse.Render("(" + letters.Answer(offer.Answer) + ")")
		}
		line = cmp.Or(line, bold.Render(letters.Cell(offer.Cell)+":")) + " " + s.button(text, func() { s.edit(sheet.Answer(s.ctx, offer.Answer)) })
	}
	return line
}
