package arena

import (
	"cmp"
	"context"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/hiding"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/stats"
	"example.com/battleship/player"
)

const (
	// A study fits for studyRounds, and then tries each kind of fleet on
	// trialRounds rounds' worth of fresh games.
	studyRounds, trialRounds = 16, 2
	// StudyParts is how many rounds' worth of games a study plays in all.
	StudyParts = studyRounds + 3*trialRounds
	// mapFleets is how many fleets make up the map of blind spots.
	mapFleets = 2000
)

// A Study looks for the fleets that one player is slowest to sink.
type Study struct {
	Rules  game.Rules
	Player Player
	Fleets int // in each round
	Seed   uint64
	Jobs   int
}

// Findings are how long three kinds of fleet lasted in games that the fit never saw.
type Findings struct {
	Games   int            `json:"games"` // for each kind
	Fitted  stats.Estimate `json:"fitted"`
	Bold    stats.Estimate `json:"bold"`
	Uniform stats.Estimate `json:"uniform"`
	// BlindSpots is the sampled chance of a ship on each cell, in the fitted fleets.
	BlindSpots [][]float64   `json:"blind_spots"`
	Place      player.Placer `json:"-"` // draws the fitted fleets
}

// Run fits and tries the fleets. It calls done with the games of each round.
func (s Study) Run(ctx context.Context, done func(games int)) (*Findings, error) {
	play := func(fleets []game.Layout, luck uint64) ([]float64, error) {
		defer done(len(fleets))
		return Lasts(ctx, s.Rules, s.Player, fleets, luck, s.Jobs)
	}
	fit := hiding.Fit{Rules: s.Rules, Rounds: studyRounds, Fleets: s.Fleets, Step: 0.6, Temperature: 0.05, Terms: true, Lopsided: true}
	style, err := fit.Run(seed.Rand(s.Seed, "fit", 0), func(round int, _ *hiding.Style, fleets []game.Layout) ([]float64, error) {
		return play(fleets, seed.Derive(s.Seed, "round", round))
	})
	if err != nil {
		return nil, err
	}
	fitted, err := hiding.NewPlacer(s.Rules, style.Part(s.Rules), style.Fleet)
	if err != nil {
		return nil, err
	}
	f := &Findings{Games: trialRounds * s.Fleets, Place: fitted.Draw}
	bold, errBold := player.NamedPlacer("bold", s.Rules)
	uniform, errUniform := player.NamedPlacer("uniform", s.Rules)
	if err := cmp.Or(errBold, errUniform); err != nil {
		return nil, err
	}
	var lasts [3]stats.Estimate
	for i, place := range []player.Placer{f.Place, bold, uniform} {
		lasted, err := play(Fleets(place, f.Games, seed.Derive(s.Seed, "fresh fleets", i)), seed.Derive(s.Seed, "fresh games", i))
		if err != nil {
			return nil, err
		}
		lasts[i] = stats.MeanOf(lasted)
	}
	f.Fitted, f.Bold, f.Uniform = lasts[0], lasts[1], lasts[2]
	var ships [game.MaxCells]int
	for _, fleet := range Fleets(f.Place, mapFleets, seed.Derive(s.Seed, "map", 0)) {
		for _, c := range fleet.Cells().List() {
			ships[c]++
		}
	}
	for row := range s.Rules.Rows {
		chances := make([]float64, s.Rules.Columns)
		for column := range chances {
			chances[column] = float64(ships[game.At(row, column)]) / mapFleets
		}
		f.BlindSpots = append(f.BlindSpots, chances)
	}
	return f, nil
}

// Fleets returns so many fleets by a placer.
func Fleets(place player.Placer, count int, runSeed uint64) []game.Layout {
	fleets, random := make([]game.Layout, count), seed.Rand(runSeed, "fleets", 0)
	for i := range fleets {
		fleets[i] = place(random)
	}
	return fleets
}
