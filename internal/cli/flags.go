package cli

import (
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/battleship/game"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/notation"
)

// Each function here adds flags that mean the same in every command, and
// returns the function that reads them once the command runs.

// maxJobs keeps a slip of the finger from starting a million workers.
const maxJobs = 1024

// choiceFlag adds a string flag whose values the shell completes.
func choiceFlag(cmd *cobra.Command, name, value, usage string, choices ...string) *string {
	flag := cmd.Flags().String(name, value, usage)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
	return flag
}

// atMostOne refuses a command line that has two of these flags.
func atMostOne(cmd *cobra.Command, names ...string) error {
	given := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !cmd.Flags().Changed(name) })
	if len(given) > 1 {
		return usagef("--%s and --%s cannot be used together", given[0], given[1])
	}
	return nil
}

// rulesFlags adds --rules and a flag for each rule key.
func rulesFlags(cmd *cobra.Command) func() (game.Rules, error) {
	choiceFlag(cmd, "rules", "classic", "a preset, as the rules command lists them", game.Presets()...)
	choiceFlag(cmd, "size", "", "the board, as ROWSxCOLUMNS")
	choiceFlag(cmd, "fleet", "", `the ships, as "destroyer 2, cruiser 3" or "4,3,3,2"`)
	choiceFlag(cmd, "touch", "", "how ships may meet: any, corners or none", "any", "corners", "none")
	choiceFlag(cmd, "announce", "", "what answers tell: hit, sunk, type, named or reveal", "hit", "sunk", "type", "named", "reveal")
	choiceFlag(cmd, "turn", "", "who fires next: alternate, again (after a hit) or salvo", "alternate", "again", "salvo")
	return func() (game.Rules, error) {
		settings := givenSettings(cmd, append(game.Keys(), "rules"))
		if err := checkSettings(settings); err != nil {
			return game.Rules{}, err
		}
		return settings.Rules()
	}
}

// givenSettings returns those of some flags that the command line has.
func givenSettings(cmd *cobra.Command, names []string) notation.Settings {
	settings := notation.Settings{}
	for _, name := range names {
		if flag := cmd.Flag(name); flag.Changed {
			settings[name] = flag.Value.String()
		}
	}
	return settings
}

// checkSettings names the flag at fault.
func checkSettings(settings notation.Settings) error {
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if err := (notation.Settings{key: settings[key]}).Validate(); err != nil {
			return usagef("--%s: %s", key, strings.TrimPrefix(err.Error(), key+": "))
		}
	}
	return nil
}

// seedFlag adds --seed. Without it, each reading gives a fresh seed.
func seedFlag(cmd *cobra.Command) func() uint64 {
	value := cmd.Flags().Uint64("seed", 0, "the same seed gives the same output; without one, whatever is left to chance differs")
	return func() uint64 {
		if cmd.Flags().Changed("seed") {
			return *value
		}
		return seed.Fresh()
	}
}

// A boundedInt is a flag that refuses a number outside its range.
type boundedInt struct{ value, least, most int }

func (b *boundedInt) String() string { return strconv.Itoa(b.value) }
func (*boundedInt) Type() string     { return "integer" }

func (b *boundedInt) Set(text string) (err error) {
	if b.value, err = strconv.Atoi(text); err != nil || b.value < b.least || b.value > b.most {
		return fmt.Errorf("it takes a whole number from %d to %d", b.least, b.most)
	}
	return nil
}

func intFlag(cmd *cobra.Command, name string, value, least, most int, usage string) *int {
	b := &boundedInt{value, least, most}
	cmd.Flags().Var(b, name, usage)
	return &b.value
}

// jobsFlag adds --jobs.
func jobsFlag(cmd *cobra.Command) *int {
	return intFlag(cmd, "jobs", runtime.GOMAXPROCS(0), 1, maxJobs, "games played at once")
}

// seriesFlag adds --series.
func seriesFlag(cmd *cobra.Command) *int {
	return intFlag(cmd, "series", 1, 1, results.MaxSeries, "let the engine remember its opponent for this many games at a time")
}

// A pathValue is a flag that refuses the empty name, which an unset variable gives.
type pathValue string

func (p *pathValue) String() string { return string(*p) }
func (*pathValue) Type() string     { return "string" }

func (p *pathValue) Set(path string) error {
	if path == "" || path == "-" {
		return errors.New("it must name a file")
	}
	*p = pathValue(path)
	return nil
}

// memoryFlag adds --memory, whose value is empty unless it is given.
func memoryFlag(cmd *cobra.Command, usage string) *pathValue {
	path := new(pathValue)
	cmd.Flags().Var(path, "memory", usage)
	return path
}

// jsonFlag adds --json.
func jsonFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print JSON")
}
