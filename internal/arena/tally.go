package arena

import (
	"fmt"
	"slices"

	"example.com/battleship/internal/stats"
)

// A Tally sums up the games of a match, given in any order, in memory that does
// not grow with their number. The same games always give the same Summary.
type Tally struct {
	schedule
	seen    spans
	waiting map[int][]*Game // the blocks that are not yet counted
	totals  totals

	// A sequential test takes the blocks in order and counts none after its
	// decision, so the number of jobs does not change where it stops.
	tested   int
	decision stats.Decision
	ratio    float64
}

type totals struct {
	firstMoverWins int
	players        []sums
	pairings       []pairingSums
}

type pairingSums struct {
	wins   [2]int
	blocks stats.Blocks // the complete ones, by the wins of the pairing's first player
}

// NewTally returns an empty tally for valid settings.
func NewTally(settings Settings) *Tally {
	t := &Tally{schedule: newSchedule(settings), waiting: map[int][]*Game{}, decision: stats.Undecided}
	for range settings.Players {
		t.totals.players = append(t.totals.players, newSums())
	}
	for range t.pairings {
		t.totals.pairings = append(t.totals.pairings, pairingSums{blocks: make(stats.Blocks, t.blockSize()+1)})
	}
	return t
}

// Add takes in a game of the match, unless it has it already.
func (t *Tally) Add(g *Game) error {
	if t.seen.has(g.Number) {
		return fmt.Errorf("game %d is repeated", g.Number)
	}
	t.seen = t.seen.with(g.Number)
	if t.Decided() {
		return nil
	}
	block := t.blockOf(g.Number)
	t.waiting[block] = append(t.waiting[block], g)
	if t.SPRT == nil {
		t.countIfComplete(block)
		return nil
	}
	for !t.Decided() && t.countIfComplete(t.tested) {
		t.tested++
		t.decision, t.ratio = t.SPRT.Decide(t.totals.pairings[0].blocks)
	}
	if t.Decided() {
		clear(t.waiting)
	}
	return nil
}

// Decided reports whether a sequential test has ended the match.
func (t *Tally) Decided() bool { return t.decision != stats.Undecided }

func (t *Tally) countIfComplete(block int) bool {
	if len(t.waiting[block]) < t.blockSize() {
		return false
	}
	t.count(&t.totals, block)
	delete(t.waiting, block)
	return true
}

// count adds a waiting block to some totals. The games of an incomplete block
// count as wins and losses, but not towards an interval.
func (t *Tally) count(to *totals, block int) {
	index := t.pairingOf(block)
	pairing, games, wins := &to.pairings[index], t.waiting[block], 0
	for _, g := range games {
		for seat := range g.Sides {
			to.players[g.Sides[seat].Player].add(g, seat)
		}
		to.firstMoverWins += 1 - g.Winner
		if g.Sides[g.Winner].Player == t.pairings[index][0] {
			wins++
		}
	}
	pairing.wins[0] += wins
	pairing.wins[1] += len(games) - wins
	if len(games) == t.blockSize() {
		pairing.blocks[wins]++
	}
}

// snapshot returns a copy of the totals that has the waiting games too.
func (t *Tally) snapshot() totals {
	all := totals{firstMoverWins: t.totals.firstMoverWins}
	for _, player := range t.totals.players {
		all.players = append(all.players, player.clone())
	}
	for _, pairing := range t.totals.pairings {
		all.pairings = append(all.pairings, pairingSums{pairing.wins, slices.Clone(pairing.blocks)})
	}
	for block := range t.waiting {
		t.count(&all, block)
	}
	return all
}

// Progress returns how many games a shard has, and how many of them the tally has.
func (t *Tally) Progress(shard int) (played, planned int) {
	numbers := t.numbers(t.blocks(shard))
	for _, s := range t.seen[t.seen.reaching(numbers.first):] {
		if s.first >= numbers.end {
			break
		}
		played += min(s.end, numbers.end) - max(s.first, numbers.first)
	}
	return played, numbers.len()
}
