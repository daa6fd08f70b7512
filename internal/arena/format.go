package arena

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/stats"
)

// A results file is JSON Lines: a headerLine, then a gameLine for each game.
const (
	formatName    = "battleship-results"
	formatVersion = 1
	headerStart   = `{"format":"` + formatName + `"`
)

type headerLine struct {
	Format   string            `json:"format"`
	Version  int               `json:"version"`
	Rules    map[string]string `json:"rules"`
	Players  []string          `json:"players"`
	Gauntlet bool              `json:"gauntlet"`
	Games    int               `json:"games"`
	Series   int               `json:"series,omitempty"`
	Seed     uint64            `json:"seed,string"` // many readers of JSON round large numbers
	Timeout  string            `json:"timeout"`
	SPRT     *stats.Test       `json:"sprt,omitempty"`
	Shard    Shard             `json:"shard"`
}

type gameLine struct {
	Game   int        `json:"game"`
	Winner int        `json:"winner"`
	Sides  []sideLine `json:"sides"`
}

type sideLine struct {
	Player      int               `json:"player"`
	Fleet       string            `json:"fleet"`
	Shots       string            `json:"shots"`
	Nanoseconds int64             `json:"nanoseconds"`
	Verdict     *protocol.Verdict `json:"verdict,omitempty"`
	Stderr      string            `json:"stderr,omitempty"`
}

func formatRules(rules game.Rules) map[string]string {
	values := map[string]string{}
	for _, key := range game.Keys() {
		values[key] = rules.Get(key)
	}
	return values
}

// encodeLine takes only the types above, which always encode.
func encodeLine(value any) []byte {
	line, _ := json.Marshal(value)
	return append(line, '\n')
}

func encodeHeader(s Settings) []byte {
	return encodeLine(headerLine{
		formatName, formatVersion, formatRules(s.Rules), s.Players, s.Gauntlet, s.Games, s.Series, s.Seed, s.Timeout.String(), s.SPRT, s.Shard,
	})
}

var errNotResults = errors.New("not a results file, as match --out writes them")

func decodeHeader(line []byte) (Settings, error) {
	var h headerLine
	// A newer header may not decode in full, but still gives its version.
	err := json.Unmarshal(line, &h)
	switch {
	case h.Format != formatName:
		return Settings{}, errNotResults
	case h.Version != formatVersion && (err == nil || h.Version != 0):
		return Settings{}, fmt.Errorf("the file has version %d, and this program reads version %d", h.Version, formatVersion)
	case err != nil:
		return Settings{}, err
	}
	s := Settings{Players: h.Players, Gauntlet: h.Gauntlet, Games: h.Games, Series: h.Series, Seed: h.Seed, SPRT: h.SPRT, Shard: h.Shard}
	for _, key := range game.Keys() {
		if err := s.Rules.Set(key, h.Rules[key]); err != nil {
			return s, err
		}
	}
	if s.Timeout, err = time.ParseDuration(h.Timeout); err != nil {
		return s, fmt.Errorf("the timeout %.40q is not a duration", h.Timeout)
	}
	return s, s.Validate()
}

func encodeGame(g *Game) []byte {
	line := gameLine{Game: g.Number, Winner: g.Winner}
	for _, side := range g.Sides {
		s := sideLine{side.Player, formatFleet(side.Fleet), formatShots(side.Shots), int64(side.Time), side.Verdict, ""}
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
	case !plan.numbers(plan.blocks(plan.Shard.Index)).has(line.Game):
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
	for i, line := range lines {
		fleet, err := parseFleet(line.Fleet, rules)
		switch {
		case err != nil:
			return err
		case line.Nanoseconds < 0:
			return errors.New("a time is negative")
		case line.Verdict != nil && (i == g.Winner || !line.Verdict.Cause.Known()):
			return fmt.Errorf("side %d cannot have the verdict %.40q", i, line.Verdict.Cause)
		}
		g.Sides[i] = Side{Player: line.Player, Fleet: fleet, Time: time.Duration(line.Nanoseconds), Verdict: line.Verdict, Stderr: line.Stderr}
	}
	if g.Forfeited() && lines[0].Shots+lines[1].Shots == "" {
		return nil
	}
	for i, line := range lines {
		target, err := game.NewReferee(rules, g.Sides[1-i].Fleet)
		if err != nil {
			return err
		}
		if g.Sides[i].Shots, err = replayShots(line.Shots, target, rules); err != nil {
			return err
		}
		if target.Defeated() != (i == g.Winner && !g.Forfeited()) {
			return errors.New("the winner is not the one that the shots make")
		}
	}
	return nil
}

func replayShots(text string, target *game.Referee, rules game.Rules) ([]game.Shot, error) {
	shots := make([]game.Shot, 0, min(strings.Count(text, " ")+1, maxShots(rules)))
	for word := range strings.FieldsSeq(text) {
		cell, err := parseCell(word, rules)
		if err != nil {
			return nil, err
		}
		if target.Defeated() || len(shots) == maxShots(rules) {
			return nil, fmt.Errorf("the shot %s comes after the end of the game", cell)
		}
		shots = append(shots, game.Shot{Cell: cell, Answer: target.Fire(cell)})
	}
	return shots, nil
}

// parseFleet reads the berths of the first ships of the fleet, or of all.
func parseFleet(text string, rules game.Rules) (game.Layout, error) {
	var fleet game.Layout
	for word := range strings.FieldsSeq(text) {
		if len(fleet) == len(rules.Fleet) {
			return nil, fmt.Errorf("a fleet has more than %d ships", len(fleet))
		}
		first, _, _ := strings.Cut(word, "-")
		origin, err := parseCell(first, rules)
		if err != nil {
			return nil, err
		}
		ship := rules.Fleet[len(fleet)]
		ways := []game.Berth{{Origin: origin, Length: uint8(ship.Length)}, {Origin: origin, Length: uint8(ship.Length), Vertical: true}}
		way := slices.IndexFunc(ways, func(b game.Berth) bool { return b.String() == word })
		if way < 0 {
			return nil, fmt.Errorf("%.40q is not a place for the %s", word, ship.Name)
		}
		fleet = append(fleet, ways[way])
	}
	rules.Fleet = rules.Fleet[:len(fleet)]
	_, err := game.NewReferee(rules, fleet)
	return fleet, err
}

// parseCell reads exactly what Cell.String writes.
func parseCell(word string, rules game.Rules) (game.Cell, error) {
	if word != "" {
		row := int(word[0]) - 'A'
		if column, err := strconv.Atoi(word[1:]); err == nil && row >= 0 && row < rules.Rows && column >= 1 && column <= rules.Columns {
			return game.At(row, column-1), nil
		}
	}
	return 0, fmt.Errorf("%.40q is not a cell of the board", word)
}
