package protocol

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/player"
)

// hackerRank is the protocol of HackerRank's two Battleship challenges. A
// process reads INIT or a board, makes one move, and ends.
type hackerRank struct{}

const hackerRankSymbols = "-mhd"

func (hackerRank) cannotExpress(rules game.Rules) (reasons []string) {
	if rules.Announce != game.AnnounceReveal {
		reasons = append(reasons, fmt.Sprintf(`"announce: %s", as its board shows each wreck and no name (add --announce reveal)`, rules.Announce))
	}
	if rules.Turn == game.TurnSalvo {
		reasons = append(reasons, `"turn: salvo", as it has no volleys (add --turn alternate)`)
	}
	if rules.Rows != rules.Columns {
		reasons = append(reasons, fmt.Sprintf(`"size: %dx%d", as its board is square`, rules.Rows, rules.Columns))
	}
	return reasons
}

func (hackerRank) askFleet(game.Rules) string { return "INIT\n" }

func (hackerRank) askShots(w *Writer, _ int) string {
	return fmt.Sprintf("%d\n%s\n", w.rules.Rows, strings.Join(w.board(hackerRankSymbols), "\n"))
}

func (hackerRank) end(*Writer, bool) string { return "" }

func (hackerRank) readFleet(r *Reader) error {
	for _, ship := range r.rules.Fleet {
		form := "r c:r c"
		if ship.Length == 1 {
			form = "r c"
		}
		ends, err := r.pairs(fmt.Sprintf("the %s as %q", ship.Name, form), 2)
		if err != nil {
			return err
		}
		a, b := ends[0], ends[len(ends)-1]
		rows, columns := max(a[0], b[0])-min(a[0], b[0]), max(a[1], b[1])-min(a[1], b[1])
		if min(rows, columns) != 0 || max(rows, columns) != ship.Length-1 {
			return r.fault(Malformed, "expected %s, a straight ship of length %d, as ships come shortest first", r.due, ship.Length)
		}
		if err := r.lay(min(a[0], b[0]), min(a[1], b[1]), rows > 0); err != nil {
			return err
		}
	}
	return nil
}

func (hackerRank) readShots(r *Reader, volley []game.Cell) error {
	shot, err := r.pairs(`a shot "r c"`, 1)
	if err == nil {
		volley[0], err = r.cell("the shot", shot[0][0], shot[0][1])
	}
	return err
}

// pairs reads a line of one or more "r c", with colons between them.
func (r *Reader) pairs(due string, most int) (pairs [][2]int, err error) {
	line, err := r.line(due)
	if err != nil {
		return nil, err
	}
	for _, pair := range strings.SplitN(line, ":", most) {
		words := strings.Fields(pair)
		if len(words) != 2 {
			return nil, r.unexpected()
		}
		row, errRow := strconv.Atoi(words[0])
		column, errColumn := strconv.Atoi(words[1])
		if errRow != nil || errColumn != nil {
			return nil, r.unexpected()
		}
		pairs = append(pairs, [2]int{row, column})
	}
	return pairs, nil
}

func formatPair(c game.Cell) string { return fmt.Sprint(c.Row(), c.Column()) }

func (hackerRank) formatFleet(fleet game.Layout) (text string) {
	for _, berth := range fleet {
		if berth.Length > 1 {
			text += formatPair(berth.Origin) + ":"
		}
		text += formatPair(berth.End()) + "\n"
	}
	return text
}

func (hackerRank) formatShots(volley []game.Cell) string { return formatPair(volley[0]) + "\n" }

func (h hackerRank) play(in io.Reader, out, _ io.Writer, rules game.Rules, deal Dealer) error {
	words := bufio.NewScanner(in)
	words.Split(bufio.ScanWords)
	if !words.Scan() {
		return words.Err()
	}
	layout, shooter, err := deal(rules)
	if err != nil {
		return err
	}
	move := h.formatFleet(layout)
	if words.Text() != "INIT" {
		board, err := readBoard(words, rules)
		if err != nil {
			return err
		}
		// Wrecks that touch can be told apart in several ways. The first that the
		// rest of the board bears out will do, as the next move looks again.
		for wrecks := range splitWrecks(rules, board[wreckSymbol], rules.Fleet) {
			if _, shooter, err = deal(rules); err != nil {
				return err
			}
			if replay(shooter, board, wrecks) == nil {
				break
			}
		}
		shot := shooter.Aim()
		if !board[untriedSymbol].Has(shot) { // no fleet fits the board
			shot = board[untriedSymbol].First()
		}
		move = formatPair(shot) + "\n"
	}
	_, err = io.WriteString(out, move)
	return err
}

// A board has the cells of each symbol.
type board [len(hackerRankSymbols)]game.Cells

// readBoard starts at the word that gives the size.
func readBoard(words *bufio.Scanner, rules game.Rules) (b board, err error) {
	if words.Text() != strconv.Itoa(rules.Rows) {
		return b, fmt.Errorf("line 1 of the judge's: expected INIT or the board's size %d, got %.40q", rules.Rows, words.Text())
	}
	for row := range rules.Rows {
		if !words.Scan() || len(words.Text()) != rules.Columns || strings.Trim(words.Text(), hackerRankSymbols) != "" {
			return b, fmt.Errorf("line %d of the judge's: expected a row of %d of %q, got %.40q", row+2, rules.Columns, hackerRankSymbols, words.Text())
		}
		for column, symbol := range words.Text() {
			kind := strings.IndexRune(hackerRankSymbols, symbol)
			b[kind] = b[kind].With(game.At(row, column))
		}
	}
	if b[untriedSymbol].Empty() {
		return b, errors.New("the board has no cell left to fire at")
	}
	return b, nil
}

// splitWrecks yields each way to cover just these cells with some of the ships, longer ships first.
func splitWrecks(rules game.Rules, cells game.Cells, ships []game.Ship) iter.Seq[game.Layout] {
	return func(yield func(game.Layout) bool) {
		if cells.Empty() {
			yield(nil)
			return
		}
		for i, ship := range slices.Backward(ships) {
			if i > 0 && ships[i-1].Length == ship.Length {
				continue
			}
			for _, berth := range rules.Berths(ship.Length) {
				if berth.Origin != cells.First() || !berth.Cells().Minus(cells).Empty() {
					continue
				}
				for rest := range splitWrecks(rules, cells.Minus(berth.Cells()), slices.Concat(ships[:i], ships[i+1:])) {
					if !yield(append(rest, berth)) {
						return
					}
				}
			}
		}
	}
}

// replay tells a shooter shots that leave the board, and returns its complaints.
func replay(shooter player.Shooter, b board, wrecks game.Layout) (err error) {
	observe := func(cells game.Cells, answer game.Answer) {
		for _, c := range cells.List() {
			err = errors.Join(err, shooter.Observe(game.Shot{Cell: c, Answer: answer}))
		}
	}
	observe(b[missSymbol], game.Answer{})
	for _, wreck := range wrecks {
		observe(wreck.Cells().Without(wreck.Origin), game.Answer{Result: game.Hit})
		observe(game.Cells{}.With(wreck.Origin), game.Answer{Result: game.Sunk, Wreck: wreck})
	}
	observe(b[hitSymbol], game.Answer{Result: game.Hit})
	return err
}
