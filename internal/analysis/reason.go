package analysis

import (
	"fmt"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/notation"
)

// A diagnosis looks for the plainest reason why a position is impossible.
type diagnosis struct {
	record     *notation.Record
	position   *game.Position // at the record's end
	impossible proof
}

func (d diagnosis) name(c game.Cell) string { return d.record.Letters.Cell(c) }

// miscount says what is wrong with an answer that needs more ships than are afloat.
func miscount(before *game.Position, answer game.Answer) string {
	if before.Finished() {
		return "every ship is already sunk"
	}
	if answer.Ship == "" {
		return ""
	}
	fleet, sunk := 0, 0
	for _, ship := range before.Rules().Fleet {
		if ship.Name == answer.Ship {
			fleet++
		}
	}
	for _, shot := range before.Shots() {
		if shot.Result == game.Sunk && shot.Ship == answer.Ship {
			sunk++
		}
	}
	switch {
	case sunk < fleet:
		return ""
	case fleet == 1:
		return fmt.Sprintf("the %s is already sunk", answer.Ship)
	}
	return fmt.Sprintf("every %s is already sunk", answer.Ship)
}

// reason returns the reason and, if one hit is to blame, that hit. The suspect,
// if it is a hit, is looked at first.
func (d diagnosis) reason(suspect game.Cell) (reason string, culprit game.Cells) {
	hits := d.position.Hits().List()
	if d.position.Hits().Has(suspect) {
		hits = slices.Insert(hits, 0, suspect)
	}
	var covered game.Cells
	for _, berth := range viableBerths(d.position) {
		covered = covered.Or(berth.Cells())
	}
	for _, c := range hits {
		if reason = d.contact(c); reason != "" {
			return reason, culprit.With(c)
		}
	}
	for _, c := range hits {
		if !covered.Has(c) {
			return d.stranded(c), culprit.With(c)
		}
	}
	return d.crowding(), culprit
}

// contact finds hits that must be two ships which meet in a forbidden way.
func (d diagnosis) contact(c game.Cell) string {
	rules, hits := d.record.Rules, d.position.Hits()
	if rules.Touch == game.TouchAny {
		return ""
	}
	spot := game.Berth{Origin: c, Length: 1}
	if corners := spot.Zone(rules.Touch).Minus(spot.Zone(game.TouchCorners)).And(hits); !corners.Empty() {
		return fmt.Sprintf("the hits at %s and %s would be two ships that touch at a corner, which the rules forbid (touch: none)",
			d.name(corners.First()), d.name(c))
	}
	if hits.Run(c, false).Length > 1 && hits.Run(c, true).Length > 1 {
		return fmt.Sprintf("the hits bend at %s, so two ships would lie side by side, which the rules forbid (touch: %s)", d.name(c), rules.Touch)
	}
	for _, shot := range d.position.Shots() {
		if shot.Result == game.Sunk && shot.Cell != c && d.laterThan(c, shot.Cell) && longestRun(hits, c).Cells().Has(shot.Cell) {
			return fmt.Sprintf("%s touches the ship sunk at %s, which the rules forbid (touch: %s)", d.name(c), d.name(shot.Cell), rules.Touch)
		}
	}
	return ""
}

// order returns the index of the shot at a cell, or -1 for a drawn cell.
func (d diagnosis) order(c game.Cell) int {
	return slices.IndexFunc(d.position.Shots(), func(s game.Shot) bool { return s.Cell == c })
}

func (d diagnosis) laterThan(c, other game.Cell) bool { return d.order(c) > d.order(other) }

func longestRun(cells game.Cells, c game.Cell) game.Berth {
	across, down := cells.Run(c, false), cells.Run(c, true)
	if down.Length > across.Length {
		return down
	}
	return across
}

