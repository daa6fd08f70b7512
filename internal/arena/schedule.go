package arena

import "example.com/battleship/internal/seed"

// blockSize returns the number of games in a block: consecutive games of one
// pairing, made of whole pairs and whole series. One worker plays a block in
// order, a shard is a run of whole blocks, and the statistics count blocks.
func (s Settings) blockSize() int { return s.seriesLength() * (1 + s.seriesLength()%2) }

func (s Settings) seriesLength() int { return max(s.Series, 1) }

// RoundGames raises Games to the next number that the series allow.
func (s *Settings) RoundGames() {
	if s.Series <= MaxSeries {
		s.Games += (s.blockSize() - s.Games%s.blockSize()) % s.blockSize()
	}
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

// blocks returns the blocks of the shard with this index.
func (s *schedule) blocks(shard int) span {
	all := s.total() / s.blockSize()
	return span{all * (shard - 1) / s.Shard.Count, all * shard / s.Shard.Count}
}

// numbers returns the games of some blocks.
func (s *schedule) numbers(blocks span) span {
	return span{blocks.first*s.blockSize() + 1, blocks.end*s.blockSize() + 1}
}

func (s *schedule) blockOf(number int) int  { return (number - 1) / s.blockSize() }
func (s *schedule) pairingOf(block int) int { return block % len(s.pairings) }

// seating returns the players of a game, the first mover first.
func (s *schedule) seating(number int) [2]int {
	players := s.pairings[s.pairingOf(s.blockOf(number))]
	if number%2 == 0 {
		return [2]int{players[1], players[0]}
	}
	return players
}

// deal returns the seed of a game's luck. Both games of a pair have the same,
// with the seats swapped, so luck cancels as far as the players are alike.
// Within a series no luck comes twice, or a player could learn it.
func (s *schedule) deal(number int) uint64 {
	if s.Series > 1 {
		return seed.Derive(s.Seed, "game", number)
	}
	return seed.Derive(s.Seed, "pair", (number-1)/2)
}
