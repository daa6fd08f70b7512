package results

import (
	"fmt"
	"slices"
	"strings"
)

// programs are the fingerprints of the players met so far, by name.
type programs map[string]string

// add takes in the fingerprints of a match, but for some players', and refuses
// those that have changed. A file of version 1 or 2 has none.
func (known programs) add(s Settings, unchanged ...string) error {
	var changed, replay []string
	for i, name := range s.Names() {
		switch own := s.fingerprint(i); {
		case own == "" || slices.Contains(unchanged, name):
		case known[name] == "":
			known[name] = own
		case known[name] != own:
			changed, replay = append(changed, fmt.Sprintf("%q", name)), append(replay, fmt.Sprintf("--replay %q", name))
		}
	}
	if changed == nil {
		return nil
	}
	return fmt.Errorf("the program of %s has changed, and its games would be those of two versions.\n"+
		"To play them again, repeat the command of each file that has the old version, with %s.\n"+
		"If the change does not bear on its play, add --unchanged NAME", strings.Join(changed, ", "), strings.Join(replay, " "))
}

func (s Settings) fingerprint(player int) string {
	if player >= len(s.Fingerprints) {
		return ""
	}
	return s.Fingerprints[player]
}

// withPlayers returns the settings with some players as other settings have them.
func (s Settings) withPlayers(players []int, other Settings) Settings {
	for _, i := range players {
		fingerprints := make([]string, len(s.Players))
		copy(fingerprints, s.Fingerprints)
		s.Players, s.Fingerprints = slices.Clone(s.Players), fingerprints
		s.Players[i], s.Fingerprints[i] = other.Players[i], other.fingerprint(i)
	}
	return s
}
