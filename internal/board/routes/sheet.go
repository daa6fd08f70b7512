package routes

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
)

type savedSheet struct {
	moment
	Prior   string   `json:"prior,omitempty"`
	Afloat  *int     `json:"afloat,omitempty"`
	Chosen  string   `json:"chosen,omitempty"`
	Picked  []string `json:"picked,omitempty"`
	Assumed []string `json:"assumed,omitempty"`
}

func saveSheet(s board.Sheet) savedSheet {
	chosen := cmp.Or(board.Names(s.Record.Letters, s.Chosen.List())...)
	return savedSheet{moment{Record: new(s.Record.String())}, s.Prior, &s.Afloat, chosen, board.Names(s.Record.Letters, s.Picked), board.Names(s.Record.Letters, s.Assumed.List())}
}

func (saved savedSheet) load(context.Context) (board.Sheet, error) {
	saved.Record = cmp.Or(saved.Record, new(""))
	return saved.over(board.Sheet{Record: &notation.Record{}, Prior: priors[0]})
}

// over returns a sheet with as much of it replaced as is given.
func (saved savedSheet) over(s board.Sheet) (board.Sheet, error) {
	if saved.Record != nil {
		_, record, err := saved.read()
		if err != nil {
			return s, err
		}
		if record.String() != s.Record.String() {
			s = s.Open(record)
		}
	}
	if s.Prior = cmp.Or(saved.Prior, s.Prior); !slices.Contains(priors, s.Prior) {
		return s, fmt.Errorf("unknown prior %.40q: use %s", s.Prior, strings.Join(priors, ", "))
	}
	if s.Afloat = *cmp.Or(saved.Afloat, &s.Afloat); s.Afloat < 0 || s.Afloat > len(s.Record.Rules.Fleet) {
		return s, fmt.Errorf("afloat is %d, but the fleet has %d ships", s.Afloat, len(s.Record.Rules.Fleet))
	}
	chosen, chosenErr := cellsNamed(s.Record, strings.Fields(saved.Chosen)...)
	picked, pickedErr := cellsNamed(s.Record, saved.Picked...)
	assumed, assumedErr := cellsNamed(s.Record, saved.Assumed...)
	if len(chosen) > 0 {
		s = s.Choose(chosen[0])
	}
	if len(picked) > 0 {
		s.Picked = picked
	}
	return s.Assuming(assumed), cmp.Or(chosenErr, pickedErr, assumedErr)
}

type sheetRequest struct {
	savedSheet
	openRequest
	History *history `json:"history"`
	Action  string   `json:"action"`
	Cells   []string `json:"cells"`
	Answer  string   `json:"answer"`
}

// editSheet makes one change to a sheet, or none, and draws it.
func editSheet(ctx context.Context, _ *board.Table, request sheetRequest) (reply sheetReply, err error) {
	var notes []string
	sheet, steps, err := edit(ctx, request.History, request.savedSheet, request.Action, func(s board.Sheet) (_ board.Sheet, err error) {
		if s, err = request.over(s); err == nil {
			s, notes, err = request.apply(ctx, s)
		}
		return s, err
	}, saveSheet)
	if err != nil {
		return reply, err
	}
	reply = sheetReplyOf(ctx, sheet)
	if reply.historyReply = steps; request.Record == nil || notes != nil {
		reply.Notes = notes // those of the reader are told only as a record is opened
	}
	return reply, ctx.Err()
}

