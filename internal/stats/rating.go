package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
	"gonum.org/v1/gonum/mat"
)

// eloPerLogit turns the natural scale of the fit into Elo.
const eloPerLogit = 400 / math.Ln10

// A Rating is a player's strength in Elo by one fit over all pairings, with the
// field at 0.
type Rating struct {
	Rating         float64  `json:"rating"`
	RatingInterval Interval `json:"rating_interval"`
}

// A Meeting is the games between two players, who are numbered from 0.
type Meeting struct {
	Players [2]int
	Games   int // some of which both may have lost
	Wins    [2]int
	Blocks  Blocks // by the first player's wins
}

func (m Meeting) decided() float64 { return float64(m.Wins[0] + m.Wins[1]) }

// Ratings fits the logistic model of Bradley and Terry, in which the odds of a win
// depend only on the difference of two ratings. For each player it is given the
// wins that were no forfeits. One that has not played gets nil.
func Ratings(sinkings []int, all []Meeting) []*Rating {
	players, field := len(sinkings), fieldOf(sinkings, all)
	strength, covariance := fitStrengths(players, all)
	spread, ratings := dependence(all), make([]*Rating, players)
	for player := range players {
		lead := mat.NewVecDense(players, nil) // of the player over the mean of the field
		for _, member := range field {
			lead.SetVec(member, -1/float64(len(field)))
		}
		lead.SetVec(player, lead.AtVec(player)+1)
		below, above, played := sweepReach(player, strength, all)
		if played {
			elo, reach := eloPerLogit*mat.Dot(lead, strength), z*math.Sqrt(spread*mat.Inner(lead, covariance, lead))
			ratings[player] = &Rating{elo, Interval{elo - eloPerLogit*min(reach, below), elo + eloPerLogit*min(reach, above)}}
		}
	}
	return ratings
}

// sweepReach returns how much weaker a player that won every game can be than
// its fitted strength, and how much stronger one that lost them all: as much as
// makes that a 2.5% chance. The fit's own error is far too wide on that side.
func sweepReach(player int, strength *mat.VecDense, all []Meeting) (below, above float64, played bool) {
	var games, wins, oddsFor, oddsAgainst float64
	for _, p := range all {
		if side := slices.Index(p.Players[:], player); side >= 0 {
			played = played || p.Games > 0
			n, odds := p.decided(), math.Exp(strength.AtVec(player)-strength.AtVec(p.Players[1-side]))
			games, wins, oddsFor, oddsAgainst = games+n, wins+float64(p.Wins[side]), oddsFor+n*odds, oddsAgainst+n/odds
		}
	}
	below, above = math.Inf(1), math.Inf(1)
	switch upset := games * math.Expm1(-math.Log(0.025)/games); { // the games times the odds of an upset
	case games == 0:
	case wins == games:
		below = math.Log(upset / oddsAgainst)
	case wins == 0:
		above = math.Log(upset / oddsFor)
	}
	return below, above, played
}

// fitStrengths finds the likeliest strengths by Newton's method. Each player is
// given a tenth of a drawn game against strength 0, which keeps a clean sweep finite.
func fitStrengths(players int, all []Meeting) (*mat.VecDense, *mat.Dense) {
	const drawn, longestStep, steps = 0.1, 1, 200
	strength, covariance, step := mat.NewVecDense(players, nil), mat.NewDense(players, players, nil), mat.NewVecDense(players, nil)
	for range steps {
		surplus, information := make([]float64, players), mat.NewDense(players, players, nil)
		// meet takes in a player's games against an opponent, and returns what they tell.
		meet := func(player int, opponent, wins, games float64) float64 {
			chance := 1 / (1 + math.Exp(opponent-strength.AtVec(player)))
			surplus[player] += wins - games*chance
			told := games * chance * (1 - chance)
			information.Set(player, player, information.At(player, player)+told)
			return told
		}
		for player := range players {
			meet(player, 0, drawn/2, drawn)
		}
		for _, p := range all {
			for side, player := range p.Players {
				other := p.Players[1-side]
				information.Set(player, other, -meet(player, strength.AtVec(other), float64(p.Wins[side]), p.decided()))
			}
		}
		_ = covariance.Inverse(information) // it is never singular, and a warning of lost digits changes nothing
		step.MulVec(covariance, mat.NewVecDense(players, surplus))
		size := mat.Norm(step, math.Inf(1))
		if size < 1e-7 {
			break
		}
		strength.AddScaledVec(strength, min(1, longestStep/size), step)
	}
	return strength, covariance
}

// fieldOf returns a group in which a chain of wins leads from each player to
// each other: of several, the one that sank most fleets. How far the rest lie
// from it is unbounded, so entries that lose every game would otherwise blur the
// ratings of all. Without such a group it returns everyone.
func fieldOf(sinkings []int, all []Meeting) (field []int) {
	beats := simple.NewDirectedGraph()
	for _, p := range all {
		for side, player := range p.Players {
			if p.Wins[side] > 0 {
				beats.SetEdge(simple.Edge{F: simple.Node(player), T: simple.Node(p.Players[1-side])})
			}
		}
	}
	for player := range sinkings {
		field = append(field, player)
	}
	most := -1
	for _, nodes := range topo.TarjanSCC(beats) {
		group, sunk := []int{}, 0
		for _, node := range nodes {
			group, sunk = append(group, int(node.ID())), sunk+sinkings[node.ID()]
		}
		// The groups come in any order, so a tie goes to the first player's.
		if slices.Sort(group); len(group) > 1 && (sunk > most || sunk == most && group[0] < field[0]) {
			field, most = group, sunk
		}
	}
	return field
}

// dependence returns how many times more the wins of a block vary than they
// would in independent games, and at least 1.
func dependence(all []Meeting) float64 {
	var found, independent float64
	for _, p := range all {
		var n, sum, squares float64
		for wins, count := range p.Blocks {
			n, sum, squares = n+float64(count), sum+float64(count*wins), squares+float64(count*wins*wins)
		}
		if size := float64(len(p.Blocks) - 1); n > 1 {
			found += (squares - sum*sum/n) * n / (n - 1)
			independent += sum * (1 - sum/(n*size))
		}
	}
	return max(1, found/max(independent, 1))
}
