package board

import (
	"fmt"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/notation"
)

// A diagnosis looks for the plainest reason why a position is impossible.
type diagnosis struct {
	record     *notation.Record
	position   *game.Position // at the record's end
	impossible proof
}

func (d diagnosis) name(c game.Cell) string { return d.record.Letters.Cell(c) }

// misnamed says what is wrong with a shot, if the earlier answers about its ship
// are enough to tell.
func (d diagnosis) misnamed(before *game.Position, shot game.Shot) string {
	if before.Finished() {
		return "every ship is already sunk"
	}
	if shot.Wreck.Length > 0 {
		return d.misplaced(before, shot)
	}
	ships := named(d.record.Rules.Fleet, shot.Ship)
	earlier := slices.DeleteFunc(slices.Clone(before.Shots()), func(s game.Shot) bool { return s.Ship != shot.Ship })
	sunk := 0
	for _, s := range earlier {
		if s.Result == game.Sunk {
			sunk++
		}
	}
	switch {
	case len(ships) == 0:
		return ""
	case len(ships) > 1 && sunk == len(ships):
		return fmt.Sprintf("every %s is already sunk", shot.Ship)
	case len(ships) > 1:
		return ""
	case sunk > 0:
		return fmt.Sprintf("the %s is already sunk", shot.Ship)
	}
	places := game.Frames(shot.Cell, ships, d.record.Rules.Cells())
	for _, s := range earlier {
		if !slices.ContainsFunc(places, func(b game.Berth) bool { return b.Cells().Has(s.Cell) }) {
			return fmt.Sprintf("the %s was hit at %s, and cannot reach %s", shot.Ship, d.name(s.Cell), d.name(shot.Cell))
		}
	}
	if shot.Result == game.Hit && len(earlier)+1 == ships[0].Length {
		return fmt.Sprintf("that is the last cell of the %s, so it would sink", shot.Ship)
	}
	return ""
}

// misplaced says what is wrong with a revealed wreck, if the earlier answers are enough to tell.
func (d diagnosis) misplaced(before *game.Position, shot game.Shot) string {
	wreck := shot.Wreck
	if unhit := wreck.Cells().Minus(before.Hits().With(shot.Cell)); !unhit.Empty() {
		return fmt.Sprintf("%s has not been hit, so that ship cannot have sunk", d.name(unhit.First()))
	}
	afloat := len(slices.DeleteFunc(slices.Clone(d.record.Rules.Fleet), func(s game.Ship) bool { return s.Length != int(wreck.Length) }))
	for _, earlier := range before.Shots() {
		if shared := earlier.Wreck.Cells().And(wreck.Cells()); !shared.Empty() {
			return fmt.Sprintf("%s is part of the wreck %s", d.name(shared.First()), d.record.Letters.Berth(earlier.Wreck))
		}
		if earlier.Wreck.Length == wreck.Length {
			afloat--
		}
	}
	if afloat == 0 {
		return fmt.Sprintf("no ship of length %d is afloat", wreck.Length)
	}
	return ""
}

func named(fleet []game.Ship, name string) []game.Ship {
	return slices.DeleteFunc(slices.Clone(fleet), func(s game.Ship) bool { return s.Name != name })
}

func lengths(ships []game.Ship) (shortest, longest int) {
	shortest = game.MaxSide
	for _, ship := range ships {
		shortest, longest = min(shortest, ship.Length), max(longest, ship.Length)
	}
	return shortest, longest
}

// reason returns the reason and, if one hit is to blame, that hit. The suspect,
// if it is a hit, is looked at first.
func (d diagnosis) reason(suspect game.Cell) (reason string, culprit game.Cells) {
	hits := d.position.Hits().List()
	if d.position.Hits().Has(suspect) {
		hits = slices.Insert(hits, 0, suspect)
	}
	covered := game.Layout(slices.Concat(berths.Viable(d.position)...)).Cells()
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
	if reason, culprit = d.surplus(); reason != "" {
		return reason, culprit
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
		if shot.Result == game.Sunk && d.order(c) > d.order(shot.Cell) && longestRun(hits, c).Cells().Has(shot.Cell) {
			return fmt.Sprintf("%s touches the ship sunk at %s, which the rules forbid (touch: %s)", d.name(c), d.name(shot.Cell), rules.Touch)
		}
	}
	return ""
}

