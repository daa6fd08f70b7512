package routes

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

	"example.com/battleship/internal/board"
	"example.com/battleship/internal/entry"
	"example.com/battleship/internal/store/memoryfile"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/notation"
)

const (
	pageSize   = 50 // the most games that one reply lists
	maxRepeats = 3  // the most repeated games that it points out
)

type resultsReply struct {
	Kind    string       `json:"kind"`
	Total   int          `json:"total"`
	Players []string     `json:"players"`
	Games   []listedGame `json:"games"`
	More    bool         `json:"more"` // whether another page follows
	Notes   []string     `json:"notes,omitempty"`
}

type listedGame struct {
	Number  int          `json:"number"`
	Winner  *int         `json:"winner"` // nil if both sides forfeited
	Forfeit string       `json:"forfeit,omitempty"`
	Sides   []listedSide `json:"sides"`
}

// A listedSide is one player's shots, and the fleet that they fell on.
type listedSide struct {
	Name    string   `json:"name"`
	Player  int      `json:"player"` // an index in Players
	Shots   int      `json:"shots"`
	Record  string   `json:"record"`
	Ships   []*berth `json:"ships"`
	Forfeit string   `json:"forfeit,omitempty"`
	Detail  string   `json:"detail,omitempty"`
}

// openFile reads a file as it lies on disk. Our own formats name themselves at their
// start. Any other file is a record, and the query has the settings to read it with.
func openFile(ctx context.Context, table *board.Table, file io.Reader, query url.Values) (any, error) {
	in := bufio.NewReader(file)
	start, _ := in.Peek(in.Size()) // the next read repeats an error
	start, _ = io.ReadAll(notation.Decode(bytes.NewReader(start)))
	if bytes.Contains(start, []byte(`"battleship-results"`)) {
		return openResults(ctx, in, query)
	}
	text, err := io.ReadAll(io.LimitReader(in, notation.MaxSize+1)) // both readers refuse that much
	if err != nil {
		return nil, err
	}
	if bytes.Contains(start, []byte(`"battleship-memory"`)) {
		contents, err := memoryfile.Decode(text)
		if err != nil {
			return nil, err
		}
		reply, err := memoryReplyOf(contents)
		reply.Kind = "memory"
		return reply, err
	}
	settings := notation.Settings{}
	for key, values := range query {
		if value := strings.Join(values, "\n"); key != "from" && key != "player" && value != "" {
			settings[key] = value
		}
	}
	reply, err := openText(ctx, table, openRequest{Text: string(text), Settings: settings})
	reply.Kind = "record"
	return reply, err
}

// openResults lists one page of games: from is the number of its first, and player
// the index of the one whose games are wanted.
func openResults(ctx context.Context, in io.Reader, query url.Values) (any, error) {
	from, err := strconv.Atoi(cmp.Or(query.Get("from"), "0"))
	if err != nil {
		return nil, fmt.Errorf("from is %.20q, not the number of a game", query.Get("from"))
	}
	player, err := strconv.Atoi(cmp.Or(query.Get("player"), "-1"))
	if err != nil {
		return nil, fmt.Errorf("player is %.20q, not the index of a player", query.Get("player"))
	}
	return listGames(ctx, in, func(g *results.Game) bool { return g.Number >= from && (player < 0 || g.Seat(player) >= 0) })
}

// listGames returns the first of the wanted games by number, whatever their order in the file.
func listGames(ctx context.Context, in io.Reader, wanted func(*results.Game) bool) (view resultsReply, err error) {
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
	view.Kind, view.Players, view.Games = "results", shortNames(tally.Names()), []listedGame{}
	for _, g := range page {
		view.Games = append(view.Games, listed(g, tally.Settings))
	}
	return view, nil
}

func listed(g *results.Game, settings results.Settings) listedGame {
	view, names := listedGame{Number: g.Number}, settings.Names()
	for i, side := range g.Sides {
		listed := listedSide{
			Name: names[side.Player], Player: side.Player, Shots: len(side.Shots),
			Record: g.Record(settings.Rules, i).String(), Ships: berthsOf(g.Sides[1-i].Fleet),
		}
		if side.Verdict != nil {
			view.Forfeit, listed.Forfeit, listed.Detail = string(side.Verdict.Cause), string(side.Verdict.Cause), side.Verdict.Detail
		}
		if view.Sides = append(view.Sides, listed); g.Won(i) {
			view.Winner = &i
		}
	}
	return view
}

// shortNames keeps only as many of the last parts of each path in the commands of
// unnamed programs as it takes to tell all the players apart.
func shortNames(names []string) []string {
	const deepest = 8
	for depth := 1; depth <= deepest; depth++ {
		short := slices.Clone(names)
		for i, name := range names {
			if !entry.IsProgram(name) {
				continue
			}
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
