package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/battleship/internal/store/memoryfile"
	"example.com/battleship/internal/web"
)

// oneGameFlow tries each way in which the advisor's game, rules or settings could go without a word.
func oneGameFlow(b *tab) {
	b.open(adviceOn("rules: line"))
	b.enter("#rules", "gamepigeon-8")
	b.count("[role=gridcell]", 64)
	b.paste("size: 8x8\no . . . . . . .\n" + strings.Repeat(". . . . . . . .\n", 7))
	b.see(cell("A1") + "[data-mark=miss]")
	b.holds("#rules", "gamepigeon-8")

	b.visit(adviceOn("size: 4x4\nfleet: 2,2,3\nturn: salvo"))
	b.told("Undo returns")
	b.enter("#afloat", "2")
	b.enter("#prior", "human")
	b.until(`location.hash.includes("prior=human")`)
	b.load("")
	b.holds("#afloat", "2")
	b.holds("#prior", "human")
	b.count("#board .best", 2)

	b.visit(adviceOn("rules: line"))
	b.click(cell("A1"), "#tab-play")
	b.see("#start")
	b.click("#tab-advise")
	b.see("#paste")
	b.click(cell("A2"), cell("A3"))
	const game = "A1 miss\nA2 miss\nA3 miss"
	b.shots(game)
	b.back()
	b.see("#start")
	b.back()
	b.count("#board [data-mark]", 3)
	b.shots(game)

	b.click("#edit-rules", "dialog .primary")
	b.count("dialog", 0)
	b.shots(game)
}

// presetsFlow arrows through every preset on the way to salvo, which has the classic fleet.
func presetsFlow(b *tab) {
	const ships = `new URLSearchParams(location.hash).get("ships")`
	b.open("#play")
	b.click("#random")
	b.count(".hull:not(.ghost)", 5)
	laid := value[string](b, ships)
	b.use("#rules", "node.focus()")
	for range value[int](b, `[...`+element("#rules")+`.options].findIndex(({value}) => value === "salvo")`) {
		b.press(keyDown)
	}
	b.until(`location.hash.includes("salvo") && ` + ships + fmt.Sprintf(" === %q", laid))
	b.holds("#rules", "salvo")
}

// twoTabsFlow has another tab write to the storage that both share.
func twoTabsFlow(b *tab) {
	const other = `localStorage.setItem("battleship/1/advise", JSON.stringify({states: [{record: "rules: line\n\nA%d hit\n"}], at: 0}))`
	b.open(adviceOn("rules: line\nA1 miss"))
	b.shots("A1 miss")
	b.run(fmt.Sprintf(other, 5) + `; dispatchEvent(new StorageEvent("storage"))`)
	b.shots("A5 hit")
	b.told("another tab")

	// A tab that was asleep has not heard, and its key was meant for the shot on show.
	b.run(fmt.Sprintf(other, 6))
	b.press("m")
	b.shots("A6 hit")

	b.startGame("preset=line&opponent=hunter")
	b.run(`window.key = Object.keys(localStorage).find((key) => key.includes("/game/")), window.fresh = localStorage[key]`)
	b.click("#theirs " + cell("A1"))
	b.count("#yours [data-mark]", 1)
	b.run(`localStorage[key] = fresh, dispatchEvent(new StorageEvent("storage"))`)
	b.count(".duel .board [data-mark]", 0)
}

// troubleFlow opens a bad address, which costs nothing, and then a damaged history.
func troubleFlow(b *tab) {
	b.open(adviceOn("rules: line\nA1 miss"))
	b.shots("A1 miss")
	b.visit(adviceOn("Z9 hit"))
	b.read(".error", "Z9")
	b.click("#afresh")
	b.shots("A1 miss")

	b.open("", `localStorage.setItem("battleship/1/advise", '{"states": [1], "at": 0}')`)
	b.read(".error", "damaged")
	b.click("#afresh")
	b.count("#board .cell", 100)
}

// teach plays one shot against the engine, which learns from it, and goes to the list of games.
func (b *tab) teach(target string) {
	b.Helper()
	b.startGame("preset=line&opponent=engine")
	b.click("#theirs " + cell(target))
	b.count("#yours [data-mark]", 1)
	b.resign()
	b.click("#to-setup")
}

