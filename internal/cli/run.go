package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/arena/process"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/player"
)

// This file holds what judge, match, bench and hide share while they run games.

// defaultTimeout lets an interpreter start, or a compiler run, on a busy machine.
const defaultTimeout = 5 * time.Second

// termsFlags adds the flags that limit and confine a program.
func termsFlags(cmd *cobra.Command) func() (arena.Terms, error) {
	terms := arena.Terms{Limits: results.Limits{Timeout: defaultTimeout}}
	for name, usage := range map[string]string{
		"timeout":        fmt.Sprintf("the `duration` that a program may take for each shot (default %s)", defaultTimeout),
		"start-timeout":  "the `duration` that a program may take to start and lay its fleet; --timeout unless given",
		"cpu-limit":      "the `duration` of CPU time that a program may use in one game, such as 1s",
		"memory-limit":   "the `amount` of address space that each process of a program may reserve, such as 64MB",
		"resident-limit": "the `amount` of memory that a program and its children may really use, such as 256MB",
	} {
		cmd.Flags().Func(name, usage, terms.LimitSetters()[name])
	}
	mode := choiceFlag(cmd, "sandbox", "auto", "which programs are confined: auto (those with dir=), on (all) or off", process.SandboxModes...)
	return func() (arena.Terms, error) {
		if !slices.Contains(process.SandboxModes, *mode) {
			return terms, usagef("--sandbox is auto, on or off, not %.40q", *mode)
		}
		if err := terms.CheckLimits(); err != nil {
			return terms, usageError{err}
		}
		terms.Sandbox = &process.Sandbox{Mode: *mode}
		return terms, nil
	}
}

// A run is what every command that plays games is told.
type run struct {
	arena.Terms
	seed uint64
	jobs int
}

// runFlags adds its flags, but for those of the rules. The protocols of the
// players that its function is given choose the default of those.
func runFlags(cmd *cobra.Command, readRules func() (game.Rules, error)) func(players ...string) (run, error) {
	readTerms, readSeed, jobs := termsFlags(cmd), seedFlag(cmd), jobsFlag(cmd)
	return func(players ...string) (_ run, err error) {
		for _, entry := range players {
			presetFor(cmd, arena.ProtocolOf(entry))
		}
		terms, errTerms := readTerms()
		terms.Rules, err = readRules()
		return run{terms, readSeed(), *jobs}, cmp.Or(errTerms, err)
	}
}

// asUsage marks the error of a player or placer that is written wrongly.
func asUsage(err error) error {
	if errors.As(err, new(*arena.NameError)) || errors.As(err, new(*player.NameError)) {
		return usageError{err}
	}
	return err
}

// A commentary shows a run's progress, and each kind of fault as soon as it
// first occurs, so that nobody waits for a table of forfeits.
type commentary struct {
	*progress
	jobs int
	stop context.CancelFunc
	told sync.Map
}

// startCommentary returns the context of a run too. Unless the run is saving
// its games, that ends when the pipe that was to take its result is found closed.
func startCommentary(cmd *cobra.Command, unit string, total, jobs int, saving bool) (context.Context, *commentary) {
	// Dying of the signal would leave the programs' children, and the file, as they are.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := context.WithCancel(cmd.Context())
	c := &commentary{progress: startProgress(cmd.ErrOrStderr(), unit, total), jobs: min(jobs, total), stop: stop}
	stdout, _ := os.Stdout.Stat()
	stderr, _ := os.Stderr.Stat()
	if !saving && os.SameFile(stdout, stderr) {
		context.AfterFunc(c.lost, stop)
	}
	return ctx, c
}

// end closes the display and shows the result, unless show is nil, also after an
// error or an interrupt. It returns how the command ends.
func (c *commentary) end(err error, show func() error) error {
	c.Close()
	c.stop()
	if show != nil {
		err = errors.Join(err, show())
	}
	if errors.Is(err, syscall.EPIPE) {
		return context.Canceled
	}
	return err
}

// tell takes in what one side, called who, did in the game called where.
func (c *commentary) tell(where, who string, side *results.Side) {
	switch {
	case side.Verdict != nil && side.Remark != "":
		c.once(who+side.Remark, fmt.Sprintf("%s: %s %s, and forfeits the rest at once", where, who, side.Remark))
	case side.Verdict != nil:
		c.once(who+string(side.Verdict.Cause), fmt.Sprintf("%s: %s forfeits, %v", where, who, side.Verdict))
	case side.Remark != "":
		c.once(who, fmt.Sprintf("%s: %s %s, which an online judge may not forgive", where, who, side.Remark))
	}
	if side.Verdict != nil && side.Verdict.Cause == results.Timeout && c.jobs > 1 && (c.jobs > runtime.GOMAXPROCS(0) || process.Crowded()) {
		c.once("", fmt.Sprintf("%d jobs are more than the free cores, which may be the cause of timeouts: try a lower --jobs", c.jobs))
	}
}

func (c *commentary) once(kind, line string) {
	if _, told := c.told.LoadOrStore(kind, true); !told {
		c.Println(results.Printable(line))
	}
}
