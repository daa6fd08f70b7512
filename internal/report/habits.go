package report

import "example.com/battleship/game"

// Habits are where a player hides and how it opens.
type Habits struct {
	EarlyShots       [][]float64 `json:"early_shots"` // by row and column, the percentage of games with an early shot there
	Ships            [][]float64 `json:"ships"`       // and of fleets with a ship there
	Fleets           int         `json:"fleets"`
	DistinctFleets   int         `json:"distinct_fleets"`
	Openings         int         `json:"openings"` // the games whose first shots all missed
	DistinctOpenings int         `json:"distinct_openings"`
	UsualOpening     int         `json:"usual_opening"` // how many of them had the commonest

	rules        game.Rules
	begun        int // its games with shots
	ships, early [game.MaxCells]int
	fleets       map[game.Cells]bool
	openings     map[string]int // by their cells, as bytes
	usual        string
}

func newHabits(rules game.Rules) Habits {
	return Habits{rules: rules, fleets: map[game.Cells]bool{}, openings: map[string]int{}}
}

// earlyShots is how many shots count as early: 10 on the classic board.
func earlyShots(rules game.Rules) int { return max(rules.Rows*rules.Columns/10, 1) }

// openingShots is the length of an opening: 6 on the classic board. Only those
// that all miss are compared, since a hit changes what follows.
func openingShots(rules game.Rules) int { return max(rules.Rows*rules.Columns/16, 1) }

func (h *Habits) hid(fleet game.Layout) {
	if len(fleet) < len(h.rules.Fleet) {
		return
	}
	h.Fleets++
	h.fleets[fleet.Cells()] = true
	for _, c := range fleet.Cells().List() {
		h.ships[c]++
	}
}

func (h *Habits) fired(shots []game.Shot) {
	h.begun += min(len(shots), 1)
	var tried game.Cells
	var cells []byte
	for i, shot := range shots[:min(len(shots), earlyShots(h.rules))] {
		if !tried.Has(shot.Cell) {
			h.early[shot.Cell]++
		}
		if tried = tried.With(shot.Cell); i == len(cells) && i < openingShots(h.rules) && shot.Result == game.Miss {
			cells = append(cells, byte(shot.Cell))
		}
	}
	if opening := string(cells); len(opening) == openingShots(h.rules) {
		h.Openings++
		h.openings[opening]++
		// A tie goes by the cells, so that the order of the games does not show.
		if count := h.openings[opening]; count > h.UsualOpening || count == h.UsualOpening && opening < h.usual {
			h.usual, h.UsualOpening = opening, count
		}
	}
}

// summed returns the habits with the figures that follow from the counts.
func (h Habits) summed() Habits {
	percentages := func(counts *[game.MaxCells]int, games int) [][]float64 {
		rows := make([][]float64, h.rules.Rows)
		for _, c := range h.rules.Cells().List() {
			rows[c.Row()] = append(rows[c.Row()], 100*float64(counts[c])/float64(max(games, 1)))
		}
		return rows
	}
	h.EarlyShots, h.Ships = percentages(&h.early, h.begun), percentages(&h.ships, h.Fleets)
	h.DistinctFleets, h.DistinctOpenings = len(h.fleets), len(h.openings)
	return h
}
