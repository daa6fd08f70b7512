package terminal

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
)

// finish runs the jobs that a command stands for, and those that they lead to.
func finish(w *window, cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	msg := cmd()
	if batch, ok := msg.(tea.BatchMsg); ok {
		for _, cmd := range batch {
			finish(w, cmd)
		}
		return
	}
	_, cmd = w.Update(msg)
	finish(w, cmd)
}

func TestKeysWaitForAFleetButTheScreenDoesNot(t *testing.T) {
	w, m := newWindow(t.Context()), &Match{Table: new(board.Table), Rules: game.Classic(), Opponent: "random"}
	w.size = image.Pt(80, 24)
	m.lay(w)
	_, draw := w.Update(tea.KeyPressMsg{Code: 'a', Text: "a"})
	w.Update(tea.KeyPressMsg{Code: tea.KeyEnter})
	w.Update(tea.PasteMsg{Content: "A1\nB2\n"})
	if shown := w.View().Content; !strings.Contains(shown, "working...") || m.duel != nil {
		t.Fatalf("before the fleet is drawn:\n%s", shown)
	}
	if finish(w, draw); len(m.duel.Cells) != 4 || m.duel.Cells[2] != game.At(1, 1) {
		t.Errorf("the shots are %v", m.duel.Cells)
	}
}

// Whatever is pressed, typed or clicked, and however late the jobs end, the window has a whole page.
func TestAnyInputLeavesAWholePage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	keys := []rune{tea.KeyEnter, tea.KeyEnter, tea.KeySpace, tea.KeyTab, tea.KeyEscape, tea.KeyDelete, tea.KeyUp, tea.KeyDown, tea.KeyLeft, tea.KeyRight, tea.KeyEnd}
	lines := []string{"fire", "fire", "undo", "redo", "h", "s", "a1 b2", "b2 hit", "remove a1", "volley 1", "resign", "correct"}
	for i := range 20 {
		v := open(t, "size: 3x4\nfleet: 1,2\nturn: "+game.Turn(i/2%3).String()+"\nannounce: "+game.Announce(i/2%5).String(), nil)
		w := newWindow(t.Context())
		if w.size = image.Pt(50, 16); i%2 == 0 {
			v.screen(w, "")
		} else {
			(&Match{Table: &board.Table{Seed: 1}, Rules: v.sheet().Record.Rules, Opponent: "hunter", Review: quickly}).lay(w)
		}
		var late []tea.Cmd
		for range 60 {
			letter := rune("aruyw"[random.IntN(5)])
			msgs := []tea.Msg{
				tea.KeyPressMsg{Code: keys[random.IntN(len(keys))]}, tea.KeyPressMsg{Code: letter, Text: when(w.page().hint == "", string(letter))},
				tea.PasteMsg{Content: lines[random.IntN(len(lines))] + "\n"}, tea.MouseClickMsg{Button: tea.MouseLeft, X: random.IntN(20), Y: random.IntN(12)},
			}
			_, cmd := w.Update(msgs[random.IntN(len(msgs))])
			if late = append(late, cmd); random.IntN(2) == 0 {
				finish(w, tea.Batch(late...))
				late = nil
			}
			if shown := w.View().Content; strings.Count(shown, "\n") != w.size.Y-1 {
				t.Fatalf("%s\nshows\n%s", v.sheet().Record, shown)
			}
		}
	}
}
