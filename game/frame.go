package game

// Frames returns the ways in which one of the sought ships could cover c while
// lying wholly within room. On a drawn layout the room is the drawn cells; on a
// partly known board it is the open hits and the untried cells. Longer berths
// come first, then horizontal ones, then those that start earlier, and ships of
// one length give each berth once.
func Frames(c Cell, sought []Ship, room Cells) []Berth {
	var wanted [MaxSide + 1]bool
	for _, ship := range sought {
		if ship.Length >= 1 && ship.Length <= MaxSide {
			wanted[ship.Length] = true
		}
	}
	var frames []Berth
	for length := MaxSide; length >= 1; length-- {
		for direction, along := range [2]int{c.Column(), c.Row()} {
			if !wanted[length] || length == 1 && direction == 1 {
				continue
			}
			for start := max(along-length+1, 0); start <= min(along, MaxSide-length); start++ {
				berth := Berth{At(c.Row(), start), uint8(length), false}
				if direction == 1 {
					berth = Berth{At(start, c.Column()), uint8(length), true}
				}
				if berth.Cells().Minus(room).Empty() {
					frames = append(frames, berth)
				}
			}
		}
	}
	return frames
}

// Run returns the unbroken line of cells of the set, along a row or down a
// column, that passes through c. It counts c itself as in the set.
func (s Cells) Run(c Cell, vertical bool) Berth {
	step, along := Cell(1), c.Column()
	if vertical {
		step, along = MaxSide, c.Row()
	}
	first, last := c, c
	for i := along; i > 0 && s.Has(first-step); i-- {
		first -= step
	}
	for i := along; i < MaxSide-1 && s.Has(last+step); i++ {
		last += step
	}
	return Berth{first, uint8((last-first)/step) + 1, vertical && first != last}
}
