package stats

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

// Lengths counts games by what they tell of the shots that a player needs.
type Lengths map[length]int

type length struct {
	shots    int32
	finished bool
}

// Add takes in a number of shots that sank a fleet or, in a game that was cut
// short, that would not have been enough.
func (l *Lengths) Add(shots int, finished bool) {
	if *l == nil {
		*l = Lengths{}
	}
	(*l)[length{int32(shots), finished}]++
}

// Mean estimates the shots needed, after Kaplan and Meier: a game that was cut
// short hands its weight on to those that went on longer. Where a game was cut
// must not depend on how well it was going. Mean returns nil if too few were
// finished to tell.
func (l Lengths) Mean() *Estimate {
	var finished, games, longest int
	for length, count := range l {
		if games, longest = games+count, max(longest, int(length.shots)); length.finished {
			finished += count
		}
	}
	share := float64(finished) / float64(games)
	if finished < 2 || share < nearlyAll && (finished < leastFinished || share < leastShare) {
		return nil
	}
	afloat := make([]float64, longest+1) // the chance that so many shots are not enough
	spread := make([]float64, longest+1)
	n, chance, heaviest := float64(games), 1.0, 0.0
	for shots := range int32(longest + 1) {
		d := float64(l[length{shots, true}])
		if d > 0 {
			heaviest = chance / n
		}
		if 0 < d && d < n {
			spread[shots] = d / (n * (n - d))
		}
		chance *= 1 - d/n
		afloat[shots] = chance
		n -= d + float64(l[length{shots, false}])
	}
	if chance > mostUnseen {
		return nil
	}
	var mean, square, variance float64 // the variance of the mean is Greenwood's
	for shots := longest; shots >= 0; shots-- {
		mean += afloat[shots]
		square += afloat[shots] * float64(2*shots+1)
		variance += mean * mean * spread[shots]
	}
	if finished == games { // then it is the plain mean, with the error that a bench gives
		return &Estimate{mean, math.Sqrt(variance * float64(games) / float64(games-1))}
	}
	// Both take the longest games seen for the longest there are. In a bell curve
	// those beyond need about half a standard deviation more, and they are in doubt.
	deviation := math.Sqrt(max(square-mean*mean, 0))
	return &Estimate{mean + chance*deviation/2, math.Hypot(math.Sqrt(variance), max(heaviest, chance)*deviation/2)}
}
