package browsertest

import (
	"fmt"
	"net/url"
	"strings"
)

func adviceOn(record string) string { return "#advise?record=" + url.QueryEscape(record) }

// shots waits until the record in the address has just these shots.
func (b *tab) shots(want string) {
	b.Helper()
	b.until(fmt.Sprintf(`new URLSearchParams(location.hash.split("?")[1]).get("record")?.split("\n\n").at(-1).trim() === %q`, want))
}

func (b *tab) paste(text string) {
	b.Helper()
	b.click("#paste")
	b.enter("#record", text)
	b.click("dialog .primary")
}

func adviseFlow(b *tab) {
	b.open("")
	b.read("#fleets", "exact 30,093,975,536")
	b.count("#board .best", 1)
	b.enter("#prior", "uniform")
	b.see(cell("A1") + `[aria-label^="A1, 8%"]`)

	b.click(cell("E5"))
	b.see(cell("E5") + `[aria-label="E5, miss"]`)
	b.click(cell("F6"))
	b.click(cell("F6"))
	b.see(cell("F6") + "[data-mark=hit]")
	b.click(cell("F7"))
	b.read("#answers", "F7MissHitSunk destroyer")
	b.count("#answers button", 3)
	b.click("#answers button:last-child")
	b.count("#board [data-mark=sunk]", 2)
	b.read(".ships .sunk", "destroyer")

	// The destroyer is sunk, so it alone may lie on no untried cell.
	b.click(".ships .sunk")
	b.count(`#board [data-heat="0"]`, 97)

	// A reload keeps the shots, the prior, the ship and the way to redo.
	b.click("#undo")
	b.see(cell("F7") + "[data-mark=miss]")
	b.reload()
	b.read(".ships [aria-pressed=true]", "destroyer")
	b.until(element("#prior") + `.value === "uniform"`)
	b.see(cell("F7") + "[data-mark=miss]")
	b.click("#redo")
	b.count("#board [data-mark=sunk]", 2)

	b.click("#tab-review")
	b.see("#open")
	b.click("#tab-advise")
	b.count("#board [data-mark=sunk]", 2)
	b.click(".ships .sunk", "#new")
	b.count("#board [data-mark], .ships [aria-pressed=true]", 0)
	b.click(cell("A1"), "#remove")
	b.count("#board [data-mark]", 0)
	b.focused(".cell") // the button is hidden
}

func mendFlow(b *tab) {
	b.open(adviceOn("size: 4x4\nfleet: dinghy 2, yacht 3\nA1 miss\nB2 hit\nD4 miss\nB3 sunk dinghy\nD1 miss"))
	b.click(".moves li:nth-child(3) button")
	b.read("#answers strong", "D4")
	b.click("#answers button:nth-of-type(2)")
	b.shots("A1 miss\nB2 hit\nD4 hit\nB3 sunk dinghy\nD1 miss")
	b.click("#undo")
	b.shots("A1 miss\nB2 hit\nD4 miss\nB3 sunk dinghy\nD1 miss")
	b.click("#redo")
	b.see(cell("D4") + "[data-mark=hit]")

	b.click(cell("B2"))
	b.read("#answers strong", "B2")
	b.click("#answers .conflicts")
	b.read("#conflict", `"B3 sunk dinghy" is impossible`)
	b.see(cell("B3") + ".conflict")
	b.count("#board [data-heat]", 0)
	b.click("#conflict button")
	b.read("#answers strong", "B3")
	b.focused(".cell") // the button is gone
	b.press("m")
	b.shots("A1 miss\nB2 miss\nD4 hit\nB3 miss\nD1 miss")
	b.see("#board .best")

	b.click(cell("A1"))
	b.read("#answers strong", "A1")
	b.click("#move")
	b.click(cell("A2"))
	b.shots("A2 miss\nB2 miss\nD4 hit\nB3 miss\nD1 miss")
	b.click("#remove")
	b.shots("B2 miss\nD4 hit\nB3 miss\nD1 miss")
}

// blameFlow removes the hit that a sinking rests on.
func blameFlow(b *tab) {
	b.open(adviceOn("C3 hit\nC4 hit\nC5 sunk cruiser\nH8 miss\nJ1 miss"))
	b.click(cell("C4"))
	b.read("#answers strong", "C4")
	b.click("#remove")
	b.read("#conflict", "Mend C5, or undo.")
	b.count("#board .conflict", 1)

	b.visit(adviceOn(lineGame))
	b.read("#best", "All sunk")
	b.click(cell("A3"))
	b.told("sunk")
	b.count("#board [data-mark]", 7)
}

