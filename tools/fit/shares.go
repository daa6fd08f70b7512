package main

import (
	"fmt"
	"log"
	"math"

	"gonum.org/v1/gonum/stat"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/count/estimate"
	"example.com/battleship/internal/seed"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

// A rival is a way of hiding, with its share of the opponents, and the mean
// shots within which its fleets must sink, if there is a limit.
type rival struct {
	name           string
	part           odds.Part
	share, ceiling float64
	rounds         int // of games at each corner: more where its ceiling is near
	shots          plane
}

// population returns rivals whose fleets keep apart as often as those of published
// contest bots: 36% have no two ships that meet, and 42% none side by side.
func population(rules game.Rules) []rival {
	return []rival{
		{name: "uniform", share: 0.54, ceiling: 44.3, rounds: 10},
		{name: "human", part: berths.NearBorder(rules, berths.HumanPull), share: 0.15, rounds: 1},
		{name: "border", part: berths.NearBorder(rules, berths.StrongPull), share: 0.04, ceiling: 39.8, rounds: 4},
		{name: "apart", part: odds.Part{Touch: game.TouchNone}, share: 0.23, ceiling: 40.3, rounds: 1},
		{name: "never side by side", part: odds.Part{Touch: game.TouchCorners}, share: 0.04, rounds: 1},
	}
}

// fitShares fits the shares of the default prior's parts.
//
// A share that helps against one way of hiding costs shots against the others.
// So the engine plays each rival at every corner of a box of shares, which is
// where a game tells most about the slopes. A plane is fitted to its mean shots,
// and the shares are chosen on the planes.
func fitShares(s size) string {
	rules := game.Classic()
	rivals := population(rules)
	for i := range rivals {
		r := &rivals[i]
		r.survey(rules, s)
		log.Printf("%s: %.3f shots at the middle, with slopes %.3f", r.name, r.shots[0], r.shots[1:])
	}
	best := choose(rivals)
	for _, r := range rivals {
		log.Printf("%s: %.2f shots expected", r.name, r.shots.at(best))
	}
	border, apart := best.shares()
	return fmt.Sprintf("const borderShare, apartShare = %.3f, %.3f", border, apart)
}

// A point places the shares of the parts near the border and apart in the box
// that is tried, each from -1 to 1.
type point [2]float64

// shares follows a scale of square roots, since a part's first percent matters most.
func (p point) shares() (border, apart float64) {
	between := func(least, most, x float64) float64 {
		root := (math.Sqrt(least)*(1-x) + math.Sqrt(most)*(1+x)) / 2
		return root * root
	}
	return between(0.055, 0.095, p[0]), between(0.2, 0.4, p[1])
}

// prior returns the default prior with the point's shares.
func (p point) prior(rules game.Rules) odds.Prior {
	prior := odds.Default(rules)
	border, apart := p.shares()
	prior[0].Scale, prior[1].Scale, prior[2].Scale = 1-border-apart, border, apart
	return estimate.WithShares(rules, prior)
}

// A plane is a value at the origin, and a slope along each axis.
type plane [3]float64

func (f plane) at(p point) float64 { return f[0] + f[1]*p[0] + f[2]*p[1] }

// planeOf returns the plane of least squares through a function at the corners.
func planeOf(value func(point) float64) (f plane) {
	for _, p := range []point{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		quarter := value(p) / 4
		f = plane{f[0] + quarter, f[1] + quarter*p[0], f[2] + quarter*p[1]}
	}
	return f
}

// survey sets the rival's plane, and lowers its ceiling by twice the plane's error.
func (r *rival) survey(rules game.Rules, s size) {
	games, variance := s.rounds*s.games*r.rounds, 0.0
	r.shots = planeOf(func(p point) float64 {
		luck := seed.Derive(s.seed, fmt.Sprint(r.name, p), 0)
		engine := must(player.NewEngine(rules, player.Options{Prior: p.prior(rules), Effort: player.Fast}))
		fleets := arena.Fleets(must(odds.NewSampler(rules, r.part)).Draw, games, luck)
		mean, spread := stat.MeanVariance(play(rules, engine.NewShooter, fleets, luck), nil)
		variance += spread / float64(16*games)
		return mean
	})
	r.ceiling -= 2 * math.Sqrt(variance)
}

// choose returns the point with the fewest shots on the population, where a shot
// above a ceiling counts many times over.
func choose(rivals []rival) (best point) {
	const steps, penalty = 50, 100
	least := math.Inf(1)
	for n := range (steps + 1) * (steps + 1) {
		p, cost := point{2*float64(n%(steps+1))/steps - 1, 2*float64(n/(steps+1))/steps - 1}, 0.0
		for _, r := range rivals {
			if cost += r.share * r.shots.at(p); r.ceiling > 0 {
				cost += penalty * max(0, r.shots.at(p)-r.ceiling)
			}
		}
		if cost < least {
			best, least = p, cost
		}
	}
	return best
}
