package terminal

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
)

func TestAnyWindowShowsTheCursorsCellAndTakesAClickOnIt(t *testing.T) {
	record, err := notation.Read(strings.NewReader("size: 16x16"), nil)
	if err != nil {
		t.Fatal(err)
	}
	view := board.Draw(record)
	long, a, clicked := strings.Repeat("a long text ", 30), newWindow(t.Context()), game.Cell(0)
	for i, cursor := range record.Rules.Cells().List() {
		a.size, a.message = image.Pt(leastWidth+i*7%71, leastHeight+i*5%23), when(i%2 == 0, long)
		a.suggest(when(i%5 == 0, long))
		first := grid{heading: long, view: view, heated: i%3 == 0, marked: []game.Cell{cursor}, click: func(c game.Cell) { clicked = c }}
		p := page{
			title: long, corner: long, hint: "type", boards: []grid{first, {view: view}}[:1+i%4/2], list: strings.Fields(long),
			legend: []string{long}, status: []string{long}, keys: cursorKeys(&cursor, record.Rules, "fire", nil),
		}
		a.page = func() page { return p }
		text, prompt := a.layOut(p)
		rows := strings.Split(ansi.Strip(text), "\n")
		y := slices.IndexFunc(rows, func(row string) bool { return strings.Contains(row, "(.)") })
		if len(rows) != a.size.Y || y < 0 || prompt.X >= a.size.X || rows[prompt.Y][0] != '>' || !strings.Contains(rows[len(rows)-1], "quit") {
			t.Fatalf("%v in %v:\n%s", cursor, a.size, strings.Join(rows, "\n"))
		}
		left, _, _ := strings.Cut(rows[y], "(.)")
		if a.buttonAt(ansi.StringWidth(left)+1, y)(); clicked != cursor {
			t.Fatalf("in %v, a click on %v is one on %v", a.size, cursor, clicked)
		}
	}
}
