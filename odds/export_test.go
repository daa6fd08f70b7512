package odds

// For the benchmarks that need package player, which imports this one.
var (
	Race     = race
	Clock    = clock
	Baseline = baseline
)
