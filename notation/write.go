package notation

import (
	"fmt"
	"slices"
	"strings"

	"example.com/battleship/game"
)

// Format returns the shots as a record that Read takes back.
func Format(rules game.Rules, shots []game.Shot) string {
	record := Record{Rules: rules, Moves: mapped(shots, func(shot game.Shot) Move { return Move{Shot: shot} })}
	return record.String()
}

// String returns the record in its clean form, which Read takes back. The shots
// of a volley share a line.
func (r *Record) String() string {
	var text strings.Builder
	if name := r.Rules.Name(); name != "" {
		fmt.Fprintf(&text, "rules: %s\n", name)
	} else {
		settings := SettingsOf(r.Rules)
		for _, key := range game.Keys() {
			fmt.Fprintf(&text, "%s: %s\n", key, settings[key])
		}
	}
	if l := r.Letters; l.Numbers || l.Columns || l.Cyrillic {
		fmt.Fprintf(&text, "letters: %s\n", either(l.Numbers, "none", axis(l.Columns)))
	}
	if r.Letters.FromZero {
		text.WriteString("origin: 0\n")
	}
	if r.Letters.Alphabet != "" {
		fmt.Fprintf(&text, "alphabet: %s\n", strings.Join(strings.Split(r.Letters.Alphabet, ""), " "))
	} else if r.Letters.Cyrillic && len(r.Moves) == 0 {
		text.WriteString("alphabet: cyrillic\n")
	}
	if r.Board != nil {
		text.WriteString("\n" + strings.Join(r.Board.Rows(r.Rules), "\n") + "\n")
	}
	text.WriteString("\n")
	// A list of lone shots would be read as full volleys.
	lone := r.Rules.Turn == game.TurnSalvo && len(r.Moves) > 1 && r.Moves[0].Volley > 0 && len(r.Volleys()) == len(r.Moves)
	for i, move := range r.Moves {
		if lone {
			fmt.Fprintf(&text, "volley %d: ", i+1)
		}
		goesOn := move.Volley > 0 && i+1 < len(r.Moves) && r.Moves[i+1].Volley == move.Volley
		text.WriteString(r.Letters.Shot(move.Shot) + either(goesOn, ", ", "\n"))
	}
	return text.String()
}

// SettingsOf returns the header lines that give the rules. If a reader would take a
// ship's name for something else, the names are in quotes.
func SettingsOf(rules game.Rules) Settings {
	settings := Settings(rules.Map())
	var read game.Rules
	if _, value := asSetting(plain("fleet: " + settings["fleet"])); setFleet(&read, value) != nil || !slices.Equal(read.Fleet, rules.Fleet) {
		settings["fleet"] = quoteNames(rules.Fleet)
	}
	return settings
}

// quoteNames writes a fleet with its names in quotes. What a reader would change is escaped.
func quoteNames(fleet []game.Ship) string {
	ships := mapped(fleet, func(ship game.Ship) string {
		return fmt.Sprintf(either(plain(ship.Name) == strings.Trim(ship.Name, " "), "%q %d", "%+q %d"), ship.Name, ship.Length)
	})
	return "[" + strings.ReplaceAll(strings.Join(ships, ", "), "#", `\x23`) + "]"
}

// Symbol returns how a cell is drawn: '.' untried, 'o' miss, 'x' hit or '#' sunk.
func (b *Board) Symbol(c game.Cell) rune {
	switch {
	case b.Misses.Has(c):
		return 'o'
	case b.Hits.Has(c):
		return 'x'
	case b.Sunk.Has(c):
		return '#'
	}
	return '.'
}

// Rows returns the board's symbols, one string a row.
func (b *Board) Rows(rules game.Rules) []string {
	rows := make([]string, rules.Rows)
	for _, c := range rules.Cells().List() {
		rows[c.Row()] += string(b.Symbol(c))
	}
	return rows
}
