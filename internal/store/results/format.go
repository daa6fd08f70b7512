package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/stats"
)

// A results file is JSON Lines: a headerLine, then a gameLine for each game.
const (
	formatName    = "battleship-results"
	formatVersion = 3 // each version has only added fields
	headerStart   = `{"format":"` + formatName + `"`
)

type headerLine struct {
	Format       string            `json:"format"`
	Version      int               `json:"version"`
	Rules        map[string]string `json:"rules"`
	Players      []string          `json:"players"`
	Gauntlet     bool              `json:"gauntlet"`
	Judge        bool              `json:"judge,omitempty"`
	Games        int               `json:"games"`
	Series       int               `json:"series,omitempty"`
	Seed         uint64            `json:"seed,string"` // many readers of JSON round large numbers
	Timeout      duration          `json:"timeout"`
	StartTimeout duration          `json:"start_timeout,omitempty"`
	CPU          duration          `json:"cpu_limit,omitempty"`
	Memory       Bytes             `json:"memory_limit,omitempty"`
	Resident     Bytes             `json:"resident_limit,omitempty"`
	Sandbox      string            `json:"sandbox,omitempty"`
	Fingerprints Fingerprints      `json:"fingerprints,omitempty"`
	SPRT         *stats.Test       `json:"sprt,omitempty"`
	Shard        Shard             `json:"shard"`
}

// A duration is written as "1.5s".
type duration time.Duration

func (d duration) MarshalText() ([]byte, error) { return []byte(time.Duration(d).String()), nil }

func (d *duration) UnmarshalText(text []byte) error {
	value, err := time.ParseDuration(string(text))
	if *d = duration(value); err != nil {
		return fmt.Errorf("the limit %.40q is not a duration", text)
	}
	return nil
}

type gameLine struct {
	Game   int        `json:"game"`
	Winner int        `json:"winner"`
	Sides  []sideLine `json:"sides"`
}

type sideLine struct {
	Player      int    `json:"player"`
	Fleet       string `json:"fleet"`
	Shots       string `json:"shots"`
	Nanoseconds int64  `json:"nanoseconds"`
	Usage
	Verdict *Verdict `json:"verdict,omitempty"`
	Stderr  string   `json:"stderr,omitempty"`
}

// encodeLine takes only the types above, which always encode.
func encodeLine(value any) []byte {
	line, _ := json.Marshal(value)
	return append(line, '\n')
}

func encodeHeader(s Settings) []byte {
	return encodeLine(headerLine{
		formatName, formatVersion, s.Rules.Map(), s.Players, s.Gauntlet, s.Judge, s.Games, s.Series, s.Seed,
		duration(s.Timeout), duration(s.StartTimeout), duration(s.CPU), s.Memory, s.Resident, s.Sandbox, s.Fingerprints, s.SPRT, s.Shard,
	})
}

var errNotResults = errors.New("not a results file, as match --out and judge --out write them")

func decodeHeader(line []byte) (Settings, error) {
	var h headerLine
	// A newer header may not decode in full, but still gives its version.
	err := json.Unmarshal(line, &h)
	switch {
	case h.Format != formatName:
		return Settings{}, errNotResults
	case h.Version > formatVersion || h.Version < 1 && err == nil:
		return Settings{}, fmt.Errorf("the file has version %d, and this program reads versions 1 to %d", h.Version, formatVersion)
	case err != nil:
		return Settings{}, err
	}
	s := Settings{Players: h.Players, Gauntlet: h.Gauntlet, Judge: h.Judge, Games: h.Games, Series: h.Series, Seed: h.Seed, SPRT: h.SPRT, Shard: h.Shard}
	s.Limits = Limits{time.Duration(h.Timeout), time.Duration(h.StartTimeout), time.Duration(h.CPU), h.Memory, h.Resident}
	s.Sandbox, s.Fingerprints = h.Sandbox, Fingerprints{}
	maps.Copy(s.Fingerprints, h.Fingerprints)
	for _, key := range game.Keys() {
		if h.Rules[key] == "" {
			return s, fmt.Errorf("the rules have no %s", key)
		}
	}
	if s.Rules, err = s.Rules.With(h.Rules); err != nil {
		return s, err
	}
	return s, s.Validate()
}

