package results

import (
	"slices"
	"sort"

	"example.com/battleship/internal/seed"
)

// blockSize returns the number of games in a block: consecutive games of one
// pairing, made of whole pairs and whole series. One worker plays a block in
// order, a shard is a run of whole blocks, and the statistics count blocks.
func (s Settings) blockSize() int {
	if s.Judge {
		return 1
	}
	return s.seriesLength() * (1 + s.seriesLength()%2)
}

func (s Settings) seriesLength() int { return max(s.Series, 1) }

// RoundGames raises Games to the next number that the series allow.
func (s *Settings) RoundGames() {
	s.Games += (s.blockSize() - s.Games%s.blockSize()) % s.blockSize()
}

// A schedule says who plays each game of a match. Blocks count from 0 and take
// the pairings in turn, so any run of them is a fair sample of the match.
type schedule struct {
	Settings
	pairings [][2]int
}

func newSchedule(settings Settings) schedule {
	s := schedule{Settings: settings}
	for a := range settings.Players {
		for b := a + 1; b < len(settings.Players) && (a == 0 || !settings.Gauntlet); b++ {
			s.pairings = append(s.pairings, [2]int{a, b})
		}
	}
	return s
}

// total returns the number of games in all shards.
func (s *schedule) total() int { return s.Games * len(s.pairings) }

// blocksUpTo returns how many blocks the shards up to this one have.
func (s *schedule) blocksUpTo(shard int) int {
	return s.total() / s.blockSize() * shard / s.Shard.Count
}

// shardOf returns the shard that has a game, or 0 if none has.
func (s *schedule) shardOf(number int) int {
	if number < 1 || number > s.total() {
		return 0
	}
	return 1 + sort.Search(s.Shard.Count, func(before int) bool { return s.blocksUpTo(before+1) > s.blockOf(number) })
}

func (s *schedule) blockOf(number int) int  { return (number - 1) / s.blockSize() }
func (s *schedule) pairingOf(block int) int { return block % len(s.pairings) }

// seating returns the players of a game, the first mover first.
func (s *schedule) seating(number int) [2]int {
	players := s.pairings[s.pairingOf(s.blockOf(number))]
	if number%2 == 0 && !s.Judge {
		return [2]int{players[1], players[0]}
	}
	return players
}

// AtLevel returns the number of one of the judge's games among those of its level.
func (s *schedule) AtLevel(number int) int { return (number-1)/len(s.pairings) + 1 }

// Luck is the seeds of one player in one game.
type Luck struct {
	Fleet, Shots uint64 // of a built-in player
	Program      uint64 // of a program, which can remember, so no other game has the same
}

// ProgramSeed returns what a program is told. 31 bits suit the generators of every language.
func (l Luck) ProgramSeed() uint64 { return l.Program >> 33 }

// Luck returns the seeds of a game, the first mover's first. Both games of a
// pair have the same, with the seats swapped, so luck cancels as far as the
// players are alike. Within a series no luck comes twice, or a player could
// learn it. A level's games do not depend on which other levels are played.
func (s *schedule) Luck(number int) (luck [2]Luck) {
	purpose, index := "pair", (number-1)/2
	if s.Judge {
		purpose, number = "level "+s.Players[s.seating(number)[1]], s.AtLevel(number)
		index = number
	} else if s.Series > 1 {
		purpose, index = "game", number
	}
	deal := seed.Derive(s.Seed, purpose, index)
	for i := range luck {
		own := seed.Derive(deal, "seat", i)
		luck[i].Program = seed.Derive(own, "program", number)
		if s.Judge && i == 0 { // so that the built-in bot plays just as the bot command would
			own = luck[i].ProgramSeed()
		}
		luck[i].Fleet, luck[i].Shots = seed.Derive(own, "fleet", 0), seed.Derive(own, "shots", 0)
	}
	return luck
}

// ShardBlocks returns the number of blocks in the shard.
func (s *schedule) ShardBlocks() int {
	return s.blocksUpTo(s.Shard.Index) - s.blocksUpTo(s.Shard.Index-1)
}

// A Fixture is a game of the schedule.
type Fixture struct {
	Number  int
	Players [2]int // the first mover first
	Played  *Game  // nil unless the tally has it
}

// Unfinished returns the games of one of the shard's blocks, series by series,
// or none if they are all played.
func (t *Tally) Unfinished(index int) [][]Fixture {
	block := t.blocksUpTo(t.Shard.Index-1) + index
	waiting, first := t.waiting[block], block*t.blockSize()+1
	if t.Decided() || len(waiting) == t.blockSize() || len(waiting) == 0 && t.has(first) {
		return nil
	}
	fixtures := make([]Fixture, t.blockSize())
	for i := range fixtures {
		fixtures[i] = Fixture{Number: first + i, Players: t.seating(first + i)}
	}
	for _, g := range waiting {
		fixtures[g.Number-first].Played = g
	}
	return slices.Collect(slices.Chunk(fixtures, t.seriesLength()))
}
