package protocol

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"example.com/battleship/game"
)

const (
	maxMoveBytes = 64 << 10 // of one move, blank space included
	maxQuote     = 100      // bytes of a line in an error
)

// A Fault is what is wrong with a move.
type Fault uint8

// The faults.
const (
	Malformed Fault = iota
	Endless
	OffBoard
	Overlap
	Touch
)

// A MoveError reports a move that cannot be read or cannot be played, and says where.
type MoveError struct {
	Fault Fault
	text  string
}

func (e *MoveError) Error() string { return e.text }

// A Reader takes a player's moves from its output, and never waits for more
// than the move needs. A bad move gives a *MoveError; an error of the input is
// passed on.
type Reader struct {
	protocol Protocol
	in       *bufio.Reader
	rules    game.Rules
	fleet    game.Layout // the ships that were legal
	err      error       // what ended the input

	due    string // the move being read, in words
	place  string // where in its line it is being read, if that has parts
	begun  bool   // whether it has had its first word
	budget int    // the bytes that it may still take
	text   []byte // the input since the start of the line on which the latest move began
	number int    // of that line, from 1
}

// NewReader returns a reader of the moves of one process.
func (p Protocol) NewReader(in io.Reader, rules game.Rules) *Reader {
	return &Reader{protocol: p, in: bufio.NewReader(in), rules: rules, number: 1}
}

// Layout reads the fleet. With an error it returns the ships that were legal.
func (r *Reader) Layout() (game.Layout, error) {
	err := r.protocol.codec().readFleet(r)
	return r.fleet, err
}

// Volley fills a volley with shots.
func (r *Reader) Volley(cells []game.Cell) error { return r.protocol.codec().readShots(r, cells) }

// Rest reads what follows the last move, and reports whether there was any word in it.
func (r *Reader) Rest() bool {
	r.begin("its exit")
	if _, err := r.upTo(isSpace); err == nil {
		// Reading on lets the player finish a write and exit.
		_, _ = r.in.Discard(maxMoveBytes)
	}
	return r.begun
}

// Due describes the move that was being read last.
func (r *Reader) Due() string { return r.due }

// Line returns the line of the latest move that the player began, in quotes,
// or "" if it has printed no word.
func (r *Reader) Line() string {
	text := r.text
	if !bytes.HasSuffix(text, []byte("\n")) {
		ahead, _ := r.in.Peek(r.in.Buffered())
		ahead, _, _ = bytes.Cut(ahead, []byte("\n"))
		text = append(bytes.Clone(text), ahead...)
	}
	if text = bytes.TrimSpace(text); len(text) == 0 {
		return ""
	}
	return quote(string(text))
}

// quote returns the start of a text, safe to print.
func quote(text string) string {
	more := ""
	if len(text) > maxQuote {
		text, more = text[:maxQuote], "..."
	}
	if strings.Contains(text, `"`) && !strings.ContainsFunc(text, func(c rune) bool { return c < ' ' || c > '~' }) {
		return "`" + text + "`" + more
	}
	return strconv.Quote(text) + more
}

// MidWord reports whether the input stands in the middle of a word.
func (r *Reader) MidWord() bool { return len(r.text) > 0 && !isSpace(r.text[len(r.text)-1]) }

func (r *Reader) fault(fault Fault, format string, args ...any) error {
	line := r.Line()
	if r.place != "" {
		return &MoveError{fault, fmt.Sprintf("%s, in %s of line %d, %s", fmt.Sprintf(format, args...), r.place, r.number, line)}
	}
	return &MoveError{fault, fmt.Sprintf(format, args...) + ", in line " + line}
}

func (r *Reader) unexpected() error {
	return &MoveError{Malformed, fmt.Sprintf("expected %s, got line %s", r.due, r.Line())}
}

// cell returns the cell at a row and a column as the protocol counts them.
func (r *Reader) cell(what string, row, column int) (game.Cell, error) {
	first, axes := 0, [2]string{"row", "column"}
	if r.protocol == MindCoding {
		first, axes = 1, [2]string{"x", "y"}
	}
	lastRow, lastColumn := first+r.rules.Rows-1, first+r.rules.Columns-1
	if min(row, column) < first || row > lastRow || column > lastColumn {
		return 0, r.fault(OffBoard, "%s is off the board (%s is %d to %d, %s is %d to %d)", what, axes[0], first, lastRow, axes[1], first, lastColumn)
	}
	return game.At(row-first, column-first), nil
}

// lay adds the next ship, and checks it while its line is still at hand.
func (r *Reader) lay(row, column int, vertical bool) error {
	rules := r.rules
	rules.Fleet = rules.Fleet[:len(r.fleet)+1]
	ship := rules.Fleet[len(r.fleet)]
	origin, err := r.cell("the "+ship.Name, row, column)
	if err != nil {
		return err
	}
	if vertical {
		row += ship.Length - 1
	} else {
		column += ship.Length - 1
	}
	if _, err := r.cell("the end of the "+ship.Name, row, column); err != nil {
		return err
	}
	berth := game.Berth{Origin: origin, Length: uint8(ship.Length), Vertical: vertical && ship.Length > 1}
	switch _, err := game.NewReferee(rules, append(r.fleet, berth)); {
	case r.fleet.Cells().Meets(berth.Cells()):
		return r.fault(Overlap, "%v", err)
	case err != nil:
		return r.fault(Touch, "%v", err)
	}
	r.fleet = append(r.fleet, berth)
	return nil
}

func (r *Reader) begin(due string) { r.due, r.place, r.begun, r.budget = due, "", false, maxMoveBytes }

// numbers reads a move of so many numbers, however they fall on lines.
func (r *Reader) numbers(due string, numbers ...*int) error {
	r.begin(due)
	for _, number := range numbers {
		word, err := r.upTo(isSpace)
		if err != nil {
			return err
		}
		// A number out of range becomes the largest int, which is off any board.
		if *number, err = strconv.Atoi(word); errors.Is(err, strconv.ErrSyntax) {
			return r.unexpected()
		}
	}
	return nil
}

// line reads a move of one line.
func (r *Reader) line(due string) (string, error) {
	r.begin(due)
	return r.upTo(func(c byte) bool { return c == '\n' })
}

// upTo passes over blank space, and reads up to a byte that ends, or the end of input.
func (r *Reader) upTo(ends func(byte) bool) (string, error) {
	var text []byte
	for ; r.err == nil; r.budget-- {
		switch {
		case r.budget <= 0 && r.begun:
			return "", r.fault(Endless, "expected %s, got %d KB without an end", r.due, maxMoveBytes>>10)
		case r.budget <= 0:
			return "", &MoveError{Endless, fmt.Sprintf("expected %s, got %d KB of blank space", r.due, maxMoveBytes>>10)}
		}
		var c byte
		if c, r.err = r.in.ReadByte(); r.err != nil {
			break
		}
		if r.note(c); text != nil && ends(c) {
			return string(text), nil
		} else if text != nil || !isSpace(c) {
			text = append(text, c)
		}
	}
	if text != nil && errors.Is(r.err, io.EOF) {
		return string(text), nil
	}
	return "", r.err
}

// note keeps a byte for quoting. A move's first byte drops the lines before
// its own, and the start of that too if it would fill the quote.
func (r *Reader) note(c byte) {
	if !r.begun && !isSpace(c) {
		r.begun, r.number = true, r.number+bytes.Count(r.text, []byte("\n"))
		r.text = r.text[bytes.LastIndexByte(r.text, '\n')+1:]
		if len(r.text) > maxQuote/2 {
			r.text = nil
		}
	}
	r.text = append(r.text, c)
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }
