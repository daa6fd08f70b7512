package results

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
)

// A League is a match together with those of its late entrants. A name stands
// for the same player in all of them, and each has pairings of its own. Their
// games are numbered on from one match to the next.
type League struct {
	Matches []*Tally
	Names   []string
	// Unchanged are the players whose fingerprints do not count.
	Unchanged []string
	programs  programs
}

// NewLeague returns the league of one match.
func NewLeague(first *Tally) *League {
	return &League{Matches: []*Tally{first}, Names: first.Names(), programs: programs{}}
}

// LargestFirst orders matches so that a league keeps the numbers of its games
// when late entrants join it, and shards by their games.
func LargestFirst(a, b Settings) int {
	return cmp.Or(cmp.Compare(len(newSchedule(b).pairings), len(newSchedule(a).pairings)), cmp.Compare(a.Shard.Index, b.Shard.Index))
}

// Join makes a match part of the league, unless it is already, or says why it cannot be.
func (l *League) Join(s Settings) error {
	if l.matchOf(s) < 0 {
		if err := l.admit(s); err != nil {
			return err
		}
	}
	return l.programs.add(s, l.Unchanged...)
}

// admit adds the match of a late entrant.
func (l *League) admit(s Settings) error {
	first, late, names := l.Matches[0], NewTally(s), s.Names()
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
		names := match.Names()
		for _, p := range match.pairings {
			met[[2]string{names[p[0]], names[p[1]]}], met[[2]string{names[p[1]], names[p[0]]}] = true, true
		}
	}
	for _, p := range late.pairings {
		if met[[2]string{names[p[0]], names[p[1]]}] {
			return fmt.Errorf("%w\n%q and %q have met already; a late entrant plays only its own pairings, with --gauntlet", foreign, names[p[0]], names[p[1]])
		}
	}
	l.Matches = append(l.Matches, late)
	for _, name := range names {
		if !slices.Contains(l.Names, name) {
			l.Names = append(l.Names, name)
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

func (l *League) matchOf(s Settings) int {
	return slices.IndexFunc(l.Matches, func(t *Tally) bool { return s.sameMatch(t.Settings) == nil })
}

// Read adds the games of a file whose match has joined. Unless each is nil, it
// is called with them, their numbers and players being those of the league.
func (l *League) Read(r *Reader, each func(*Game) error) error {
	match := l.matchOf(r.Settings())
	if each == nil {
		return r.AddTo(l.Matches[match], nil)
	}
	before, players := l.place(match)
	return r.AddTo(l.Matches[match], func(g *Game) error {
		renamed := *g
		renamed.Number += before
		for i, side := range g.Sides {
			renamed.Sides[i].Player = players[side.Player]
		}
		return each(&renamed)
	})
}

// place returns how many games come before those of a match, and the index in
// Names of each of its players.
func (l *League) place(match int) (before int, players []int) {
	for _, earlier := range l.Matches[:match] {
		before += earlier.total()
	}
	for _, name := range l.Matches[match].Names() {
		players = append(players, slices.Index(l.Names, name))
	}
	return before, players
}

// pairings yields the totals of each, in the league's terms.
func (l *League) pairings() iter.Seq[pairingSums] {
	return func(yield func(pairingSums) bool) {
		for match, tally := range l.Matches {
			before, players := l.place(match)
			for _, p := range tally.totals {
				for i := range p.sides {
					p.players[i], p.sides[i].Forfeits = players[p.players[i]], p.sides[i].renumbered(func(game int) int { return before + game })
				}
				if !yield(p) {
					return
				}
			}
		}
	}
}
