package results

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"example.com/battleship/internal/stats"
)

// A Tally takes in the games of a match, given in any order, and keeps one bit
// of each. The same games always give the same Summary.
type Tally struct {
	schedule
	League *League // which has the players' sums, and may have other matches

	before   int       // the league's games that come before this match's
	players  []int     // the league's index of each
	meetings []meeting // one for each pairing

	seen    map[int]uint64  // the games, 64 to a word
	played  map[int]int     // by shard
	waiting map[int][]*Game // the blocks that are not yet closed

	// A sequential test takes whole blocks in order and counts none after its
	// decision, so the number of jobs does not change where it stops.
	test   *stats.TestResult
	tested int
}

// A meeting has the league's indices of its players.
type meeting struct {
	stats.Meeting
	needed [2]stats.Lengths
}

// NewTally returns an empty tally for valid settings, in a league of its own.
func NewTally(settings Settings) *Tally { return (&League{fingerprints: Fingerprints{}}).add(settings) }

// Retest gives the empty tally of two players a sequential test, or none, in place
// of any that their match was played under.
func (t *Tally) Retest(test *stats.Test) {
	if t.test = nil; test != nil {
		t.test = test.Start()
	}
}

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
		t.test.Decision, t.test.LLR = t.test.Decide(t.meetings[0].Blocks)
	}
	return err
}

func (t *Tally) has(number int) bool { return t.seen[number/64]>>(number%64)&1 != 0 }

// Decided reports whether a sequential test has ended the match.
func (t *Tally) Decided() bool { return t.test != nil && t.test.Decision != stats.Undecided }

// count lets a game enter the figures, with the league's number and players.
func (t *Tally) count(g *Game) error {
	l, m := t.League, &t.meetings[t.pairingOf(t.blockOf(g.Number))]
	if t.before > 0 {
		g = new(*g)
		g.Number, g.Sides[0].Player, g.Sides[1].Player = t.before+g.Number, t.players[g.Sides[0].Player], t.players[g.Sides[1].Player]
	}
	if m.Games++; g.Won(0) {
		l.firstMoverWins++
	}
	for i, player := range m.Players {
		seat := g.Seat(player)
		l.players[player].own.add(g, seat, t.Rules.Turn)
		l.players[player].opponents.add(g, 1-seat, t.Rules.Turn)
		if addLength(&m.needed[i], g, seat, t.Rules.Turn); g.Won(seat) {
			m.Wins[i]++
		}
	}
	if l.Counted == nil {
		return nil
	}
	return l.Counted(g)
}

// closeIfWhole lets a block count towards the intervals. The games of one that
// is cut short count only as wins and losses.
func (t *Tally) closeIfWhole(block int) {
	if len(t.waiting[block]) < t.blockSize() {
		return
	}
	var wins [2]int
	for i, player := range t.pairings[t.pairingOf(block)] {
		for _, g := range t.waiting[block] {
			if g.Won(g.Seat(player)) {
				wins[i]++
			}
		}
		t.League.players[t.players[player]].blocks[wins[i]]++
	}
	t.meetings[t.pairingOf(block)].Blocks[wins[0]]++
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
