package results

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/entry"
	"example.com/battleship/internal/stats"
)

// The limits of a match, which keep its arithmetic far from overflow.
const (
	maxPlayers = 500
	maxShards  = 100_000
	// MaxGames is the most games for one pairing or level.
	MaxGames = 1_000_000_000
	// MaxSeries is the most games in a series.
	MaxSeries = 1000
)

// Settings are all that decides the games of a match.
type Settings struct {
	Rules    game.Rules
	Players  []string // as on the command line; see package entry
	Gauntlet bool     // the first player meets the rest, who do not meet each other
	Judge    bool     // a gauntlet in which the first player always moves first, and the rest are levels
	Games    int      // for each pairing
	Series   int      // the games for which built-in players remember; 0 and 1 are no memory
	Seed     uint64
	Limits
	Sandbox      string // auto, on or off; "" in a file from before there was one
	Fingerprints Fingerprints
	SPRT         *stats.Test // nil plays every game
	Shard        Shard
}

// A Shard is share Index, from 1, of Count shares of a match.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Validate reports the first thing wrong with the settings.
func (s Settings) Validate() error {
	switch {
	case len(s.Players) < 2 || len(s.Players) > maxPlayers:
		return fmt.Errorf("a match has 2 to %d players, not %d", maxPlayers, len(s.Players))
	case s.Series < 0 || s.Series > MaxSeries:
		return fmt.Errorf("--series must be 1 to %d, not %d", MaxSeries, s.Series)
	case s.Games < 1 || s.Games > MaxGames:
		return fmt.Errorf("--games must be %d to %d, not %d", s.blockSize(), MaxGames, s.Games)
	case s.Games%s.seriesLength() != 0:
		return fmt.Errorf("--games must be a multiple of --series %d, not %d", s.Series, s.Games)
	case s.Games%s.blockSize() != 0:
		return fmt.Errorf("--games must be even, not %d: games come in pairs, with the first move swapped", s.Games)
	case s.Timeout <= 0:
		return fmt.Errorf("--timeout must be positive, not %s", s.Timeout)
	case s.StartTimeout < 0 || s.CPU < 0 || s.Memory < 0 || s.Resident < 0:
		return errors.New("a limit is negative")
	case s.Judge && (!s.Gauntlet || s.Series > 1 || s.SPRT != nil):
		return errors.New("the judge's games are a plain gauntlet")
	case s.Shard.Index < 1 || s.Shard.Index > s.Shard.Count || s.Shard.Count > maxShards:
		return fmt.Errorf("--shard must be I/N with I from 1 to N and N at most %d, not %s", maxShards, s.Shard)
	case s.SPRT == nil:
	case len(s.Players) > 2:
		return errors.New("--sprt compares two players, not more")
	case s.Shard.Count > 1:
		return errors.New("--sprt cannot go with --shard: it needs every result, in order")
	default:
		if err := s.SPRT.Validate(); err != nil {
			return fmt.Errorf("--sprt: %w", err)
		}
	}
	return cmp.Or(CheckNames(s.Players), s.Rules.Validate())
}

// CheckNames refuses a name that is empty or given twice.
func CheckNames(entries []string) error {
	given := map[string]bool{}
	for _, text := range entries {
		name, player := entry.SplitName(text)
		if name != player && (name == "" || given[name]) {
			return fmt.Errorf("%q: each player needs a name of its own", text)
		}
		given[name] = given[name] || name != player
	}
	return nil
}

// Names returns a distinct name for each player: a repeated one gets its count,
// as in "engine #2".
func (s Settings) Names() []string {
	var names []string
	for _, text := range s.Players {
		given, _ := entry.SplitName(text)
		name := given
		for n := 2; slices.Contains(names, name); n++ {
			name = fmt.Sprintf("%s #%d", given, n)
		}
		names = append(names, name)
	}
	return names
}

// sameMatch returns an error that names each setting in which s is not as
// wanted. Shards of one match are the same match.
func (s Settings) sameMatch(wanted Settings) error {
	var differences []string
	for i := range min(len(s.Players), len(wanted.Players)) {
		if s.Players[i] != wanted.Players[i] && differences == nil {
			differences = append(differences, fmt.Sprintf("among the players %q, not %q", s.Players[i], wanted.Players[i]))
		}
	}
	s.Sandbox, wanted.Sandbox = cmp.Or(s.Sandbox, wanted.Sandbox), cmp.Or(wanted.Sandbox, s.Sandbox)
	want := wanted.described()
	for i, got := range s.described() {
		if got != want[i] {
			differences = append(differences, fmt.Sprintf("%s %s, not %s", got[0], got[1], want[i][1]))
		}
	}
	if differences == nil {
		return nil
	}
	return errors.New("belongs to another match, with other settings: " + strings.Join(differences, "; "))
}

func (s Settings) sameShard(stored Settings) error {
	if stored.Shard != s.Shard {
		return fmt.Errorf("holds shard %s, not %s", stored.Shard, s.Shard)
	}
	return nil
}

// described returns the name and the value of each setting.
func (s Settings) described() [][2]string {
	test := "none"
	if s.SPRT != nil {
		test = fmt.Sprintf("%g,%g", s.SPRT.Elo0, s.SPRT.Elo1)
	}
	list := [][2]string{
		{"players", strconv.Itoa(len(s.Players))},
		{"gauntlet", strconv.FormatBool(s.Gauntlet)},
		{"games", strconv.Itoa(s.Games)},
		{"series", strconv.Itoa(s.seriesLength())},
		{"seed", strconv.FormatUint(s.Seed, 10)},
		{"timeout", s.Timeout.String()},
		{"start timeout", s.StartTimeout.String()},
		{"CPU limit", s.CPU.String()},
		{"memory limit", s.Memory.String()},
		{"resident limit", s.Resident.String()},
		{"sandbox", Printable(s.Sandbox)},
		{"judge", strconv.FormatBool(s.Judge)},
		{"sprt", test},
		{"shards", strconv.Itoa(s.Shard.Count)},
	}
	for _, key := range game.Keys() {
		list = append(list, [2]string{key, strconv.Quote(s.Rules.Get(key))})
	}
	return list
}
