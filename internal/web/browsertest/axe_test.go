package browsertest

import (
	"net/url"
	"os"
)

// accessible runs axe-core on the view in both themes, and fails on its serious and critical findings.
func (b *tab) accessible() {
	b.Helper()
	if !value[bool](b, `"axe" in window`) {
		source, err := os.ReadFile(os.Getenv("BATTLESHIP_AXE"))
		if err != nil {
			b.Skip("set BATTLESHIP_AXE to the path of axe.min.js, from the npm package axe-core")
		}
		b.devtools("Runtime.evaluate", object{"expression": string(source)}, nil)
	}
	b.count(`[aria-busy="true"]`, 0)
	for _, theme := range []string{"light", "dark"} {
		b.theme(theme)
		for _, finding := range value[[]string](b, `(await axe.run({preload: false, resultTypes: ["violations"]})).violations
			.filter(({impact}) => ["serious", "critical"].includes(impact))
			.map(({id, nodes: [{html, failureSummary}]}) => [id, html, failureSummary].join("\n"))`) {
			b.Errorf("in the %s theme: %s", theme, finding)
		}
	}
}

// outlinesStandOut wants a contrast of 3 between every shade and a hull's line or its halo. axe-core judges only text.
func (b *tab) outlinesStandOut() {
	b.Helper()
	for _, theme := range []string{"light", "dark"} {
		b.theme(theme)
		least := value[float64](b, `(() => {
			const parse = (text) => new axe.commons.color.Color().parseString(text);
			const {borderTopColor, boxShadow} = getComputedStyle(document.querySelector(".hull.outline"));
			const lines = [borderTopColor, ...(boxShadow.match(/rgb\([^)]*\)/g) ?? [])].map(parse);
			const shades = [...document.querySelectorAll(".ramp i")].map((node) => parse(getComputedStyle(node).backgroundColor));
			return Math.min(...shades.map((shade) => Math.max(...lines.map((line) => axe.commons.color.getContrast(shade, line)))));
		})()`)
		if least < 3 {
			b.Errorf("in the %s theme, an outline has a contrast of only %.1f", theme, least)
		}
	}
}

// accessibilityFlow has small boards, since axe-core takes its time over each cell.
func accessibilityFlow(b *tab) {
	b.open(adviceOn("size: 4x5\nfleet: 2,3\nA1 miss\nB2 hit\nD4 miss\nB3 sunk 2-ship"))
	b.see("#board .best")
	b.accessible()
	b.click(cell("B2"), "#answers .conflicts")
	b.see(".cell.conflict")
	b.accessible()
	b.click("#edit-rules")
	b.accessible()

	b.startGame("preset=line")
	b.click("#theirs "+cell("A1"), "#peek")
	b.see("#yours [data-heat]")
	b.outlinesStandOut()
	b.resign()
	b.accessible()
	b.visit("#play?preset=line")
	b.see("#download-games")
	b.accessible()

	b.visit("#review")
	b.upload("results.jsonl", league())
	b.see("#player")
	b.accessible()
	b.visit("#review?record=" + url.QueryEscape(lineGame))
	b.see(".graph")
	b.accessible()

	b.openLeague()
	b.accessible()
	b.click(".standings [href='player-1.html']")
	b.see(".replay")
	b.accessible()
}
