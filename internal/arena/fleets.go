package arena

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/notation"
)

// maxFleets bounds the memory that a file of fleets takes.
const maxFleets = 1_000_000

// readFleetsFile reads the fleets of the placer "file:PATH".
func readFleetsFile(path string, rules game.Rules) ([]game.Layout, error) {
	if path == "" {
		return nil, errors.New("the placer file:PATH needs a path after the colon")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it is only read
	fleets, err := readFleets(file, rules)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", results.Printable(path), err)
	}
	return fleets, nil
}

// readFleets reads a fleet from each line: its berths in any order, as
// "A1-A2 C3-E3", or the protocol's "x y t" for each ship in turn. Blank lines
// and what follows a "#" are passed over. An error names the line.
func readFleets(in io.Reader, rules game.Rules) (fleets []game.Layout, err error) {
	lines := bufio.NewScanner(notation.Decode(in))
	number := 1
	for ; lines.Scan(); number++ {
		line, _, _ := strings.Cut(lines.Text(), "#")
		line = strings.NewReplacer("–", "-", "—", "-", " - ", "-", " – ", "-").Replace(line)
		words := strings.FieldsFunc(line, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,;"`, c) })
		if strings.Contains(strings.TrimSpace(lines.Text()), "\r") {
			return nil, fmt.Errorf("line %d: its lines end in a bare carriage return; save it with ordinary line ends", number)
		} else if len(words) == 0 {
			continue
		}
		fleet, err := parseFleet(words, rules)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		if fleets = append(fleets, fleet); len(fleets) > maxFleets {
			return nil, fmt.Errorf("line %d: a file has at most %d fleets", number, maxFleets)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("line %d: too long for one fleet", number)
	case err != nil:
		return nil, err
	case len(fleets) == 0:
		return nil, errors.New("it has no fleet")
	}
	return fleets, nil
}

func parseFleet(words []string, rules game.Rules) (game.Layout, error) {
	if unicode.IsDigit(rune(words[0][0])) {
		if len(words) != 3*len(rules.Fleet) {
			return nil, fmt.Errorf(`a fleet is one line with "x y t" for each of %d ships, so %d numbers and not %d`, len(rules.Fleet), 3*len(rules.Fleet), len(words))
		}
		return protocol.MindCoding.NewReader(strings.NewReader(strings.Join(words, " ")), rules).Layout()
	}
	var fleet game.Layout
	for _, word := range words {
		berth, err := game.ParseBerth(word)
		if err != nil {
			return nil, err
		}
		fleet = append(fleet, berth)
	}
	if len(fleet) != len(rules.Fleet) {
		return nil, fmt.Errorf("a fleet is one line with %d ships, not %d", len(rules.Fleet), len(fleet))
	}
	slices.SortStableFunc(fleet, func(a, b game.Berth) int { return cmp.Compare(a.Length, b.Length) }) // as the rules' ships are
	_, err := game.NewReferee(rules, fleet)
	return fleet, err
}
