package cli

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"example.com/battleship/game"
)

func rulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rules [PRESET...]",
		Short: "List the preset rules",
		Long: `List the presets that --rules and a record's "rules:" line take.

Each column is a flag and a header line too, which changes that one rule:

  size      ROWSxCOLUMNS, each 1 to 16
  touch     how ships may meet: any, corners (only diagonally) or none
  announce  what answers tell: hit (no sinkings), sunk (sinkings, unnamed),
            type (sinkings name the ship), named (every hit does) or reveal
            (sinkings show the ship's cells)
  turn      alternate, again (a hit earns another shot), or salvo (a volley
            of one shot for each of the firing side's ships afloat)
  fleet     up to 20 ships, as "destroyer 2, cruiser 3" or "4,3,3,2"`,
		Example: `  # Every preset
  battleship rules

  # Start from one and change a rule
  battleship analyze --rules russian --size 12x12 game.txt`,
		ValidArgs: game.Presets(),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		if len(names) == 0 {
			names = game.Presets()
		}
		presets := make([]map[string]string, len(names))
		for i, name := range names {
			rules, err := game.Preset(name)
			if err != nil {
				return usageError{err}
			}
			presets[i] = rules.Map()
			presets[i]["name"] = strings.ToLower(strings.TrimSpace(name))
		}
		if *asJSON {
			return printJSON(cmd, presets)
		}
		return printPresets(cmd.OutOrStdout(), presets)
	}
	return cmd
}

func printPresets(out io.Writer, presets []map[string]string) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "preset\tsize\ttouch\tannounce\tturn\tfleet")
	for _, p := range presets {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", p["name"], p["size"], p["touch"], p["announce"], p["turn"], p["fleet"])
	}
	return table.Flush()
}
