package browsertest

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"

	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/store/memoryfile"
	"example.com/battleship/internal/web"
)

func layFlow(b *tab) {
	ships := func(want string) {
		b.Helper()
		b.until(fmt.Sprintf(`new URLSearchParams(location.hash).get("ships") === %q`, want))
	}
	b.open("#play?size=6x6&fleet=2,3,4&touch=none")
	b.click(cell("A6"))
	ships(",,0.2h4")
	b.drag(`[data-ship="1"]`, cell("B1"))
	ships(",1.0h3,0.2h4")
	b.count(".hull.faulty", 2)
	b.read("#advice", "touches")
	b.drag(cell("B2"), cell("D3"))
	ships(",3.1h3,0.2h4")
	b.see("#start[aria-disabled]")
	b.click(cell("D2"))
	b.click(cell("D2"))
	ships(",3.1v3,0.2h4")

	b.reload()
	b.count(".hull:not(.ghost)", 2)
	b.press(keyTab, keyTab, keyTab, keyTab, keyEnd, keyDown, keyDown, "r", keyEnter)
	ships("2.5v2,3.1v3,0.2h4")
	b.see("#start:not([aria-disabled])")

	// With the last ship laid none is chosen, so the water takes none.
	b.click(cell("F4"))
	b.click("#edit-rules")
	b.enter("#size", "5x6")
	b.click("dialog .primary")
	ships("2.5v2,,0.2h4")
	b.count("dialog", 0)
	b.click("#undo")
	ships("2.5v2,3.1v3,0.2h4")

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

	b.run("history.back()")
	b.click("#resume")
	b.see("#theirs " + cell("A1") + "[data-mark]")
	b.reload()
	b.playLine(2)
	b.count("#theirs .hull", 2)
	shots, laid := value[int](b, `document.querySelectorAll("#yours [data-mark]").length`), value[string](b, fleet)

	b.click("#to-review")
	b.read("#played", "Shot 1 of")
	b.enter("#prior", "human")
	b.click(".sides a:last-child")
	b.read(".sides [aria-current]", "engine")
	b.until(element("#prior") + `.value === "human"`)
	b.count(".moves li", shots)

	b.click("#tab-play")
	b.click("#rematch")
	b.read(".duel", "engine, remembering 1 game")
	b.until(fleet + " === " + strconv.Quote(laid))
	b.click("#resign")
	b.click("dialog .primary")
	b.read("#status", "You resigned")
	b.click("#rematch-fresh")
	b.see("#status[data-turn=you]")
	if b.inChromium() {
		keptGamesFlow(b)
	}
}

// keptGamesFlow follows three games, of which the engine has learned from one.
func keptGamesFlow(b *tab) {
	b.visit("#play?preset=line")
	b.count(".games li", 3)
	games := b.download("#download-games", "battleship-games.json")
	learned := b.download("#download-learned", "battleship-memory.json")
	if contents, err := memoryfile.Decode([]byte(learned)); err != nil || len(contents.Games) != 1 {
		b.Errorf("the memory file has %v, with the error %v", contents, err)
	}
	for _, what := range []string{"#clear-games", "#clear-learned"} {
		b.click(what)
		b.click("dialog .primary")
		b.count("dialog, "+what, 0)
	}
	b.until(`!Object.keys(localStorage).some((key) => /game|learned/.test(key))`)
	b.visit("#review")
	b.upload("battleship-games.json", games)
	b.count(".games li", 3)
	b.see("#download-learned")
}

