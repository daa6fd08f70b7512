package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/store/results"
)

const (
	histogramRows  = 16 // at most
	histogramWidth = 40
)

// Bench returns the result of a bench of at least one game: a table, the paired
// differences, the course of a series, and a histogram for each shooter.
func Bench(r arena.BenchResult) string {
	// cells returns a mean and its error for each figure that is not nil.
	cells := func(format string, figures ...*arena.Figure) (cells []string) {
		for _, f := range figures {
			switch {
			case f == nil:
			case f.Games == 0:
				cells = append(cells, "-", "-")
			case f.StdErr == 0 && (f.Games == 1 || r.Games < 2*r.Series):
				cells = append(cells, fmt.Sprintf(format, f.Mean), "-")
			default:
				cells = append(cells, fmt.Sprintf(format, f.Mean), fmt.Sprintf("%.3f", f.StdErr))
			}
		}
		return cells
	}
	means := []string{"mean", "error"}
	if r.Shooters[0].Volleys != nil {
		means = append(means, "volleys", "error")
	}
	shooters := [][]string{slices.Concat([]string{"shooter"}, means, strings.Fields("min 5% 25% 50% 75% 95% max"))}
	series := [][]string{{"game"}}
	for n := range r.Series {
		series = append(series, []string{strconv.Itoa(n + 1)})
	}
	histograms, forfeits := "", r.PlacerFaults.Text("by the placer "+r.Placer)
	for _, s := range r.Shooters {
		name := results.Printable(s.Name)
		row := append([]string{name}, cells("%.3f", &s.Figure, s.Volleys)...)
		if s.Games > 0 {
			p := s.Percentiles
			row = append(row, strings.Fields(fmt.Sprint(s.Min, p["5"], p["25"], p["50"], p["75"], p["95"], s.Max))...)
			histograms += fmt.Sprintf("\nshots needed by %s\n%s", name, histogram(s))
		}
		shooters, series[0] = append(shooters, row), append(series[0], name, "error")
		for n, figure := range s.ByGame {
			series[n+1] = append(series[n+1], cells("%.3f", &figure)...)
		}
		if forfeits += s.Text("by " + s.Name); 0 < s.Games && s.Games < r.Games {
			forfeits += fmt.Sprintf("\nThe figures of %s are of the %d fleets that it sank.\n", name, s.Games)
		}
	}
	differences := [][]string{append([]string{"paired difference"}, means...)}
	for _, d := range r.Differences {
		differences = append(differences, append([]string{results.Printable(d.Shooter + " - " + d.Minus)}, cells("%+.3f", &d.Figure, d.Volleys)...))
	}
	text := fmt.Sprintf("%s rules, %s fleets, games %d%s, seed %d\n", cmp.Or(r.Preset, "custom"), results.Printable(r.Placer), r.Games, inSeries(r.Series), r.Seed)
	for _, rows := range [][][]string{shooters, differences, series} {
		if len(rows) > 1 {
			text += "\n" + formatColumns(rows)
		}
	}
	return text + histograms + forfeits
}

func histogram(s arena.Shooting) (text string) {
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
	tallest := slices.Max(bins)
	for bin := s.Min / width; bin < len(bins); bin++ {
		first, last := max(bin*width, s.Min), min((bin+1)*width-1, s.Max)
		label := strconv.Itoa(first)
		if last > first {
			label += "-" + strconv.Itoa(last)
		}
		bar := strings.Repeat("#", (bins[bin]*histogramWidth+tallest/2)/tallest)
		text += strings.TrimRight(fmt.Sprintf("%8s %5.1f%% %s", label, 100*float64(bins[bin])/float64(s.Games), bar), " ") + "\n"
	}
	return text
}
