package terminal

import (
	"cmp"
	"slices"
	"strconv"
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
	list          []string // beside one board, if there is room; it loses its first entries first
	legend        []string // under the boards, if there is room
	status        []string // always shown
	keys          []key
	hint          string // at the empty prompt; without one, letters are keys
	submit        func(typed string)
	help          string
}

// A key is listed, and can be clicked, if it has a label.
type key struct {
	name, label string
	do          func()
}

var (
	bold    = lipgloss.NewStyle().Bold(true)
	faint   = lipgloss.NewStyle().Faint(true)
	red     = bold.Foreground(lipgloss.Red)
	reverse = lipgloss.NewStyle().Reverse(true)
)

const (
	gap          = "  " // between things side by side
	noBreak      = "\u00a0"
	listWidth    = 16
	leastWidth   = 20
	leastHeight  = 8
	leastOfBoard = 4 // lines
)

// button returns a text that stays on one line, and that does something when it is clicked.
func (w *window) button(text string, do func()) string {
	if text = strings.ReplaceAll(text, " ", noBreak); w.buttons == nil || do == nil {
		return text
	}
	link := strconv.Itoa(len(w.buttons))
	w.buttons[link] = do
	return ansi.SetHyperlink(link) + text + ansi.ResetHyperlink()
}

// buttonAt draws the page off screen, with a link on each button, to see which one is at a place.
func (w *window) buttonAt(x, y int) func() {
	w.buttons = map[string]func(){}
	defer func() { w.buttons = nil }()
	text, _ := w.layOut(w.page())
	if cell := lipgloss.NewCanvas(w.size.X, w.size.Y).Compose(lipgloss.NewLayer(text)).CellAt(x, y); cell != nil {
		return w.buttons[cell.Link.URL]
	}
	return nil
}

// layOut fits a page to the window, and returns the prompt's cursor if there is one.
func (w *window) layOut(p page) (text string, cursor *tea.Cursor) {
	var lines []string
	switch height := w.size.Y; {
	case w.size.X < leastWidth || height < leastHeight:
		lines = w.wrap("The window is too small.")
	case w.helpFrom > 0:
		lines = w.wrap(p.help)
		lines = lines[min(w.helpFrom-1, len(lines)):]
		lines = append(lines[:min(len(lines), height-1)], w.button(faint.Render("Any key goes on."), w.turnHelp))
	default:
		foot := w.keyLines(p)
		if p.hint != "" || w.typing() {
			w.prompt.Placeholder = p.hint
			w.prompt.SetWidth(w.size.X - len("> _"))
			foot, cursor = slices.Insert(foot, 0, w.prompt.View()), w.prompt.Cursor()
			cursor.Y = height - len(foot)
		}
		room, message, status := height-1-len(foot), w.wrap(results.Printable(w.message)), w.wrap(p.status...)
		message = message[:min(len(message), max(room-leastOfBoard-1, 1))]
		status = status[:min(len(status), max(room-leastOfBoard-len(message), 0))]
		lines = slices.Concat([]string{w.titleLine(p)}, w.body(p, room-len(message)-len(status)), status, message, foot)
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(ansi.Truncate(strings.ReplaceAll(line, noBreak, " "), w.size.X, ""), " ")
	}
	return strings.Join(lines, "\n"), cursor
}

// wrap returns at least one line.
func (w *window) wrap(paragraphs ...string) []string {
	return strings.Split(lipgloss.Wrap(strings.Join(paragraphs, "\n"), w.size.X, ""), "\n")
}

func (w *window) titleLine(p page) string {
	corner := results.Printable(cmp.Or(p.corner, when(w.busy, "working...")))
	corner = ansi.TruncateLeft(corner, ansi.StringWidth(corner)-w.size.X/2, "…")
	room := w.size.X - ansi.StringWidth(corner)
	return lipgloss.PlaceHorizontal(room, lipgloss.Left, bold.Render(ansi.Truncate(p.title, room-len(gap), "…"))) + corner
}

var keyNames = strings.NewReplacer("enter", "Enter", "tab", "Tab", "esc", "Esc", "left", "←", "right", "→")

// keyLines lists the keys or, in a small window, only those that lead to the rest and out.
func (w *window) keyLines(p page) []string {
	var buttons []string
	for _, k := range append(slices.Clip(p.keys), key{"?", "help", w.help}, key{"ctrl+q", "quit", w.quit}) {
		name := keyNames.Replace(k.name)
		if letter, ok := strings.CutPrefix(name, "ctrl+"); ok {
			name = "^" + strings.ToUpper(letter)
		}
		if k.label != "" {
			buttons = append(buttons, w.button(bold.Render(name)+" "+k.label, k.do))
		}
	}
	if lines := w.wrap(strings.Join(buttons, gap)); len(lines) <= w.size.Y/leastHeight {
		return lines
	}
	return w.wrap(strings.Join(buttons[len(buttons)-2:], gap))
}

// body fills a height with the boards, and as much of the rest as fits.
func (w *window) body(p page, height int) []string {
	boards := w.draw(p.boards[0], p.boards[0].cellWidth(w.size.X, p.boards[0].narrowest()), height)
	room, beside := w.size.X-lipgloss.Width(boards)-len(gap), ""
	if len(p.boards) > 1 && p.boards[1].width(1) <= room {
		beside = w.draw(p.boards[1], p.boards[1].cellWidth(room, 1), height)
	} else if room >= listWidth {
		beside = strings.Join(p.list[max(len(p.list)-lipgloss.Height(boards), 0):], "\n")
	}
	lines := strings.Split(lipgloss.JoinHorizontal(lipgloss.Top, boards, gap, beside), "\n")
	var legend []string
	for _, text := range p.legend {
		if more := w.wrap(text); len(lines)+len(legend)+len(more) <= height {
			legend = append(legend, more...)
		}
	}
	blank := make([]string, min((height-len(lines)-len(legend))/2, 1))
	return slices.Concat(blank, lines, blank, legend, make([]string, height))[:height]
}
