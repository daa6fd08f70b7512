package browsertest

import (
	"fmt"
	"strconv"

	"example.com/battleship/internal/web"
)

// ships waits until the address has just these berths.
func (b *tab) ships(want string) {
	b.Helper()
	b.until(fmt.Sprintf(`new URLSearchParams(location.hash).get("ships") === %q`, want))
}

func layFlow(b *tab) {
	b.open("#play?size=6x6&fleet=2,3,4&touch=none")
	b.click(cell("A6"))
	b.ships(",,0.2h4")
	b.drag(`[data-ship="1"]`, cell("B1"))
	b.ships(",1.0h3,0.2h4")
	b.count(".hull.faulty", 2)
	b.read("#advice", "touches")
	b.drag(cell("B2"), cell("D3"))
	b.ships(",3.1h3,0.2h4")
	b.see("#start[aria-disabled]")
	b.click(cell("D2"))
	b.click(cell("D2"))
	b.ships(",3.1v3,0.2h4")

	b.click(`[data-ship="0"]`)
	b.read("#advice", "lay the 2-ship")
	b.reload()
	b.count(".hull:not(.ghost)", 2)
	b.press(keyTab, keyTab, keyTab, keyTab, keyEnd, keyDown, keyDown, "r", keyEnter)
	b.ships("2.5v2,3.1v3,0.2h4")
	b.see("#start:not([aria-disabled])")

	// With the last ship laid none is chosen, so the water takes none.
	b.click(cell("F4"))
	b.click("#edit-rules")
	b.enter("#size", "5x6")
	b.click("dialog .primary")
	b.ships("2.5v2,,0.2h4")
	b.count("dialog", 0)
	b.click("#undo")
	b.ships("2.5v2,3.1v3,0.2h4")

	for _, button := range []string{"#random", "#hidden"} {
		b.click("#clear")
		b.count(".hull:not(.ghost)", 0)
		b.click(button)
		b.count(".hull:not(.ghost, .faulty)", 3)
	}
}

// startGame starts a game with a random fleet, given the rules and opponent as an address has them.
func (b *tab) startGame(setup string) {
	b.Helper()
	b.visit("#play?" + setup)
	b.click("#random")
	b.click("#start:not([aria-disabled])")
	b.see("#status[data-turn=you]")
}

func (b *tab) resign() {
	b.Helper()
	b.click("#resign", "dialog .primary")
	b.read("#status", "You resigned")
}

// playLine fires along the line from a column on, until the game is over.
func (b *tab) playLine(column int) {
	b.Helper()
	for ; ; column++ {
		b.see("#status:is([data-turn=you], [data-winner])")
		if value[bool](b, element("#status[data-winner]")+" !== null") {
			return
		}
		b.count("#theirs .hull", 0)
		target := "#theirs " + cell(fmt.Sprint("A", column))
		b.click(target)
		b.see(target + "[data-mark]")
	}
}

func playFlow(b *tab) {
	const fleet = `[...document.querySelectorAll("#yours .hull")].map((hull) => hull.style.cssText).join()`
	b.open("#review")
	b.startGame("preset=line")
	b.click("#theirs " + cell("A1"))
	b.count("#yours [data-mark]", 1)
	b.click("#peek")
	b.count("#yours [data-heat]", 9)

	b.back()
	b.click("#resume")
	b.see("#theirs " + cell("A1") + "[data-mark]")
	b.reload()
	b.playLine(2)
	b.count("#theirs .hull", 2)
	shots, laid := value[int](b, `document.querySelectorAll("#yours [data-mark]").length`), value[string](b, fleet)

	b.click("#to-review")
	b.read("#played", "Shot 1 of")
	b.read("#outcome", "win")
	b.enter("#prior", "human")
	b.click(".sides a:last-child")
	b.read(".sides [aria-current]", "engine")
	b.until(element("#prior") + `.value === "human"`)
	b.count(".moves li", shots)

	b.click("#tab-play")
	b.click("#rematch")
	b.read(".duel", "engine, remembering 1 game")
	b.until(fleet + " === " + strconv.Quote(laid))
	b.resign()
	b.click("#rematch-fresh")
	b.see("#status[data-turn=you]")
}

func salvoFlow(b *tab) {
	b.open("#review")
	b.startGame("size=4x4&fleet=2,2,3&turn=salvo&opponent=random")
	for _, name := range []string{"A1", "B2", "C3", "B2", "D4"} {
		b.click("#theirs " + cell(name))
	}
	b.see("#theirs " + cell("D4") + ".picked")
	b.count("#theirs [data-mark]", 0)
	b.click("#fire")
	b.until(`/^You: A1 [^,]+, C3 [^,]+, D4 [^,]+\. Random: [^,]+, [^,]+, [^,]+$/.test(` + element("#news") + ".textContent)")
	b.resign()
	b.click("#to-review")
	b.read("#played", "Volley 1 of 1A1 C3 D4")
	b.count("#board .best", 3)
	b.press(keyRight)
	b.count("#board [data-mark]", 3)
}

// restartFlow loses the server in the middle of a game, and goes on with another.
func restartFlow(b *tab) {
	b.open("#review")
	b.startGame("preset=line&opponent=hunter")
	b.serve(noNetwork)
	b.click("#theirs " + cell("A1"))
	b.click("#theirs " + cell("A2"))
	b.told("The server does not answer")
	b.serve(web.New(web.Options{Seed: 2}))
	b.count("#yours [data-mark]", 2)
	b.count("#theirs [data-mark]", 2)
	b.playLine(3)
}
