package terminal

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"regexp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"example.com/battleship/internal/board"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/notation"
)

// This file holds the ways in that need no full screen.

// maxTyped is the most bytes in a line. A volley of the largest fleet needs fewer.
const maxTyped = 1000

var errLongLine = fmt.Errorf("a line has at most %d bytes", maxTyped)

// cutWord parts a line into its first word, in lower case, and the rest.
func cutWord(text string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimSpace(text), " ")
	return strings.ToLower(word), strings.TrimSpace(rest)
}

func isQuit(text string) bool {
	word, rest := cutWord(text)
	return rest == "" && slices.Contains([]string{"q", "quit", "exit"}, word)
}

// readLines returns a function that waits for the next line, but not past the context's end.
func readLines(ctx context.Context, in io.Reader) func() (string, error) {
	reader := bufio.NewReaderSize(in, maxTyped+len("\r\n"))
	return func() (string, error) {
		var text []byte
		read := make(chan error, 1)
		go func() {
			line, long, err := reader.ReadLine()
			// Each line is decoded alone, since a decoder would wait for more than a short first one.
			for text, _ = io.ReadAll(notation.Decode(strings.NewReader(string(line)))); long; err = errLongLine {
				_, long, _ = reader.ReadLine()
			}
			read <- err
		}()
		select {
		case err := <-read:
			return strings.TrimSpace(string(text)), err
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}

// A reply answers one line, or with Line 0 the start. It has an Error or an Analysis.
type reply struct {
	Line    int    `json:"line"`
	Message string `json:"message,omitempty"`
	Error   string `json:"error,omitempty"`
	*board.Analysis
}

// Lines advises on the game as it stands, and again after each line of input. A
// bad line changes nothing. Its message goes to complaints, unless it is JSON.
func (v *Advisor) Lines(ctx context.Context, in io.Reader, out, complaints io.Writer, asJSON bool) error {
	tell := func(r reply, word string) (err error) {
		switch {
		case asJSON:
			return json.NewEncoder(out).Encode(r)
		case r.Error != "":
			fmt.Fprintf(complaints, "battleship: line %d: %s\n", r.Line, results.Printable(r.Error))
		case word == "help":
			_, err = fmt.Fprint(out, commandHelp+"board            draw the heat map\n\n")
		case word == "board":
			_, err = fmt.Fprintln(out, ansi.Strip(HeatMap(r.Analysis, false)))
		default:
			_, err = fmt.Fprintln(out, when(r.Line == 0, v.heading)+when(r.Message != "", results.Printable(r.Message)+"\n")+Advice(r.Analysis))
		}
		return err
	}
	first, err := board.Analyze(ctx, v.sheet().Record, v.question())
	if err == nil {
		err = tell(reply{Analysis: first}, "")
	}
	next := readLines(ctx, in)
	for number := 1; err == nil; number++ {
		r := reply{Line: number}
		text, fault := next()
		word, _ := cutWord(text)
		switch {
		case errors.Is(fault, io.EOF) || isQuit(text):
			return v.file.failed
		case fault == nil:
			r.Message, r.Analysis, fault = v.answer(ctx, when(word != "board" && word != "help", text))
		case !errors.Is(fault, errLongLine):
			return fault
		}
		if fault != nil {
			r.Error = fault.Error()
		}
		if err = ctx.Err(); err == nil {
			err = tell(r, word)
		}
	}
	return err
}

// answer does what a line says and advises on the outcome. If there is no advice
// for that, as after a correction that contradicts a later shot, it takes the line back.
func (v *Advisor) answer(ctx context.Context, text string) (said string, a *board.Analysis, err error) {
	before := v.history
	if said, err = v.command(ctx, text, v.add); err != nil {
		return "", nil, err
	}
	if a, err = board.Analyze(ctx, v.sheet().Record, v.question()); err == nil || ctx.Err() != nil {
		return v.saved(said), a, err
	}
	if conflict, ok := errors.AsType[*board.Conflict](err); ok {
		err = fmt.Errorf("with that, %w", conflict)
	}
	v.history = before
	return "", nil, err
}

var blankLines = regexp.MustCompile(`\n{3,}`)

// print stands in for run without a full screen: it prints the page whole after each
// line. A line names a key or its label, or else is typed at the prompt.
func (w *window) print(in io.Reader, out io.Writer) error {
	w.size = image.Pt(80, 40)
	for next := readLines(w.ctx, in); w.ended == nil; {
		for ; len(w.jobs) > 0; w.jobs = w.jobs[1:] {
			w.jobs[0]().(func())()
		}
		p := w.page()
		shown, _ := w.layOut(p)
		if _, err := io.WriteString(out, blankLines.ReplaceAllString(ansi.Strip(shown), "\n\n")+"\n\n"); err != nil {
			return err
		}
		text, err := next()
		i := slices.IndexFunc(p.keys, func(k key) bool {
			return strings.EqualFold(k.name, text) || p.hint == "" && strings.EqualFold(k.label, text)
		})
		switch w.helpFrom = 0; {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil && !errors.Is(err, errLongLine):
			return err
		case w.fail(err):
		case text == "":
			w.press(tea.KeyPressMsg{Code: tea.KeyEnter})
		case i >= 0:
			w.prompt.Reset()
			w.act(p.keys[i].do)
		default:
			w.submit(text)
		}
	}
	return nil
}
