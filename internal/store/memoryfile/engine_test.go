package memoryfile

import (
	"testing"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/internal/seed"
	"example.com/battleship/player"
)

// duel plays a recorded game in which the opponent sweeps the board in reading
// order, and returns our layout and the shots. It calls sent as each shot goes out.
func duel(t *testing.T, path string, round int, theirs game.Layout, sent func(g memory.Game)) (game.Layout, memory.Game) {
	t.Helper()
	rules, random := game.Classic(), seed.Rand(1, "duel", round)
	strategy, err := Recall(path, rules, player.Options{Effort: player.Fast}, "")
	check(t, err)
	ours := strategy.Place(random)
	recorder, err := NewRecorder(path, rules, ours, strategy.NewShooter(random))
	check(t, err)
	target, err := game.NewReferee(rules, theirs)
	check(t, err)
	own, err := game.NewReferee(rules, ours)
	check(t, err)
	var g memory.Game
	for _, reply := range rules.Cells().List() {
		cell := recorder.Aim()
		sent(g)
		g.Fired = append(g.Fired, game.Shot{Cell: cell, Answer: target.Fire(cell)})
		check(t, recorder.Observe(g.Fired[len(g.Fired)-1]))
		if target.Defeated() {
			break
		}
		g.Received = append(g.Received, game.Shot{Cell: reply, Answer: own.Fire(reply)})
		if recorder.Suffer(reply); own.Defeated() {
			break
		}
	}
	check(t, recorder.Save())
	return ours, g
}

func someLayout(t *testing.T) game.Layout {
	t.Helper()
	place, err := player.NamedPlacer("uniform", game.Classic())
	check(t, err)
	return place(seed.Rand(1, "theirs", 0))
}

func TestTheEngineFiresAndHidesByItsFile(t *testing.T) {
	const rounds, settled = 12, 6
	path, theirs := scratch(t), someLayout(t)
	var games []memory.Game
	shots, early := 0, 0
	for round := range rounds {
		ours, g := duel(t, path, round, theirs, func(memory.Game) {})
		if games = append(games, g); round >= settled {
			shots += len(g.Fired)
			early += ours.Cells().And(game.Rules{Rows: 2, Columns: 10}.Cells()).Len()
		}
	}
	wantGames(t, path, games...)
	// Without memory these would be about 45 shots and 4 cells a game.
	if n := rounds - settled; shots > 22*n || early > 2*n {
		t.Errorf("%d games took %d shots, and had %d ship cells in the rows swept first", n, shots, early)
	}
}

func TestAKillAfterTheLastShotLosesOnlyThatRound(t *testing.T) {
	path := scratch(t)
	var before memory.Game
	var onDisk *Contents
	duel(t, path, 0, someLayout(t), func(g memory.Game) {
		before = g
		if len(g.Fired) == 0 {
			return
		}
		// On a busy machine the save may outlast its pause.
		for range 1000 {
			if onDisk, _ = Read(path); !lastRound(g) || onDisk != nil && onDisk.Games[0].Equal(g) {
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
	})
	if onDisk == nil || len(onDisk.Games) != 1 || !onDisk.Games[0].Equal(before) {
		t.Errorf("before the last round the file had %v, want %v", onDisk, before)
	}
}

func TestASinkingThatNamesNoShipIsKept(t *testing.T) {
	path, rules := scratch(t), game.Classic()
	strategy, err := Recall(path, rules, player.Options{Effort: player.Fast}, "")
	check(t, err)
	recorder, err := NewRecorder(path, rules, someLayout(t), strategy.NewShooter(seed.Rand(1, "shots", 0)))
	check(t, err)
	shots := []game.Shot{{Cell: game.At(0, 0), Answer: game.Answer{Result: game.Hit}}, {Cell: game.At(0, 1), Answer: game.Answer{Result: game.Sunk}}}
	for _, shot := range shots {
		_ = recorder.Observe(shot)
	}
	check(t, recorder.Save())
	wantGames(t, path, memory.Game{Fired: shots})
	_, err = Load(path, rules, nil)
	check(t, err)
}

func lastRound(g memory.Game) bool {
	hits := 0
	for _, shot := range g.Fired {
		hits += min(int(shot.Result), 1)
	}
	return hits == 16
}

func TestAShortTimeLimitLearnsOnlyTheLatestGames(t *testing.T) {
	all := &Contents{Rules: game.Classic()}
	for n := range 10 {
		all.Games = append(all.Games, numbered(n))
	}
	if few := all.learnableIn(0, nil).Games; len(few) != 2 || !few[1].Equal(numbered(9)) {
		t.Errorf("no time leaves %v", few)
	}
	if kept := all.learnableIn(time.Hour, nil).Games; len(kept) != 10 {
		t.Errorf("an hour leaves %d games", len(kept))
	}
}
