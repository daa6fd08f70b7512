package board

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/internal/seed"
	"example.com/battleship/notation"
)

// A Side is one of the two in a duel, numbered as game.Duel does.
type Side int

// The person fires first.
const (
	You Side = iota
	Opponent
)

func (s Side) String() string { return [...]string{You: "you", Opponent: "opponent"}[s] }

// A MoveError refuses a move that is out of turn, repeated, or after the end.
type MoveError struct{ error }

// A Duel is a person's game against a built-in player. It is not safe for
// concurrent use, but its views and records stay as they are when it moves on.
type Duel struct {
	memory     *Memory
	rules      game.Rules
	opponent   string
	learned    string // as in Setup
	remembered int    // the earlier games that the opponent has learned from
	seed       uint64 // of the opponent's shots
	fleets     [2]game.Layout

	game     *game.Duel
	turns    [][]game.Shot // the two sides' in turn, from yours
	picked   []game.Cell   // for your next volley
	resigned bool
}

// NewDuel starts a duel. The opponent is named as for player.Named. Plain
// "engine" plays by the table's memory, to which the duel is added when it ends.
// Learned is as in Setup.
func (t *Table) NewDuel(ctx context.Context, rules game.Rules, opponent string, fleet game.Layout, learned string) (*Duel, error) {
	if missing := slices.IndexFunc(fleet, notLaid); missing >= 0 && missing < len(rules.Fleet) {
		return nil, fmt.Errorf("the %s is not laid", rules.Fleet[missing].Name)
	}
	strategy, remembered, err := t.Memory.strategy(opponent, rules, learned)
	if err != nil {
		return nil, err
	}
	theirs, err := t.draw(ctx, strategy.Place)
	if err != nil {
		return nil, err
	}
	d := &Duel{memory: &t.Memory, rules: rules, opponent: opponent, learned: learned, remembered: remembered}
	d.fleets, d.seed = [2]game.Layout{slices.Clone(fleet), theirs}, t.random().Uint64()
	d.game, err = game.NewDuel(rules, d.fleets[You], d.fleets[Opponent])
	return d, err
}

// Over reports whether the duel is won or resigned.
func (d *Duel) Over() bool { return d.resigned || d.game.Over() }

// Turn returns the side that fires next or, once the duel is over, the winner.
func (d *Duel) Turn() Side {
	if d.resigned {
		return Opponent
	}
	return Side(d.game.Turn())
}

// Tap fires at a cell or, under salvo, picks it for the volley or drops it.
func (d *Duel) Tap(c game.Cell) error {
	if d.rules.Turn != game.TurnSalvo {
		return d.Fire(c)
	}
	return d.pick(c)
}

func (d *Duel) pick(c game.Cell) (err error) {
	if err := cmp.Or(d.expect(You), d.checkTarget(c)); err != nil {
		return err
	}
	d.picked, err = toggled(d.picked, c, d.game.Volley())
	return err
}

// Fire makes the person's shot or whole volley: that of the cells, or else the picked one.
func (d *Duel) Fire(cells ...game.Cell) error {
	if err := d.expect(You); err != nil {
		return err
	}
	if len(cells) == 0 {
		cells = d.picked
	}
	if len(cells) < d.game.Volley() && d.rules.Turn == game.TurnSalvo {
		return fmt.Errorf("the volley takes %d cells: pick %d more", d.game.Volley(), d.game.Volley()-len(cells))
	}
	if len(cells) != d.game.Volley() {
		return fmt.Errorf("this turn takes %d of your shots together, not %d", d.game.Volley(), len(cells))
	}
	for i, c := range cells {
		if err := d.checkTarget(c); err != nil {
			return err
		}
		if slices.Contains(cells[:i], c) {
			return fmt.Errorf("the volley has %s twice", c)
		}
	}
	d.play(cells)
	return nil
}

// Reply lets the opponent fire one shot or volley. It is a call of its own, so
// that the answer to a person's shot never waits for the opponent's thinking.
func (d *Duel) Reply() error {
	if err := d.expect(Opponent); err != nil {
		return err
	}
	strategy, _, err := d.memory.strategy(d.opponent, d.rules, d.learned)
	if err != nil {
		return err
	}
	// The shooter is made anew each time, so that a duel plays the same whether
	// or not it was saved. It starts alike, but each turn has its own randomness.
	source := rand.NewPCG(d.seed, 0)
	shooter := strategy.NewVolleyer(rand.New(source))
	shots := d.game.Shots(int(Opponent))
	for _, shot := range shots {
		if err := shooter.Observe(shot); err != nil {
			return err
		}
	}
	source.Seed(seed.Derive(d.seed, "turn", len(shots)), 0)
	d.play(shooter.Volley(d.game.Volley()))
	return nil
}

// Resign gives the duel up.
func (d *Duel) Resign() error {
	if err := d.expect(d.Turn()); err != nil {
		return err
	}
	d.resigned = true
	d.play(nil)
	return nil
}

func (d *Duel) expect(side Side) error {
	switch {
	case d.Over():
		return MoveError{errors.New("the game is over")}
	case d.Turn() != side:
		return MoveError{fmt.Errorf("the turn is with %q", d.Turn())}
	}
	return nil
}

func (d *Duel) checkTarget(c game.Cell) error {
	if !d.rules.Contains(c) {
		return fmt.Errorf("%s is off the %s board", c, d.rules.Get("size"))
	}
	if slices.ContainsFunc(d.game.Shots(d.game.Turn()), func(s game.Shot) bool { return s.Cell == c }) {
		return MoveError{fmt.Errorf("you have already fired at %s", c)}
	}
	return nil
}

// play fires at the cells until a fleet is sunk, and remembers a duel that is over.
func (d *Duel) play(cells []game.Cell) {
	d.picked = nil
	for _, c := range cells {
		if !d.Over() {
			d.fire(c)
		}
	}
	if d.Over() && d.opponent == engineName {
		d.memory.keep(d.rules, d.asSeenByOpponent())
	}
}

func (d *Duel) fire(c game.Cell) {
	if len(d.turns)%2 == int(d.Turn()) {
		d.turns = append(d.turns, nil)
	}
	turn := &d.turns[len(d.turns)-1]
	*turn = append(*turn, d.game.Fire(c))
}

func (d *Duel) asSeenByOpponent() memory.Game {
	return memory.Game{Fired: d.game.Shots(int(Opponent)), Received: d.game.Shots(int(You))}
}

// Record returns the shots of one side.
func (d *Duel) Record(side Side) *notation.Record {
	turns := make([][]notation.Move, len(d.turns))
	for i := int(side); i < len(turns); i += 2 {
		for _, shot := range d.turns[i] {
			turns[i] = append(turns[i], notation.Move{Shot: shot})
		}
	}
	return withVolleys(&notation.Record{Rules: d.rules}, turns)
}
