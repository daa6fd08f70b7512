package protocol

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"example.com/battleship/game"
)

const (
	maxMoveBytes = 64 << 10 // of one ship or shot, blank space included
	maxQuote     = 100      // bytes of a line in a verdict
)

// FormatAnswer returns the judge's answer to a shot.
func FormatAnswer(answer game.Answer) string {
	switch answer.Result {
	case game.Miss:
		return "MISSED"
	case game.Hit:
		return "HIT"
	}
	return "SANK " + answer.Ship
}

// FormatWinner returns the judge's last line.
func FormatWinner(playerWon bool) string {
	if playerWon {
		return "WINNER 0"
	}
	return "WINNER 1"
}

// A Reader is the judge's ear. It takes a player's moves as tokens, however
// they are split over lines, and never waits for more than the move needs.
// An illegal move gives a *Verdict; an error of the input is passed on.
type Reader struct {
	in     *bufio.Reader
	rules  game.Rules
	err    error  // what ended the input
	due    string // the move being read, in words
	begun  bool   // whether that move has had its first word
	budget int    // the bytes that it may still take
	text   []byte // the input since the start of the line on which the latest move began
}

// NewReader returns a reader of one game's moves.
func NewReader(in io.Reader, rules game.Rules) *Reader {
	return &Reader{in: bufio.NewReader(in), rules: rules}
}

// Layout reads the fleet. With an error it returns the ships that were legal.
func (r *Reader) Layout() (game.Layout, error) {
	var layout game.Layout
	for _, ship := range r.rules.Fleet {
		berth, err := r.berth(ship)
		if err == nil {
			err = r.checkClash(layout, berth)
		}
		if err != nil {
			return layout, err
		}
		layout = append(layout, berth)
	}
	return layout, nil
}

// Shot reads a shot.
func (r *Reader) Shot() (game.Cell, error) {
	var x, y int
	if err := r.move(`a shot "x y"`, &x, &y); err != nil {
		return 0, err
	}
	if !r.onBoard(x, y) {
		return 0, r.offBoard("the shot")
	}
	return game.At(x-1, y-1), nil
}

// Rest reads what follows the game, and reports whether there was any word in it.
func (r *Reader) Rest() bool {
	r.begin("nothing")
	if _, err := r.word(); err == nil {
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
	switch text = bytes.TrimSpace(text); {
	case len(text) == 0:
		return ""
	case len(text) > maxQuote:
		return strconv.Quote(string(text[:maxQuote])) + "..."
	}
	return strconv.Quote(string(text))
}

// MidWord reports whether the input stands in the middle of a word.
func (r *Reader) MidWord() bool { return len(r.text) > 0 && !isSpace(r.text[len(r.text)-1]) }

func (r *Reader) berth(ship game.Ship) (game.Berth, error) {
	var x, y, t int
	if err := r.move(fmt.Sprintf(`the %s as "x y t"`, ship.Name), &x, &y, &t); err != nil {
		return game.Berth{}, err
	}
	if t != 0 && t != 1 {
		return game.Berth{}, Forfeit(Garbage, "the direction of the %s must be 0 or 1, in line %s", ship.Name, r.Line())
	}
	if !r.onBoard(x, y) || !r.onBoard(x+t*(ship.Length-1), y+(1-t)*(ship.Length-1)) {
		return game.Berth{}, r.offBoard("the " + ship.Name)
	}
	return game.Berth{Origin: game.At(x-1, y-1), Length: uint8(ship.Length), Vertical: t == 1}, nil
}

// checkClash asks the referee after each ship, while its line is still at hand.
func (r *Reader) checkClash(laid game.Layout, berth game.Berth) error {
	rules := r.rules
	rules.Fleet = rules.Fleet[:len(laid)+1]
	_, err := game.NewReferee(rules, append(laid, berth))
	if err == nil {
		return nil
	}
	cause := Touch
	if laid.Cells().Meets(berth.Cells()) {
		cause = Overlap
	}
	return Forfeit(cause, "%v, in line %s", err, r.Line())
}

func (r *Reader) onBoard(x, y int) bool {
	return x >= 1 && x <= r.rules.Rows && y >= 1 && y <= r.rules.Columns
}

func (r *Reader) offBoard(what string) error {
	return Forfeit(OffBoard, "%s is off the board (x is 1 to %d, y is 1 to %d), in line %s", what, r.rules.Rows, r.rules.Columns, r.Line())
}

func (r *Reader) begin(due string) { r.due, r.begun, r.budget = due, false, maxMoveBytes }

func (r *Reader) move(due string, numbers ...*int) error {
	r.begin(due)
	for _, number := range numbers {
		word, err := r.word()
		if err != nil {
			return err
		}
		// A number out of range becomes the largest int, which is off any board.
		if *number, err = strconv.Atoi(word); errors.Is(err, strconv.ErrSyntax) {
			return Forfeit(Garbage, "expected %s, got line %s", due, r.Line())
		}
	}
	return nil
}

func (r *Reader) word() (string, error) {
	var word []byte
	for ; r.err == nil; r.budget-- {
		if r.budget <= 0 {
			return "", r.endless()
		}
		var c byte
		if c, r.err = r.in.ReadByte(); r.err != nil {
			break
		}
		r.note(c)
		if !isSpace(c) {
			word = append(word, c)
		} else if word != nil {
			return string(word), nil
		}
	}
	if word != nil && errors.Is(r.err, io.EOF) {
		return string(word), nil
	}
	return "", r.err
}

func (r *Reader) endless() error {
	if !r.begun {
		return Forfeit(EndlessLine, "expected %s, got %d KB of blank space", r.due, maxMoveBytes>>10)
	}
	return Forfeit(EndlessLine, "expected %s, got %d KB without an end, in line %s", r.due, maxMoveBytes>>10, r.Line())
}

// note keeps a byte for quoting. A move's first byte drops the lines before
// its own, and the start of that too if it would fill the quote.
func (r *Reader) note(c byte) {
	if !r.begun && !isSpace(c) {
		r.begun = true
		r.text = r.text[bytes.LastIndexByte(r.text, '\n')+1:]
		if len(r.text) > maxQuote/2 {
			r.text = nil
		}
	}
	r.text = append(r.text, c)
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }
