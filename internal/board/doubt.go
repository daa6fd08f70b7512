package board

import (
	"fmt"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/notation"
)

// Notes returns what the reader of a record passed over, and any doubt about what it read.
func Notes(record *notation.Record) (notes []string) {
	for _, note := range record.Notes {
		notes = append(notes, note.String())
	}
	if doubt := doubt(record); doubt != "" {
		notes = append(notes, doubt)
	}
	return notes
}

// doubt returns a warning if a record has no sinking, yet a line of hits that
// could be a whole ship, and else "". Those hits are read as ships afloat, which
// gives very different odds. Where shots are listed, each "hit" was written for
// its own shot, so only a line that cannot grow raises the doubt.
func doubt(record *notation.Record) string {
	position, err := record.Position()
	if err != nil || !tellsNoSinking(record) {
		return ""
	}
	shortest, _ := lengths(record.Rules.Fleet)
	for _, c := range position.Hits().List() {
		run := longestRun(position.Hits(), c)
		grown := position.Hits().Or(position.Untried()).Run(c, run.Vertical)
		if int(run.Length) >= shortest && (record.Board != nil || run.Length > 1 && grown == run) {
			return fmt.Sprintf(`nothing is marked as sunk, so the hits at %s are taken to be afloat; if sunk ships are shown as hits, set "announce: hit"`,
				record.Letters.Berth(run))
		}
	}
	return ""
}

// tellsNoSinking reports whether the rules tell sinkings and the record has none.
func tellsNoSinking(record *notation.Record) bool {
	return record.Rules.Announce != game.AnnounceHit && (record.Board == nil || record.Board.Sunk.Empty()) &&
		!slices.ContainsFunc(record.Moves, func(m notation.Move) bool { return m.Result == game.Sunk || m.Ship != "" })
}
