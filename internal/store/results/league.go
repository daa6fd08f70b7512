package results

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/battleship/internal/stats"
)

// A League is a match together with those of its late entrants. A name stands
// for the same player in all of them, and each has pairings of its own. Their
// games are numbered on from one match to the next.
type League struct {
	Matches []*Tally
	Names   []string
	// Unchanged are the players whose fingerprints do not count.
	Unchanged []string
	// Counted, unless nil, is called with each game as it enters the figures.
	Counted func(*Game) error

	fingerprints   Fingerprints
	players        []career // one for each of Names
	planned        int
	firstMoverWins int
}

// A career pools a player's games against all its opponents. Where those differ
// in strength, the interval of its blocks errs on the wide side.
type career struct {
	own, opponents sums
	blocks         stats.Blocks
}

// add returns the tally of a further match.
func (l *League) add(s Settings) *Tally {
	t := &Tally{schedule: newSchedule(s), League: l, before: l.planned, seen: map[int]uint64{}, played: map[int]int{}, waiting: map[int][]*Game{}}
	t.Retest(s.SPRT)
	for _, name := range s.Names() {
		if !slices.Contains(l.Names, name) {
			l.Names, l.players = append(l.Names, name), append(l.players, career{blocks: make(stats.Blocks, s.blockSize()+1)})
		}
		t.players = append(t.players, slices.Index(l.Names, name))
	}
	for _, p := range t.pairings {
		t.meetings = append(t.meetings, meeting{Meeting: stats.Meeting{Players: [2]int{t.players[p[0]], t.players[p[1]]}, Blocks: make(stats.Blocks, s.blockSize()+1)}})
	}
	l.Matches, l.planned = append(l.Matches, t), l.planned+t.total()
	return t
}

// LargestFirst orders matches so that a league keeps the numbers of its games
// when late entrants join it, and shards by their games.
func LargestFirst(a, b Settings) int {
	return cmp.Or(cmp.Compare(len(newSchedule(b).pairings), len(newSchedule(a).pairings)), cmp.Compare(a.Shard.Index, b.Shard.Index))
}

// Join makes a match part of the league, unless it is already, or says why it cannot be.
func (l *League) Join(s Settings) error {
	if l.MatchOf(s) == nil {
		if err := l.checkLate(s); err != nil {
			return err
		}
		l.add(s)
	}
	return l.fingerprints.add(s.Fingerprints, l.Unchanged...)
}

// checkLate says why a match is not that of a late entrant, or returns nil.
func (l *League) checkLate(s Settings) error {
	first, names := l.Matches[0], s.Names()
	foreign := s.sameMatch(first.Settings)
	switch {
	case slices.Equal(names, first.Names()) || !s.Rules.Equal(first.Rules) || s.seriesLength() != first.seriesLength(),
		s.Judge || first.Judge || s.SPRT != nil || first.SPRT != nil:
		return foreign
	case !slices.ContainsFunc(names, func(name string) bool { return slices.Contains(l.Names, name) }):
		return errors.Join(foreign, errors.New("it has no player in common with the league"))
	}
	met := map[[2]string]bool{}
	for _, match := range l.Matches {
		for _, m := range match.meetings {
			met[[2]string{l.Names[m.Players[0]], l.Names[m.Players[1]]}] = true
		}
	}
	for _, p := range newSchedule(s).pairings {
		if a, b := names[p[0]], names[p[1]]; met[[2]string{a, b}] || met[[2]string{b, a}] {
			return fmt.Errorf("%w\n%q and %q have met already; a late entrant plays only its own pairings, with --gauntlet", foreign, a, b)
		}
	}
	return nil
}

// Differences says in what a late entrant's games may not have been on the
// league's terms, though they count.
func (l *League) Differences() (notes []string) {
	called := func(t *Tally) string {
		if t.Gauntlet {
			return "the gauntlet of " + t.Names()[0]
		}
		return "the league"
	}
	first, entered := l.Matches[0], map[string]string{}
	for _, match := range l.Matches {
		if match.Limits != first.Limits {
			notes = append(notes, fmt.Sprintf("%s had other limits than %s", called(match), called(first)))
		}
		if match.Sandbox != first.Sandbox && match.Sandbox != "" && first.Sandbox != "" {
			notes = append(notes, fmt.Sprintf("%s had --sandbox %s, and %s %s", called(match), match.Sandbox, called(first), first.Sandbox))
		}
		for i, name := range match.Names() {
			if entered[name] = cmp.Or(entered[name], match.Players[i]); entered[name] != match.Players[i] {
				notes = append(notes, fmt.Sprintf("%q, and %q in %s, count as one player", entered[name], match.Players[i], called(match)))
			}
		}
	}
	return notes
}

// Find returns the index of the player with this name. A program's may go without its "cmd:".
func (l *League) Find(name string) (int, error) {
	for _, kind := range []string{"", "cmd:", "cmd,protocol=json:", "cmd,protocol=hackerrank:"} {
		if i := slices.Index(l.Names, kind+name); i >= 0 {
			return i, nil
		}
	}
	return 0, fmt.Errorf("no player is named %.100q: the players are %q", name, l.Names)
}

// MatchOf returns the tally of a match, or nil if that has not joined.
func (l *League) MatchOf(s Settings) *Tally {
	if i := slices.IndexFunc(l.Matches, func(t *Tally) bool { return s.sameMatch(t.Settings) == nil }); i >= 0 {
		return l.Matches[i]
	}
	return nil
}
