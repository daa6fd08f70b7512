package report

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/battleship/game"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/stats"
	"example.com/battleship/internal/store/results"
)

const (
	mostFindings = 3
	// A flaw is reported if it costs leastCost shots a game, is sureErrors
	// standard errors from costing nothing, and shows in leastGames games.
	leastCost  = 0.1
	sureErrors = 3
	leastGames = 20
	// An opening is fixed if this share of the player's are the same.
	fixedShare = 0.9
)

// A Finding is a flaw, with what it costs in shots a game.
type Finding struct {
	Kind  string  `json:"kind"`
	Shots float64 `json:"shots"`
	Text  string  `json:"text"`
}

// partFindings take the cost, and the yardstick's name.
var partFindings = [parts]struct{ kind, text string }{
	{"repeats", "It fires at cells that it has tried, which wastes %.1[1]f shots a game. Keep a list of them."},
	{"impossible", "It fires where no ship could lie, which wastes %.1[1]f shots a game. Pass over cells that no ship still afloat fits over."},
	{"hunting", "Its hunt for ships costs %.1f shots a game more than that of %s. Fire where the ships afloat fit in the most ways, and spread the shots."},
	{"finishing", "Finishing wounded ships costs it %.1f shots a game more than it does %s. Follow each hit at once, along the line of the hits."},
	{"last-ship", "Finding the last ship costs it %.1f shots a game more than it does %s. Space the shots by that ship's length."},
}

func sure(cost stats.Estimate) bool {
	return cost.Mean >= leastCost && cost.Mean >= sureErrors*cost.StdErr
}

func (d *Diagnosis) note(kind string, shots float64, text string) {
	d.Findings = append(d.Findings, Finding{kind, shots, text})
}

// find fills in the hiding and the findings.
func (y *Yardstick) find(ctx context.Context, d *Diagnosis, studies []study) error {
	y.findForfeits(d)
	if err := y.findHiding(ctx, d, studies); err != nil {
		return err
	}
	for p := part(0); p < parts && len(d.Shots) > 0 && len(studies) >= leastGames; p++ {
		cost := d.Shots[p].Cost
		excess := cost
		if p.wasted() { // the yardstick wastes some too
			excess = meanOf(studies, func(s *study) float64 { return s.cost[p] - s.beside[p] })
		}
		if sure(excess) {
			d.note(partFindings[p].kind, cost.Mean, fmt.Sprintf(partFindings[p].text, cost.Mean, y.name))
		}
	}
	// What has no price comes first.
	slices.SortStableFunc(d.Findings, func(a, b Finding) int { return cmp.Compare(cmp.Or(b.Shots, math.Inf(1)), cmp.Or(a.Shots, math.Inf(1))) })
	// This one comes last, since only an opponent who studies the player can use it.
	err := y.findOpening(ctx, d)
	d.Findings = d.Findings[:min(len(d.Findings), mostFindings)]
	return err
}

// spread returns the standard deviation of the difference in shots between two
// equals, which turns a lead in shots into a win rate on the bell curve.
func (y *Yardstick) spread() float64 {
	return math.Sqrt2 * y.onRandom.StdErr * math.Sqrt(float64(len(y.randomFleets)))
}

// findForfeits prices forfeits as the lag in shots that loses as many games to an equal.
func (y *Yardstick) findForfeits(d *Diagnosis) {
	p := d.Player
	if p.Count() == 0 {
		return
	}
	usual := slices.MaxFunc(p.First, func(a, b results.Forfeit) int { return cmp.Compare(p.Verdicts[a.Cause], p.Verdicts[b.Cause]) })
	switch shots := y.spread() * distuv.UnitNormal.Quantile((1+float64(p.Count())/float64(p.Games))/2); {
	case p.Verdicts[results.CannotStart] == p.Count() && d.Habits.Fleets == 0:
		d.note("never-started", 0, fmt.Sprintf("It never started, so nothing is known of its play: %s.", results.Printable(usual.Detail)))
	case !p.MeanShots.Finite(): // no number of shots stands for that
		d.note("forfeits", 0, fmt.Sprintf("It played no game to the end: it forfeits %d of %d, most by %s. Mend that first.", p.Count(), p.Games, usual.Cause))
	default:
		d.note("forfeits", shots, fmt.Sprintf("It forfeits %d of its %d games, most by %s, which loses as much as about %.1f shots a game would.", p.Count(), p.Games, usual.Cause, shots))
	}
}

