package arena

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"example.com/battleship/internal/store/results"
)

const (
	histogramRows  = 16 // at most
	histogramWidth = 40
)

// Text returns the result for people: a table, the paired differences, the
// course of a series, and a histogram for each shooter. There must be at least one game.
func (r BenchResult) Text() string {
	var text strings.Builder
	games := strconv.Itoa(r.Games)
	if r.Series > 1 {
		games += fmt.Sprint(" in series of ", r.Series)
	}
	fmt.Fprintf(&text, "%s rules, %s fleets, games %s, seed %d\n\n", cmp.Or(r.Preset, "custom"), results.Printable(r.Placer), games, r.Seed)

	heading := "mean\terror"
	if r.Shooters[0].Volleys != nil {
		heading += "\tvolleys\terror"
	}
	rows := []string{"shooter\t" + heading + "\tmin"}
	for _, percent := range percentiles {
		rows[0] += fmt.Sprintf("\t%d%%", percent)
	}
	rows[0] += "\tmax"
	for _, s := range r.Shooters {
		row := results.Printable(s.Name) + r.cells("%.3f", &s.Figure, s.Volleys)
		if s.Games > 0 {
			row += fmt.Sprintf("\t%d", s.Min)
			for _, percent := range percentiles {
				row += fmt.Sprintf("\t%d", s.Percentiles[strconv.Itoa(percent)])
			}
			row += fmt.Sprintf("\t%d", s.Max)
		}
		rows = append(rows, row)
	}
	if len(r.Differences) > 0 {
		rows = append(rows, "", "paired difference\t"+heading)
	}
	for _, d := range r.Differences {
		rows = append(rows, results.Printable(d.Shooter+" - "+d.Minus)+r.cells("%+.3f", &d.Figure, d.Volleys))
	}
	if r.Series > 1 {
		rows = append(append(rows, ""), r.seriesRows()...)
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.Join(rows, "\n"))
	_ = table.Flush() // a strings.Builder takes everything

	for _, s := range r.Shooters {
		if s.Games > 0 {
			fmt.Fprintf(&text, "\nshots needed by %s\n%s", results.Printable(s.Name), histogramText(s))
		}
	}
	if r.PlacerFaults != nil {
		text.WriteString(r.PlacerFaults.Text("by the placer " + r.Placer))
	}
	for _, s := range r.Shooters {
		text.WriteString(s.Text("by " + s.Name))
		if 0 < s.Games && s.Games < r.Games {
			fmt.Fprintf(&text, "\nThe figures of %s are of the %d fleets that it sank.\n", results.Printable(s.Name), s.Games)
		}
	}
	return text.String()
}

// seriesRows returns each shooter's mean in each game of a series.
func (r BenchResult) seriesRows() []string {
	rows := []string{"game"}
	for n := range r.Series {
		rows = append(rows, strconv.Itoa(n+1))
	}
	for _, s := range r.Shooters {
		rows[0] += "\t" + results.Printable(s.Name) + "\terror"
		for n, e := range s.ByGame {
			rows[n+1] += r.cells("%.3f", &e)
		}
	}
	return rows
}

// cells returns a mean and its error for each figure that is not nil.
func (r BenchResult) cells(format string, figures ...*Figure) (text string) {
	for _, f := range figures {
		switch {
		case f == nil:
		case f.Games == 0:
			text += "\t-\t-"
		case f.StdErr == 0 && (f.Games == 1 || r.Games < 2*r.Series):
			text += fmt.Sprintf("\t"+format+"\t-", f.Mean)
		default:
			text += fmt.Sprintf("\t"+format+"\t%.3f", f.Mean, f.StdErr)
		}
	}
	return text
}

func histogramText(s Lengths) string {
	width := 1
	for _, wider := range []int{2, 5, 10, 20} {
		if s.Max/width-s.Min/width >= histogramRows {
			width = wider
		}
	}
	bins := make([]int, s.Max/width+1)
	for shots, count := range s.Histogram {
		bins[shots/width] += count
	}
	var text strings.Builder
	tallest := slices.Max(bins)
	for bin := s.Min / width; bin < len(bins); bin++ {
		first, last := max(bin*width, s.Min), min((bin+1)*width-1, s.Max)
		label := strconv.Itoa(first)
		if last > first {
			label += "-" + strconv.Itoa(last)
		}
		bar := strings.Repeat("#", (bins[bin]*histogramWidth+tallest/2)/tallest)
		fmt.Fprintln(&text, strings.TrimRight(fmt.Sprintf("%8s %5.1f%% %s", label, 100*float64(bins[bin])/float64(s.Games), bar), " "))
	}
	return text.String()
}
