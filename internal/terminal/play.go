package terminal

import (
	"cmp"
	"context"
	"io"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/analysis"
	"example.com/battleship/internal/board"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/notation"
)

// A Match is a person's games against a built-in player.
type Match struct {
	Table    *board.Table
	Rules    game.Rules
	Heading  string           // names the rules
	Opponent string           // as for board.Table.NewDuel
	Save     string           // if not empty, a new file for the person's shots; later games are numbered
	Review   analysis.Options // for reviews

	empty board.View
	games int
	// Only queued moves touch these.
	log    strings.Builder
	failed error
}

// Play runs the match on the full screen or, without one, prints each page in turn.
func (m *Match) Play(ctx context.Context, in io.Reader, out io.Writer) (err error) {
	if m.empty, err = board.Draw(&notation.Record{Rules: m.Rules}); err != nil {
		return err
	}
	if m.Save != "" {
		if err := new(recordFile).write(m.Save, "", ""); err != nil {
			return err
		}
	}
	m.Table.Memory.Log = &m.log
	show := printed(in, out)
	if FullScreen(in, out) {
		show = onScreen
	}
	err = run(ctx, m.lay, show)
	return cmp.Or(m.failed, err)
}

func (m *Match) title() string {
	return "Opponent: " + results.Printable(m.Opponent) + "   " + m.Heading
}

// A duelScreen shows the latest view of a duel. Only queued moves touch the duel and its file.
type duelScreen struct {
	*app
	*Match
	duel *board.Duel // nil once a reply was left unfinished
	file recordFile

	view      board.DuelView
	records   [2]*notation.Record
	fileState string
	cursor    game.Cell
	swapped   bool // your own waters come first
}

func (m *Match) fight(a *app, fleet game.Layout) {
	a.await("The opponent lays its fleet...", func() func() {
		s := &duelScreen{app: a, Match: m}
		var err error
		if s.duel, err = m.Table.NewDuel(a.ctx, m.Rules, m.Opponent, fleet, ""); err == nil {
			s.view, err = s.duel.View()
		}
		return func() {
			if a.fail(err) {
				return
			}
			if m.games++; m.games > 1 && m.Save != "" {
				s.file.path = freeName(m.Save)
			} else {
				s.file.path = m.Save
			}
			s.fileState, a.page = s.file.state(), s.page
		}
	})
}

// move does something to the duel, and then lets the opponent have its turn.
func (s *duelScreen) move(act func(*board.Duel) (string, error)) {
	s.queue(func(context.Context) {
		if s.duel == nil {
			return
		}
		said, err := act(s.duel)
		for s.publish(said, err); err == nil && !s.duel.Over() && s.duel.Turn() == board.Opponent; s.publish(said, err) {
			if err = s.reply(); s.duel == nil {
				return
			}
		}
	})
}

// reply does not keep an app that has ended waiting for the opponent to think.
func (s *duelScreen) reply() error {
	duel, replied := s.duel, make(chan error, 1)
	go s.guarded(func() { replied <- duel.Reply() })
	select {
	case err := <-replied:
		return err
	case <-s.ctx.Done():
		s.duel = nil
		return s.ctx.Err()
	}
}

func (s *duelScreen) publish(said string, err error) {
	view, viewErr := s.duel.View()
	records, file := [2]*notation.Record{s.duel.Record(board.You), s.duel.Record(board.Opponent)}, s.file.state()
	said = strings.TrimSpace(said + " " + s.log.String())
	s.log.Reset()
	s.failed = s.file.failed
	s.send(func() {
		s.message, s.records, s.fileState = said, records, file
		if s.fail(cmp.Or(err, viewErr)); viewErr == nil {
			s.view = view
		}
	})
}

// aim makes a move at some cells, and saves whatever it has fired.
func (s *duelScreen) aim(act func(*board.Duel) error) {
	s.swapped = false
	s.move(func(d *board.Duel) (string, error) {
		if err := act(d); err != nil {
			return "", err
		}
		return s.file.update(d.Record(board.You)), nil
	})
}

func (s *duelScreen) tap(c game.Cell) {
	s.cursor = c
	s.aim(func(d *board.Duel) error { return d.Tap(c) })
}

func (s *duelScreen) submit(text string) {
	switch word, rest := cutWord(text); {
	case word == "save":
		s.move(func(d *board.Duel) (string, error) { return s.file.save(rest, d.Record(board.You)) })
	case word == "resign":
		s.move(func(d *board.Duel) (string, error) { return "", d.Resign() })
	case word == "fire" && rest == "":
		s.aim(func(d *board.Duel) error { return d.Fire() })
	default:
		if cells, err := cellsIn(&notation.Record{Rules: s.Rules}, text); !s.fail(err) {
			s.cursor = cells[len(cells)-1]
			s.aim(func(d *board.Duel) error { return d.Enter(cells...) })
		}
	}
}
