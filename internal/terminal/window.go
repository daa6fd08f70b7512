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
	ended    error             // errQuit, or why else the window is to close

	jobs    []tea.Cmd                     // to be started; the message of each is a func() that shows its result
	running map[string]context.CancelFunc // by the names of the jobs
	busy    bool                          // with a job that the input must wait for
	input   []func()
}

var errQuit = errors.New("quit")

func newWindow(ctx context.Context) *window {
	prompt := textinput.New()
	prompt.CharLimit = maxTyped + 1 // so that a line that is too long is refused, not cut
	prompt.SetVirtualCursor(false)
	prompt.SetStyles(textinput.Styles{Focused: textinput.StyleState{Placeholder: faint}})
	prompt.Focus()
	return &window{ctx: ctx, prompt: prompt, running: map[string]context.CancelFunc{}}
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

// start does slow work while the keys go on, and then shows its result. It calls
// off the last job of the same name. The work must not touch the screen.
func start[T any](w *window, name string, work func(context.Context) (T, error), show func(T, error)) {
	if stop := w.running[name]; stop != nil {
		stop()
	}
	ctx, stop := context.WithCancel(w.ctx)
	w.running[name] = stop
	w.jobs = append(w.jobs, func() tea.Msg {
		result, err := work(ctx)
		return func() {
			if ctx.Err() == nil {
				show(result, err)
			}
		}
	})
}

// await is start for work that decides what the next keys mean. They wait for it, but for Ctrl-C.
func await[T any](w *window, work func() (T, error), show func(T, error)) {
	w.busy = true
	start(w, "awaited", func(context.Context) (T, error) { return work() }, func(result T, err error) {
		w.busy = false
		show(result, err)
	})
}

func (w *window) Init() tea.Cmd {
	jobs := tea.Batch(w.jobs...)
	w.jobs = nil
	return jobs
}

func (w *window) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case func():
		msg()
	case tea.WindowSizeMsg:
		w.size = image.Pt(msg.Width, msg.Height)
	case tea.ColorProfileMsg:
		w.coloured = msg.Profile >= colorprofile.ANSI256
	case tea.KeyPressMsg:
		if w.input = append(w.input, func() { w.press(msg) }); msg.String() == "ctrl+c" {
			w.ended = context.Canceled
		}
	case tea.PasteMsg:
		for line := range strings.Lines(strings.ReplaceAll(msg.Content, "\r", "\n")) {
			w.input = append(w.input, func() { w.paste(line) })
		}
	case tea.MouseClickMsg:
		if msg.Button == tea.MouseLeft {
			w.input = append(w.input, func() { w.act(w.buttonAt(msg.X, msg.Y)) })
		}
	case tea.MouseWheelMsg:
		if code, ok := wheelKeys[msg.Button]; ok && !w.typing() {
			return w.Update(tea.KeyPressMsg{Code: code})
		}
	}
	for ; len(w.input) > 0 && !w.busy && w.ended == nil; w.input = w.input[1:] {
		w.input[0]()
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

// paste enters a whole line, and leaves any other at the prompt.
func (w *window) paste(line string) {
	if w.page().hint != "" || w.typing() {
		if w.prompt, _ = w.prompt.Update(tea.PasteMsg{Content: line}); strings.HasSuffix(line, "\n") {
			w.submit(w.prompt.Value())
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
