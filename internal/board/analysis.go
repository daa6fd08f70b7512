package board

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/seed"
	"example.com/battleship/notation"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

// version is that of the JSON, in which cells always have a Latin letter for the
// row. It grows when a field changes its meaning.
const version = 1

// shortList is the most entries in a list of likeliest cells, best shots or worst shots.
const shortList = 5

// rounding is the gap below which two counted chances are the same.
const rounding = 1e-9

// Options adjust an analysis or a review.
type Options struct {
	Prior  odds.Prior // nil stands for odds.Default
	Effort player.Effort
	Exact  bool   // fail rather than sample
	Quick  bool   // as in odds.Options
	Seed   uint64 // for sampling
	// Volley is how many cells to call together. 0 stands for none or, under
	// game.TurnSalvo, for as many as the record's last volley had.
	Volley int

	Remembered int // the earlier games that Prior was learned from, only to be reported

	Jobs     int             // turns that a review judges at once; 0 stands for 1
	Progress func(shots int) // if not nil, a review calls it as it judges shots, from any goroutine
}

func (o Options) withPrior(rules game.Rules) Options {
	if o.Prior == nil {
		o.Prior = odds.Default(rules)
	}
	return o
}

func (o Options) odds() odds.Options {
	return odds.Options{Prior: o.Prior, Exact: o.Exact, Quick: o.Quick, Seed: o.Seed}
}

// seedText returns the seed if it mattered, as JSON numbers cannot hold every seed.
func (o Options) seedText(exact bool) string {
	if exact {
		return ""
	}
	return seed.State(o.Seed).SeedText
}

func (o Options) newEngine(rules game.Rules) (*player.Engine, error) {
	return player.NewEngine(rules, player.Options{Prior: o.Prior, Effort: o.Effort})
}

// A Cell is a game.Cell that JSON has as its name.
type Cell struct{ game.Cell }

// MarshalText returns the name, such as "E5".
func (c Cell) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// An Answer is a game.Answer that JSON has as its words.
type Answer struct{ game.Answer }

// MarshalText returns the words, such as "sunk destroyer".
func (a Answer) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// A Chance is a cell and the probability that it holds a ship.
type Chance struct {
	Cell        Cell    `json:"cell"`
	Probability float64 `json:"probability"`
}

// A Kind is the ships of one name.
type Kind struct {
	Name   string  `json:"name"`
	Length int     `json:"length"`
	Count  int     `json:"count"`
	Afloat float64 `json:"afloat"` // the number expected to be afloat
}

// An Analysis is what is known of the position at the end of a record.
type Analysis struct {
	Version      int               `json:"version"`
	Rules        map[string]string `json:"rules"`
	Board        []string          `json:"board"` // as read, in the symbols of a drawn position
	Finished     bool              `json:"finished"`
	Exact        bool              `json:"exact"`
	Fleets       string            `json:"fleets"`
	FleetsStdErr float64           `json:"fleets_stderr"`
	Seed         string            `json:"seed_text,omitempty"` // that repeats sampled figures
	Probability  [][]float64       `json:"probability"`
	StdErr       float64           `json:"stderr"`
	Likeliest    []Chance          `json:"likeliest"` // of the untried cells, likeliest first
	Ships        []Kind            `json:"ships"`
	Best         *Cell             `json:"best"` // nil if Finished, and until WithShots
	// BestAsWritten is Best in the record's own letters, where that differs.
	BestAsWritten string   `json:"best_as_written,omitempty"`
	Shots         []Chance `json:"shots"`                   // the engine's first few choices, from Best on
	Volley        []Chance `json:"volley,omitempty"`        // the cells to call together, if Options ask for them
	ExpectedHits  float64  `json:"expected_hits,omitempty"` // of the volley
	Seconds       float64  `json:"seconds"`                 // that the probabilities alone took

	Remembered int `json:"remembered,omitempty"` // as in Options

	Record   *notation.Record `json:"-"`
	Position *game.Position   `json:"-"`
	Odds     *odds.Odds       `json:"-"`

	options Options
}

// Analyze returns the odds and the best shot. For an impossible record, it
// returns the error that Check describes.
func Analyze(ctx context.Context, record *notation.Record, options Options) (*Analysis, error) {
	a, err := Odds(ctx, record, options)
	if err != nil {
		return nil, err
	}
	return a.WithShots(ctx)
}

// Odds is Analyze without the engine's choices, which can take much longer.
func Odds(ctx context.Context, record *notation.Record, options Options) (*Analysis, error) {
	position, err := Check(ctx, record)
	if err != nil {
		return nil, err
	}
	options = options.withPrior(record.Rules)
	options.Volley = cmp.Or(options.Volley, NextVolley(record))
	started := time.Now()
	o, err := odds.Compute(ctx, position, options.odds())
	elapsed := time.Since(started)
	if err != nil {
		return nil, explainFailure(ctx, record, options, err)
	}
	return &Analysis{
		Version: version, Rules: record.Rules.Map(), Board: marks(record, position).Rows(record.Rules),
		Finished: position.Finished(), Exact: o.Exact, Fleets: o.Fleets.String(), StdErr: o.StdErr,
		FleetsStdErr: o.FleetsStdErr, Seed: options.seedText(o.Exact),
		Probability: ByRows(record.Rules, o.Cell), Likeliest: likeliest(position, o, shortList), Ships: kinds(record.Rules, o.Afloat),
		Shots: []Chance{}, Seconds: elapsed.Seconds(), Remembered: options.Remembered, Position: position, Odds: o, Record: record, options: options,
	}, nil
}