func (y *Yardstick) findHiding(ctx context.Context, d *Diagnosis, studies []study) error {
	if len(studies) == 0 {
		return nil
	}
	var fleets []game.Layout
	var cells []game.Cells
	own, random := map[game.Cells]bool{}, map[game.Cells]bool{}
	for i, s := range studies {
		fleets, cells = append(fleets, s.own().Fleet), append(cells, s.own().Fleet.Cells())
		own[cells[i]], random[y.randomFleets[i].Cells()] = true, true
	}
	lasts, err := y.lasts(ctx, fleets, nil, nil)
	d.Hiding = &Hiding{lasts, y.onRandom, y.onEngine}
	if err != nil || len(studies) < leastGames {
		return err
	}
	if gain := y.onEngine.Minus(lasts); sure(gain) {
		wins := distuv.UnitNormal.CDF(gain.Mean / y.spread())
		text := fmt.Sprintf("Fleets as \"battleship hide\" draws them would last %.1f shots longer against %s. That wins %.0f%% of the games against an equal who fires so, or about %+.0f Elo.",
			gain.Mean, y.name, 100*wins, stats.Elo(min(wins, 0.999)))
		if cost := y.onRandom.Minus(lasts); sure(cost) {
			text += fmt.Sprintf(" Even fleets laid at random would last %.1f longer: use the whole board, the edges too.", cost.Mean)
		}
		d.note("hiding", gain.Mean, text)
	}
	if 2*len(own) > len(random) {
		return nil
	}
	// An opponent who has seen half of its fleets meets the other half.
	half := len(fleets) / 2
	known, err := y.lasts(ctx, fleets[half:], nil, cells[:half])
	if cost := lasts.Minus(known); err == nil && sure(cost) {
		d.note("same-fleets", cost.Mean, fmt.Sprintf(
			"It lays the same fleets again, %d distinct in %d games. An opponent who remembers them would need %.1f shots fewer. Draw each at random, from a new seed.",
			d.Habits.DistinctFleets, d.Habits.Fleets, cost.Mean))
	}
	return err
}

func (y *Yardstick) findOpening(ctx context.Context, d *Diagnosis) error {
	own, beside := d.Habits, d.BesideHabits
	if own.Openings < leastGames/2 || float64(own.UsualOpening) < fixedShare*float64(own.Openings) || 2*beside.UsualOpening > beside.Openings {
		return nil
	}
	var opening game.Cells
	var names []string
	var misses []game.Shot
	for _, c := range []game.Cell(own.usual) {
		opening, names, misses = opening.With(c), append(names, c.String()), append(misses, game.Shot{Cell: c})
	}
	const draws = 20 // for each fleet that is wanted
	var aside []game.Layout
	for i, random := 0, seed.Rand(0, "opening", 0); i < draws*len(y.randomFleets) && len(aside) < len(y.randomFleets); i++ {
		if fleet := y.uniform(random); !fleet.Cells().Meets(opening) {
			aside = append(aside, fleet)
		}
	}
	lasts, err := y.lasts(ctx, aside, misses, nil)
	if cost := lasts.Minus(y.onRandom); err == nil && len(aside) >= leastGames && sure(cost) {
		d.note("same-opening", cost.Mean, fmt.Sprintf(
			"It opens with %s until it hits. An opponent who hides away from those cells would last %.1f shots longer. Break ties at random.",
			strings.Join(names, " "), cost.Mean))
	}
	return err
}
