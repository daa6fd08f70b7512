package protocol

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"example.com/battleship/game"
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

// play needs a shooter with the method StartFrom, as a board does not show the
// order of its shots, nor where wrecks that touch part.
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
		position, err := readBoard(words, rules)
		if err != nil {
			return err
		}
		shooter.(interface{ StartFrom(*game.Position) }).StartFrom(position)
		move = formatPair(shooter.Aim()) + "\n"
	}
	_, err = io.WriteString(out, move)
	return err
}

// readBoard starts at the word that gives the size.
func readBoard(words *bufio.Scanner, rules game.Rules) (*game.Position, error) {
	if words.Text() != strconv.Itoa(rules.Rows) {
		return nil, fmt.Errorf("line 1 of the judge's: expected INIT or the board's size %d, got %.40q", rules.Rows, words.Text())
	}
	var cells [len(hackerRankSymbols)]game.Cells
	for row := range rules.Rows {
		if !words.Scan() || len(words.Text()) != rules.Columns || strings.Trim(words.Text(), hackerRankSymbols) != "" {
			return nil, fmt.Errorf("line %d of the judge's: expected a row of %d of %q, got %.40q", row+2, rules.Columns, hackerRankSymbols, words.Text())
		}
		for column, symbol := range words.Text() {
			kind := strings.IndexRune(hackerRankSymbols, symbol)
			cells[kind] = cells[kind].With(game.At(row, column))
		}
	}
	if cells[untriedSymbol].Empty() {
		return nil, errors.New("the board has no cell left to fire at")
	}
	return game.DrawnPosition(rules, cells[missSymbol], cells[hitSymbol], cells[wreckSymbol])
}
