package browsertest

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
)

const (
	// lineGame is a finished game whose second shot is certain to miss.
	lineGame = "rules: line\nA2 miss\nA1 miss\nA4 hit\nA5 hit\nA6 sunk\nA9 hit\nA10 sunk\n"
	// markup is a name that would run or show as an image if it were taken for HTML.
	markup = "<img src=x onerror=alert(1)>"
	// pageSize is the most games that are listed at once.
	pageSize = 50
)

// results returns a results file of two players, in which whoever moves first wins.
func results(games int) string {
	text := resultsHeader("1x4", "2", games, "hunter", "cmd:"+markup)
	for number := 1; number <= games; number++ {
		text += resultLine(number, 1-number%2, number%2)
	}
	return text
}

func resultsHeader(size, fleet string, games int, players ...string) string {
	names, _ := json.Marshal(players)
	return fmt.Sprintf(`{"format":"battleship-results","version":1,`+
		`"rules":{"size":%q,"fleet":%q,"touch":"any","announce":"sunk","turn":"alternate"},`+
		`"players":%s,"games":%d,"seed":"1","timeout":"5s","shard":{"index":1,"count":1}}`+"\n", size, fleet, names, games)
}

func resultLine(number, first, second int) string {
	return fmt.Sprintf(`{"game":%d,"winner":0,"sides":[`+
		`{"player":%d,"fleet":"A1-A2","shots":"A2 A3 A4","nanoseconds":1000000},`+
		`{"player":%d,"fleet":"A3-A4","shots":"A4 A2","nanoseconds":1000000}]}`+"\n", number, first, second)
}

func reviewFlow(b *tab) {
	b.open("#review")
	b.click("#open")
	b.read(".error", "no shots")
	b.upload("record.txt", "# Sunday\n\n# at home\nrules: line\nA5 sunk\n")
	b.read(".error", "Line 5")
	b.enter("#record", lineGame)
	b.click("#open")
	b.until(`document.activeElement.matches(".cell")`)
	b.press(keyEnd)
	b.read("#played", "All sunk")
	b.press(keyHome)
	b.read("#fleets", "30exact")
	b.until(element(".graph .curve") + "?.points.length === 8")
	b.see(".graph .flag")
	b.see(".moves li:nth-child(2) .worst")

	b.click("#worst button")
	b.read("#played", "Shot 2 of 7A1miss, at 0%")
	b.read("#fleets", "12exact")
	b.enter("#prior", "uniform")
	b.press(keyRight)
	b.read("#played", "Shot 3 of 7")
	b.holds("#prior", "uniform")
	b.reload()
	b.read("#played", "Shot 3 of 7")
	b.count("#board [data-heat]", 8)
	b.click("#last")
	b.read("#played", "All sunk")
	b.count("#board [data-mark=sunk]", 5)
}

func resultsFlow(b *tab) {
	b.open("#review")
	file := b.upload("results.jsonl", results(2*pageSize)+`{"game":`)
	b.count(".games li", pageSize)
	b.read("#notes", "cut short")
	// The match writes on.
	if err := os.WriteFile(file, []byte(results(3*pageSize)), 0o600); err != nil {
		b.Fatal(err)
	}
	b.click("#later")
	b.read(".games li:last-child .number", "100")
	b.see("#later[aria-disabled]")
	b.read(".games li:last-child", markup+" beat hunter")
	b.count("main img", 0)
	b.click(".games li:last-child a")
	b.read(".sides [aria-current]", markup)
	b.count("main img", 0)
	b.read("#played", "Shot 1 of 3A2miss")
	b.count(".hull.outline", 1)
	b.click("#another")
	b.read(".games li:last-child .number", "100")
}

// leagueResultsFlow filters for a player, who lost the game that is picked by a forfeit.
func leagueResultsFlow(b *tab) {
	b.open("#review")
	file := strings.NewReplacer(`"hunter"`, `"Red/Blue"`, `"sweep"`, `"Group 1/A"`).Replace(league())
	// Neither side of the third game lays a fleet.
	quitter := `{"player":%d,"fleet":"","shots":"","nanoseconds":0,"verdict":{"cause":"timeout","detail":"too slow"}}`
	lines := strings.Split(file, "\n")
	lines[3] = fmt.Sprintf(`{"game":3,"winner":1,"sides":[`+quitter+","+quitter+"]}", 0, 2)
	b.upload("league.jsonl", strings.Join(lines, "\n"))
	b.read(".games li:last-child", "Group 1/A beat Red/Blue")
	b.enter("#player", "0")
	b.count(".games li", 4)
	b.focused("#player")
	b.read(".games li:nth-child(3)", "both forfeited")
	b.click(".games a")
	b.read("#outcome", "Game 1: Red/Blue beat ")
	b.read("#outcome", "forfeited by crash: "+markup)
	b.read(".sides [aria-current]", "any_phone's shots")
	b.click("#another", ".games li:nth-child(3) a")
	b.read("#outcome", "Nobody won")
	b.read("#summary", "fired no shot")
}

// remediesFlow has texts that take a choice to read. No message may name a flag.
func remediesFlow(b *tab) {
	choose := func(words string) {
		b.Helper()
		b.read(".remedies", words)
		b.until(`!document.body.textContent.includes("--")`)
		b.pick(".remedies", words)
	}
	const table = "game,player,cell,result\n1,Ann,A1,miss\n1,Bob,B2,hit\n1,Ann,A2,miss\n1,Bob,B3,miss\n2,Ann,C1,miss\n2,Bob,D4,miss\n2,Ann,C2,miss\n2,Bob,D5,miss\n"
	b.open(adviceOn("size: 5x5\nfleet: 2"))
	b.paste(table)
	choose("game 1")
	choose("player Bob")
	b.shots("B2 hit\nB3 miss")
	b.paste("F6 miss")
	b.enter(".remedies input", "6x6")
	choose("Use this")
	b.count("#board .cell", 36)

	b.openFile("russian.txt", "rules: line\n\xc31 \xec\xe8\xec\xee\r\n")
	choose("windows-1251")
	b.read("#played", "Г1")
	b.openFile("photo.jpg", "\xff\xd8\xff\xe0\x00\x10JFIF\x00"+strings.Repeat("\x00\xfe", 1<<20))
	b.read(".error", "not a record")
	b.upload("record.jsonl", `{"cell": "A1", "result": "miss"}`+"\n"+`{"cell": "B2", "result": "hit"}`+"\n")
	b.read("#played", "Shot 1 of 2")
}
