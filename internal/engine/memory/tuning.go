package memory

// This file holds the memory's tunable numbers.

// Where the opponent hides.
const (
	// novelty is the share of belief that the habits outside the base prior start with.
	novelty = 0.12
	// fickleness is the chance of a change of habit between two games.
	fickleness = 0.04
	// slowestRate is the least that the latest game counts for in a running mean.
	slowestRate = 0.1
	// negligible is the chance below which a habit is not worth its time in play.
	negligible = 0.003
	// fading is what is left of a game's weight one game later.
	fading = 0.95
	// maxLayouts is how many past layouts are kept in case they come again.
	maxLayouts = 12
	// A count of favourites starts as if this many games had shown no preference.
	cellCaution  = 6
	berthCaution = 4
	// shyness is the power of its lateness in our own hunts by which an
	// opponent who dodges us is taken to favour a berth.
	shyness = 2
)

// Where the opponent searches.
const (
	// searchFading is what is left of a game's weight one game later, and
	// payFading the same when judging whether evasion still pays.
	searchFading = 0.98
	payFading    = 0.85
	// caution is how many ordinary finds a berth's record starts with.
	caution = 1
	// boldness is the power of its lateness by which a berth is favoured.
	boldness = 14
	// fullPay is the gain in lateness, as a logarithm, that earns full trust.
	fullPay = 0.2
	// nerve is how far our fleets may fall short of par, summed over a run of
	// games, before they count as found out. It is a share of par.
	nerve = 0.4
	// firstRest is how many uniform fleets follow that, and restGrowth how many
	// times more follow the next time.
	firstRest, restGrowth = 20, 4
)
