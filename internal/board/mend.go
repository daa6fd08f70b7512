package board

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/notation"
)

var errNothingChosen = errors.New("choose a shot first")

// An Offer is an answer that the shot in question could have had, given those before it.
type Offer struct {
	game.Shot
	Current   bool
	Conflicts bool // with it, the whole sheet is impossible
}

// Offers returns a miss, then hits, then sinkings, and always the answer that the
// shot has. One that cannot be ruled out in time is among them. Any mark may be drawn.
func (s Sheet) Offers(ctx context.Context) (offers []Offer) {
	for _, answer := range s.candidates() {
		if offer, possible := s.offer(ctx, answer); possible {
			offers = append(offers, offer)
		}
	}
	return offers
}

func (s Sheet) candidates() []game.Answer {
	if s.Chosen.Empty() {
		return nil
	}
	rules, c := s.Record.Rules, s.Chosen.First()
	answers := conceivable(rules, s.maybeHit(), c)
	if moveAt(s.Record, c) < 0 {
		answers = []game.Answer{{Result: game.Miss}, {Result: game.Hit}, {Result: game.Sunk}}
		answers = slices.DeleteFunc(answers, func(a game.Answer) bool { return a.Result == game.Sunk && rules.Announce == game.AnnounceHit })
	}
	if !slices.Contains(answers, s.current()) {
		answers = append(answers, s.current())
	}
	return answers
}

func (s Sheet) offer(ctx context.Context, answer game.Answer) (_ Offer, possible bool) {
	given, proved := s.answered(answer).given(ctx).record(), checking(ctx)
	offer := Offer{game.Shot{Cell: s.Chosen.First(), Answer: answer}, answer == s.current(), proved.refutes(given)}
	at := moveAt(given, offer.Cell)
	return offer, offer.Current || !offer.Conflicts || at < 0 || !proved.refutes(given.UpTo(at+1))
}

// Suspects returns the shots to name for a conflict: the one in question if
// another of its offers would end the conflict, and the first that is impossible.
func (c *Conflict) Suspects(offers []Offer) (cells []game.Cell) {
	if slices.ContainsFunc(offers, func(o Offer) bool { return !o.Conflicts }) {
		cells = append(cells, offers[0].Cell)
	}
	if c.Shot != nil {
		cells = append(cells, c.Shot.Cell)
	}
	return slices.Compact(cells)
}

// Answer gives the shot in question one of the answers that it is offered.
func (s Sheet) Answer(ctx context.Context, answer game.Answer) (Sheet, error) {
	return s.Next(ctx, s.Record.Letters.Answer(answer), func(a game.Answer) bool { return a == answer })
}

// Next gives the shot in question the next of its offers that is wanted. The name is for the refusal.
func (s Sheet) Next(ctx context.Context, name string, wanted func(game.Answer) bool) (Sheet, error) {
	if s.Chosen.Empty() {
		return s, errNothingChosen
	}
	answers := s.candidates()
	next := slices.Index(answers, s.current()) + 1
	for _, answer := range slices.Concat(answers[next:], answers[:next]) {
		if !wanted(answer) {
			continue
		}
		if _, possible := s.offer(ctx, answer); possible {
			return s.answered(answer).guessed(ctx), ctx.Err()
		}
	}
	return s, fmt.Errorf("no layout of the fleet fits %.60q at %s", name, s.Record.Letters.Cell(s.Chosen.First()))
}

func (s Sheet) answered(answer game.Answer) Sheet {
	if answer != s.current() {
		s = s.replaced(game.Shot{Cell: s.Chosen.First(), Answer: answer})
	}
	s.Assumed = s.Assumed.Minus(s.Chosen)
	return s
}

// Move takes the shot in question to an untried cell. It keeps its answer and
// its place among the shots.
func (s Sheet) Move(ctx context.Context, to game.Cell) (Sheet, error) {
	if s.Chosen.Empty() {
		return s, errNothingChosen
	}
	if err := checkUntried(s.Record, to); err != nil {
		return s, err
	}
	shot := game.Shot{Cell: to, Answer: s.current()}
	if shot.Wreck.Length > 0 && !shot.Wreck.Cells().Has(to) {
		return s, fmt.Errorf("%s is not part of that wreck: change the answer first", s.Record.Letters.Cell(to))
	}
	if s.Assumed.Meets(s.Chosen) {
		s.Assumed = s.Assumed.Minus(s.Chosen).With(to)
	}
	s.Picked = slices.DeleteFunc(slices.Clone(s.Picked), func(c game.Cell) bool { return c == to })
	return s.replaced(shot).Choose(to).guessed(ctx), ctx.Err()
}

// Remove takes the shot in question off the sheet. The shot that this makes
// impossible is then in question, or else the same as after Open.
func (s Sheet) Remove(ctx context.Context) (Sheet, error) {
	if s.Chosen.Empty() {
		return s, errNothingChosen
	}
	s.Assumed = s.Assumed.Minus(s.Chosen)
	s = s.replaced().guessed(ctx)
	if _, conflict := s.View(ctx); conflict != nil && conflict.Shot != nil {
		return s.Choose(conflict.Shot.Cell), nil
	}
	s.Chosen = s.Open(s.Record).Chosen
	return s, ctx.Err()
}

// replaced puts another shot, or none, in the place of the one in question. Its
// repeats go too, since they could only contradict the new answer.
func (s Sheet) replaced(with ...game.Shot) Sheet {
	record, c := *s.Record, s.Chosen.First()
	if moveAt(s.Record, c) < 0 {
		record.Board, with = new(redrawn(*record.Board, c, with...)), nil
	}
	volleys := record.Volleys()
	for i, volley := range volleys {
		at := slices.IndexFunc(volley, func(m notation.Move) bool { return m.Cell == c })
		volleys[i] = slices.DeleteFunc(slices.Clone(volley), func(m notation.Move) bool { return m.Cell == c })
		if at >= 0 && len(with) > 0 {
			volleys[i], with = sinkingsLast(slices.Insert(volleys[i], at, notation.Move{Shot: with[0]})), nil
		}
	}
	s.Record = withVolleys(&record, volleys)
	return s
}

// current returns what the sheet first says of the cell in question.
func (s Sheet) current() game.Answer {
	if i := moveAt(s.Record, s.Chosen.First()); i >= 0 {
		return s.Record.Moves[i].Answer
	}
	result, _ := drawAsTold(s.Record).Mark(s.Chosen.First())
	return game.Answer{Result: result}
}

// moveAt returns the index of the first shot at a cell, or -1 if the cell is drawn or untried.
func moveAt(record *notation.Record, c game.Cell) int {
	if _, drawn := drawAsTold(record.UpTo(0)).Mark(c); drawn {
		return -1
	}
	return slices.IndexFunc(record.Moves, func(m notation.Move) bool { return m.Cell == c })
}
