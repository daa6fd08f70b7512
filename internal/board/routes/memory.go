package routes

import (
	"context"
	"fmt"
	"slices"

	"example.com/battleship/internal/board"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/internal/store/memoryfile"
)

// remember adds a duel to the table's file or, if that does not take it, returns learned with it.
func remember(table *board.Table, d board.Duel, learned string) (_ string, notes []string, err error) {
	g, learns := d.Lesson()
	if err := table.Remember(d); err != nil {
		notes = append(notes, fmt.Sprintf("Only the browser remembers this game: %v.", err))
	} else if !learns || table.Memory != "" {
		return "", nil, nil
	}
	games, err := board.GamesIn(learned, d.Rules)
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
		if i := slices.IndexFunc(older, g.Equal); i >= 0 {
			older = slices.Delete(older, i, i+1)
		}
	}
	return append(older, newer...)
}
