package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"example.com/battleship/game"
	"example.com/battleship/internal/export"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/store"
	"example.com/battleship/player"
)

// A language is one that export writes.
type language struct {
	name, extension, compiler string
	source                    func(export.Settings) ([]byte, error)
}

var (
	inGo  = language{"Go", ".go", "go build", export.GoSource}
	inC   = language{"C", ".c", "gcc -O2", export.CSource}
	inCpp = language{"C++", ".cpp", "g++ -O2", export.CSource}
	// languages are by the value of --lang, or a file's extension.
	languages = map[string]language{"go": inGo, "c": inC, "cpp": inCpp, "c++": inCpp, "cc": inCpp, "cxx": inCpp}
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write the bot as one C or Go source file",
		Long: `Write the bot as one source file for an online judge.

The C file takes at most 25,000 bytes, compiles as C99 and as C++98 alike, and
needs no library. It is the engine at --effort fast, for any size and fleet
whose ships may touch. It speaks --protocol mindcoding or hackerrank.

The Go file takes at most 64,000 bytes, needs only Go 1.22, and plays as the bot
command does with the same flags. Under crowded no-touch rules it lacks the
counted odds that the bot takes above --effort fast. It speaks mindcoding.

With --seed either plays every game alike, which suits a test and not a contest.`,
		Example: `  # Write the file to submit as C or C++, and try it under a judge's limits
  battleship export --out bot.c
  gcc -O2 -o bot bot.c
  battleship judge --cpu-limit 1s --memory-limit 32MB -- ./bot

  # For HackerRank, with its names and comments
  battleship export --out bot.c --protocol hackerrank --readable

  # For a judge that takes Go and allows one second a game
  battleship export --out main.go --time-limit 700ms`,
		Args: cobra.NoArgs,
	}
	out := cmd.Flags().String("out", "-", "the file to write, whole or not at all; - is standard output")
	lang := choiceFlag(cmd, "lang", "", "go, or c, which is also cpp and c++; unless given, the extension of --out, or else go", "go", "c", "cpp", "c++")
	readable := cmd.Flags().Bool("readable", false, "keep the names and comments, with no cap on the size")
	bot, readSeed := botFlags(cmd), seedFlag(cmd)
	cmd.Flag("placer").Usage = placerUsage()
	cmd.Flag("protocol").Usage = "the dialogue with the judge: mindcoding, or in C hackerrank"
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		rules, err := bot.rules()
		if err != nil && rules.Announce == game.AnnounceReveal && bot.protocol == protocol.MindCoding {
			return errors.New(`"announce: reveal" needs --protocol hackerrank`)
		} else if err != nil {
			return err
		}
		chosen, err := chooseLanguage(*lang, *out, bot.protocol)
		if err = cmp.Or(err, checkExport(cmd, chosen, bot, rules)); err != nil {
			return err
		}
		settings := export.Settings{
			Rules: rules, Protocol: bot.protocol, Prior: cmd.Flag("prior").Value.String(), Effort: cmd.Flag("effort").Value.String(),
			Placer: cmp.Or(*bot.placer, player.DefaultPlacer), TimeLimit: *bot.timeLimit, Readable: *readable,
		}
		if cmd.Flags().Changed("seed") {
			settings.Seed = new(readSeed())
		}
		source, err := chosen.source(settings)
		if err != nil {
			return err
		}
		place := *out
		if *out == "-" {
			place, err = "standard output", printText(cmd, string(source))
		} else {
			err = store.WriteFile(*out, source)
		}
		if err == nil {
			cmd.PrintErrf("Wrote %d bytes of %s to %s. %s\n", len(source), chosen.name, place, howToTry(cmd, chosen, *out, bot.protocol))
		}
		return err
	}
	return cmd
}

func extensionOf(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

func chooseLanguage(lang, out string, speaks protocol.Protocol) (language, error) {
	chosen, known := languages[cmp.Or(strings.ToLower(lang), extensionOf(out))]
	switch {
	case known:
		return chosen, nil
	case lang != "":
		return chosen, usagef("unknown language %.40q: use go or c, which also compiles as C++", lang)
	case out != "-":
		return chosen, usagef("%.80q does not tell the language: end it in .c, .cpp or .go, or give --lang", out)
	case speaks == protocol.HackerRank:
		return inC, nil
	}
	return inGo, nil
}

// checkExport refuses the flags that the file could only ignore.
func checkExport(cmd *cobra.Command, chosen language, bot *bot, rules game.Rules) error {
	switch effort, isGo := cmd.Flag("effort"), chosen.name == inGo.name; {
	case bot.protocol == protocol.JSON:
		return usagef("no exported file speaks the json protocol: battleship bot --protocol json does")
	case isGo && bot.protocol != protocol.MindCoding:
		return usagef("only the C file speaks the %s protocol: use --out bot.c", bot.protocol)
	case strings.HasPrefix(*bot.placer, "file:"):
		return usagef("an exported file draws its own fleets, so --placer cannot be a file")
	case !isGo && effort.Changed && effort.Value.String() != "fast":
		return usagef("the C file is the engine at --effort fast: only the Go file takes another effort")
	case !isGo && cmd.Flags().Changed("time-limit"):
		return usagef("the C file takes no --time-limit: it thinks for a few milliseconds a game, and has no cheaper play")
	}
	_, err := bot.strategy(rules) // a fleet with no room should fail here, and not before the judge
	return err
}

// howToTry returns the commands that build the file and have our judge play it.
func howToTry(cmd *cobra.Command, chosen language, file string, speaks protocol.Protocol) string {
	lead := "Try it with"
	if languages[extensionOf(file)].name != chosen.name {
		file = "bot" + chosen.extension
		lead = "Saved as " + file + ", it can be tried with"
	}
	judge := "battleship judge"
	for _, name := range append([]string{"protocol", "rules"}, game.Keys()...) {
		if flag := cmd.Flag(name); flag.Changed {
			judge += fmt.Sprintf(" --%s %s", name, shellWord(flag.Value.String()))
		}
	}
	// Go's runtime does not start in so little memory, and only Linux has the limits.
	if chosen.name != inGo.name && speaks == protocol.MindCoding && runtime.GOOS == "linux" {
		judge += " --cpu-limit 1s --memory-limit 32MB"
	}
	return fmt.Sprintf("%s\n  %s -o bot %s && %s -- ./bot", lead, chosen.compiler, shellWord(file), judge)
}

var plainWord = regexp.MustCompile(`^[\w./,:+-]+$`)

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
