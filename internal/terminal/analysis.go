package terminal

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/battleship/internal/board"
)

// Advice lists the best shots, the ships afloat and how the odds were found.
func Advice(a *board.Analysis) string {
	var text strings.Builder
	list := func(cells ...board.Chance) string {
		items := make([]string, len(cells))
		for i, c := range cells {
			items[i] = chanceText(a, c)
		}
		return strings.Join(items, ", ")
	}
	if a.Finished {
		text.WriteString("Every ship is sunk: the game is over.\n")
	} else {
		if len(a.Volley) > 0 {
			fmt.Fprintf(&text, "Volley:     %s\n            Expect %.2f hits from these %d.\n", list(a.Volley...), a.ExpectedHits, len(a.Volley))
		}
		fmt.Fprintf(&text, "Best shot:  %s\n", list(board.Chance{Cell: *a.Best, Probability: a.Odds.Cell(a.Best.Cell)}))
		if !a.BestIsLikeliest() {
			text.WriteString("            Not the likeliest cell: the engine also weighs the shots that will follow.\n")
		}
		if len(a.Shots) > 1 {
			fmt.Fprintf(&text, "Next best:  %s\n", list(a.Shots[1:]...))
		}
		fmt.Fprintf(&text, "Likeliest:  %s\nAfloat:     %s\n", list(a.Likeliest...), afloat(a.Ships, a.Exact))
	}
	return text.String() + "Fleets:     " + fleetCount(a) + "\n"
}

func chanceText(a *board.Analysis, c board.Chance) string {
	return a.Record.Letters.Cell(c.Cell.Cell) + " " + Percent(c.Probability, 1, a.Exact) + "%"
}

func fleetCount(a *board.Analysis) string {
	if a.Exact {
		return groupDigits(a.Fleets) + ", counted exactly"
	}
	return fmt.Sprintf("about %s, sampled; standard error %s of that, and at most %.2f points a cell",
		roughly(a.Fleets), relativeError(a.Fleets, a.FleetsStdErr), math.Ceil(1e4*a.StdErr)/100)
}

// afloat lists the ships not yet sunk, with how many of each are expected to be.
func afloat(kinds []board.Kind, exact bool) string {
	var list []string
	for _, kind := range kinds {
		whole := math.Round(kind.Afloat)
		switch sure := math.Abs(kind.Afloat-whole) < 1e-9; {
		case sure && whole == 0:
		case sure && whole == 1:
			list = append(list, kind.Name)
		case sure:
			list = append(list, fmt.Sprintf("%s x%.0f", kind.Name, whole))
		case kind.Count == 1:
			list = append(list, fmt.Sprintf("%s (%s%%)", kind.Name, Percent(kind.Afloat, 0, exact)))
		default:
			list = append(list, fmt.Sprintf("%s x%.1f", kind.Name, kind.Afloat))
		}
	}
	return cmp.Or(strings.Join(list, ", "), "none")
}

func groupDigits(number string) string {
	for i := len(number) - 3; i > 0; i -= 3 {
		number = number[:i] + "," + number[i:]
	}
	return number
}

// roughly keeps three digits of a count.
func roughly(count string) string {
	n, _ := strconv.ParseFloat(count, 64)
	return strings.NewReplacer("e+0", "e", "e+", "e").Replace(fmt.Sprintf("%.3g", n))
}

// relativeError gives the error of a count in percent of it, rounded up.
func relativeError(count string, stderr float64) string {
	n, _ := strconv.ParseFloat(count, 64)
	return fmt.Sprintf("%.1f%%", math.Ceil(1000*stderr/max(n, 1))/10)
}
