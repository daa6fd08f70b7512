package results

import (
	"cmp"
	"slices"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/stats"
)

// A Record is how one player has fared. Rates are in percent, and intervals at 95%.
type Record struct {
	Name            string          `json:"name"`
	Games           int             `json:"games"`
	Wins            int             `json:"wins"`
	WinRate         stats.Number    `json:"win_rate"`
	WinRateInterval stats.Interval  `json:"win_rate_interval"`
	MeanShots       stats.Number    `json:"mean_shots"`        // fired in a game that nobody forfeited
	MeanShotsToWin  stats.Number    `json:"mean_shots_to_win"` // the same, in its wins
	ShotsNeeded     *stats.Estimate `json:"shots_needed"`      // to sink a fleet, counting lost games as cut short; nil under salvo
	FleetLasts      *stats.Estimate `json:"fleet_lasts"`       // the same, of its opponents
	RepeatedShots   int             `json:"repeated_shots"`
	Forfeits
	// The most in one game, for a program.
	CPU          stats.Number `json:"max_cpu_seconds,omitempty"`
	Memory       Bytes        `json:"max_memory_bytes,omitempty"`
	AddressSpace Bytes        `json:"max_address_space_bytes,omitempty"`
}

// Forfeits are the games that a player lost by verdicts.
type Forfeits struct {
	Verdicts map[Cause]int `json:"verdicts"`
	First    []Forfeit     `json:"forfeits"` // of each cause, by game
}

// Note takes in what a side did in a game, if it forfeited.
func (f *Forfeits) Note(number int, side *Side) {
	if side.Verdict == nil {
		return
	}
	*f = f.Listed()
	f.Verdicts[side.Verdict.Cause]++
	forfeit := Forfeit{number, *side.Verdict, side.Stderr}
	if i := slices.IndexFunc(f.First, func(old Forfeit) bool { return old.Cause == forfeit.Cause }); i < 0 {
		f.First = append(f.First, forfeit)
	} else if number < f.First[i].Game {
		f.First[i] = forfeit
	}
	slices.SortFunc(f.First, func(a, b Forfeit) int { return cmp.Compare(a.Game, b.Game) })
}

// Count returns the number of forfeits.
func (f Forfeits) Count() (count int) {
	for _, games := range f.Verdicts {
		count += games
	}
	return count
}

// Listed returns the forfeits in the form that JSON has as lists even if there are none.
func (f Forfeits) Listed() Forfeits {
	if f.Verdicts == nil {
		return Forfeits{map[Cause]int{}, []Forfeit{}}
	}
	return f
}

// A Forfeit is one game lost by a verdict.
type Forfeit struct {
	Game int `json:"game"`
	Verdict
	Stderr string `json:"stderr"`
}

// sums adds up the games of one player, or of its opponents. It holds only whole
// numbers, so the order of the games cannot change a figure.
type sums struct {
	games, wins            int
	whole, wholeShots      int // the games that nobody forfeited
	sinkings, sinkingShots int // its wins among them
	needed                 stats.Lengths
	moves, repeats         int
	time                   time.Duration
	usage                  Usage
	Forfeits
}

func (s *sums) add(g *Game, seat int, turn game.Turn) {
	side := &g.Sides[seat]
	if s.games++; g.Won(seat) {
		s.wins++
	}
	if !g.Forfeited() {
		s.whole, s.wholeShots = s.whole+1, s.wholeShots+len(side.Shots)
		if g.Won(seat) {
			s.sinkings, s.sinkingShots = s.sinkings+1, s.sinkingShots+len(side.Shots)
		}
	}
	s.moves, s.repeats = s.moves+len(side.Shots), s.repeats+side.Repeats()
	s.time, s.usage = s.time+side.Time, s.usage.Most(side.Usage)
	s.Note(g.Number, side)
	addLength(&s.needed, g, seat, turn)
}

// addLength takes in what a game tells of the shots that a side needs. Long games
// are the likeliest to be forfeited, so those count too.
func addLength(needed *stats.Lengths, g *Game, seat int, turn game.Turn) {
	shots, finished := len(g.Sides[seat].Shots), g.Won(seat) && !g.Forfeited()
	switch {
	case shots == 0:
	case turn == game.TurnSalvo:
		// Small volleys waste fewer shots, so a side would look better for losing its ships.
	case turn == game.TurnAgain && !finished:
		// Hits earn shots, so a loser's shots tell how well it was doing. Its misses
		// do not: each turn ends in one. It needed at least those and all the fleet's cells.
		needed.Add(shots+g.Left(seat)-1, false)
	default:
		needed.Add(shots, finished)
	}
}

// record returns the figures of a player, given its opponents' sums in the same games.
func (s *sums) record(name string, winRate stats.Interval, opponents *sums) Record {
	return Record{
		Name: name, Games: s.games, Wins: s.wins,
		WinRate: stats.Ratio(100*s.wins, s.games), WinRateInterval: winRate.Percent(),
		MeanShots: stats.Ratio(s.wholeShots, s.whole), MeanShotsToWin: stats.Ratio(s.sinkingShots, s.sinkings),
		ShotsNeeded: s.needed.Mean(), FleetLasts: opponents.needed.Mean(), RepeatedShots: s.repeats,
		Forfeits: s.Listed(), CPU: stats.Number(s.usage.CPU.Seconds()), Memory: s.usage.Memory, AddressSpace: s.usage.AddressSpace,
	}
}
