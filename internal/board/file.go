package board

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/store/results"
)

const (
	pageSize   = 50 // the most games that one reply lists
	maxRepeats = 3  // the most repeated games that it points out
)

type resultsView struct {
	Total   int          `json:"total"`
	Players []string     `json:"players"`
	Games   []listedGame `json:"games"`
	More    bool         `json:"more"` // whether another page follows
	Notes   []string     `json:"notes,omitempty"`
}

type listedGame struct {
	Number  int          `json:"number"`
	Winner  int          `json:"winner"`
	Forfeit string       `json:"forfeit,omitempty"`
	Sides   []listedSide `json:"sides"`
}

// A listedSide is one player's shots, and the fleet that they fell on.
type listedSide struct {
	Name   string   `json:"name"`
	Player int      `json:"player"` // an index in Players
	Shots  int      `json:"shots"`
	Record string   `json:"record"`
	Ships  []*Berth `json:"ships"`
}

// OpenFile reads a record or a results file, as it lies on disk. Of a results
// file it lists one page: the query may have from, the number of its first
// game, and player, the index of the one whose games are wanted.
func OpenFile(ctx context.Context, file io.Reader, query url.Values) (any, error) {
	from, err := strconv.Atoi(cmp.Or(query.Get("from"), "0"))
	if err != nil {
		return nil, fmt.Errorf("from is %.20q, not the number of a game", query.Get("from"))
	}
	player, err := strconv.Atoi(cmp.Or(query.Get("player"), "-1"))
	if err != nil {
		return nil, fmt.Errorf("player is %.20q, not the index of a player", query.Get("player"))
	}
	in := bufio.NewReader(file)
	if start, _ := in.Peek(64); bytes.HasPrefix(bytes.TrimLeft(start, "\ufeff \t\r\n"), []byte("{")) {
		return listGames(ctx, in, func(g *results.Game) bool {
			return g.Number >= from && (player < 0 || g.Sides[0].Player == player || g.Sides[1].Player == player)
		})
	}
	text, err := io.ReadAll(in)
	if err != nil {
		return nil, err
	}
	return viewOpened(ctx, text, game.Classic())
}

// listGames returns the first of the wanted games by number, whatever their order in the file.
func listGames(ctx context.Context, in io.Reader, wanted func(*results.Game) bool) (view resultsView, err error) {
	reader, err := results.NewReader(in)
	if err != nil {
		return view, err
	}
	var page []*results.Game
	tally := results.NewTally(reader.Settings())
	for {
		g, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return view, err
		}
		if err := tally.Add(g); err != nil {
			view.Notes = append(view.Notes[:min(len(view.Notes), maxRepeats-1)], err.Error())
			continue
		}
		if view.Total++; wanted(g) {
			i, _ := slices.BinarySearchFunc(page, g.Number, func(g *results.Game, number int) int { return cmp.Compare(g.Number, number) })
			view.More = view.More || len(page) == pageSize
			page = slices.Insert(page, i, g)[:min(len(page)+1, pageSize)]
		}
	}
	if reader.Torn() {
		view.Notes = append(view.Notes, results.TornNote)
	}
	missing, err := tally.Missing()
	if view.Notes = append(view.Notes, missing...); err != nil {
		view.Notes = append(view.Notes, err.Error())
	}
	view.Players, view.Games = shortNames(tally.Names()), []listedGame{}
	for _, g := range page {
		view.Games = append(view.Games, listed(g, tally.Settings))
	}
	return view, nil
}

func listed(g *results.Game, settings results.Settings) listedGame {
	view, names := listedGame{Number: g.Number, Winner: g.Winner}, settings.Names()
	for i, side := range g.Sides {
		record := g.Record(settings.Rules, i).String()
		view.Sides = append(view.Sides, listedSide{names[side.Player], side.Player, len(side.Shots), record, berthsOf(g.Sides[1-i].Fleet)})
		if side.Verdict != nil {
			view.Forfeit = string(side.Verdict.Cause)
		}
	}
	return view
}

// shortNames keeps only as many of the last parts of each path in the players'
// commands as it takes to tell all the players apart.
func shortNames(names []string) []string {
	const deepest = 8
	for depth := 1; depth <= deepest; depth++ {
		short := make([]string, len(names))
		for i, name := range names {
			words := strings.Fields(strings.TrimPrefix(name, "cmd:"))
			for k, word := range words {
				parts := strings.Split(strings.ReplaceAll(word, `\`, "/"), "/")
				words[k] = strings.Join(parts[max(len(parts)-depth, 0):], "/")
			}
			short[i] = strings.Join(words, " ")
		}
		if len(slices.Compact(slices.Sorted(slices.Values(short)))) == len(names) {
			return short
		}
	}
	return names
}
