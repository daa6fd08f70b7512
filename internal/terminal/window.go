// Package terminal draws boards, odds and reviews as text, and holds the
// full-screen advisor and game. What a move means is for package board to say.
package terminal

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io"
	"os"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"
)

// FullScreen reports whether both ends are a terminal that can move its cursor.
func FullScreen(in io.Reader, out io.Writer) bool {
	isTerminal := func(end any) bool {
		file, ok := end.(*os.File)
		return ok && term.IsTerminal(file.Fd())
	}
	return isTerminal(in) && isTerminal(out) && os.Getenv("TERM") != "dumb"
}

// A window is the Bubble Tea model. It shows the page of the screen in hand, over a prompt.
type window struct {
	ctx  context.Context
	page func() page

	size     image.Point
	coloured bool
	prompt   textinput.Model
	message  string
	lastKey  string
	helpFrom int               // the first line of the help on show, from 1; 0 if it is not
	buttons  map[string]func() // by their links, while a click is looked up
	working  map[any]context.CancelFunc
	ended    error // errQuit, or why else the window is to close
}

var errQuit = errors.New("quit")

func newWindow(ctx context.Context) *window {
	prompt := textinput.New()
	prompt.CharLimit = maxTyped + 1 // so that a line that is too long is refused, not cut
	prompt.SetVirtualCursor(false)
	prompt.SetStyles(textinput.Styles{Focused: textinput.StyleState{Placeholder: faint}})
	prompt.Focus()
	return &window{ctx: ctx, prompt: prompt, working: map[any]context.CancelFunc{}}
}

// run takes over the terminal.
func (w *window) run() error {
	_, err := tea.NewProgram(w, tea.WithContext(w.ctx), tea.WithoutSignalHandler(), tea.WithInput(keyboard{os.Stdin})).Run()
	if errors.Is(w.ended, errQuit) {
		return err
	}
	return cmp.Or(err, w.ended)
}

// A keyboard closes the window when its terminal is closed, which does not always
// bring a signal. Bubble Tea would wait on after the end of its input.
type keyboard struct{ *os.File }

func (k keyboard) Read(p []byte) (int, error) {
	n, err := k.File.Read(p)
	if err != nil {
		err = context.Canceled
	}
	return n, err
}

// Init starts the work that the page lacks, and stops any that it no longer wants.
func (w *window) Init() tea.Cmd {
	wanted := w.page().work
	for subject, stop := range w.working {
		if wanted[subject] == nil {
			stop()
			delete(w.working, subject)
		}
	}
	var started []tea.Cmd
	for subject, work := range wanted {
		if w.working[subject] == nil {
			ctx, stop := context.WithCancel(w.ctx)
			w.working[subject], started = stop, append(started, func() tea.Msg { return workDone{ctx, work(ctx)} })
		}
	}
	return tea.Batch(started...)
}

type workDone struct {
	ctx  context.Context
	show func()
}

func (w *window) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if w.ended != nil {
		return w, tea.Quit
	}
	switch msg := msg.(type) {
	case workDone:
		if msg.ctx.Err() == nil {
			msg.show()
		}
	case tea.WindowSizeMsg:
		w.size = image.Pt(msg.Width, msg.Height)
	case tea.ColorProfileMsg:
		w.coloured = msg.Profile >= colorprofile.ANSI256
	case tea.KeyPressMsg:
		w.press(msg)
	case tea.PasteMsg:
		w.paste(msg.Content)
	case tea.MouseClickMsg:
		if msg.Button == tea.MouseLeft {
			w.act(w.buttonAt(msg.X, msg.Y))
		}
	case tea.MouseWheelMsg:
		if code, ok := wheelKeys[msg.Button]; ok && !w.typing() {
			w.press(tea.KeyPressMsg{Code: code})
		}
	}
	if w.ended != nil {
		return w, tea.Quit
	}
	return w, w.Init()
}

var wheelKeys = map[tea.MouseButton]rune{
	tea.MouseWheelUp: tea.KeyUp, tea.MouseWheelDown: tea.KeyDown, tea.MouseWheelLeft: tea.KeyLeft, tea.MouseWheelRight: tea.KeyRight,
}

func (w *window) View() tea.View {
	text, prompt := w.layOut(w.page())
	view := tea.NewView(text)
	view.AltScreen, view.MouseMode, view.Cursor = true, tea.MouseModeCellMotion, prompt
	return view
}

func (w *window) typing() bool { return w.prompt.Value() != "" }

// press gives a key to the line that is being typed, or else to the page. Only
// the page's Ctrl keys work in the middle of a line.
func (w *window) press(msg tea.KeyPressMsg) {
	name, previous, p := msg.String(), w.lastKey, w.page()
	if w.lastKey = name; name == "ctrl+j" && previous != "enter" { // Enter, as some programs send it
		name = "enter"
	}
	switch i := slices.IndexFunc(p.keys, func(k key) bool { return k.name == name }); {
	case name == "ctrl+c":
		w.ended = context.Canceled
	case name == "ctrl+q", name == "ctrl+d" && !w.typing():
		w.quit()
	case w.helpFrom > 0:
		w.turnHelp()
	case name == "enter" && w.typing():
		w.submit(w.prompt.Value())
	case name == "esc" && w.typing():
		w.prompt.Reset()
	case name == "?" && !w.typing():
		w.help()
	case i >= 0 && (!w.typing() || msg.Mod == tea.ModCtrl):
		w.act(p.keys[i].do)
	case p.hint != "" || w.typing():
		w.prompt, _ = w.prompt.Update(msg)
	}
}

// act does what a key or a click means, if anything. The message makes way for its own.
func (w *window) act(do func()) {
	if do != nil {
		w.message = ""
		do()
	}
}

// suggest puts a line at the prompt, to be entered or typed over.
func (w *window) suggest(text string) {
	w.prompt.SetValue(text)
	w.prompt.CursorEnd()
}

// paste enters each whole line, and leaves the rest at the prompt.
func (w *window) paste(text string) {
	for line := range strings.Lines(strings.ReplaceAll(text, "\r", "\n")) {
		if w.page().hint != "" || w.typing() {
			if w.prompt, _ = w.prompt.Update(tea.PasteMsg{Content: line}); strings.HasSuffix(line, "\n") {
				w.submit(w.prompt.Value())
			}
		}
	}
}

func (w *window) submit(text string) {
	w.prompt.Reset()
	w.message = ""
	switch word, _ := cutWord(text); {
	case len(text) > maxTyped:
		w.fail(errLongLine)
	case word == "":
	case isQuit(text):
		w.quit()
	case word == "help" || word == "?":
		w.help()
	case w.page().submit != nil:
		w.page().submit(strings.TrimSpace(text))
	default:
		w.message = "There is no such key here."
	}
}

func (w *window) quit() { w.ended = errQuit }
func (w *window) help() { w.helpFrom = 1 }

func (w *window) turnHelp() {
	if w.helpFrom += w.size.Y - 1; w.helpFrom > len(w.wrap(w.page().help)) {
		w.helpFrom = 0
	}
}

// fail shows an error, if there is one, and reports whether there was.
func (w *window) fail(err error) bool {
	if err != nil {
		w.message = err.Error()
	}
	return err != nil
}

// offerSave saves a game that has a file, and otherwise suggests a name to type over.
func (w *window) offerSave(file recordFile) {
	if file.path == "" {
		w.suggest("save " + freeName(usualName))
	} else {
		w.page().submit("save")
	}
}
