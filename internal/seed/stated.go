package seed

import "strconv"

// Stated is a run's seed among the fields of a result in JSON.
type Stated struct {
	Seed     uint64 `json:"seed"`
	SeedText string `json:"seed_text"` // many readers of JSON round large numbers
}

// State returns a seed in both forms.
func State(run uint64) Stated { return Stated{run, strconv.FormatUint(run, 10)} }
