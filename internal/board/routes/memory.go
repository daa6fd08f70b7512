package routes

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/internal/store/memoryfile"
)

// A page keeps the text of a memory file for each set of rules, and sends it as
// "learned". Under its own rules, the table's file takes the place of that.

func remembered(table *board.Table, rules game.Rules, learned string) ([]memory.Game, error) {
	file, err := table.Recall()
	if err != nil {
		return nil, err
	}
	if file.Rules.Equal(rules) {
		return file.Games, nil
	}
	return gamesIn(learned, rules)
}

func gamesIn(learned string, rules game.Rules) ([]memory.Game, error) {
	if learned == "" {
		return nil, nil
	}
	contents, err := memoryfile.Decode([]byte(learned))
	if err == nil && !contents.Rules.Equal(rules) {
		err = errors.New("made for other rules")
	}
	if err != nil {
		return nil, fmt.Errorf("what the engine has learned cannot be used: %w", err)
	}
	return contents.Games, nil
}

// remember adds a duel to the table's file or, if that does not take it, returns learned with it.
func remember(table *board.Table, d board.Duel, learned string) (_ string, notes []string, err error) {
	g, learns := d.Lesson()
	if err := table.Remember(d); err != nil {
		notes = append(notes, fmt.Sprintf("Only the browser remembers this game: %v.", err))
	} else if !learns || table.Memory != "" {
		return "", nil, nil
	}
	games, err := gamesIn(learned, d.Rules)
	if err != nil {
		return "", nil, err
	}
	text, err := memoryfile.Encode(&memoryfile.Contents{Rules: d.Rules, Games: append(games, g)})
	return string(text), notes, err
}

type memoryReply struct {
	Kind    string   `json:"kind,omitempty"` // of a file
	Rules   ruleKeys `json:"rules,omitempty"`
	Games   int      `json:"games"`
	Learned string   `json:"learned,omitempty"`
}

func memoryReplyOf(contents *memoryfile.Contents) (memoryReply, error) {
	if contents.Rules.Fleet == nil { // a blank file
		return memoryReply{}, nil
	}
	text, err := memoryfile.Encode(contents)
	return memoryReply{Rules: keysOf(contents.Rules), Games: min(len(contents.Games), memoryfile.MaxGames), Learned: string(text)}, err
}

type memoriesRequest struct {
	Learned []string `json:"learned"`
}

type memoriesReply struct {
	Memories []memoryReply `json:"memories"`
	File     *memoryReply  `json:"file,omitempty"`
}

// mergeMemories makes one memory for each set of rules. A game that two texts have counts once.
func mergeMemories(_ context.Context, table *board.Table, request memoriesRequest) (reply memoriesReply, err error) {
	var merged []*memoryfile.Contents
	for _, text := range request.Learned {
		contents, err := memoryfile.Decode([]byte(text))
		if err != nil {
			return reply, fmt.Errorf("what the engine has learned cannot be used: %w", err)
		}
		if i := slices.IndexFunc(merged, func(c *memoryfile.Contents) bool { return c.Rules.Equal(contents.Rules) }); i >= 0 {
			merged[i].Games = union(merged[i].Games, contents.Games)
		} else {
			merged = append(merged, contents)
		}
	}
	reply.Memories = make([]memoryReply, len(merged))
	for i, contents := range merged {
		if reply.Memories[i], err = memoryReplyOf(contents); err != nil {
			return reply, err
		}
	}
	file, err := table.Recall()
	if err == nil && table.Memory != "" {
		reply.File = new(memoryReply)
		*reply.File, err = memoryReplyOf(file)
	}
	return reply, err
}

// union keeps a game as often as the list that has it most, since games on a small board do repeat.
func union(older, newer []memory.Game) []memory.Game {
	for _, g := range newer {
		if i := slices.IndexFunc(older, func(other memory.Game) bool { return board.SameGame(g, other) }); i >= 0 {
			older = slices.Delete(older, i, i+1)
		}
	}
	return append(older, newer...)
}
