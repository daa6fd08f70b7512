package results

import (
	"errors"
	"fmt"
	"strings"
)

// A Tally sums up the games of a match, given in any order, in memory that does
// not grow with their number. The same games always give the same Summary.
type Tally struct {
	schedule
	seen    spans
	waiting map[int][]*Game // the blocks that are not yet counted
	totals  []pairingSums

	// A sequential test takes the blocks in order and counts none after its
	// decision, so the number of jobs does not change where it stops.
	tested   int
	decision Decision
	ratio    float64
}

type pairingSums struct {
	players [2]int
	sides   [2]sums
}

// NewTally returns an empty tally for valid settings.
func NewTally(settings Settings) *Tally {
	t := &Tally{schedule: newSchedule(settings), waiting: map[int][]*Game{}, decision: Undecided}
	for _, players := range t.pairings {
		t.totals = append(t.totals, pairingSums{players, [2]sums{{blocks: make(Blocks, t.blockSize()+1)}, {blocks: make(Blocks, t.blockSize()+1)}}})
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
		t.decision, t.ratio = t.SPRT.Decide(t.totals[0].sides[0].blocks)
	}
	if t.Decided() {
		clear(t.waiting)
	}
	return nil
}

// Decided reports whether a sequential test has ended the match.
func (t *Tally) Decided() bool { return t.decision != Undecided }

func (t *Tally) countIfComplete(block int) bool {
	if len(t.waiting[block]) < t.blockSize() {
		return false
	}
	t.totals[t.pairingOf(block)].count(t.waiting[block])
	delete(t.waiting, block)
	return true
}

// count adds the games of a block. Those of an incomplete one count as wins and
// losses, but not towards an interval.
func (p *pairingSums) count(block []*Game) {
	for i, player := range p.players {
		own := &p.sides[i]
		before := own.wins
		for _, g := range block {
			own.add(g, g.Seat(player))
		}
		if len(block) == len(own.blocks)-1 {
			own.blocks[own.wins-before]++
		}
	}
}

// decided returns the number of games that one of the two won.
func (p *pairingSums) decided() float64 { return float64(p.sides[0].wins + p.sides[1].wins) }

// snapshot returns a copy of the totals that has the waiting games too.
func (t *Tally) snapshot() []pairingSums {
	all := make([]pairingSums, len(t.totals))
	for i, p := range t.totals {
		all[i].players = p.players
		all[i].sides[0].merge(&p.sides[0])
		all[i].sides[1].merge(&p.sides[1])
	}
	for block, games := range t.waiting {
		all[t.pairingOf(block)].count(games)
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

// Missing points out the games that the tally lacks. Its error fails a merge
// that lacks a shard, but not a look at one shard or at a match in progress.
func (t *Tally) Missing() (notes []string, err error) {
	var absent []string
	begun, resume := 0, "match --resume plays them"
	if t.Judge {
		resume = "judge --resume plays them"
	}
	for shard := (Shard{1, t.Shard.Count}); shard.Index <= shard.Count && !t.Decided(); shard.Index++ {
		played, planned := t.Progress(shard.Index)
		begun += min(played, 1)
		switch {
		case played == planned:
		case shard.Count == 1:
			notes = append(notes, fmt.Sprintf("%d of %d games are missing; %s", planned-played, planned, resume))
		case played > 0:
			notes = append(notes, fmt.Sprintf("%d of the %d games of shard %s are missing; %s", planned-played, planned, shard, resume))
		default:
			absent = append(absent, shard.String())
		}
	}
	if absent == nil {
		return notes, nil
	}
	const listed = 20
	if len(absent) > listed {
		absent = append(absent[:listed], fmt.Sprintf("and %d more", len(absent)-listed))
	}
	missing := "missing shards: " + strings.Join(absent, ", ")
	if begun > 1 {
		return notes, errors.New(missing)
	}
	return append(notes, missing), nil
}
