package results

import "math"

// The few games that a weak player finishes are its lucky ones. So unless it
// finished nearly all, an estimate takes leastFinished games and leastShare of all.
const (
	leastFinished = 25
	leastShare    = 0.2
	nearlyAll     = 0.9
	// mostUnseen is the share of games that may be longer than any seen. A tighter
	// bound would pass just the runs that happen to look short.
	mostUnseen = 0.4
)

// lengths counts one side's games by its number of shots.
type lengths []endings

// endings are the games that a side ended with one number of shots.
type endings struct {
	finished int // it sank the last ship with that many
	lost     int // after that many, and so it needed more
	broken   int // the same, by either side's forfeit
}

func (e endings) all() int { return e.finished + e.lost + e.broken }

// endingOf returns how a game ended for one side's shooting.
func endingOf(g *Game, seat int) endings {
	switch {
	case g.Forfeited(): // long games are the likeliest to be, so they must count
		return endings{broken: min(len(g.Sides[seat].Shots), 1)}
	case g.Won(seat):
		return endings{finished: 1}
	}
	return endings{lost: 1}
}

func (l *lengths) add(shots int, more endings) {
	if missing := shots + 1 - len(*l); missing > 0 {
		*l = append(*l, make(lengths, missing)...)
	}
	e := &(*l)[shots]
	e.finished, e.lost, e.broken = e.finished+more.finished, e.lost+more.lost, e.broken+more.broken
}

func (l *lengths) merge(other lengths) {
	for shots, count := range other {
		l.add(shots, count)
	}
}

// totals returns the games of each ending, and their shots.
func (l lengths) totals() (games, shots endings) {
	for n, e := range l {
		games = endings{games.finished + e.finished, games.lost + e.lost, games.broken + e.broken}
		shots = endings{shots.finished + n*e.finished, shots.lost + n*e.lost, shots.broken + n*e.broken}
	}
	return games, shots
}

// mean estimates the shots needed, after Kaplan and Meier: a game that was cut
// short hands its weight on to those that went on longer. It returns nil if too
// few were finished to tell.
func (l lengths) mean() *Estimate {
	total, _ := l.totals()
	finished, games := total.finished, total.all()
	afloat := make([]float64, len(l)) // the chance that so many shots are not enough
	spread := make([]float64, len(l))
	going, chance, heaviest := games, 1.0, 0.0
	for shots, count := range l {
		n, d := float64(going), float64(count.finished)
		if d > 0 {
			heaviest = chance / n
		}
		if 0 < d && d < n {
			spread[shots] = d / (n * (n - d))
		}
		chance *= 1 - d/n
		afloat[shots] = chance
		going -= count.all()
	}
	share := float64(finished) / float64(games)
	if finished < 2 || chance > mostUnseen || share < nearlyAll && (finished < leastFinished || share < leastShare) {
		return nil
	}
	var mean, square, variance float64 // the variance of the mean is Greenwood's
	for shots := len(l) - 1; shots >= 0; shots-- {
		mean += afloat[shots]
		square += afloat[shots] * float64(2*shots+1)
		variance += mean * mean * spread[shots]
	}
	if finished == games {
		return &Estimate{mean, math.Sqrt(variance)}
	}
	// Both take the longest games seen for the longest there are. In a bell curve
	// those beyond need about half a standard deviation more, and they are in doubt.
	deviation := math.Sqrt(max(square-mean*mean, 0))
	return &Estimate{mean + chance*deviation/2, math.Hypot(math.Sqrt(variance), max(heaviest, chance)*deviation/2)}
}
