// Package entry reads a player as a command line has it:
//
//	entry   = [NAME "="] player
//	player  = KIND [":" options] | "cmd" ["," options] ":" COMMAND
//	options = option {"," option}
//	option  = KEY "=" (VALUE | '"' VALUE '"')
package entry

import (
	"fmt"
	"slices"
	"strings"
)

// A Player is an entry without its name.
type Player struct {
	Kind    string // "cmd" for a program
	Options map[string]string
	Command string // of a program
}

// IsProgram reports whether a player, without its name, is a program.
func IsProgram(player string) bool {
	return strings.HasPrefix(player, "cmd:") || strings.HasPrefix(player, "cmd,")
}

// SplitName returns the two parts of "NAME=PLAYER". A player without a name is
// its own. A program's name may be any text. That of a built-in player has no
// colon, which tells its "=" from those of the options.
func SplitName(entry string) (name, player string) {
	if IsProgram(entry) {
		return entry, entry
	}
	for i, c := range entry {
		if c == '=' && IsProgram(strings.TrimLeft(entry[i+1:], " ")) {
			return splitAt(entry, i)
		}
	}
	head, _, _ := strings.Cut(entry, ":")
	if i := strings.LastIndexByte(head, '='); i >= 0 {
		return splitAt(entry, i)
	}
	return entry, entry
}

func splitAt(entry string, i int) (name, player string) {
	return strings.TrimSpace(entry[:i]), strings.TrimLeft(entry[i+1:], " ")
}

// Parse reads a player that may have these options.
func Parse(player string, keys ...string) (p Player, err error) {
	// A program's options start at a comma and end at a colon. Those of a
	// built-in player start at a colon.
	opener, enders := ":", ","
	if IsProgram(player) {
		opener, enders = ",", ",:"
	}
	p = Player{Kind: Kind(player), Options: map[string]string{}}
	rest := player[len(p.Kind):]
	for ; strings.HasPrefix(rest, opener); opener = "," {
		var key, value string
		key, rest = cutBefore(rest[1:], "="+enders)
		if strings.HasPrefix(rest, "=") {
			value, rest = cutValue(rest[1:], enders)
		}
		switch key = strings.TrimSpace(key); {
		case !slices.Contains(keys, key):
			return p, fmt.Errorf("%s has no option %.40q: it takes %s", p.Kind, key, strings.Join(keys, ", "))
		case value == "":
			return p, fmt.Errorf("%s: write %s=VALUE", p.Kind, key)
		case p.Options[key] != "":
			return p, fmt.Errorf("%s: %s is given twice", p.Kind, key)
		}
		p.Options[key] = value
	}
	if IsProgram(player) && strings.HasPrefix(rest, ":") {
		p.Command = rest[1:]
	} else if rest != "" {
		return p, fmt.Errorf("%s: %.40q is out of place after the closing quote", p.Kind, rest)
	}
	return p, nil
}

// Kind returns what a player is, without its options.
func Kind(player string) string {
	if IsProgram(player) {
		return "cmd"
	}
	kind, _, _ := strings.Cut(player, ":")
	return kind
}

// cutValue ends a value at one of some characters, unless it stands in quotes.
// The colon of a Windows drive ends none.
func cutValue(text, enders string) (value, rest string) {
	if quoted, opens := strings.CutPrefix(text, `"`); opens && strings.Contains(quoted, `"`) {
		value, rest, _ = strings.Cut(quoted, `"`)
		return value, rest
	}
	drive := ""
	if len(text) > 2 && text[1:3] == `:\` {
		drive, text = text[:3], text[3:]
	}
	value, rest = cutBefore(text, enders)
	return strings.TrimSpace(drive + value), rest
}

func cutBefore(text, characters string) (before, rest string) {
	if i := strings.IndexAny(text, characters); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}
