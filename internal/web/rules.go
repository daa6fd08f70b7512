package web

import (
	"cmp"
	"maps"
	"slices"

	"example.com/battleship/game"
)

const presetKey = "preset"

// ruleKeys are rules as the API has them: a preset, and any keys that change it.
type ruleKeys map[string]string

// keysOf returns every key, and the preset's name if the rules have one.
func keysOf(rules game.Rules) ruleKeys {
	keys := ruleKeys{presetKey: rules.Name()}
	for _, key := range game.Keys() {
		keys[key] = rules.Get(key)
	}
	return keys
}

func (keys ruleKeys) parse() (game.Rules, error) {
	rules, err := game.Preset(cmp.Or(keys[presetKey], game.Presets()[0]))
	if err != nil {
		return rules, err
	}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if key == presetKey {
			continue
		}
		if err := rules.Set(key, keys[key]); err != nil {
			return rules, err
		}
	}
	return rules, rules.Validate()
}
