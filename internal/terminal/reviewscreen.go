package terminal

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
)

const reviewHelp = `Each step shows the odds as they stood before a shot or a volley.
(The shot) is in round brackets, and [the engine's choice] in square ones.

Left, Right, wheel  the step before or after
Home, End           the first or the last
w, click            the next of the worst shots
Tab                 the other side's shots
Esc                 back to the game`

// A reviewScreen steps through one side's turns.
type reviewScreen struct {
	*window
	*Match
	side   board.Side
	record *notation.Record
	starts []int // as turnStarts
	back   func() page
	turn   int
	report *board.Report // nil while the shots are judged
}

func (m *Match) review(w *window, side board.Side) {
	record := m.duel.Record(side)
	if len(record.Moves) == 0 {
		w.message = "There are no shots to review."
		return
	}
	s := &reviewScreen{window: w, Match: m, side: side, record: record, starts: turnStarts(record), back: w.page}
	w.page = s.page
	start(w, "review", func(ctx context.Context) (*board.Report, error) { return board.Review(ctx, record, m.Review) }, func(report *board.Report, err error) {
		if s.report = report; w.fail(err) {
			w.page = s.back
		}
	})
}

// turnOf returns the turn of a shot that is numbered from 1.
func (s *reviewScreen) turnOf(number int) int {
	next, _ := slices.BinarySearch(s.starts, number)
	return next - 1
}

func (s *reviewScreen) nextWorst() {
	if s.report == nil || len(s.report.Worst) == 0 {
		s.message = "No shot has been found to be poor" + when(s.report == nil, " so far") + "."
		return
	}
	var turns []int
	for _, number := range s.report.Worst {
		if turn := s.turnOf(number); !slices.Contains(turns, turn) {
			turns = append(turns, turn)
		}
	}
	s.turn = turns[(slices.Index(turns, s.turn)+1)%len(turns)]
}

func (s *reviewScreen) page() page {
	from, to, turns := s.starts[s.turn], s.starts[s.turn+1], len(s.starts)-1
	heat := grid{view: board.Draw(s.record.UpTo(from)), heated: true}
	for _, move := range s.record.Moves[from:to] {
		heat.marked = append(heat.marked, move.Cell)
	}
	step := func(by int) func() { return func() { s.turn = max(min(s.turn+by, turns-1), 0) } }
	leave := func() {
		s.running["review"]()
		s.window.page = s.back
	}
	p := page{
		title:  fmt.Sprintf("%s shots: step %d of %d", [...]string{board.You: "Your", board.Opponent: "Their"}[s.side], s.turn+1, turns),
		help:   reviewHelp,
		status: []string{listShots(s.record.Letters, s.record.Moves[from:to]), "Judging the shots..."},
		keys: []key{
			{"left", "earlier", step(-1)}, {"right", "later", step(1)}, {"up", "", step(-1)}, {"down", "", step(1)}, {"enter", "", step(1)}, {"space", "", step(1)},
			{"home", "", step(-turns)}, {"end", "", step(turns)}, {"w", "worst", s.nextWorst},
			{"tab", "other side", func() { leave(); s.review(s.window, 1-s.side) }}, {"esc", "back", leave}, {"q", "", s.quit},
		},
	}
	if r := s.report; r != nil {
		var fired, engine, likeliest []string
		for _, j := range r.Shots[from:to] {
			heat.odds, heat.best, p.corner = j.Odds, append(heat.best, j.Engine.Cell), when(!j.Exact, "sampled odds")
			fired = append(fired, fmt.Sprintf("%s %s %s", j.Cell, j.Answer, shotChance(j, j.Chance)))
			engine = append(engine, fmt.Sprintf("%s %s", j.Engine, shotChance(j, j.EngineChance)))
			likeliest = append(likeliest, fmt.Sprintf("%s %s", j.Likeliest, shotChance(j, j.BestChance)))
		}
		p.status = []string{"(Fired): " + strings.Join(fired, ", "), "[Engine]: " + strings.Join(engine, ", "), "Likeliest: " + strings.Join(likeliest, ", ")}
		p.legend = strings.Split(strings.TrimSpace(luckSummary(r, "ships were left afloat")), "\n")
		p.list = []string{"Worst shots:" + when(len(r.Worst) == 0, " none")}
		for _, number := range r.Worst {
			j := r.Shots[number-1]
			text := fmt.Sprintf("%3d %s %s for %s", number, j.Cell, shotChance(j, j.Chance), shotChance(j, j.BestChance))
			p.list = append(p.list, s.button(text, func() { s.turn = s.turnOf(number) }))
		}
	}
	p.boards = []grid{heat}
	return p
}
