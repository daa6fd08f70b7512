package player

import (
	"math"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

// A hunt narrows some cells to those that a sparring partner would try first.
type hunt func(s *sparrer, cells game.Cells) game.Cells

// inTurn lets each hunt break the ties of the one before.
func inTurn(hunts ...hunt) hunt {
	return func(s *sparrer, cells game.Cells) game.Cells {
		for _, narrow := range hunts {
			cells = narrow(s, cells)
		}
		return cells
	}
}

// lowest returns the cells of the least rank.
func lowest(cells game.Cells, rank func(game.Cell) int) game.Cells {
	return highest(cells, func(c game.Cell) float64 { return 1 / float64(1+rank(c)) })
}

const anyPhase = -1

// stripes takes every n-th diagonal, then those halfway between, then the rest.
func stripes(n, phase int) hunt {
	return func(s *sparrer, cells game.Cells) game.Cells {
		shift := phase
		if phase == anyPhase {
			shift = s.phase
		}
		return lowest(cells, func(c game.Cell) int {
			if diagonal := (c.Row() + c.Column() + shift) % n; diagonal == 0 || diagonal == n/2 {
				return diagonal
			}
			return n
		})
	}
}

// parity takes stripes as far apart as the shortest ship sought allows.
func parity(s *sparrer, cells game.Cells) game.Cells {
	n := game.MaxSide
	for _, ship := range s.sought {
		n = min(n, ship.Length)
	}
	return stripes(n, anyPhase)(s, fitting(s, cells))
}

// fitting takes the cells where a ship still fits.
func fitting(s *sparrer, cells game.Cells) game.Cells {
	counts := s.counts()
	return highest(cells, func(c game.Cell) float64 { return min(counts[c], 1) })
}

func readingOrder(_ *sparrer, cells game.Cells) game.Cells { return game.Cells{}.With(cells.First()) }

// nearDiagonals starts with the board's two long diagonals, and works outwards.
func nearDiagonals(s *sparrer, cells game.Cells) game.Cells {
	return lowest(cells, func(c game.Cell) int {
		falling, rising := c.Row()-c.Column(), c.Row()+c.Column()+1-s.rules.Columns
		return min(falling*falling, rising*rising)
	})
}

// spiral goes round each ring of the board, inwards for +1 and outwards for -1.
func spiral(way int) hunt {
	return func(s *sparrer, cells game.Cells) game.Cells {
		bottom, right := s.rules.Rows-1, s.rules.Columns-1
		return lowest(cells, func(c game.Cell) int {
			ring := min(c.Row(), c.Column(), bottom-c.Row(), right-c.Column())
			angle := math.Pi + math.Atan2(float64(2*c.Row()-bottom), float64(2*c.Column()-right))
			return 1000*(game.MaxSide+way*ring) + int(100*angle)
		})
	}
}

// widestGap takes the cells furthest from any shot or edge, along their row and column.
func widestGap(s *sparrer, cells game.Cells) game.Cells {
	return highest(cells, func(c game.Cell) float64 {
		run := func(rows, columns int) (n float64) {
			for at, ok := c, true; ok && s.untried.Has(at); at, ok = s.step(at, rows, columns) {
				n++
			}
			return n
		}
		return run(0, 1)*run(0, -1) + run(1, 0)*run(-1, 0)
	})
}

// weighted takes the cells with the most windows, each count times a factor.
func weighted(factor func(*sparrer, game.Cell) float64) hunt {
	return func(s *sparrer, cells game.Cells) game.Cells {
		counts := s.counts()
		for _, c := range cells.List() {
			counts[c] *= factor(s, c)
		}
		return highest(cells, func(c game.Cell) float64 { return counts[c] })
	}
}

func densest(s *sparrer, cells game.Cells) game.Cells {
	counts := s.counts()
	return highest(cells, func(c game.Cell) float64 { return counts[c] })
}

func roughly(noise float64) hunt {
	return weighted(func(s *sparrer, _ game.Cell) float64 { return 1 + noise*s.random.Float64() })
}

func borderBonus(bonus float64) hunt {
	return weighted(func(s *sparrer, c game.Cell) float64 {
		if min(c.Row(), c.Column(), s.rules.Rows-1-c.Row(), s.rules.Columns-1-c.Column()) == 0 {
			return bonus
		}
		return 1
	})
}

// sampled lays the ships sought at random, many times, and takes the cells covered most.
func sampled(s *sparrer, cells game.Cells) game.Cells {
	const fleets, tries = 150, 8
	var covered [game.MaxCells]float64
	var free [][]*berths.Entry
	for _, ship := range s.sought {
		free = append(free, s.windows(nil, ship))
	}
	for range fleets {
		var taken game.Cells
		for _, windows := range free {
			for range min(tries, len(windows)) {
				if w := windows[s.random.IntN(len(windows))]; !w.Zones[s.rules.Touch].Meets(taken) {
					taken = taken.Or(w.Body())
					for _, c := range w.List {
						covered[c]++
					}
					break
				}
			}
		}
	}
	return highest(cells, func(c game.Cell) float64 { return covered[c] })
}
