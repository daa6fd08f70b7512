package main

import (
	"fmt"

	"example.com/battleship/game"
	"example.com/battleship/internal/estimate"
	"example.com/battleship/odds"
)

// maxLessons is the most lessons that a syllabus may have.
const maxLessons = 4

// A lesson is one kind of game. Its fleets come from the prior that the shooter
// believes in, so that the chances of the answers are honest.
type lesson struct {
	share   float64
	rules   game.Rules
	start   *game.Position
	model   *estimate.Model
	sampler *odds.Sampler
}

// syllabus returns the games that a network learns from, the commonest first.
func syllabus(net string) ([]lesson, error) {
	type course struct {
		share  float64
		preset string
		part   odds.Part
	}
	uniform := odds.Uniform()[0]
	courses := map[string][]course{
		"touching": {
			{0.82, "classic", uniform},
			{0.06, "classic", odds.Default(game.Classic())[2]},
			{0.06, "classic", odds.Part{Scale: 1, Touch: game.TouchNone}},
			{0.06, "hasbro", uniform},
		},
		"apart": {{0.4, "russian", uniform}, {0.2, "german", uniform}, {0.2, "gamepigeon-8", uniform}, {0.2, "gamepigeon-9", uniform}},
	}[net]
	if courses == nil {
		return nil, fmt.Errorf("unknown network %q: use touching or apart", net)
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
		lessons[i] = lesson{c.share, rules, start, estimate.NewModel(rules, estimate.Part(c.part)), sampler}
	}
	return lessons, nil
}
