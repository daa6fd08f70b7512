package memoryfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/notation"
)

const (
	formatName    = "battleship-memory"
	formatVersion = 1

	// MaxGames is how many games a file keeps. Older ones have long faded.
	MaxGames = 100
	// maxBytes is reached before MaxGames only by large fleets with long names.
	maxBytes = 1_000_000
)

var errTooLarge = fmt.Errorf("not a memory file: it is larger than %d bytes", maxBytes)

// A document is the whole file. It is one JSON value, so a file that was cut
// short never passes for one with fewer games.
type document struct {
	header
	Rules map[string]string `json:"rules"`
	Games []gameText        `json:"games"`
}

// A header is what every version of the format has.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// A gameText has each side's shots as in "E5 miss, F6 hit".
type gameText struct {
	Fired    string `json:"fired"`
	Received string `json:"received"`
}

// Encode returns the text of a file. It leaves out the oldest games, as far as the limits demand.
func Encode(c *Contents) ([]byte, error) {
	d := document{header{formatName, formatVersion}, c.Rules.Map(), []gameText{}}
	for _, g := range c.latest(MaxGames).Games {
		d.Games = append(d.Games, gameText{formatShots(g.Fired), formatShots(g.Received)})
	}
	for {
		text, err := json.MarshalIndent(d, "", "  ")
		if err != nil || len(text) < maxBytes {
			return append(text, '\n'), err
		}
		d.Games = d.Games[max(len(d.Games)*(len(text)-maxBytes)/len(text), 1):]
	}
}

func formatShots(shots []game.Shot) string {
	texts := make([]string, len(shots))
	for i, shot := range shots {
		texts[i] = shot.String()
	}
	return strings.Join(texts, ", ")
}

// Decode reads the text of a file.
func Decode(text []byte) (*Contents, error) {
	if len(text) > maxBytes {
		return nil, errTooLarge
	}
	text, err := io.ReadAll(notation.Decode(bytes.NewReader(text)))
	if err != nil {
		return nil, err
	}
	var d document
	err = json.Unmarshal(text, &d.header)
	switch {
	case d.Format != formatName && (err == nil || !bytes.Contains(text, []byte(formatName))):
		return nil, errors.New("not a memory file")
	case err != nil:
		return nil, damaged(text, err)
	case d.Version > formatVersion:
		return nil, fmt.Errorf("written by a newer program: it has version %d, and this one reads version %d", d.Version, formatVersion)
	case d.Version != formatVersion:
		return nil, errors.New("damaged: it has no valid version")
	}
	// What is not understood would be lost at the next write.
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&d); err != nil {
		return nil, damaged(text, err)
	}
	contents, err := d.parse()
	if err != nil {
		return nil, fmt.Errorf("damaged: %w", err)
	}
	return contents, nil
}

// damaged words an error of package json, with its line if it has one.
func damaged(text []byte, err error) error {
	line := func(offset int64) int {
		return 1 + bytes.Count(text[:min(max(offset-1, 0), int64(len(text)))], []byte("\n"))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("damaged: line %d: %w", line(syntax.Offset), err)
	}
	if kind, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("damaged: line %d: a misplaced %.40s", line(kind.Offset), kind.Value)
	}
	return fmt.Errorf("damaged: %.80s", strings.TrimPrefix(err.Error(), "json: "))
}

func (d document) parse() (*Contents, error) {
	switch {
	case len(d.Rules) != len(game.Keys()):
		return nil, fmt.Errorf("the rules must be %s", strings.Join(game.Keys(), ", "))
	case d.Games == nil:
		return nil, errors.New("it has no list of games")
	case len(d.Games) > MaxGames:
		return nil, fmt.Errorf("it has %d games, and the most is %d", len(d.Games), MaxGames)
	}
	rules, err := game.Rules{}.With(d.Rules)
	if err != nil {
		return nil, err
	}
	c := &Contents{Rules: rules}
	for i, text := range d.Games {
		fired, err := parseShots(text.Fired, rules)
		if err != nil {
			return nil, fmt.Errorf("game %d: fired %w", i+1, err)
		}
		received, err := parseShots(text.Received, rules)
		if err != nil {
			return nil, fmt.Errorf("game %d: received %w", i+1, err)
		}
		c.Games = append(c.Games, memory.Game{Fired: fired, Received: received})
	}
	return c, nil
}

func parseShots(text string, rules game.Rules) (shots []game.Shot, err error) {
	var answers []string
	for _, answer := range rules.Answers() {
		answers = append(answers, answer.String())
	}
	for more := text != ""; more; {
		var item string
		item, text, more = cutShot(strings.TrimSpace(text), answers)
		shot, err := game.ParseShot(strings.TrimSpace(item))
		if err != nil || !rules.Contains(shot.Cell) {
			return nil, fmt.Errorf("shot %d: %.40q is not a cell of the board and an answer", len(shots)+1, item)
		}
		shots = append(shots, shot)
	}
	return distinct(rules, shots)
}

// cutShot cuts at the first comma that is not part of a ship's name.
func cutShot(text string, answers []string) (shot, rest string, found bool) {
	_, said, _ := strings.Cut(text, " ")
	end := 0
	for _, answer := range answers {
		if after, ok := strings.CutPrefix(said, answer); ok && (after == "" || after[0] == ',') {
			end = max(end, len(text)-len(after))
		}
	}
	tail, rest, found := strings.Cut(text[end:], ",")
	return text[:end+len(tail)], rest, found
}

// distinct leaves out repeated shots, or names the first that is not one under the rules.
func distinct(rules game.Rules, shots []game.Shot) ([]game.Shot, error) {
	position, err := game.NewPosition(rules)
	if err != nil {
		return nil, err
	}
	for i, shot := range shots {
		if err := position.AddVague(shot); err != nil {
			return nil, fmt.Errorf("shot %d: %.200s", i+1, err.Error())
		}
	}
	return position.Shots(), nil
}