func salvoFlow(b *tab) {
	const rules = "size=4x4&fleet=2,2,3&turn=salvo"
	b.open(adviceOn("size: 4x4\nfleet: 2,2,3\nturn: salvo"))
	b.count("#board .best", 3)
	b.enter("#afloat", "2")
	b.count("#board .best", 2)
	b.press("b")
	b.count("#board .picked", 2)
	b.press("z")
	for _, name := range []string{"A1", "B2", "D4", "B2"} {
		b.click(cell(name))
	}
	b.read("#fire", "Fire 2 of 2")
	b.press("f", "h")
	b.shots("A1 hit, D4 miss")
	b.enter("#afloat", "1")
	b.read("#fire", "Fire 0 of 1")
	b.reload()
	b.read("#fire", "Fire 0 of 1")

	b.open(adviceOn("size: 1x6\nfleet: 1,3\nturn: salvo\nA2 hit, A3 hit"))
	b.click(cell("A1"))
	b.click(cell("A4"))
	b.click("#fire")
	b.told("If the others missed, A4 hit")

	b.startGame(rules + "&opponent=random")
	for _, name := range []string{"A1", "B2", "C3", "B2", "D4"} {
		b.click("#theirs " + cell(name))
	}
	b.see("#theirs " + cell("D4") + ".picked")
	b.count("#theirs [data-mark]", 0)
	b.click("#fire")
	b.until(`/^You: A1 [^,]+, C3 [^,]+, D4 [^,]+\. Random: [^,]+, [^,]+, [^,]+$/.test(` + element("#news") + ".textContent)")
	b.click("#resign")
	b.click("dialog .primary")
	b.click("#to-review")
	b.read("#played", "Volley 1 of 1A1 C3 D4")
	b.count("#board .best", 3)
	b.press(keyRight)
	b.count("#board [data-mark]", 3)
}

// restartFlow loses the reply to one shot, and then the server itself.
func restartFlow(b *tab) {
	var down atomic.Bool
	b.handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if down.Load() {
			panic(http.ErrAbortHandler)
		}
		web.New(web.Options{Seed: seed.Fresh()}).ServeHTTP(w, r)
	})
	b.open("#review")
	b.startGame("preset=line&opponent=hunter")
	down.Store(true)
	b.click("#theirs " + cell("A1"))
	b.click("#theirs " + cell("A2"))
	b.told("The server does not answer")
	down.Store(false)
	b.count("#yours [data-mark]", 2)
	b.count("#theirs [data-mark]", 2)
	b.playLine(3)
}

// phoneFlow taps through every view on a dark screen 360 pixels wide, with the
// widest board and the longest name.
func phoneFlow(b *tab) {
	b.screen(360, 740)
	b.theme("dark")
	fleet := strings.Repeat("w", 40) + " 2"
	b.open(adviceOn("size: 2x16\nannounce: named\nfleet: " + fleet))
	b.touch(cell("B16"))
	b.see(cell("B16") + "[data-mark=miss]")
	b.touch("#answers button:last-child")
	b.see(cell("B16") + "[data-mark=hit]")
	b.until(`getComputedStyle(document.documentElement).backgroundColor.match(/\d+/g).every(part => part < 50)`)
	b.fits()

	b.visit("#play?opponent=random&size=2x16&announce=named&fleet=" + url.QueryEscape(fleet))
	b.see("#start")
	b.touch(cell("A1"))
	b.see("#start:not([aria-disabled])")
	b.fits()
	b.click("#start") // a touch here could make a double tap of the next
	b.touch("#theirs " + cell("A1"))
	b.count("#yours [data-mark]", 1)
	b.fits()
	b.touch("#resign")
	b.touch("dialog .primary")
	b.touch("#to-review")
	b.see("#played")
	b.visit("#review?record=" + url.QueryEscape("size: 2x16\nannounce: named\nfleet: "+fleet+"\nA1 hit "+fleet[:40]))
	b.read("#played", fleet[:40])
	b.see(".graph")
	b.fits()
	stillBoardFlow(b)
}

// stillBoardFlow double-taps across the line between two cells, and then turns the phone.
func stillBoardFlow(b *tab) {
	const top = `document.querySelector("#theirs").getBoundingClientRect().top`
	b.startGame("preset=russian&opponent=density")
	before := value[float64](b, top)
	b.doubleTap("#theirs "+cell("E5"), "#theirs "+cell("E6"))
	b.touch("#theirs " + cell("A1"))
	b.see("#theirs " + cell("A1") + "[data-mark]")
	b.count("#theirs [data-mark]", 2)
	if after := value[float64](b, top); after != before {
		b.Errorf("the board moved from %v to %v", before, after)
	}

	b.screen(640, 320)
	b.visit(adviceOn("E5 hit\nE6 hit\nE7 miss"))
	b.count("#answers button", 5)
	b.onScreen("#board, #answers button, #undo")
	b.use("#new", "")
	b.until(element("#board") + ".getBoundingClientRect().top > -40")
}