// order returns the index of the shot at a cell, or -1 for a drawn cell.
func (d diagnosis) order(c game.Cell) int {
	return slices.IndexFunc(d.position.Shots(), func(s game.Shot) bool { return s.Cell == c })
}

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
		ships, subject = named(ships, answer.Ship), "the "+answer.Ship
	}
	shortest, longest := lengths(ships)
	run := longestRun(hits, c)
	places := game.Frames(c, ships, rules.Cells().Minus(d.position.Misses()))
	afloat := slices.ContainsFunc(places, func(b game.Berth) bool { return b.Cells().Meets(d.position.Untried()) })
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
	case len(places) == 0:
		return fmt.Sprintf("the hit at %s is walled in, with no room for %s", at, subject)
	case !afloat && rules.Announce != game.AnnounceHit:
		return fmt.Sprintf("a ship on %s would be hit all over, but it is not reported sunk", at)
	case answer.Ship != "":
		return fmt.Sprintf("the %s cannot lie on %s and agree with the other answers", answer.Ship, at)
	case d.needsContact():
		return fmt.Sprintf("the ship hit at %s is afloat, and has no room without touching another (touch: %s)", at, rules.Touch)
	}
	return fmt.Sprintf("no ship afloat has room to lie on the hit at %s", at)
}

// crowding gives a reason that concerns the fleet as a whole.
func (d diagnosis) crowding() string {
	rules, size := d.record.Rules, 0
	for i, viable := range berths.Viable(d.position) {
		if size += rules.Fleet[i].Length; len(viable) == 0 {
			return fmt.Sprintf("there is no room left for the %s", rules.Fleet[i].Name)
		}
	}
	if hits := d.position.Hits().Len(); hits > size {
		return fmt.Sprintf("there are %d hits, and the whole fleet has %d cells", hits, size)
	}
	switch {
	case d.needsContact():
		return fmt.Sprintf("the ships would have to touch, which the rules forbid (touch: %s)", rules.Touch)
	case d.position.Hits().Empty():
		return "the misses leave no room for the whole fleet"
	}
	return "the fleet cannot cover every hit, sink as was told and still have room for all its ships"
}

// surplus finds more sunk ships of a length than the fleet has. Where ships may
// touch, it counts only drawn lines that stand alone and are too short for two.
func (d diagnosis) surplus() (reason string, culprit game.Cells) {
	rules := d.record.Rules
	apart := rules.Touch != game.TouchAny
	if !apart && (d.record.Board == nil || len(d.record.Moves) > 0) {
		return "", culprit
	}
	shortest, _ := lengths(rules.Fleet)
	var inFleet, found [game.MaxSide + 1]int
	for _, ship := range rules.Fleet {
		inFleet[ship.Length]++
	}
	sunk := marks(d.record, d.position).Sunk
	if !apart {
		sunk = d.record.Board.Sunk
	}
	for left := sunk; !left.Empty(); {
		ship := longestRun(sunk, left.First())
		left = left.Minus(ship.Cells())
		if !apart && (int(ship.Length) >= 2*shortest || ship.Zone(game.TouchCorners).And(sunk) != ship.Cells()) {
			continue
		}
		if found[ship.Length]++; found[ship.Length] > inFleet[ship.Length] {
			return fmt.Sprintf("the ship sunk at %s is one too many: the fleet has %d of length %d",
				d.record.Letters.Berth(ship), inFleet[ship.Length], ship.Length), culprit.With(ship.End())
		}
	}
	return "", culprit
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
