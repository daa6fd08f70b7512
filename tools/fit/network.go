package main

import (
	"log"

	"gonum.org/v1/gonum/stat"

	"example.com/battleship/internal/engine"
	"example.com/battleship/internal/seed"
)

// warmUp is how many rounds the critic learns alone, before it is listened to.
const warmUp = 3

// fitNetwork fits the policy's network by self-play.
func fitNetwork(s size) (string, error) {
	net, err := train(s)
	text := "var fitted = Net{"
	for i, weight := range net {
		if i%16 == 0 {
			text += "\n"
		}
		text += decimal(weight) + ","
	}
	return text + "\n}", err
}

// train improves a network round by round.
func train(s size) (engine.Net, error) {
	lessons, err := syllabus()
	if err != nil {
		return nil, err
	}
	random := seed.Rand(s.seed, "fit", 0)
	actor, judge := newActor(random), newCritic(random)
	for round := range s.rounds {
		episodes := playAll(lessons, actor.net, judge.net, s.seed, round*s.games, s.games)
		var moves []move
		var shots, adjusted []float64
		for _, e := range episodes {
			moves = append(moves, e.moves...)
			if e.lesson == 0 {
				shots, adjusted = append(shots, float64(len(e.moves))), append(adjusted, float64(len(e.moves))-e.luck)
			}
		}
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		progress := float64(round) / float64(s.rounds)
		judge.learn(moves, progress)
		if round >= warmUp {
			if err := actor.learn(moves, progress); err != nil {
				return nil, err
			}
		}
		mean, deviation := stat.MeanStdDev(adjusted, nil)
		log.Printf("round %d: %.2f shots; less luck %.3f, deviation %.2f", round+1, stat.Mean(shots, nil), mean, deviation)
	}
	return actor.net, nil
}