// ByRows returns a value for each cell, row by row.
func ByRows[T any](rules game.Rules, value func(game.Cell) T) [][]T {
	rows := make([][]T, rules.Rows)
	for _, c := range rules.Cells().List() {
		rows[c.Row()] = append(rows[c.Row()], value(c))
	}
	return rows
}

// NextVolley returns the size of the next volley, as far as one side's record
// tells: that of the last, or else that of the fleet. It is 0 without salvo.
func NextVolley(record *notation.Record) int {
	if record.Rules.Turn != game.TurnSalvo {
		return 0
	}
	size := len(record.Rules.Fleet)
	if volleys := record.Volleys(); len(record.Moves) > 1 && record.Moves[0].Volley > 0 {
		return min(size, len(volleys[len(volleys)-1]))
	}
	return size
}

// WithShots adds the engine's shots and its volley, unless the game is finished.
func (a Analysis) WithShots(ctx context.Context) (*Analysis, error) {
	if a.Finished {
		return &a, nil
	}
	engine, err := a.options.newEngine(a.Position.Rules())
	if err != nil {
		return nil, err
	}
	choices, err := engine.Choices(ctx, a.Position, shortList)
	if err != nil {
		return nil, err
	}
	a.Shots = chances(a.Odds, a.heedCounts(choices))
	a.Best = &a.Shots[0].Cell
	if name := a.Record.Letters.Cell(a.Best.Cell); name != a.Best.String() {
		a.BestAsWritten = name
	}
	if a.options.Volley == 0 {
		return &a, nil
	}
	volley, err := engine.Volley(ctx, a.Position, a.options.Volley)
	a.Volley = chances(a.Odds, volley)
	for _, c := range a.Volley {
		a.ExpectedHits += c.Probability
	}
	return &a, err
}

// Suggested returns the engine's volley if there is one, or else its best shots.
func (a *Analysis) Suggested() []Chance {
	if len(a.Volley) > 0 {
		return a.Volley
	}
	return a.Shots
}

// CellsOf returns the cells of some chances.
func CellsOf(chances []Chance) (cells []game.Cell) {
	for _, chance := range chances {
		cells = append(cells, chance.Cell.Cell)
	}
	return cells
}

// heedCounts corrects the engine's choices by what counting has proved, which its
// estimate may miss on a crowded board: a certain hit comes first, and water not at all.
func (a *Analysis) heedCounts(choices []game.Cell) []game.Cell {
	if !a.Odds.Exact {
		return choices
	}
	possible := slices.DeleteFunc(slices.Clone(choices), func(c game.Cell) bool { return a.Odds.Cell(c) == 0 })
	top := likeliest(a.Position, a.Odds, 1)[0]
	if len(possible) > 0 && (top.Probability < 1 || a.Odds.Cell(possible[0]) == 1) {
		return possible
	}
	possible = slices.Insert(slices.DeleteFunc(possible, func(c game.Cell) bool { return c == top.Cell.Cell }), 0, top.Cell.Cell)
	return possible[:min(len(possible), shortList)]
}

// BestIsLikeliest reports whether no cell is likelier than the best shot, as far
// as the figures can tell.
func (a *Analysis) BestIsLikeliest() bool {
	return a.Best == nil || len(a.Likeliest) == 0 || a.Likeliest[0].Probability-a.Odds.Cell(a.Best.Cell) <= noise(a.Odds)
}

// noise is the gap between two cells' chances that could be error alone: about
// two standard errors of a difference.
func noise(o *odds.Odds) float64 { return 3*o.StdErr + rounding }

func chances(o *odds.Odds, cells []game.Cell) []Chance {
	list := make([]Chance, len(cells))
	for i, c := range cells {
		list[i] = Chance{Cell{c}, o.Cell(c)}
	}
	return list
}

// likelierFirst takes chances for equal whatever their rounding errors.
func likelierFirst(a, b Chance) int {
	return cmp.Compare(float32(b.Probability), float32(a.Probability))
}

// likeliest lists up to n untried cells that may hold a ship, ties in reading order.
func likeliest(position *game.Position, o *odds.Odds, n int) []Chance {
	list := slices.DeleteFunc(chances(o, position.Untried().List()), func(c Chance) bool { return c.Probability == 0 })
	slices.SortStableFunc(list, likelierFirst)
	return list[:min(len(list), n)]
}

func kinds(rules game.Rules, afloat func(ship int) float64) []Kind {
	var list []Kind
	for i, ship := range rules.Fleet {
		k := slices.IndexFunc(list, func(k Kind) bool { return k.Name == ship.Name })
		if k < 0 {
			k, list = len(list), append(list, Kind{Name: ship.Name, Length: ship.Length})
		}
		list[k].Count++
		list[k].Afloat += afloat(i)
	}
	return list
}
