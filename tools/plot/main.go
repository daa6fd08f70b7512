// Plot draws the shots-to-win curves of results that bench --json printed:
//
//	battleship bench engine hunter --json | go run ./tools/plot > shots.svg
//
// It reads any number of results, one after another, so shooters of very
// different cost can come from runs of different length.
package main

import (
	"cmp"
	_ "embed" // for the template
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"log"
	"maps"
	"os"
	"slices"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena"
)

//go:embed plot.svg.tmpl
var drawing string

// The size of the area within the axes, and of a line of the legend below it.
const width, height, lineHeight = 680.0, 300.0, 20

// colours are Okabe and Ito's, which stay distinct to colour-blind readers.
var colours = []string{"#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"}

type curve struct {
	arena.Shooting
	Colour, Points string
	LegendY        int
}

type tick struct {
	At    float64
	Value int
}

func main() {
	log.SetFlags(0)
	if err := plot(os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func plot(in io.Reader, out io.Writer) error {
	title, curves, err := read(in)
	if err != nil {
		return err
	}
	slices.SortStableFunc(curves, func(a, b curve) int { return cmp.Compare(a.Mean, b.Mean) })
	longest := 1
	for _, c := range curves {
		longest = max(longest, len(c.Histogram)-1)
	}
	for i := range curves {
		c := &curves[i]
		c.Colour, c.Points, c.LegendY = colours[i], points(c.Histogram, c.Games, longest), i*lineHeight
	}
	var shots, shares []tick
	for n := 0; n <= longest; n += 10 {
		shots = append(shots, tick{width * float64(n) / float64(longest), n})
	}
	for percent := 0; percent <= 100; percent += 25 {
		shares = append(shares, tick{height * float64(100-percent) / 100, percent})
	}
	return template.Must(template.New("plot").Parse(drawing)).Execute(out, map[string]any{
		"Title": title, "Curves": curves, "Shots": shots, "Shares": shares, "Height": height + 110 + len(curves)*lineHeight,
	})
}

func read(in io.Reader) (title string, curves []curve, err error) {
	var first arena.BenchResult
	for decoder, n := json.NewDecoder(in), 1; decoder.More(); n++ {
		var result arena.BenchResult
		if err := decoder.Decode(&result); err != nil {
			return "", nil, fmt.Errorf("result %d: %w", n, err)
		}
		if n == 1 {
			first = result
		}
		switch {
		case result.Version != arena.BenchVersion || result.Games < 1:
			return "", nil, fmt.Errorf("result %d is not what bench --json prints for shooters, in version %d", n, arena.BenchVersion)
		case result.Placer != first.Placer || !maps.Equal(result.Rules, first.Rules):
			return "", nil, fmt.Errorf("result %d has other rules or another placer than the first", n)
		}
		for _, shooter := range result.Shooters {
			if len(shooter.Histogram) > 2*game.MaxCells+1 {
				return "", nil, fmt.Errorf("result %d has games of more than %d shots", n, 2*game.MaxCells)
			}
			// The games that a program forfeited are not in its histogram.
			shooter.Games = cmp.Or(shooter.Games, result.Games)
			curves = append(curves, curve{Shooting: shooter})
		}
	}
	switch {
	case len(curves) == 0:
		return "", nil, errors.New("no results on standard input")
	case len(curves) > len(colours):
		return "", nil, fmt.Errorf("a plot holds at most %d shooters, not %d", len(colours), len(curves))
	}
	return fmt.Sprintf("%s rules, %s fleets", cmp.Or(first.Preset, "custom"), first.Placer), curves, nil
}

// points returns the share of games won within each number of shots.
func points(histogram []int, games, longest int) string {
	var list []string
	won := 0
	for shots := range longest + 1 {
		if shots < len(histogram) {
			won += histogram[shots]
		}
		list = append(list, fmt.Sprintf("%.1f,%.1f", width*float64(shots)/float64(longest), height*float64(games-won)/float64(games)))
	}
	return strings.Join(list, " ")
}