func (request sheetRequest) apply(ctx context.Context, s board.Sheet) (_ board.Sheet, notes []string, err error) {
	cells, err := cellsNamed(s.Record, request.Cells...)
	switch action, answer, letters := request.Action, request.Answer, s.Record.Letters; {
	case err != nil || action == "":
	case action == "choose" && len(cells) == 1:
		s = s.Choose(cells[0])
	case action == "tap" && len(cells) == 1:
		s, err = s.Tap(ctx, cells[0])
	case action == "move" && len(cells) == 1:
		s, err = s.Move(ctx, cells[0])
	case action == "pick":
		s, err = s.Pick(ctx, cells)
	case action == "fire":
		s, err = s.Fire(ctx, cells...)
	case action == "answer":
		s, err = s.Next(ctx, answer, func(a game.Answer) bool { return strings.EqualFold(letters.Answer(a), answer) })
	case action == "cycle":
		s, err = s.Next(ctx, answer, func(a game.Answer) bool { return strings.EqualFold(a.Result.String(), answer) })
	case action == "remove":
		s, err = s.Remove(ctx)
	case action == "new":
		s = s.Open(&notation.Record{Rules: s.Record.Rules})
	case action == "open":
		return request.open(ctx, s)
	case action == "rules":
		rules, err := request.Rules.playable(ctx)
		if err != nil {
			return s, nil, err
		}
		s, kept := s.Under(ctx, rules)
		if !kept {
			notes = append(notes, "The shots do not fit these rules. Undo returns to them.")
		}
		return s, notes, nil
	default:
		err = noAction(action, len(cells))
	}
	return s, notes, err
}

type openRequest struct {
	Text     string            `json:"text"`
	Rules    ruleKeys          `json:"rules"`
	Settings notation.Settings `json:"settings"`
}

// openText is the action "open" without a history.
func openText(ctx context.Context, table *board.Table, request openRequest) (sheetReply, error) {
	return editSheet(ctx, table, sheetRequest{openRequest: request, Action: "open"})
}

// open turns a sheet to a text, whose header changes only the rules that it
// names. An impossible text is refused with its line.
func (request openRequest) open(ctx context.Context, s board.Sheet) (_ board.Sheet, notes []string, err error) {
	rules := s.Record.Rules
	if request.Rules != nil {
		if rules, err = request.Rules.parse(); err != nil {
			return s, nil, err
		}
	}
	record, err := read(rules, request.Text, request.Settings)
	if err == nil {
		_, err = board.Check(ctx, record)
	}
	if err != nil {
		return s, nil, err
	}
	return s.Open(record), board.Notes(record), nil
}

type sheetReply struct {
	position
	historyReply
	Prior    string        `json:"prior,omitempty"`
	Afloat   int           `json:"afloat,omitempty"`
	Joins    int           `json:"joins,omitempty"`
	Choice   *choiceOfShot `json:"choice,omitempty"`
	Conflict *conflict     `json:"conflict,omitempty"`
}

type choiceOfShot struct {
	Cell    string `json:"cell"`
	Answer  string `json:"answer"`
	Answers []shot `json:"answers"`
}

type conflict struct {
	Shot   *shot    `json:"shot,omitempty"`
	Reason string   `json:"reason"`
	Mend   []string `json:"mend,omitempty"`
}

func sheetReplyOf(ctx context.Context, s board.Sheet) sheetReply {
	view, fault := s.View(ctx)
	offers, letters := s.Offers(ctx), s.Record.Letters
	reply := sheetReply{position: positionOf(view), Prior: s.Prior, Afloat: s.Afloat}
	reply.Volley, reply.Picked = s.VolleySize(), board.Names(s.Record.Letters, s.Picked)
	for i, move := range s.Record.Moves {
		reply.Shots[i].Assumed = s.Assumed.Has(move.Cell)
	}
	if s.Joins(s.Picked) {
		reply.Joins = len(s.Record.Volleys())
	}
	for _, offer := range offers {
		answer := shotOf(letters, offer.Shot)
		answer.Conflicts, reply.Choice = offer.Conflicts, cmp.Or(reply.Choice, &choiceOfShot{Cell: answer.Cell})
		if reply.Choice.Answers = append(reply.Choice.Answers, answer); offer.Current {
			reply.Choice.Answer = answer.Answer
		}
	}
	if fault != nil {
		reply.Conflict = &conflict{Reason: fault.Reason, Mend: board.Names(s.Record.Letters, fault.Suspects(offers))}
		if fault.Shot != nil {
			reply.Conflict.Shot = new(shotOf(letters, *fault.Shot))
		}
	}
	return reply
}
