package game

import (
	"fmt"
	"strconv"
	"strings"
)

// Each function here reads what the type's String writes, in any letter case.
// Package notation reads the many other ways in which people write a game.

// ParseCell reads a cell such as "E5". Whether it is on a given board is for
// Rules.Contains to say.
func ParseCell(text string) (Cell, error) {
	if len(text) >= 2 && text[1] >= '1' && text[1] <= '9' {
		row := int(text[0]|0x20) - 'a'
		if column, err := strconv.Atoi(text[1:]); err == nil && row >= 0 && row < MaxSide && column <= MaxSide {
			return At(row, column-1), nil
		}
	}
	return 0, fmt.Errorf("%.40q is not a cell: write a row and a column, such as E5", text)
}

// ParseBerth reads a berth such as "E5-E7", with either end first, or "E5".
func ParseBerth(text string) (Berth, error) {
	from, to, long := strings.Cut(text, "-")
	if !long {
		to = from
	}
	first, firstErr := ParseCell(from)
	last, lastErr := ParseCell(to)
	berth, straight := Between(first, last)
	if firstErr != nil || lastErr != nil || !straight {
		return Berth{}, fmt.Errorf("%.40q is not a ship's place: write its two ends in one row or column, such as E5-E7", text)
	}
	return berth, nil
}

// Between returns the berth with these two ends, if they are in one row or column.
func Between(a, b Cell) (berth Berth, straight bool) {
	first, last := min(a, b), max(a, b)
	rows, columns := last.Row()-first.Row(), last.Column()-first.Column()
	return Berth{first, uint8(rows + columns + 1), rows > 0}, rows == 0 || columns == 0
}

// ParseResult reads "miss", "hit" or "sunk".
func ParseResult(text string) (Result, error) {
	return parseWord[Result](resultWords, strings.ToLower(text))
}

// ParseShot reads a shot such as "F7 sunk destroyer" or "F7 sunk F6-F7". Only a
// berth over the cell, just as its String, is a wreck: anything else is a name.
// Whether the shot is one under given rules is for Position.Add to say.
func ParseShot(text string) (shot Shot, err error) {
	cell, answer, _ := strings.Cut(text, " ")
	result, ship, _ := strings.Cut(answer, " ")
	if shot.Cell, err = ParseCell(cell); err == nil {
		shot.Result, err = ParseResult(result)
	}
	if err != nil {
		return Shot{}, err
	}
	if wreck, err := ParseBerth(ship); err == nil && shot.Result == Sunk && wreck.String() == ship && wreck.Cells().Has(shot.Cell) {
		shot.Wreck = wreck
	} else {
		shot.Ship = ship
	}
	return shot, nil
}

// ParseRules reads valid rules: a preset, changes to the classic rules, or a
// preset and then changes, as in "russian; size: 12x12; touch: corners".
func ParseRules(text string) (rules Rules, err error) {
	rules = Classic()
	if first, rest, _ := strings.Cut(text, ";"); !strings.Contains(first, ":") {
		if rules, err = Preset(first); err != nil {
			return Rules{}, err
		}
		text = rest
	}
	// A ship's name may hold a semicolon, which is why String puts the fleet last.
	for _, item := range strings.SplitN(text, ";", len(Keys())) {
		key, value, _ := strings.Cut(item, ":")
		if strings.TrimSpace(item) == "" {
			continue
		}
		if err := rules.Set(strings.TrimSpace(key), value); err != nil {
			return Rules{}, err
		}
	}
	return rules, rules.Validate()
}
