package browsertest

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"time"
)

// quickInputFlow enters the same once step by step, and once all before the first reply.
func quickInputFlow(b *tab) {
	b.open(adviceOn("size: 6x6\nfleet: 2,3"))
	b.see("#board .best")
	b.count("#choices button", 3)
	b.press(keyTab, keyTab, keyTab, keyTab, keyEnter)
	want := "A1 miss"
	for _, answer := range []string{"miss", "hit", "miss"} {
		b.shots(want)
		b.see("#board .best")
		want += "\n" + value[string](b, element("#board .best")+".dataset.cell") + " " + answer
		b.press("b", answer[:1])
	}
	b.shots(want)

	atOnce := func(keys string) {
		b.run(`for (const selector of ["#new", "[data-cell=A1]"]) document.querySelector(selector).click();
			for (const key of "` + keys + `") document.dispatchEvent(new KeyboardEvent("keydown", {key}))`)
	}
	atOnce("bbhbbz")
	b.see("#redo:not([aria-disabled])")
	b.shots(want)

	// No ship sinks at one hit, so the last key was meant for a position that never comes.
	atOnce("sb")
	b.told("left out")
	b.shots("A1 miss")
}

// lateRepliesFlow holds back every best shot, and the odds after one miss until
// those after two have been shown.
func lateRepliesFlow(b *tab) {
	asked, release, answered := make(chan struct{}), make(chan struct{}), make(chan struct{})
	server := b.handler
	b.handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		switch {
		case r.URL.Path == "/api/best":
			<-r.Context().Done()
		case r.URL.Path == "/api/odds" && bytes.Contains(body, []byte(`A1 miss\n"`)):
			close(asked)
			defer close(answered)
			select {
			case <-release:
			case <-b.Context().Done():
			}
			r = r.WithContext(context.WithoutCancel(r.Context()))
		}
		server.ServeHTTP(w, r)
	})
	b.open(adviceOn("rules: line"))
	b.read("#fleets", "30exact")
	b.count("#board [data-heat]", 10)
	b.read("#best", "thinking")

	b.click(cell("A1"))
	select {
	case <-asked:
	case <-time.After(*patience):
		b.Fatal("the page did not ask for the odds")
	}
	b.see("[role=grid][aria-busy=true]")
	b.click(cell("A2"))
	b.read("#fleets", "12exact")
	close(release)
	<-answered
	b.run(`await fetch("api/options")`) // a reply that is sent after the late one
	if got := value[string](b, element("#fleets strong")+".textContent"); got != "12" {
		b.Errorf("a late reply changed the fleets to %s", got)
	}
}

// racesFlow has the page redraw in the middle of a click, and of a change of view.
func racesFlow(b *tab) {
	b.open(adviceOn("rules: line\nA1 miss\nA5 miss"))
	b.point("mouse", b.to("#remove"), down)
	b.press("h")
	b.shots("A1 miss\nA5 hit")
	b.point("mouse", up)
	b.shots("A1 miss")

	// A redraw writes its view's address, and may do so before the page hears of the new one.
	b.run(`const before = location.hash; location.hash = "#play"; history.replaceState(null, "", before)`)
	b.see("#start")

	// An answer that is tapped ahead is for the shot that was tapped before it.
	b.visit(adviceOn("rules: line\nA2 miss\nA9 miss"))
	b.count("#answers button", 2)
	b.run(`for (const selector of ["[data-cell=A6]", "#answers button:nth-of-type(2)"]) document.querySelector(selector).click()`)
	b.shots("A2 miss\nA9 miss\nA6 hit")
}
