package report

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/store/results"
)

func TestThePagesFitAPhoneAndStepThroughAGame(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip(err)
	}
	const markup = `<img/src=x>&</title></pre>_a_name_far_too_long_for_the_width_of_any_phone`
	games, summary := played(t, named("sweep"), 4)
	summary.Players[0].Name = markup
	summary.Players[0].Note(1, &results.Side{Verdict: protocol.Forfeit(protocol.Crash, markup), Stderr: markup})
	d, folder := diagnose(t, games, summary), t.TempDir()
	if err := WritePages(folder, summary, []*Diagnosis{d, d}); err != nil {
		t.Fatal(err)
	}

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, closeAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	defer closeAllocator()
	tab, closeTab := chromedp.NewContext(allocator)
	defer closeTab()
	everywhere := []string{
		`document.documentElement.scrollWidth <= 360`,
		`[...document.querySelectorAll(".name")].every(name => name.clientWidth >= 80)`,
		`document.images.length === 0 && document.body.textContent.includes("` + markup + `")`,
	}
	for page, checks := range map[string][]string{"index.html": everywhere, "player-1.html": append(everywhere,
		`(globalThis.game = document.querySelector(".replay")).querySelectorAll(".struck").length === Number(game.querySelector("input").max)`,
		`game.querySelector("input").value = 2, game.querySelector("[data-step='1']").click(), game.querySelectorAll(".struck").length === 3`,
		`game.querySelector("output").value.includes(", shot 2: ")`,
	)} {
		if err := chromedp.Do(tab, chromedp.EmulateViewport(360, 740), chromedp.Navigate("file://"+filepath.Join(folder, page))); err != nil {
			t.Fatal(err)
		}
		for _, check := range checks {
			if holds, err := chromedp.Run(tab, chromedp.Evaluate[bool](check)); !holds || err != nil {
				t.Errorf("%s: %s is not true: %v", page, check, err)
			}
		}
	}
}
