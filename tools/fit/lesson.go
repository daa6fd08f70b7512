package main

import (
	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/count/estimate"
	"example.com/battleship/odds"
)

const lessonCount = 4

// A lesson is one kind of game. Its fleets come from the prior that the shooter
// believes in, so that the chances of the answers are honest.
type lesson struct {
	share   float64
	rules   game.Rules
	start   *game.Position
	model   *estimate.Model
	sampler *odds.Sampler
}

// syllabus returns the games that the network learns from, the commonest first.
// Crowded boards are not among them: there the estimates are too rough to tell
// luck from skill, and the policy would learn to fire where they flatter it.
func syllabus() ([]lesson, error) {
	uniform, border := odds.Uniform()[0], berths.NearBorder(game.Classic(), berths.StrongPull)
	// The scale changes only the rounding, but a fit magnifies that. So it must not
	// follow the default prior's, which is fitted to the network in turn.
	border.Scale = 1.778606767867605e-15
	courses := [lessonCount]struct {
		share  float64
		preset string
		part   odds.Part
	}{
		{0.82, "classic", uniform},
		{0.06, "classic", border},
		{0.06, "classic", odds.Part{Scale: 1, Touch: game.TouchNone}},
		{0.06, "hasbro", uniform},
	}
	lessons := make([]lesson, len(courses))
	for i, c := range courses {
		rules, err := game.Preset(c.preset)
		if err != nil {
			return nil, err
		}
		start, err := game.NewPosition(rules)
		if err != nil {
			return nil, err
		}
		sampler, err := odds.NewSampler(rules, c.part)
		if err != nil {
			return nil, err
		}
		model, err := estimate.NewModel(rules, c.part)
		if err != nil {
			return nil, err
		}
		lessons[i] = lesson{c.share, rules, start, model, sampler}
	}
	return lessons, nil
}
