package browsertest

import (
	"fmt"
	"net/url"
	"strings"
)

// widestFlow taps through every view on a dark screen 360 pixels wide, with the widest board and the longest name.
func widestFlow(b *tab) {
	b.screen(360, 640)
	b.theme("dark")
	name := strings.Repeat("w", 40)
	rules := "size: 2x16\nannounce: named\nfleet: " + name + " 2"
	b.open(adviceOn(rules))
	b.touch(cell("B16"))
	b.see(cell("B16") + "[data-mark=miss]")
	b.touch("#answers button:last-child")
	b.see(cell("B16") + "[data-mark=hit]")
	b.until(`getComputedStyle(document.documentElement).backgroundColor.match(/\d+/g).every(part => part < 50)`)
	b.fits()

	b.visit("#play?opponent=random&size=2x16&announce=named&fleet=" + name + "+2")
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
	b.read("#outcome", "You resigned")
	b.visit("#review?record=" + url.QueryEscape(rules+"\nA1 hit "+name))
	b.read("#played", name)
	b.see(".graph")
	b.fits()
}

// inViewFlow has what matters next on the screen of a small phone, upright and then sideways.
func inViewFlow(b *tab) {
	b.screen(360, 640)
	b.open("#review")
	b.startGame("preset=classic&opponent=hunter")
	b.click("#to-setup")
	b.onScreen("#resume, #board, #start")
	b.click("#resume")
	b.resign()
	b.onScreen("#theirs, #status, #rematch")
	b.focused("#status")

	const record = "E5 hit\nE6 hit\nE7 miss"
	b.visit("#review?record=" + url.QueryEscape(record))
	b.click(".moves li:last-child button")
	b.onScreen("#board")
	b.visit(adviceOn(record))
	b.see("#paste")
	b.use("#prior", "")
	// A list is as wide as its longest choice, when it is let be.
	b.until(`(list => {
		const given = list.offsetWidth;
		list.style.width = "max-content";
		const needed = list.offsetWidth;
		list.style.width = "";
		return given >= needed;
	})(` + element("#prior") + ")")
	b.click(".moves li:last-child button")
	b.onScreen("#board, #answers")
	b.paste(record)
	b.count("dialog", 0)
	b.onScreen("#board")

	b.screen(640, 320)
	b.count("#answers button", 5)
	b.run("scrollTo(0, 0)")
	b.onScreen("#board, #answers button, #undo")
	b.use("#new", "")
	b.until(element("#board") + ".getBoundingClientRect().top > -40")
}

// doubleTapsFlow ends each double tap with another input, which shows that the second half did nothing.
func doubleTapsFlow(b *tab) {
	b.screen(360, 640)
	b.open("#play?size=4x4&fleet=2,3&turn=salvo&opponent=random")
	b.doubleTap(cell("A1"), cell("A1"))
	b.click(cell("C1"))
	b.ships("2.0h2,0.0h3")
	b.doubleTap(cell("C1"), cell("C1"))
	b.ships("2.0v2,0.0h3")

	b.click("#start")
	b.see("#theirs")
	const top = `document.querySelector("#theirs").getBoundingClientRect().top`
	before := value[float64](b, top)
	b.doubleTap("#theirs "+cell("B2"), "#theirs "+cell("B3"))
	b.click("#theirs " + cell("D4"))
	b.doubleTap("#fire", "#fire")
	b.click("#theirs " + cell("A1"))
	b.see("#theirs " + cell("A1") + ".picked")
	b.count("#theirs :is("+cell("B2")+", "+cell("D4")+")[data-mark]", 2)
	if after := value[float64](b, top); after != before {
		b.Errorf("the board moved from %v to %v", before, after)
	}

	b.visit(adviceOn("size: 4x4\nfleet: 2,3\nturn: salvo"))
	b.click(cell("A1"), cell("D4"))
	b.doubleTap("#fire", "#fire")
	b.click(cell("D4"))
	b.read("#answers strong", "D4")
	b.doubleTap("#remove", "#remove")
	b.click(cell("B2"))
	b.see(cell("B2") + ".picked")
	b.shots("A1 miss")
	b.until(`window.notices === ""`)
}

// runFlow taps ahead of the opponent's turn, where a hit earns another shot.
func runFlow(b *tab) {
	b.open("#review")
	b.startGame("preset=russian&opponent=random")
	tap := func(column int) string {
		return fmt.Sprintf(`document.querySelector("#theirs [data-cell=A%d]").click()`, column)
	}
	// No ship is longer than four, so the first miss comes early, and the taps behind it are too many.
	b.run(strings.Join([]string{tap(1), tap(2), tap(3), tap(4), tap(5), tap(6)}, ";"))
	b.see("#yours [data-mark=miss]")
	b.click("#theirs " + cell("J10"))
	b.see("#theirs " + cell("J10") + "[data-mark]")
	b.count(`#theirs [data-cell^=A][data-mark=miss]`, 1)
}

// winByFireFlow sinks a fleet with the one volley that the board has room for.
func winByFireFlow(b *tab) {
	b.open("#review")
	b.startGame("size=1x2&fleet=1,1&turn=salvo&opponent=random")
	b.click("#theirs "+cell("A1"), "#theirs "+cell("A2"), "#fire")
	b.read("#status", "You win")
	b.focused("#status")
}
