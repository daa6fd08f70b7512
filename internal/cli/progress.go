package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	bubbles "charm.land/bubbles/v2/progress"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
)

const (
	liveInterval  = 100 * time.Millisecond
	plainInterval = 5 * time.Second
	progressWidth = 24
	clearLine     = "\r" + ansi.EraseLineRight
)

// A progress shows how far a long run has come: a live bar with the time left
// on a terminal, and a plain line every few seconds anywhere else. It is safe
// for concurrent use.
type progress struct {
	unit    string
	total   int64
	started time.Time
	done    atomic.Int64
	skipped atomic.Int64
	Close   func()          // replaces the bar with one line of what was done
	lost    context.Context // done once nobody reads the display
	lose    func()

	mutex sync.Mutex // guards out
	out   io.Writer
	width func() int // the terminal's columns; nil for plain lines
}

// startProgress shows on out, usually standard error, the progress towards a total of
// some unit, such as "games". The caller must call Close.
func startProgress(out io.Writer, unit string, total int) *progress {
	d := &progress{unit: unit, total: int64(total), started: time.Now(), out: out}
	d.lost, d.lose = context.WithCancel(context.Background())
	// A closed pipe then fails the write, and does not end the process.
	closedPipe := make(chan os.Signal, 1)
	signal.Notify(closedPipe, syscall.SIGPIPE)
	interval := plainInterval
	if file, ok := out.(*os.File); ok && term.IsTerminal(file.Fd()) && os.Getenv("TERM") != "dumb" {
		interval = liveInterval
		d.width = func() int {
			if columns, _, err := term.GetSize(file.Fd()); err == nil && columns > 0 {
				return columns
			}
			return 80
		}
	}
	stop := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { d.drawEvery(interval, stop) })
	d.Close = func() {
		defer signal.Stop(closedPipe)
		close(stop)
		drawing.Wait()
		d.Println(fmt.Sprintf("%d/%d %s in %s", d.done.Load(), d.total, d.unit, time.Since(d.started).Round(100*time.Millisecond)))
	}
	return d
}

// Add counts n more units as done.
func (d *progress) Add(n int) { d.done.Add(int64(n)) }

// Skip counts n units that an earlier run did, which say nothing of the time left.
func (d *progress) Skip(n int) {
	d.skipped.Add(int64(n))
	d.Add(n)
}

// Println prints a line that stays, above the bar.
func (d *progress) Println(line string) {
	if d.width != nil {
		line = clearLine + line
	}
	d.write(line + "\n")
}

func (d *progress) drawEvery(interval time.Duration, stop <-chan struct{}) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	bar := bubbles.New(bubbles.WithWidth(progressWidth), bubbles.WithoutPercentage())
	for {
		select {
		case <-stop:
			return
		case <-ticker.C:
		}
		if d.width == nil {
			d.Println(d.status())
			continue
		}
		// A line that wrapped could not be drawn over.
		line := ansi.Truncate(bar.ViewAs(d.share())+" "+d.status(), d.width()-1, "")
		if colorprofile.Env(os.Environ()) < colorprofile.ANSI256 {
			line = ansi.Strip(line)
		}
		d.write(clearLine + line)
	}
}

func (d *progress) share() float64 { return float64(d.done.Load()) / float64(max(d.total, 1)) }

func (d *progress) status() string {
	done := d.done.Load()
	text := fmt.Sprintf("%d/%d %s (%d%%)", done, d.total, d.unit, int(100*d.share()))
	if fresh := done - d.skipped.Load(); fresh > 0 && done < d.total {
		const longest = float64(1000 * 24 * time.Hour) // well within a Duration
		left := min(float64(time.Since(d.started))*float64(d.total-done)/float64(fresh), longest)
		text += fmt.Sprintf(", %s left", time.Duration(left).Round(time.Second))
	}
	return text
}

// write only notes an error: a run is worth more than its progress display.
func (d *progress) write(text string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if _, err := io.WriteString(d.out, text); err != nil {
		d.lose()
	}
}
