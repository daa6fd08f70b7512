package routes

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
)

// MaxFile is the most bytes of a file that the page opens.
const MaxFile = 64 << 20

const presetKey = "preset"

// priors are the names that the page offers, the default first.
var priors = []string{"default", "uniform", "human", "wary"}

// options lists what the page lets its user choose from.
func options(context.Context, *board.Table, struct{}) (map[string]any, error) {
	var presets []ruleKeys
	for _, name := range game.Presets() {
		rules, _ := game.Preset(name)
		keys := keysOf(rules)
		keys[presetKey], presets = name, append(presets, keys)
	}
	return map[string]any{"presets": presets, "priors": priors, "opponents": board.Opponents(), "largest_file": MaxFile}, nil
}

// ruleKeys are rules as JSON has them: a preset, and any keys that change it.
type ruleKeys map[string]string

func keysOf(rules game.Rules) ruleKeys {
	keys := ruleKeys(notation.SettingsOf(rules))
	keys[presetKey] = rules.Name()
	return keys
}

func (keys ruleKeys) parse() (game.Rules, error) {
	settings := notation.Settings{"rules": cmp.Or(keys[presetKey], game.Presets()[0])}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if slices.Contains(game.Keys(), strings.ToLower(key)) {
			settings[strings.ToLower(key)] = keys[key]
		} else if key != presetKey {
			return game.Rules{}, new(game.Rules).Set(key, keys[key])
		}
	}
	return settings.Rules()
}

// playable is parse for rules whose fleet must fit on the board.
func (keys ruleKeys) playable(ctx context.Context) (game.Rules, error) {
	rules, err := keys.parse()
	if err == nil {
		_, err = board.Check(ctx, &notation.Record{Rules: rules})
	}
	return rules, err
}

// typedRules reads rule keys as a person types them, and returns them as parse takes them.
func typedRules(_ context.Context, _ *board.Table, typed notation.Settings) (ruleKeys, error) {
	rules, err := typed.Rules()
	return keysOf(rules), err
}
