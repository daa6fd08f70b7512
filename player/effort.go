package player

import (
	"fmt"
	"slices"
	"time"
)

// Effort is the engine's budget of work. It counts steps, not time, so a seed
// replays exactly.
type Effort uint8

// The efforts.
const (
	Normal Effort = iota // searches once the layouts can be listed
	Fast                 // never searches
	Deep                 // searches sooner and wider, on all cores
)

var effortNames = []string{"normal", "fast", "deep"}

func (e Effort) String() string { return effortNames[min(e, Deep)] }

// ParseEffort returns the effort called "fast", "normal" or "deep".
func ParseEffort(name string) (Effort, error) {
	i := slices.Index(effortNames, name)
	if i < 0 {
		return 0, fmt.Errorf("unknown effort %.40q: use fast, normal or deep", name)
	}
	return Effort(i), nil
}

// A budget bounds the search of one move.
type budget struct {
	covers   int  // the most ways of covering the hits that are weighed
	reach    int  // the most layouts that are listed
	work     int  // about the most layouts that are played out, counting every time
	width    int  // the most shots that are compared
	depth    int  // the deepest nesting of play-outs
	parallel bool // whether they are played out at once
}

func (e Effort) budget() budget {
	switch e {
	case Fast:
		return budget{covers: 256}
	case Deep:
		return budget{covers: 4096, reach: 400_000, work: 8_000_000, width: 10, depth: 2, parallel: true}
	}
	return budget{covers: 2048, reach: 25_000, work: 300_000, width: 6, depth: 1}
}

// within cuts the budget to what a slow processor does in the given time.
func (b budget) within(allowed time.Duration) budget {
	b.work = int(min(time.Duration(b.work), allowed/(500*time.Nanosecond)))
	if b.reach = min(b.reach, b.work/max(b.width, 1)); b.reach <= 0 {
		return Fast.budget()
	}
	return b
}
