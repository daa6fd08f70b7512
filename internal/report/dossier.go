package report

import (
	"cmp"
	"maps"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/store/results"
)

// A Dossier collects one player's games for its diagnosis: the habits of all,
// and a sample to study shot by shot. The order of the games changes neither.
type Dossier struct {
	rules  game.Rules
	player int
	habits habits
	sample []drawn
}

// A drawn game is in the sample if its lot is among the lowest.
type drawn struct {
	*results.Game
	seat int
	lot  uint64
}

func (d drawn) own() *results.Side   { return &d.Sides[d.seat] }
func (d drawn) other() *results.Side { return &d.Sides[1-d.seat] }

// NewDossier starts the dossier of the player with this index.
func NewDossier(rules game.Rules, player int) *Dossier {
	return &Dossier{rules: rules, player: player, habits: newHabits(rules)}
}

// Add takes in a game, if the player is in it.
func (d *Dossier) Add(g *results.Game) {
	seat := g.Seat(d.player)
	if seat < 0 {
		return
	}
	d.habits.hid(g.Sides[seat].Fleet)
	d.habits.fired(g.Sides[seat].Shots)
	// Leaving out forfeited games would leave out the long ones.
	if len(g.Sides[seat].Shots) > 0 {
		d.sample = append(d.sample, drawn{g, seat, seed.Derive(0, "sample", g.Number)})
	}
	if len(d.sample) > sampleSize(d.rules)*5/4 {
		d.trim()
	}
}

func (d *Dossier) trim() {
	slices.SortFunc(d.sample, func(a, b drawn) int { return cmp.Compare(a.lot, b.lot) })
	d.sample = slices.Delete(d.sample, min(len(d.sample), sampleSize(d.rules)), len(d.sample))
}

// sampleSize is 1,000 under the classic rules. The work on a game grows with
// the squares of the board and of the fleet, so larger games get fewer.
func sampleSize(rules game.Rules) int {
	size := rules.Rows * rules.Columns * len(rules.Fleet)
	return min(max(1000*500*500/(size*size), 100), 1000)
}

// habits counts where a player hides and how it opens.
type habits struct {
	rules        game.Rules
	laid, begun  int // its fleets, and its games with shots
	ships, early [game.MaxCells]int
	fleets       map[game.Cells]bool
	openings     map[string]int // by their cells, as bytes
}

func newHabits(rules game.Rules) habits {
	return habits{rules: rules, fleets: map[game.Cells]bool{}, openings: map[string]int{}}
}

// earlyShots is how many shots count as early: 10 on the classic board.
func earlyShots(rules game.Rules) int { return max(rules.Rows*rules.Columns/10, 1) }

// openingShots is the length of an opening: 6 on the classic board. Only those
// that all miss are compared, since a hit changes what follows.
func openingShots(rules game.Rules) int { return max(rules.Rows*rules.Columns/16, 1) }

func (h *habits) hid(fleet game.Layout) {
	if len(fleet) < len(h.rules.Fleet) {
		return
	}
	h.laid++
	h.fleets[fleet.Cells()] = true
	for _, c := range fleet.Cells().List() {
		h.ships[c]++
	}
}

func (h *habits) fired(shots []game.Shot) {
	h.begun += min(len(shots), 1)
	var tried game.Cells
	var opening []byte
	for i, shot := range shots[:min(len(shots), earlyShots(h.rules))] {
		if !tried.Has(shot.Cell) {
			h.early[shot.Cell]++
		}
		if tried = tried.With(shot.Cell); i == len(opening) && i < openingShots(h.rules) && shot.Result == game.Miss {
			opening = append(opening, byte(shot.Cell))
		}
	}
	if len(opening) == openingShots(h.rules) {
		h.openings[string(opening)]++
	}
}

// Habits are where a player hides and how it opens.
type Habits struct {
	EarlyShots       [][]float64 `json:"early_shots"` // by row and column, the percentage of games with an early shot there
	Ships            [][]float64 `json:"ships"`       // and of fleets with a ship there
	Fleets           int         `json:"fleets"`
	DistinctFleets   int         `json:"distinct_fleets"`
	Openings         int         `json:"openings"` // the games whose first shots all missed
	DistinctOpenings int         `json:"distinct_openings"`
	UsualOpening     int         `json:"usual_opening"` // how many of them had the commonest

	usual []game.Shot
}

func (h *habits) summary() Habits {
	s := Habits{
		EarlyShots: h.percentages(&h.early, h.begun), Ships: h.percentages(&h.ships, h.laid),
		Fleets: h.laid, DistinctFleets: len(h.fleets), DistinctOpenings: len(h.openings),
	}
	usual := ""
	for _, opening := range slices.Sorted(maps.Keys(h.openings)) {
		if s.Openings += h.openings[opening]; h.openings[opening] > s.UsualOpening {
			usual, s.UsualOpening = opening, h.openings[opening]
		}
	}
	for _, cell := range []byte(usual) {
		s.usual = append(s.usual, game.Shot{Cell: game.Cell(cell)})
	}
	return s
}

func (h *habits) percentages(counts *[game.MaxCells]int, games int) [][]float64 {
	rows := make([][]float64, h.rules.Rows)
	for _, c := range h.rules.Cells().List() {
		rows[c.Row()] = append(rows[c.Row()], 100*float64(counts[c])/float64(max(games, 1)))
	}
	return rows
}
