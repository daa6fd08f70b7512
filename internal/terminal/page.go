package terminal

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"example.com/battleship/internal/store/results"
)

// A page is what a screen shows and what its keys do, whatever the window's size.
type page struct {
	title, corner string
	boards        []grid   // side by side; the second only if there is room
	list          []span   // beside one board, if there is room; it loses its first entries first
	legend        []string // under the boards, if there is room
	status        [][]span // always shown
	keys          []key
	hint          string // at the empty prompt; without one, letters are keys
	submit        func(typed string)
	help          string
	work          map[any]work // what the page still lacks, by its subject
}

// Work is too slow to keep a key waiting. It touches no screen, but returns how to show its result.
type work func(context.Context) (show func())

// A key is listed, and can be clicked, if it has a label.
type key struct {
	name, label string
	do          func()
}

// A span is text that stays on one line, with what a click on it does, if anything.
type span struct {
	text  string
	click func()
}

type line []span

func (l line) width() (width int) {
	for _, s := range l {
		width += ansi.StringWidth(s.text)
	}
	return width
}

var (
	bold    = lipgloss.NewStyle().Bold(true)
	faint   = lipgloss.NewStyle().Faint(true)
	red     = bold.Foreground(lipgloss.Red)
	reverse = lipgloss.NewStyle().Reverse(true)
)

const (
	gap          = 2 // between things side by side
	listWidth    = 16
	leastWidth   = 20
	leastHeight  = 8
	leastOfBoard = 4 // lines
)

// layOut fits a page to the window, and returns the prompt's cursor if there is one.
func (w *window) layOut(p page) ([]line, *tea.Cursor) {
	width, height := w.size.X, w.size.Y
	switch {
	case width < leastWidth || height < leastHeight:
		return wrap("The window is too small.", width), nil
	case w.helpFrom > 0:
		lines := wrap(p.help, width)
		lines = lines[min(w.helpFrom-1, len(lines)):]
		return append(lines[:min(len(lines), height-1)], line{{faint.Render("Any key goes on."), w.turnHelp}}), nil
	}
	var status, prompt []line
	for _, spans := range p.status {
		status = append(status, flow(spans, width)...)
	}
	var cursor *tea.Cursor
	if p.hint != "" || w.typing() {
		w.prompt.Placeholder = p.hint
		w.prompt.SetWidth(width - len("> _"))
		prompt, cursor = []line{{{text: w.prompt.View()}}}, w.prompt.Cursor()
	}
	keys, message := w.keyLines(p), wrap(results.Printable(w.message), width)
	room := height - 1 - len(prompt) - len(keys)
	message = message[:min(len(message), max(room-leastOfBoard-1, 1))]
	status = status[:min(len(status), max(room-leastOfBoard-len(message), 0))]
	room -= len(message) + len(status)

	body := w.body(p, room)
	lines := slices.Concat([]line{titleLine(p, width)}, body, make([]line, room-len(body)), status, message)
	if cursor != nil {
		cursor.Y = len(lines)
	}
	return slices.Concat(lines, prompt, keys), cursor
}

func titleLine(p page, width int) line {
	corner := results.Printable(p.corner)
	corner = ansi.TruncateLeft(corner, ansi.StringWidth(corner)-width/2, "…")
	title := ansi.Truncate(p.title, width-ansi.StringWidth(corner)-gap, "…")
	return beside([]line{{{text: bold.Render(title)}}}, []line{{{text: corner}}}, width-ansi.StringWidth(corner))[0]
}

var keyNames = strings.NewReplacer("ctrl+", "^", "enter", "Enter", "tab", "Tab", "esc", "Esc", "left", "←", "right", "→")

// keyLines lists the keys or, in a small window, only those that lead to the rest and out.
func (w *window) keyLines(p page) []line {
	var spans []span
	for _, k := range append(slices.Clip(p.keys), key{"?", "help", w.help}, key{"ctrl+q", "quit", w.quit}) {
		name := keyNames.Replace(k.name)
		if strings.HasPrefix(name, "^") {
			name = strings.ToUpper(name)
		}
		if k.label != "" {
			spans = append(spans, span{strings.TrimSpace(bold.Render(name)+" "+k.label) + " ", k.do})
		}
	}
	if lines := flow(spans, w.size.X); len(lines) <= w.size.Y/leastHeight {
		return lines
	}
	return flow(spans[len(spans)-2:], w.size.X)
}

// body draws the boards, and as much of the rest as fits in a height.
func (w *window) body(p page, height int) []line {
	first := p.boards[0]
	cell := first.cellWidth(w.size.X, first.narrowest())
	lines := first.draw(cell, w.size.X, height, w.coloured)
	left := first.width(cell) + gap
	if len(p.boards) > 1 {
		if second, cell := p.boards[1], p.boards[1].cellWidth(w.size.X-left, 1); second.width(cell) <= w.size.X-left {
			lines = beside(lines, second.draw(cell, w.size.X-left, height, w.coloured), left)
		}
	} else if w.size.X-left >= listWidth {
		var list []line
		for _, entry := range p.list[max(len(p.list)-len(lines), 0):] {
			list = append(list, line{entry})
		}
		lines = beside(lines, list, left)
	}
	var legend []line
	for _, text := range p.legend {
		if more := wrap(text, w.size.X); len(lines)+len(legend)+len(more) <= height {
			legend = append(legend, more...)
		}
	}
	blank := make([]line, min((height-len(lines)-len(legend))/2, 1))
	return slices.Concat(blank, lines, blank, legend)
}

// beside puts lines to the right of others, from a column on.
func beside(left, right []line, column int) []line {
	left = append(left, make([]line, max(len(right)-len(left), 0))...)
	for y, l := range right {
		left[y] = slices.Concat(left[y], line{{text: strings.Repeat(" ", max(column-left[y].width(), 0))}}, l)
	}
	return left
}

// wrap returns at least one line.
func wrap(text string, width int) (lines []line) {
	for part := range strings.SplitSeq(ansi.Wrap(strings.TrimSuffix(text, "\n"), width, ""), "\n") {
		lines = append(lines, line{{text: part}})
	}
	return lines
}

// words lets a text flow.
func words(text string) (spans []span) {
	for word := range strings.FieldsSeq(text) {
		spans = append(spans, span{text: word})
	}
	return spans
}

// flow sets spans one after another, a space apart, on as many lines as they need.
func flow(spans []span, width int) []line {
	lines := []line{nil}
	for _, s := range spans {
		if last := &lines[len(lines)-1]; len(*last) > 0 && last.width()+ansi.StringWidth(s.text) > width {
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], s, span{text: " "})
	}
	return lines
}

func render(lines []line, width int) string {
	rows := make([]string, len(lines))
	for y, l := range lines {
		for _, s := range l {
			rows[y] += s.text
		}
		rows[y] = strings.TrimRight(ansi.Truncate(rows[y], width, ""), " ")
	}
	return strings.Join(rows, "\n")
}

func clickAt(lines []line, x, y int) func() {
	if y < 0 || y >= len(lines) {
		return nil
	}
	for _, s := range lines[y] {
		if x -= ansi.StringWidth(s.text); x < 0 {
			return s.click
		}
	}
	return nil
}
