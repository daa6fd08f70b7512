// Package protocol has the wire formats between a judge and a player, each from
// both ends. What a bad move costs is for the judge to say.
package protocol

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/player"
)

// A Protocol is a wire format. A pointer to one is a command-line flag.
type Protocol uint8

// The protocols.
const (
	MindCoding Protocol = iota
	JSON
	HackerRank
)

// Names returns the name of each protocol, the default first.
func Names() []string { return []string{"mindcoding", "json", "hackerrank"} }

func (p Protocol) String() string { return Names()[p] }

// Type names a flag's value in the help.
func (Protocol) Type() string { return "string" }

// Set takes one of Names.
func (p *Protocol) Set(name string) error {
	i := slices.Index(Names(), name)
	if i < 0 {
		return fmt.Errorf("the protocols are %s", strings.Join(Names(), ", "))
	}
	*p = Protocol(i)
	return nil
}

// A codec turns what each end has to say into the lines of one protocol, and back.
type codec interface {
	// cannotExpress lists what it has no words for in the rules.
	cannotExpress(game.Rules) []string

	askFleet(game.Rules) string
	askShots(w *Writer, count int) string
	end(w *Writer, won bool) string
	readFleet(r *Reader) error
	readShots(r *Reader, volley []game.Cell) error

	formatFleet(game.Layout) string
	formatShots([]game.Cell) string
	play(in io.Reader, out, log io.Writer, rules game.Rules, deal Dealer) error
}

func (p Protocol) codec() codec { return [...]codec{mindCoding{}, jsonLines{}, hackerRank{}}[p] }

// ProcessPerMove reports whether a player's process makes one move and ends.
func (p Protocol) ProcessPerMove() bool { return p == HackerRank }

// FirstMoverOnly reports whether every player is spoken to as if it moved first.
// A second mover then hears each of its opponent's shots one round late:
//
//	the game        A1 B1 A2 B2 A3
//	what A is shown A1 B1 A2 B2 A3
//	what B is shown    B1 A1 B2 A2 B3 A3
func (p Protocol) FirstMoverOnly() bool { return p == MindCoding }

// Check says why the protocol cannot express the rules, or returns nil.
func (p Protocol) Check(rules game.Rules) error {
	reasons := p.codec().cannotExpress(rules)
	if reasons == nil {
		return nil
	}
	return fmt.Errorf("the %s protocol cannot express %s. The json protocol carries every rule set: --protocol json, or cmd,protocol=json:COMMAND for a player",
		p, strings.Join(reasons, ", or "))
}

// FormatFleet returns the lines with which a player lays these ships.
func (p Protocol) FormatFleet(fleet game.Layout) string { return p.codec().formatFleet(fleet) }

// FormatShots returns the line with which a player calls a volley.
func (p Protocol) FormatShots(volley []game.Cell) string { return p.codec().formatShots(volley) }

// A Dealer returns a player's fleet and shooter for a game. Under salvo the
// shooter must be a player.Volleyer.
type Dealer func(game.Rules) (game.Layout, player.Shooter, error)

// Play is the player's end of one process: a game, or a move. The rules must
// have passed Check, and count only if the judge sends none.
func (p Protocol) Play(in io.Reader, out, log io.Writer, rules game.Rules, deal Dealer) error {
	return p.codec().play(in, out, log, rules, deal)
}

// A Writer words the judge's lines to one player in one game.
type Writer struct {
	codec    codec
	rules    game.Rules
	fleet    game.Layout // the player's own
	shots    []game.Shot // all that it has fired
	answered int         // how many of those it has heard the answer to
	incoming []game.Cell // the opponent's shots that it has not heard of
}

// NewWriter starts the judge's lines of a game.
func (p Protocol) NewWriter(rules game.Rules) *Writer { return &Writer{codec: p.codec(), rules: rules} }

// Laid takes in the player's fleet.
func (w *Writer) Laid(fleet game.Layout) { w.fleet = fleet }

// Fired takes in a shot of the player's.
func (w *Writer) Fired(shot game.Shot) { w.shots = append(w.shots, shot) }

// Received takes in a shot of the opponent's.
func (w *Writer) Received(c game.Cell) { w.incoming = append(w.incoming, c) }

// AskFleet returns the lines that open the game, if any.
func (w *Writer) AskFleet() string { return w.codec.askFleet(w.rules) }

// AskShots returns the lines that tell the news, and call for so many shots.
func (w *Writer) AskShots(count int) string { return w.codec.askShots(w, count) }

// End returns the lines that close the game, if any.
func (w *Writer) End(won bool) string { return w.codec.end(w, won) }

// newAnswers returns each of the player's shots once.
func (w *Writer) newAnswers() []game.Shot {
	news := w.shots[w.answered:]
	w.answered = len(w.shots)
	return news
}

// The symbols of a drawn board stand in a string in this order.
const (
	untriedSymbol = iota
	missSymbol
	hitSymbol
	wreckSymbol
)

// board draws the opponent's waters, a string for each row.
func (w *Writer) board(symbols string) []string {
	var kinds [game.MaxCells]int
	for _, shot := range w.shots {
		kinds[shot.Cell] = max(kinds[shot.Cell], min(missSymbol+int(shot.Result), hitSymbol))
		for i := range int(shot.Wreck.Length) {
			kinds[shot.Wreck.Cell(i)] = wreckSymbol
		}
	}
	rows := make([]string, w.rules.Rows)
	for _, c := range w.rules.Cells().List() {
		rows[c.Row()] += string(symbols[kinds[c]])
	}
	return rows
}
