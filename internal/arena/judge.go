package arena

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/stats"
)

// A Trial scores one player, who always moves first, against some levels.
type Trial struct {
	Rules  game.Rules
	Player Player
	Levels []Level
	Games  int // for each level
	Seed   uint64
	Jobs   int
	// Finished is called for one game at a time. An error from it ends the run.
	Finished func(level string, g *Game) error
}

// A Level is an opponent in a Trial.
type Level struct {
	Name   string
	Player Player
}

// A Scorecard is the result of a Trial. Each record has the name of a level
// and the figures of the player against it.
type Scorecard struct {
	Rules         map[string]string `json:"rules"`
	Seed          uint64            `json:"seed"`
	Levels        []Record          `json:"levels"`
	Score         float64           `json:"score"` // the mean win rate over the levels that have games, in percent
	ScoreInterval stats.Interval    `json:"score_interval"`
}

// Run plays the trial. With an error it still returns the games so far, which
// take the levels in turn.
func (t Trial) Run(ctx context.Context) (Scorecard, error) {
	var mutex sync.Mutex
	results := make([]sums, len(t.Levels))
	for i := range results {
		results[i] = newSums()
	}
	err := inParallel(ctx, t.Jobs, span{0, t.Games * len(t.Levels)}, func(ctx context.Context, index int) error {
		i, number := index%len(t.Levels), index/len(t.Levels)+1
		level := t.Levels[i]
		// A level's games do not depend on which other levels are played.
		g, err := play(ctx, t.Rules, [2]Player{t.Player, level.Player}, seed.Derive(t.Seed, "level "+level.Name, number), number)
		if err != nil {
			return err
		}
		mutex.Lock()
		defer mutex.Unlock()
		results[i].add(g, 0)
		return t.Finished(level.Name, g)
	})
	return t.scorecard(results), err
}

func (t Trial) scorecard(results []sums) Scorecard {
	card := Scorecard{Rules: formatRules(t.Rules), Seed: t.Seed, ScoreInterval: stats.Interval{0, 100}}
	var wins, games []int
	for i, result := range results {
		card.Levels = append(card.Levels, result.record(t.Levels[i].Name, stats.Wilson(result.wins, result.games)))
		if result.games > 0 {
			wins, games = append(wins, result.wins), append(games, result.games)
		}
	}
	if len(games) > 0 {
		mean, interval := stats.MeanRate(wins, games)
		if len(games) == 1 {
			interval = stats.Wilson(wins[0], games[0])
		}
		card.Score, card.ScoreInterval = 100*mean, percent(interval)
	}
	return card
}

// Transcript returns the dialogue of a game's first mover: its lines after
// "> ", the judge's after "< ", and then what went wrong after "# ".
func Transcript(g *Game) string {
	var text strings.Builder
	player, computer := &g.Sides[0], &g.Sides[1]
	for line := range strings.Lines(protocol.FormatLayout(player.Fleet)) {
		text.WriteString("> " + line)
	}
	for i, shot := range player.Shots {
		fmt.Fprintf(&text, "> %s\n< %s\n", protocol.FormatCell(shot.Cell), protocol.FormatAnswer(shot.Answer))
		if i < len(computer.Shots) {
			fmt.Fprintf(&text, "< %s\n", protocol.FormatCell(computer.Shots[i].Cell))
		}
	}
	if player.Verdict != nil {
		fmt.Fprintf(&text, "# forfeit, %v\n", player.Verdict)
	}
	fmt.Fprintf(&text, "< %s\n", protocol.FormatWinner(g.Winner == 0))
	if player.Remark != "" {
		fmt.Fprintf(&text, "# the player %s\n", player.Remark)
	}
	if player.Stderr != "" {
		text.WriteString("# the end of the player's standard error:\n")
		for line := range strings.Lines(Quoted(player.Stderr) + "\n") {
			text.WriteString("#" + line)
		}
	}
	return text.String()
}
