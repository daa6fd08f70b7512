package protocol

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/battleship/game"
)

// This file is how a bot hears a judge whose exact words are not known. Its twin
// is mindcoding.c in package export, whose tests hold the two together.

// WordRoom is the most bytes of a word that count. A ship's name has no more.
const WordRoom = 160

// nextWord returns the next run of letters and digits, or "" at the end of the
// input. ASCII is put in lower case, and any other byte counts as a letter.
func nextWord(in io.ByteReader) (string, error) {
	var word []byte
	for {
		c, err := in.ReadByte()
		if c >= 'A' && c <= 'Z' {
			c += 'a' - 'A'
		}
		switch {
		case err == nil && (c >= '0' && c <= '9' || c >= 'a' && c <= 'z' || c >= utf8.RuneSelf):
			word = append(word[:min(len(word), WordRoom-1)], c)
		case word != nil || errors.Is(err, io.EOF):
			return string(word), nil
		case err != nil:
			return "", err
		}
	}
}

// Spoken returns a name as a bot hears it: each of its words, followed by a blank.
func Spoken(name string) (words string) {
	for in := strings.NewReader(name); ; {
		word, _ := nextWord(in)
		if word == "" {
			return words
		}
		words += word + " "
	}
}

// ambiguous reports whether a bot could not tell where a name ends.
func ambiguous(name string, fleet []game.Ship) bool {
	name = Spoken(name)
	return strings.Contains(" "+name, " winner ") || slices.ContainsFunc(fleet, func(shorter game.Ship) bool {
		rest, extends := strings.CutPrefix(name, Spoken(shorter.Name))
		next, _, _ := strings.Cut(rest, " ")
		return extends && isNumber(next)
	})
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// A listener has the judge's words.
type listener struct {
	words chan spokenWord
	done  chan struct{} // closed when no more are wanted
	next  spokenWord    // heard and not yet used
	over  bool          // by WINNER or the end of the input
}

type spokenWord struct {
	text string
	err  error
}

func listen(in io.Reader) *listener {
	l := &listener{words: make(chan spokenWord), done: make(chan struct{})}
	go func() {
		for buffered := bufio.NewReader(in); ; {
			text, err := nextWord(buffered)
			select {
			case l.words <- spokenWord{text, err}:
			case <-l.done:
				return
			}
		}
	}()
	return l
}

// await makes sure of a next word, unless the deadline passes first.
func (l *listener) await(deadline <-chan time.Time) {
	if l.next.text == "" {
		select {
		case l.next = <-l.words:
			l.over = l.next.text == "" || l.next.text == "winner"
		case <-deadline:
		}
	}
}

// A round is what the judge says after our shot.
type round struct {
	answer   game.Answer // a miss unless answered
	answered bool
	theirs   game.Cells // its own shot, if that is on the board
}

var resultWords = map[string]game.Result{"missed": game.Miss, "miss": game.Miss, "hit": game.Hit, "sank": game.Sunk, "sunk": game.Sunk}

// hearRound reads up to the judge's own shot, which is two numbers.
//
// The last result before them is the answer, so SANK may follow HIT, and an
// answer to the judge's previous shot may come first. After SANK, words that
// spell a ship's name give that ship. Any other word is passed over, and so are
// two numbers before any word, such as an echo of our shot, if more follows them.
func (l *listener) hearRound(rules game.Rules) (r round) {
	var name string
	var numbers []int
	for worded := false; len(numbers) < 2; {
		if l.await(nil); l.over {
			return r
		}
		word := l.next.text
		l.next.text = ""
		result, isResult := resultWords[word]
		inName := r.answer.Result == game.Sunk && slices.ContainsFunc(rules.Fleet, func(s game.Ship) bool {
			return strings.HasPrefix(Spoken(s.Name), name+word+" ")
		})
		// A number that opens a name, as in "3-ship", may yet be the row of a shot.
		switch {
		case isNumber(word) && (name == "" || !inName):
			number, _ := strconv.Atoi(word) // one that is too large is off any board
			numbers = append(numbers, number)
		case inName:
			numbers = nil
		case isResult:
			r.answer, r.answered, name, numbers = game.Answer{Result: result}, true, "", nil
		}
		if inName {
			name += word + " "
			r.answer.Ship = shipCalled(name, rules.Fleet)
		}
		if worded = worded || !isNumber(word); !worded && len(numbers) == 2 {
			if l.await(time.After(Patience)); l.next.text != "" {
				numbers = nil
			}
		}
	}
	if row, column := numbers[0], numbers[1]; min(row, column) >= 1 && row <= rules.Rows && column <= rules.Columns {
		r.theirs = r.theirs.With(game.At(row-1, column-1))
	}
	return r
}

// shipCalled returns the name that is spoken so, or "".
func shipCalled(spoken string, fleet []game.Ship) string {
	for _, ship := range fleet {
		if Spoken(ship.Name) == spoken {
			return ship.Name
		}
	}
	return ""
}
