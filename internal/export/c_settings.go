package export

import (
	"bytes"
	_ "embed" // for the template
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"text/template"
	"unicode/utf8"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/engine"
	"example.com/battleship/internal/engine/hiding"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/player"
)

//go:embed settings.h.tmpl
var cSettings string

// CSettings returns the C that holds all that comes from the Go side.
func CSettings(s Settings) ([]byte, error) {
	values := map[string]any{
		"Rules": s.Rules, "Prior": s.Prior, "Placer": s.Placer, "Kinds": len(kinds(s.Rules)), "Deepest": deepest, "Shortest": berths.Shortest(s.Rules),
		"Network": engine.NetFor(s.Rules), "StageSize": engine.StageSize, "Hidden": engine.Hidden, "Traits": engine.TraitCount,
		"BeamWidth": engine.FastCovers, "Jitter": engine.Jitter, "LeastShare": engine.LeastShare, "Certain": engine.Certain,
		"PlanSweeps": engine.PlanSweeps, "CellCost": engine.CellCost, "BerthCost": engine.BerthCost, "LeastNeed": engine.LeastNeed,
		"WordRoom": protocol.WordRoom, "Patience": protocol.Patience.Milliseconds(),
		"SeedIsFixed": s.Seed != nil, "SeedLow": uint32(s.seed()), "SeedHigh": s.seed() >> 32,
	}
	addFleet(values, s)
	if err := addPrior(values, s); err != nil {
		return nil, fmt.Errorf("the C file cannot hold the prior %s: %w", s.Prior, err)
	}
	if err := addPlacer(values, s); err != nil {
		return nil, fmt.Errorf("the C file cannot hold the placer %s: %w", s.Placer, err)
	}
	var text bytes.Buffer
	form := template.New("settings").Option("missingkey=error").Funcs(template.FuncMap{"numbers": cNumbers})
	err := template.Must(form.Parse(cSettings)).Execute(&text, values)
	return text.Bytes(), err
}

func addFleet(values map[string]any, s Settings) {
	var cells, longest, places int
	var twins []int
	var names []string
	last := map[game.Ship]int{}
	for i, ship := range s.Rules.Fleet {
		cells, longest, places = cells+ship.Length, max(longest, ship.Length), places+len(s.Rules.Berths(ship.Length))
		twins, last[ship] = append(twins, last[ship]-1), i+1
		if s.Protocol == protocol.MindCoding {
			names = append(names, cText(protocol.Spoken(ship.Name)))
		}
	}
	values["FleetCells"], values["Longest"], values["Berths"], values["Twins"], values["Names"] = cells, longest, places, twins, names
}

func addPrior(values map[string]any, s Settings) error {
	options, err := player.NamedOptions(s.Prior, s.Effort, s.Rules)
	if err != nil {
		return err
	}
	parts := make([]string, len(options.Prior))
	for i, part := range options.Prior {
		if parts[i], err = cPart(s.Rules, part); err != nil {
			return err
		}
	}
	values["Parts"], values["Variation"], values["Packing"] = parts, 0, engine.Packing
	if options.Varied {
		values["Variation"] = engine.Variation
	}
	return nil
}

func addPlacer(values map[string]any, s Settings) error {
	way, _ := hiding.Named(s.Placer, s.Rules)
	place, err := player.NamedPlacer(s.Placer, s.Rules)
	if err != nil {
		return err
	}
	var spare []int
	for _, berth := range place(rand.New(rand.NewPCG(s.seed(), 0))) {
		spare = append(spare, slices.Index(s.Rules.Berths(int(berth.Length)), berth))
	}
	values["HidingSweeps"], values["LeastPairs"], values["FleetWeights"], values["SpareFleet"] = hiding.Sweeps, way.LeastPairs, way.Fleet[:], spare
	values["Hiding"], err = cPart(s.Rules, way.Part)
	return err
}

// cText escapes the bytes beyond ASCII, which compilers read in different ways.
func cText(words string) string {
	var text strings.Builder
	for _, c := range []byte(words) {
		if c < utf8.RuneSelf {
			text.WriteByte(c)
		} else {
			fmt.Fprintf(&text, `\%o`, c)
		}
	}
	return text.String()
}