// stranded says why no ship can lie on a hit.
func (d diagnosis) stranded(c game.Cell) string {
	rules, hits, at := d.record.Rules, d.position.Hits(), d.name(c)
	answer, drawnSunk := game.Answer{Result: game.Hit}, game.Cells{}
	if i := d.order(c); i >= 0 {
		answer = d.position.Shots()[i].Answer
	}
	if d.record.Board != nil {
		drawnSunk = d.record.Board.Sunk
	}
	ships, subject := rules.Fleet, "the shortest ship"
	if answer.Ship != "" {
		ships = slices.DeleteFunc(slices.Clone(ships), func(s game.Ship) bool { return s.Name != answer.Ship })
		subject = "the " + answer.Ship
	}
	shortest, longest, run := ships[0].Length, ships[len(ships)-1].Length, longestRun(hits, c)
	frames := game.Frames(c, ships, rules.Cells().Minus(d.position.Misses()))
	afloat := slices.ContainsFunc(frames, func(b game.Berth) bool { return b.Cells().Meets(d.position.Untried()) })
	switch {
	case drawnSunk.Has(c) && rules.Touch != game.TouchAny && longestRun(drawnSunk, c) != run:
		return fmt.Sprintf("the sunk ship at %s touches a hit, which the rules forbid (touch: %s)", at, rules.Touch)
	case drawnSunk.Has(c):
		run = longestRun(drawnSunk, c)
		return fmt.Sprintf("the sunk ship at %s has length %d, and the fleet has no such ship", d.record.Letters.Berth(run), run.Length)
	case answer.Result == game.Sunk && int(run.Length) < shortest:
		return fmt.Sprintf("%s is %d cells long, but the line of hits through %s is only %d long", subject, shortest, at, run.Length)
	case rules.Touch != game.TouchAny && int(run.Length) > longest:
		return fmt.Sprintf("the line of hits %s is %d long, too long for one ship, and ships may not touch (touch: %s)",
			d.record.Letters.Berth(run), run.Length, rules.Touch)
	case answer.Result == game.Sunk:
		return fmt.Sprintf("no ship that the shot at %s could have sunk lies on the hits before it", at)
	case len(frames) == 0:
		return fmt.Sprintf("the hit at %s is walled in, with no room for %s", at, subject)
	case !afloat && rules.Announce != game.AnnounceHit:
		return fmt.Sprintf("a ship on %s would be hit all over, but it is not reported sunk", at)
	case answer.Ship != "":
		return fmt.Sprintf("the %s cannot lie on %s and agree with the other answers", answer.Ship, at)
	}
	return fmt.Sprintf("no ship afloat has room to lie on the hit at %s", at)
}

// crowding gives a reason that concerns the fleet as a whole.
func (d diagnosis) crowding() string {
	rules, size := d.record.Rules, 0
	for i, ship := range rules.Fleet {
		if size += ship.Length; len(viableBerths(d.position, i)) == 0 {
			return fmt.Sprintf("there is no room left for the %s", ship.Name)
		}
	}
	if hits := d.position.Hits().Len(); hits > size {
		return fmt.Sprintf("there are %d hits, and the whole fleet has %d cells", hits, size)
	}
	if reason := d.surplus(); reason != "" {
		return reason
	}
	switch {
	case d.needsContact():
		return fmt.Sprintf("the ships would have to touch, which the rules forbid (touch: %s)", rules.Touch)
	case d.position.Hits().Empty():
		return "the misses leave no room for the whole fleet"
	}
	return "the fleet cannot cover every hit, sink as was told and still have room for all its ships"
}

// surplus finds more sunk ships of a length than the fleet has. Only where
// ships lie apart does a line of hits show a ship's length.
func (d diagnosis) surplus() string {
	rules := d.record.Rules
	if rules.Touch == game.TouchAny {
		return ""
	}
	var left [game.MaxSide + 1]int
	for _, ship := range rules.Fleet {
		left[ship.Length]++
	}
	inFleet := left
	for sunk := draw(d.record, d.position).Sunk; !sunk.Empty(); {
		ship := longestRun(sunk, sunk.First())
		sunk = sunk.Minus(ship.Cells())
		if left[ship.Length]--; left[ship.Length] < 0 {
			return fmt.Sprintf("%d ships of length %d would be sunk, and the fleet has %d", inFleet[ship.Length]+1, ship.Length, inFleet[ship.Length])
		}
	}
	return ""
}

// needsContact reports whether the touch rule is all that stands in the way.
func (d diagnosis) needsContact() bool {
	if d.record.Rules.Touch == game.TouchAny {
		return false
	}
	touching := *d.record
	touching.Rules.Touch = game.TouchAny
	position, err := touching.Position()
	return err == nil && !d.impossible(position)
}