func (b *tab) clear(row string) {
	b.Helper()
	b.click(row+" .clear", "dialog .primary")
	b.count("dialog, "+row, 0)
}

func (b *tab) openFile(name, text string) {
	b.Helper()
	b.visit("#review")
	b.upload(name, text)
}

func memoryFlow(b *tab) {
	b.open("#review")
	b.teach("A1")
	b.teach("A2")
	b.read(".learned", "2 games, line")
	b.until(`/\b20\d\d\b.*\d:\d\d/.test(` + element(".games li") + ".textContent)")
	games, learned := b.download("#download-games", "battleship-games.json"), b.download(".learned button", "battleship-memory.json")

	b.enter("#rules", "classic")
	b.count("#board .cell", 100)
	b.read(".learned", "2 games, line")
	b.startGame("preset=line")
	b.read("#against", "engine, remembering 2 games")
	b.click("#to-setup")
	b.clear(".learned")
	b.focused("#undo-clear")
	b.click("#undo-clear")
	b.clear(".learned")
	b.click("#resume")
	b.until(element("#against") + `?.textContent === "Opponent: engine"`)
	b.click("#to-setup")
	b.clear(".played")
	b.until(`!Object.keys(localStorage).some((key) => /game|learned/.test(key))`)

	b.teach("A3")
	b.openFile("battleship-games.json", games)
	b.read(".learned", "3 games")
	b.count(".games li", 3)
	b.clear(".learned")
	b.openFile("battleship-memory.json", learned)
	b.read(".learned", "2 games")
}

// memoryFileFlow has a memory in the browser, and then a server with a file for the same rules.
func memoryFileFlow(b *tab) {
	b.open("#review")
	b.teach("A1")
	path := filepath.Join(b.TempDir(), "memory.json")
	b.serve(web.New(web.Options{Seed: 1, Memory: path}))
	b.teach("A2")
	b.teach("A3")
	b.read(".file", "2 games, line. It stays")
	b.read(".learned", "1 game, line, unused")
	if contents, err := memoryfile.Decode([]byte(b.download(".file button", "battleship-memory.json"))); err != nil || len(contents.Games) != 2 {
		b.Errorf("the download has %v, with the error %v", contents, err)
	}
	b.click(".learned .clear")
	b.read("dialog", "memory file stays")
	b.click("dialog .primary")
	b.count("dialog, .learned", 0)
	b.startGame("preset=line")
	b.read("#against", "remembering 2 games")
	b.visit(adviceOn("rules: line"))
	b.read("#memory", "2 remembered games")
}

// erasureFlow stands in for the browser's answer, which depends on how its user has used the site.
func erasureFlow(b *tab) {
	b.open("#review")
	b.run(`navigator.storage.persist = async () => (window.asked = true, window.granted);
		navigator.storage.persisted = async () => Boolean(window.granted)`)
	b.startGame("preset=line")
	b.until("window.asked")
	b.resign()
	b.see("#erasure:not([hidden])")
	b.click("#to-setup")
	b.read(".card #erasure", "download them")
	b.run("window.granted = true")
	b.visit("#play?preset=line&ships=")
	b.until(element("#download-games") + " && !" + element("#erasure"))
}

// version1Flow opens what the release with the first version of the storage left there, and its download.
func version1Flow(b *tab) {
	sample := func(name string) string {
		text, err := os.ReadFile(filepath.Join("testdata", name))
		check(b, err)
		return string(text)
	}
	games := func() {
		b.Helper()
		b.read(".learned", "1 game, line")
		b.click(".games li:last-child a")
		b.read("#status", "You win in 6 shots")
		b.click("#to-setup", "#resume")
		b.see("#theirs " + cell("C3") + ".picked")
		b.count(".duel .board [data-mark]", 4)
		b.click("#theirs "+cell("D4"), "#fire")
		b.count("#theirs [data-mark]", 4)
	}
	b.open("", "Object.assign(localStorage, "+sample("storage-1.json")+")")
	b.shots("A1 miss\nA5 hit")
	b.click("#undo")
	b.shots("A1 miss\nA5 miss")
	b.click("#tab-play")
	b.see(cell("A7") + `[aria-label="A7, submarine"]`)
	b.holds("#opponent", "hunter")
	games()

	b.open("#review")
	b.upload("battleship-games.json", sample("games-1.json"))
	games()
}
