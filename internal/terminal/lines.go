package terminal

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"example.com/battleship/game"
	"example.com/battleship/internal/analysis"
	"example.com/battleship/internal/board"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/notation"
)

// This file holds the ways in that need no full screen.

var errLongLine = fmt.Errorf("a line has at most %d bytes", maxTyped)

// A typedLine is a line of input, or why there is none.
type typedLine struct {
	text string
	err  error
}

// readLines returns a function that waits for the next line, but not past the context's end.
func readLines(ctx context.Context, in io.Reader) func() (string, error) {
	reader := bufio.NewReaderSize(in, maxTyped+len("\r\n"))
	return func() (string, error) {
		read := make(chan typedLine, 1)
		go func() {
			text, long, err := reader.ReadLine()
			l := typedLine{strings.TrimSpace(strings.TrimPrefix(string(text), "\ufeff")), err}
			for long {
				_, long, _ = reader.ReadLine()
				l = typedLine{err: errLongLine}
			}
			read <- l
		}()
		select {
		case l := <-read:
			return l.text, l.err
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
	*analysis.Analysis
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
		default:
			_, err = io.WriteString(out, v.prose(r, word)+"\n")
		}
		return err
	}
	first, err := analysis.Analyze(ctx, v.sheet().Record, v.options)
	if err == nil {
		err = tell(reply{Analysis: first}, "")
	}
	next := readLines(ctx, in)
	for number := 1; err == nil; number++ {
		r := reply{Line: number}
		text, fault := next()
		word, _ := cutWord(text)
		switch {
		case errors.Is(fault, io.EOF) || slices.Contains(quitWords, strings.ToLower(text)):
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

func (v *Advisor) prose(r reply, word string) string {
	letters := v.sheet().Record.Letters
	switch {
	case r.Line == 0:
		return v.heading + Advice(r.Analysis, letters)
	case word == "help":
		return commandHelp + "board            draw the heat map\n"
	case word == "board":
		return HeatMap(r.Analysis, letters, false)
	}
	return when(r.Message != "", results.Printable(r.Message)+"\n") + Advice(r.Analysis, letters)
}

func (v *Advisor) obey(ctx context.Context, text string) (string, error) {
	do, err := v.command(v.sheet().Record, text)
	if err != nil {
		return "", err
	}
	if do != nil {
		return do(ctx)
	}
	typed, err := board.ReadTyped(v.sheet().Record, v.Legend, text)
	if err != nil || len(typed.Moves) == 0 {
		return "", err
	}
	return v.enter(typed, false)(ctx)
}

// answer does what a line says and advises on the outcome. If there is no advice
// for that, as after a correction that contradicts a later shot, it takes the line back.
func (v *Advisor) answer(ctx context.Context, text string) (said string, a *analysis.Analysis, err error) {
	history, at := v.history, v.at
	if said, err = v.obey(ctx, text); err != nil {
		return "", nil, err
	}
	if a, err = analysis.Analyze(ctx, v.sheet().Record, v.options); err == nil || ctx.Err() != nil {
		return said, a, err
	}
	refused := v.sheet()
	v.history, v.at = history, at
	v.saveSince(refused, "")
	if placed, ok := errors.AsType[*notation.Error](err); ok && errors.Is(err, game.ErrImpossible) {
		err = fmt.Errorf("with that, %w", placed.Err)
	}
	return "", nil, err
}

// printed shows an app without a full screen: it prints the page whole after each
// line. A line names a key or its label, or else is typed at the prompt.
func printed(in io.Reader, out io.Writer) func(*app) error {
	return func(a *app) error {
		applies, next := make(chan func()), readLines(a.ctx, in)
		a.size = image.Pt(80, 40)
		a.send = func(apply func()) {
			select {
			case applies <- apply:
			case <-a.ctx.Done():
			}
		}
		for a.begin(); a.ended == nil; {
			for a.running > 0 {
				select {
				case apply := <-applies:
					apply()
				case <-a.ctx.Done():
					return a.ctx.Err()
				}
			}
			lines, _ := a.layOut(a.page())
			lines = slices.CompactFunc(lines, func(a, b line) bool { return a == nil && b == nil })
			if _, err := io.WriteString(out, ansi.Strip(render(lines, a.size.X))+"\n\n"); err != nil {
				return err
			}
			switch text, err := next(); {
			case errors.Is(err, io.EOF):
				return nil
			case err != nil && !errors.Is(err, errLongLine):
				return err
			case !a.fail(err):
				a.obey(text)
			}
		}
		return nil
	}
}

func (a *app) obey(text string) {
	p := a.page()
	a.helpFrom = 0
	i := slices.IndexFunc(p.keys, func(k key) bool {
		return strings.EqualFold(k.name, text) || p.hint == "" && strings.EqualFold(k.label, text)
	})
	switch {
	case text == "":
		a.press(tea.KeyPressMsg{Code: tea.KeyEnter})
	case i >= 0:
		a.prompt.Reset()
		p.press(p.keys[i].name, &a.message)
	default:
		a.submit(p, text)
	}
}
