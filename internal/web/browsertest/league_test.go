package browsertest

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const longName = `cmd:<img/src=x>&</title></pre>_a_name_far_too_long_for_the_width_of_any_phone`

// league returns the results of three players. Whoever moves first sinks the
// fleet without a miss, but the one with the long name crashes after two shots.
func league() string {
	const fleet = "A1-A2 B1-B3 C1-C3 D1-D4 E1-E5"
	cells := strings.Fields("A1 A2 B1 B2 B3 C1 C2 C3 D1 D2 D3 D4 E1 E2 E3 E4 E5")
	side := func(player, shots int) object {
		return object{"player": player, "fleet": fleet, "shots": strings.Join(cells[:shots], " "), "nanoseconds": 1000}
	}
	text := resultsHeader("10x10", "2,3,3,4,5", 2, longName, "hunter", "sweep")
	for i, pair := range [][2]int{{0, 1}, {1, 0}, {0, 2}, {2, 0}, {1, 2}, {2, 1}} {
		sides, winner := []object{side(pair[0], 17), side(pair[1], 16)}, 0
		if pair[0] == 0 {
			sides, winner = []object{side(0, 2), side(pair[1], 2)}, 1
			sides[0]["verdict"], sides[0]["stderr"] = object{"cause": "crash", "detail": markup}, longName
		}
		line, _ := json.Marshal(object{"game": i + 1, "winner": winner, "sides": sides})
		text += string(line) + "\n"
	}
	return text
}

// leaguePages are written once, by the command that a teacher runs.
var leaguePages = built(func(dir string) *exec.Cmd {
	cmd := exec.Command("go", "run", "example.com/battleship/cmd/battleship", "report", "-", "--html", dir)
	cmd.Stdin = strings.NewReader(league())
	return cmd
})

// openLeague opens the standings from disk.
func (b *tab) openLeague() {
	b.Helper()
	files, err := leaguePages()
	check(b, err)
	folder := b.TempDir()
	check(b, os.CopyFS(folder, files))
	b.do("url", object{"url": "file://" + filepath.Join(folder, "index.html")})
}

// leagueFlow is at 360 pixels in Chromium, and in the narrowest window of the others.
func leagueFlow(b *tab) {
	whole := func() {
		b.Helper()
		b.fits()
		b.until(`[...document.querySelectorAll(".name")].every((name) => name.clientWidth >= 80)`)
		b.until(fmt.Sprintf("document.images.length === 0 && document.body.textContent.includes(%q)", longName))
	}
	b.screen(360, 640)
	b.openLeague()
	whole()
	b.until(`/\s0\s+of 4\s+2\s*$/.test(` + element(".standings tbody tr:last-child") + ".innerText)")
	b.click(".standings [href='player-1.html']")
	b.see(".replay")
	whole()

	const game = "#forfeited "
	b.use(".replay:has(.forfeit) summary", `node.parentNode.open = true, node.parentNode.id = "forfeited"`)
	b.read(game+".forfeit", "forfeited before its shot 3, by crash: "+markup)
	b.count(game+".struck", 4)
	b.use(game+".steps", "")
	b.onScreen(game + ":is(.board, button)")
	place := element(game+"button") + ".getBoundingClientRect().top"
	before := value[float64](b, place)
	for _, caption := range []string{longName + ", shot 2: A2 sunk", ", shot 1: A1 hit"} {
		b.run(element(game+"button") + ".click()")
		b.read(game+"output", caption)
		if after := value[float64](b, place); after != before {
			b.Errorf("the buttons moved from %v to %v", before, after)
		}
	}
	b.count(game+".struck", 2)
	b.run(element(game+".board") + `.scrollIntoView({block: "end"})`)
	b.until(place + " >= " + element(game+".boards") + ".getBoundingClientRect().bottom")
}
