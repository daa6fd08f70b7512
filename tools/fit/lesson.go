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
func syllabus() []lesson {
	classic, uniform := game.Classic(), odds.Uniform()[0]
	return []lesson{
		newLesson(0.82, classic, uniform),
		newLesson(0.06, classic, berths.NearBorder(classic, berths.StrongPull)),
		newLesson(0.06, classic, odds.Part{Scale: 1, Touch: game.TouchNone}),
		newLesson(0.06, must(game.Preset("hasbro")), uniform),
	}
}

func newLesson(share float64, rules game.Rules, part odds.Part) lesson {
	return lesson{share, rules, must(game.NewPosition(rules)), must(estimate.NewModel(rules, part)), must(odds.NewSampler(rules, part))}
}
