package protocol

import (
	"fmt"
	"io"
	"slices"

	"example.com/battleship/game"
)

// mindCoding is the protocol of the MindCoding judge: words, however they fall
// on lines, and cells that count from 1. Its player's end is Play.
type mindCoding struct{}

func (mindCoding) cannotExpress(rules game.Rules) (reasons []string) {
	if rules.Announce != game.AnnounceType {
		reasons = append(reasons, fmt.Sprintf(`"announce: %s", as it names the ship at every sinking and only then (add --announce type)`, rules.Announce))
	}
	if rules.Turn != game.TurnAlternate {
		reasons = append(reasons, fmt.Sprintf(`"turn: %s", as its turns alternate shot by shot and it has no volleys (add --turn alternate)`, rules.Turn))
	}
	if i := slices.IndexFunc(rules.Fleet, func(ship game.Ship) bool { return ambiguous(ship.Name, rules.Fleet) }); i >= 0 {
		reasons = append(reasons, fmt.Sprintf("a ship named %q, as the name could be read as the judge's next line", rules.Fleet[i].Name))
	}
	return reasons
}

// FormatAnswer returns MindCoding's answer to a shot.
func FormatAnswer(answer game.Answer) string {
	return [...]string{game.Miss: "MISSED", game.Hit: "HIT", game.Sunk: "SANK " + answer.Ship}[answer.Result]
}

func (mindCoding) askFleet(game.Rules) string { return "" }

// askShots closes the round before, if there was one.
func (mindCoding) askShots(w *Writer, _ int) (text string) {
	for _, shot := range w.newAnswers() {
		if len(w.incoming) == 0 {
			// Nobody fires back in a bench, but a round needs a shot. These sink no
			// fleet: all the water, and then one cell of a ship, in case there is none.
			w.incoming = append(w.rules.Cells().Minus(w.fleet.Cells()).List(), w.fleet[0].Origin)
		}
		text, w.incoming = FormatAnswer(shot.Answer)+"\n"+FormatCell(w.incoming[0])+"\n", w.incoming[1:]
	}
	return text
}

func (m mindCoding) end(w *Writer, won bool) (text string) {
	if !won {
		return m.askShots(w, 0) + "WINNER 1\n"
	}
	for _, shot := range w.newAnswers() {
		text = FormatAnswer(shot.Answer) + "\n"
	}
	return text + "WINNER 0\n"
}

func (mindCoding) readFleet(r *Reader) error {
	for _, ship := range r.rules.Fleet {
		var x, y, t int
		if err := r.numbers(fmt.Sprintf(`the %s as "x y t"`, ship.Name), &x, &y, &t); err != nil {
			return err
		}
		if t != 0 && t != 1 {
			return r.fault(Malformed, "the direction of the %s must be 0 or 1", ship.Name)
		}
		if err := r.lay(x, y, t == 1); err != nil {
			return err
		}
	}
	return nil
}

func (mindCoding) readShots(r *Reader, volley []game.Cell) error {
	var x, y int
	err := r.numbers(`a shot "x y"`, &x, &y)
	if err == nil {
		volley[0], err = r.cell("the shot", x, y)
	}
	return err
}

func (mindCoding) formatFleet(fleet game.Layout) string  { return FormatLayout(fleet) }
func (mindCoding) formatShots(volley []game.Cell) string { return FormatCell(volley[0]) + "\n" }

func (mindCoding) play(in io.Reader, out, log io.Writer, rules game.Rules, deal Dealer) error {
	layout, shooter, err := deal(rules)
	if err != nil {
		return err
	}
	return Play(in, out, log, rules, layout, shooter)
}
