package results

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Fingerprints tell, by a player's name, whether its program has changed. A
// built-in player has none, and neither has any in a file of version 1 or 2.
type Fingerprints map[string]string

// Changed returns the players that have another fingerprint later on.
func (f Fingerprints) Changed(later Fingerprints) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(later)), func(name string) bool { return f[name] == "" || f[name] == later[name] })
}

// add takes in more fingerprints, and refuses those that have changed, but for some players'.
func (f Fingerprints) add(more Fingerprints, unchanged ...string) error {
	var changed []string
	for _, name := range f.Changed(more) {
		if !slices.Contains(unchanged, name) {
			changed = append(changed, fmt.Sprintf("%q", name))
		}
	}
	if maps.Copy(f, more); changed == nil {
		return nil
	}
	return fmt.Errorf("the program of %s has changed, and its games would be those of two versions.\n"+
		"To play them again, repeat the command of each file that has the old version, with --replay %s.\n"+
		"If the change does not bear on its play, add --unchanged NAME", strings.Join(changed, ", "), strings.Join(changed, " --replay "))
}
