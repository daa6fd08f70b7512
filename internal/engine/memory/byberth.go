package memory

import "example.com/battleship/game"

// byBerth holds a value for each berth, like a map but quicker.
type byBerth[T any] [game.MaxSide + 1]*[game.Directions][game.MaxCells]T

func (m *byBerth[T]) get(b game.Berth) (value T) {
	if m[b.Length] != nil {
		value = *m.at(b)
	}
	return value
}

func (m *byBerth[T]) at(b game.Berth) *T {
	if m[b.Length] == nil {
		m[b.Length] = new([game.Directions][game.MaxCells]T)
	}
	return &m[b.Length][b.Direction()][b.Origin]
}
