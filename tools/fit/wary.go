package main

import (
	"example.com/battleship/game"
	"example.com/battleship/internal/engine/hiding"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

// fitWary fits the prior under which no berth lasts much longer than another:
// it is a style of hiding, fitted against the engine that expects that style.
func fitWary(s size) (string, error) {
	rules := game.Classic()
	p := &pool{size: s, rules: rules, worth: asTheyAre}
	p.members = []*member{{name: "engine", say: 1, shooter: func(style *hiding.Style) newShooter {
		// The rules and the prior are our own.
		engine, _ := player.NewEngine(rules, player.Options{Prior: odds.Prior{style.Part(rules)}, Effort: player.Fast, Varied: true})
		return engine.NewShooter
	}}}
	style, err := p.fit(hiding.Fit{Step: 0.14, Temperature: 0.3})
	if err != nil {
		return "", err
	}
	return berthsImport + "var wary = berths.LogWeights" + renderWeights(&style.Berths), nil
}