// Line returns the game as a line of a results file.
func (g *Game) Line() []byte {
	line := gameLine{Game: g.Number, Winner: g.Winner}
	for _, side := range g.Sides {
		s := sideLine{side.Player, formatFleet(side.Fleet), formatShots(side.Shots), int64(side.Time), side.Usage, side.Verdict, ""}
		if side.Verdict != nil {
			s.Stderr = side.Stderr
		}
		line.Sides = append(line.Sides, s)
	}
	return encodeLine(line)
}

func formatFleet(fleet game.Layout) string {
	berths := make([]string, len(fleet))
	for i, berth := range fleet {
		berths[i] = berth.String()
	}
	return strings.Join(berths, " ")
}

func formatShots(shots []game.Shot) string {
	cells := make([]string, len(shots))
	for i, shot := range shots {
		cells[i] = shot.Cell.String()
	}
	return strings.Join(cells, " ")
}

// decodeGame reads a game and replays it, which gives the shots their answers
// and shows up a damaged line.
func decodeGame(text []byte, plan *schedule) (*Game, error) {
	var line gameLine
	switch err := json.Unmarshal(text, &line); {
	case err != nil:
		return nil, fmt.Errorf("not a game: %w", err)
	case len(line.Sides) != 2 || line.Winner < 0 || line.Winner > 1:
		return nil, errors.New("not a game: it needs two sides, and a winner of 0 or 1")
	case plan.shardOf(line.Game) != plan.Shard.Index:
		return nil, fmt.Errorf("game %d is foreign: it is not in shard %s of this match", line.Game, plan.Shard)
	case plan.seating(line.Game) != [2]int{line.Sides[0].Player, line.Sides[1].Player}:
		return nil, fmt.Errorf("game %d is foreign: this match has other players in it", line.Game)
	}
	g := &Game{Number: line.Game, Winner: line.Winner}
	if err := replay(g, line.Sides, plan.Rules); err != nil {
		return nil, fmt.Errorf("game %d: %w", g.Number, err)
	}
	return g, nil
}

func replay(g *Game, lines []sideLine, rules game.Rules) error {
	fired := lines[0].Shots+lines[1].Shots != ""
	for i, line := range lines {
		fleet, err := parseFleet(line.Fleet, rules)
		switch {
		case err != nil:
			return err
		case line.Nanoseconds < 0:
			return errors.New("a time is negative")
		case line.Verdict != nil && (i == g.Winner && (fired || lines[1-i].Verdict == nil) || !line.Verdict.Cause.Known()):
			return fmt.Errorf("side %d cannot have the verdict %.40q", i, line.Verdict.Cause)
		}
		g.Sides[i] = Side{Player: line.Player, Fleet: fleet, Time: time.Duration(line.Nanoseconds), Usage: line.Usage, Verdict: line.Verdict, Stderr: line.Stderr}
	}
	if g.Forfeited() && !fired {
		return nil
	}
	duel, err := game.NewDuel(rules, g.Sides[0].Fleet, g.Sides[1].Fleet)
	if err != nil {
		return err
	}
	left := [2][]string{strings.Fields(lines[0].Shots), strings.Fields(lines[1].Shots)}
	for i := 0; !duel.Over() && len(left[i]) > 0; i = duel.Turn() {
		cell, err := game.ParseCell(left[i][0])
		if err != nil || !rules.Contains(cell) {
			return fmt.Errorf("%.40q is not a cell of the board", left[i][0])
		}
		duel.Fire(cell)
		g.Sides[i].Shots, left[i] = duel.Shots(i), left[i][1:]
	}
	switch {
	case len(left[0])+len(left[1]) > 0 || max(len(duel.Shots(0)), len(duel.Shots(1))) > MaxShots(rules):
		return errors.New("it has shots out of turn, or after the end of the game")
	case duel.Over() == g.Forfeited() || duel.Over() && duel.Turn() != g.Winner:
		return errors.New("the winner is not the one that the shots make")
	}
	return nil
}

// parseFleet reads the berths of the first ships of the fleet, or of all.
func parseFleet(text string, rules game.Rules) (fleet game.Layout, err error) {
	for word := range strings.FieldsSeq(text) {
		berth, err := game.ParseBerth(word)
		if err != nil {
			return nil, err
		}
		fleet = append(fleet, berth)
	}
	rules.Fleet = rules.Fleet[:min(len(fleet), len(rules.Fleet))]
	_, err = game.NewReferee(rules, fleet)
	return fleet, err
}
