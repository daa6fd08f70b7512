package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/internal/store/results"
)

// A Match is a person's games against a built-in player.
type Match struct {
	Table    *board.Table
	Rules    game.Rules
	Heading  string        // names the rules
	Opponent string        // as for board.Table.NewDuel
	Save     string        // if not empty, a new file for the person's shots; later games are numbered
	Review   board.Options // for reviews

	duel      *board.Duel // the latest
	file      recordFile  // of that duel
	forgotten error       // why a game is not in the memory file
}

// Play runs the match on the full screen or, without one, prints each page in
// turn. However it ends, a game in progress is remembered as far as it went.
func (m *Match) Play(ctx context.Context, in io.Reader, out io.Writer) (err error) {
	// A file that could not take a game is better found before it is played.
	if m.Save != "" {
		if err := m.file.write(m.Save, "", ""); err != nil {
			return err
		}
	}
	w := newWindow(ctx)
	if m.lay(w); FullScreen(in, out) {
		err = w.run()
	} else {
		err = w.print(in, out)
	}
	if m.duel != nil && !m.duel.Over() {
		m.remember(w)
	}
	return cmp.Or(errors.Join(m.forgotten, m.file.failed), err)
}

func (m *Match) remember(w *window) {
	if err := m.Table.Remember(*m.duel); err != nil {
		m.forgotten = fmt.Errorf("a game is not remembered: %w", err)
		w.fail(m.forgotten)
	}
}

func (m *Match) title() string {
	return "Opponent: " + results.Printable(m.Opponent) + "   " + m.Heading
}
