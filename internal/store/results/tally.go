package results

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"example.com/battleship/internal/stats"
)

// A Tally sums up the games of a match, given in any order, and keeps one bit
// of each. The same games always give the same Summary.
type Tally struct {
	schedule
	// Counted, unless nil, is called with each game as it enters the figures.
	Counted func(*Game) error

	seen    map[int]uint64  // the games, 64 to a word
	played  map[int]int     // by shard
	waiting map[int][]*Game // the blocks that are not yet closed
	totals  []pairingSums

	// A sequential test takes whole blocks in order and counts none after its
	// decision, so the number of jobs does not change where it stops.
	test   *stats.TestResult
	tested int
}

type pairingSums struct {
	players [2]int
	sides   [2]sums
}

// NewTally returns an empty tally for valid settings.
func NewTally(settings Settings) *Tally {
	t := &Tally{schedule: newSchedule(settings), seen: map[int]uint64{}, played: map[int]int{}, waiting: map[int][]*Game{}}
	for _, players := range t.pairings {
		t.totals = append(t.totals, pairingSums{players, [2]sums{newSums(t.blockSize()), newSums(t.blockSize())}})
	}
	if settings.SPRT != nil {
		t.test = settings.SPRT.Start()
	}
	return t
}

// Retest gives the empty tally of two players a sequential test, in place of any
// that their match was played under.
func (t *Tally) Retest(test stats.Test) { t.test = test.Start() }

// Add takes in a game of the match, unless it has it already.
func (t *Tally) Add(g *Game) (err error) {
	if t.has(g.Number) {
		return fmt.Errorf("game %d is repeated", g.Number)
	}
	t.seen[g.Number/64] |= 1 << (g.Number % 64)
	if t.played[t.shardOf(g.Number)]++; t.Decided() {
		return nil
	}
	block := t.blockOf(g.Number)
	if t.waiting[block] = append(t.waiting[block], g); t.test == nil {
		t.closeIfWhole(block)
		return t.count(g)
	}
	for ; !t.Decided() && err == nil && len(t.waiting[t.tested]) == t.blockSize(); t.tested++ {
		for _, g := range t.waiting[t.tested] {
			err = cmp.Or(err, t.count(g))
		}
		t.closeIfWhole(t.tested)
		t.test.Decision, t.test.LLR = t.test.Decide(t.totals[0].sides[0].blocks)
	}
	return err
}

func (t *Tally) has(number int) bool { return t.seen[number/64]>>(number%64)&1 != 0 }

// Tested reports whether the games are under a sequential test.
func (t *Tally) Tested() bool { return t.test != nil }

// Decided reports whether that has ended the match.
func (t *Tally) Decided() bool { return t.Tested() && t.test.Decision != stats.Undecided }

func (t *Tally) count(g *Game) error {
	p := &t.totals[t.pairingOf(t.blockOf(g.Number))]
	for i, player := range p.players {
		p.sides[i].add(g, g.Seat(player), t.Rules.Turn)
	}
	if t.Counted == nil {
		return nil
	}
	return t.Counted(g)
}

// closeIfWhole lets a block count towards the intervals. The games of one that
// is cut short count only as wins and losses.
func (t *Tally) closeIfWhole(block int) {
	if len(t.waiting[block]) < t.blockSize() {
		return
	}
	p := &t.totals[t.pairingOf(block)]
	for i, player := range p.players {
		wins := 0
		for _, g := range t.waiting[block] {
			if g.Won(g.Seat(player)) {
				wins++
			}
		}
		p.sides[i].blocks[wins]++
	}
	delete(t.waiting, block)
}

// Progress returns how many games a shard has, and how many of them the tally has.
func (t *Tally) Progress(shard int) (played, planned int) {
	return t.played[shard], (t.blocksUpTo(shard) - t.blocksUpTo(shard-1)) * t.blockSize()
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
