package report

import (
	"slices"

	"example.com/battleship/game"
)

// A part is what a shot was spent on.
type part int

const (
	repeated   part = iota // a cell that it had tried
	impossible             // a cell where no ship could lie
	hunting                // with no ship wounded, and several afloat
	finishing              // with a ship wounded
	lastShip               // with one ship afloat, not yet wounded
	parts
)

var partNames = [parts]string{"repeats", "where no ship could lie", "hunting", "finishing wounded ships", "finding the last ship"}

func (p part) wasted() bool { return p <= impossible }

// partsOf returns what each shot at a fleet was spent on.
func partsOf(rules game.Rules, fleet game.Layout, shots []game.Shot) ([]part, error) {
	position, err := game.NewPosition(rules)
	if err != nil {
		return nil, err
	}
	k := knowledge{rules: rules, position: position}
	spent := make([]part, len(shots))
	for i, shot := range shots {
		switch {
		case !position.Untried().Has(shot.Cell):
			spent[i] = repeated
			continue
		case shot.Result == game.Miss && !k.possible(shot.Cell):
			spent[i] = impossible
		default:
			spent[i] = stageOf(fleet, position.Hits())
		}
		if err := k.add(shot, fleet); err != nil {
			return nil, err
		}
	}
	return spent, nil
}

func stageOf(fleet game.Layout, hits game.Cells) part {
	afloat := 0
	for _, berth := range fleet {
		if cells := berth.Cells(); !cells.Meets(hits) {
			afloat++
		} else if !cells.Minus(hits).Empty() {
			return finishing
		}
	}
	if afloat > 1 {
		return hunting
	}
	return lastShip
}

// knowledge is what the answers tell a careful player. It looks at one ship at
// a time, so it may miss a wasted shot, but never blames a good one.
type knowledge struct {
	rules    game.Rules
	position *game.Position
	sunk     [game.MaxShips]bool
	wrecks   game.Cells // the cells that surely belong to sunk ships
	berths   []game.Berth
}

func (k *knowledge) possible(c game.Cell) bool {
	for ship := range slices.Backward(k.rules.Fleet) {
		if k.sunk[ship] {
			continue
		}
		for _, b := range k.through(ship, c) {
			if cells := b.Cells(); !cells.Meets(k.wrecks) && !b.Zone(k.rules.Touch).Minus(cells).Meets(k.position.Hits()) {
				return true
			}
		}
	}
	return false
}

// through returns a ship's possible berths over a cell, until the next call.
func (k *knowledge) through(ship int, c game.Cell) []game.Berth {
	k.berths = slices.DeleteFunc(k.position.AppendBerths(k.berths[:0], ship), func(b game.Berth) bool {
		first, last := b.Origin, b.End()
		return c.Row() < first.Row() || c.Row() > last.Row() || c.Column() < first.Column() || c.Column() > last.Column()
	})
	return k.berths
}

func (k *knowledge) add(shot game.Shot, fleet game.Layout) error {
	// Which ship sank is known by its name or its wreck, or by its length if ships cannot lie in a line.
	if err := k.position.Add(shot); err != nil || shot.Result != game.Sunk || shot.Ship == "" && shot.Wreck.Length == 0 && k.rules.Touch == game.TouchAny {
		return err
	}
	ship := slices.IndexFunc(fleet, func(b game.Berth) bool { return b.Cells().Has(shot.Cell) })
	sure := fleet[ship].Cells()
	for _, b := range k.through(ship, shot.Cell) {
		sure = sure.And(b.Cells())
	}
	k.sunk[ship], k.wrecks = true, k.wrecks.Or(sure)
	return nil
}