func volleysFlow(b *tab) {
	b.open(adviceOn("size: 4x4\nfleet: 2,2,3\nturn: salvo"))
	b.count("#board .best", 3)
	b.enter("#afloat", "2")
	b.count("#board .best", 2)
	b.press("b")
	b.count("#board .picked", 2)
	b.press("z")
	b.click(cell("A1"), cell("B2"), cell("D4"))
	b.told("at most 2")
	b.click(cell("B2"), cell("D4"))
	b.read("#fire", "Fire 2 of 2")
	b.press("f")
	b.click(cell("A1"))
	b.read("#answers strong", "A1")
	b.shots("A1 miss, D4 miss")
	b.press("h")
	b.shots("A1 hit, D4 miss")

	b.click(cell("B1"), "#fire", cell("C4"))
	b.read("#fire", "Add to volley 2")
	b.click("#fire")
	b.shots("A1 hit, D4 miss\nB1 miss, C4 miss")

	// One of A7, A9 and B8 must be a hit, and the page does not hold its guess against the answer.
	b.visit(adviceOn("rules: salvo\nA8 hit submarine, C1 miss, D1 miss, E1 miss, F1 miss"))
	b.see(cell("A8") + "[data-mark]")
	b.click(cell("A7"), cell("A9"), cell("B8"), cell("H2"), cell("J5"), "#fire")
	b.read("#assumed", "B8 hit")
	b.see(cell("B8") + ".assumed")
	b.click(cell("A7"))
	b.pick("#answers", "Hit submarine")
	b.see(cell("B8") + "[data-mark=miss]")
	b.see("#conflict:empty")
}

// revealFlow enters a sinking that shows its ship, where two could have sunk.
func revealFlow(b *tab) {
	b.open(adviceOn("size: 4x4\nfleet: 2,3\nA1 hit\nB2 hit\nA2 miss"))
	b.click("#edit-rules")
	b.enter("#announce", "reveal")
	b.click("dialog .primary")
	b.read("#answers", "Sunk A1-A2")
	b.pick("#answers", "Sunk A2-B2")
	b.shots("A1 hit\nB2 hit\nA2 sunk A2-B2")
	b.count("#board [data-mark=sunk]", 2)
	b.see(cell("A1") + "[data-mark=hit]")
	b.count(".hull.outline", 1)

	b.startGame("size=1x3&fleet=1,2&announce=reveal&opponent=random")
	b.click("#theirs " + cell("A1"))
	b.count("#yours [data-mark]", 1)
	b.click("#theirs " + cell("A3"))
	b.count("#theirs .hull.outline", 1)
}

func recordsFlow(b *tab) {
	b.open(adviceOn("rules: line"))
	b.paste("A1 miss\nZ9 hit")
	b.read("dialog .error", "Line 2")
	b.enter("#record", "size: 3x4\nfleet: 2\nГ3 мимо")
	b.click("dialog .primary")
	b.see("[role=row]:last-child > :last-child[data-cell=Г3][data-mark=miss]")

	if saved := b.download("#download", "battleship-record.txt"); !strings.HasSuffix(saved, "Г3 miss\n") {
		b.Errorf("the download is %q", saved)
	}

	b.click("#edit-rules")
	b.enter("#fleet", "5")
	b.click("dialog .primary")
	b.read("dialog .error", "too long")
	b.enter("#fleet", markup+" 3")
	b.click("dialog .primary")
	b.read(".ships", markup)
	b.count("main img", 0)
	b.click("#undo")
	b.see(cell("Г3") + "[data-mark=miss]")

	b.enter("#rules", "line")
	b.count("[role=gridcell]", 10)
	b.click("#new")
	b.paste("  А Б В Г Д Е Ж З И К\n1 o o . . x . . . . .")
	b.count("dialog", 0)
	b.until(`/^Best shot[А-К]1\d+% to hit$/.test(` + element("#best") + ".textContent)")
	b.click(cell("Б1"))
	b.read("#answers strong", "Б1")
	b.press("h")
	b.see(cell("Б1") + "[data-mark=hit]")

	b.visit(adviceOn("size: 16x16\nfleet: 2,3,3,4,4,5,5,6\nA1 hit\nB1 miss"))
	// Every sample has a ship on A2, but only counting could make that certain.
	b.read(cell("A2"), ">99")
	b.read("#fleets", "≈")
	b.read("#fleets .badge", "sampled")
	b.visit(adviceOn("size: 16x16\nfleet: 1,2,3,3,4,4,5,5,6\ntouch: none\nA1 sunk 1-ship"))
	b.see(cell("B2") + `[aria-label="B2, 0%"]`)
	b.read("#fleets .badge", "sampled")
}
