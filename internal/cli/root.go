// Package cli holds the commands. Each parses its flags, calls a package and prints.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"charm.land/lipgloss/v2"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// The exit statuses, besides 0.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130
)

// errReported fails a command that has already printed why.
var errReported = errors.New("failed")

// A usageError is a fault in the command line, as opposed to the input or the run.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs the command line and returns the exit status.
func Main() int {
	interrupts := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		interrupts = append(interrupts, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), interrupts...)
	defer stop()

	root := rootCommand()
	// What fails before a command starts is cobra refusing the command line.
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	lipgloss.EnableLegacyWindowsANSI(os.Stdout)
	lipgloss.EnableLegacyWindowsANSI(os.Stderr)
	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil || errors.Is(err, context.Canceled):
		return statusInterrupted
	case errors.Is(err, errReported):
		return statusFailed
	case !started || errors.As(err, new(usageError)):
		fmt.Fprintf(os.Stderr, "battleship: %v\nTry --help.\n", err)
		return statusUsage
	}
	fmt.Fprintf(os.Stderr, "battleship: %v%s\n", err, suggestFlags(cmd, err))
	return statusFailed
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "battleship",
		Short: "A Battleship engine, with a judge, an arena and an analysis board",
		Long: `A Battleship engine, with a judge, an arena and an analysis board.

It plays as a bot and exports itself for an online judge. It scores bots in any
language, and matches them against each other. For a real game, it gives the
odds of every cell and the best shot, and reviews the game afterwards.

Without a FILE, or with -, a command reads standard input. Results go to
standard output, and progress and messages to standard error.`,
		Version: version(debug.ReadBuildInfo()),
		// Main prints the error, and a usage text would bury it.
		SilenceErrors: true,
		SilenceUsage:  true,
		Example: `  # Score the built-in bot against every house level
  battleship judge

  # Write the bot as one file for an online judge
  battleship export --out bot.c

  # See the odds and the best shot in a game of your own
  battleship analyze game.txt`,
	}
	root.AddCommand(
		adviseCommand(),
		playCommand(),
		analyzeCommand(),
		reviewCommand(),
		scanCommand(),
		memoryCommand(),
		rulesCommand(),
		hideCommand(),
		benchCommand(),
		exportCommand(),
		botCommand(),
		judgeCommand(),
		matchCommand(),
		reportCommand(),
		serveCommand(),
		manCommand(),
	)
	root.SetFlagErrorFunc(explainFlag)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages ", ".FlagUsagesWrapped 80 "))
	return root
}

// flagTakes says what a flag of each type takes, with an example after its name.
var flagTakes = map[string]string{
	"bool":        "no value, or true or false, as in --%s=false",
	"int":         "a whole number, as in --%s 10",
	"uint64":      "a whole number from 0 to 18446744073709551615, as in --%s 42",
	"float64":     "a number, as in --%s 0.05",
	"duration":    "a time with its unit, as in --%[1]s 5s or --%[1]s 250ms",
	"stringSlice": "values with commas between them, as in --%s a,b",
}

// explainFlag replaces the words of package strconv with ones for a user.
func explainFlag(_ *cobra.Command, err error) error {
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	if !ok {
		return err
	}
	flag := invalid.GetFlag()
	if takes, ok := flagTakes[flag.Value.Type()]; ok {
		return fmt.Errorf("--%s cannot be %.40q: it takes %s", flag.Name, invalid.GetValue(), fmt.Sprintf(takes, flag.Name))
	}
	return fmt.Errorf("--%s cannot be %.40q: %w", flag.Name, invalid.GetValue(), invalid.Unwrap())
}

// version returns the version and the commit that Go stamped on the binary.
func version(info *debug.BuildInfo, ok bool) string {
	var parts []string
	if ok && info.Main.Version != "(devel)" && info.Main.Version != "" {
		parts = append(parts, info.Main.Version)
	}
	for i := 0; ok && i < len(info.Settings); i++ {
		switch setting := info.Settings[i]; {
		case setting.Key == "vcs.revision":
			parts = append(parts, "commit "+setting.Value)
		case setting.Key == "vcs.modified" && setting.Value == "true":
			parts = append(parts, "with changes")
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "unknown: Go records the commit when it builds in a clone with -buildvcs=true")
}
