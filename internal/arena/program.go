package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena/process"
	"example.com/battleship/internal/entry"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/store/results"
)

// A scheduler that stops a job signals all its processes, in any order. So a
// program that dies of such a signal is blamed only if no interrupt follows.
const interruptLag = 200 * time.Millisecond

// outOfMemory matches what runtimes and loaders say when they are refused memory.
var outOfMemory = regexp.MustCompile(`(?i)MemoryError|bad_alloc|out of memory|(cannot|can't|could not|unable to|failed to) (allocate|reserve|map segment)|memory allocation|memory exhausted`)

// Terms are what a player is entered under.
type Terms struct {
	Rules    game.Rules
	Protocol protocol.Protocol
	results.Limits
	KeepGoing bool // a program that cannot start forfeits, and does not end the run
}

// parseProgram returns the command of "cmd,OPTIONS:COMMAND", and puts its other options in the terms.
func parseProgram(spec string, terms *Terms) (command process.Command, err error) {
	options := map[string]func(value string) error{
		"dir":           func(string) error { return nil },
		"protocol":      terms.Protocol.Set,
		"timeout":       setDuration(&terms.Timeout),
		"start-timeout": setDuration(&terms.StartTimeout),
	}
	keys := slices.Sorted(maps.Keys(options))
	p, err := entry.Parse(spec, keys...)
	if err != nil {
		return command, &NameError{err}
	}
	for _, key := range slices.Sorted(maps.Keys(p.Options)) {
		if err := options[key](p.Options[key]); err != nil {
			return command, &NameError{fmt.Errorf("cmd: %s=%.40q: %w", key, p.Options[key], err)}
		}
	}
	if command, err = process.Parse(p.Command, p.Options["dir"]); err != nil || len(command.Argv) == 0 {
		return command, &NameError{fmt.Errorf(`%q names no command: write cmd:COMMAND, or with options cmd,dir="FOLDER",timeout=2s:COMMAND`, spec)}
	}
	return command, nil
}

func setDuration(duration *time.Duration) func(string) error {
	return func(value string) (err error) {
		if *duration, err = time.ParseDuration(value); err != nil || *duration <= 0 {
			return errors.New("it takes a positive time with its unit, such as 2s")
		}
		return nil
	}
}

// Program returns a player that runs a command for each game, or for each move
// if its protocol says so. That must be able to express the rules.
func Program(command process.Command, terms Terms) (Player, error) {
	if err := terms.Protocol.Check(terms.Rules); err != nil {
		return nil, err
	}
	command.AddressSpace = int64(terms.Memory)
	if err := command.Check(); err != nil && !terms.KeepGoing {
		return nil, terms.cannotStart(command, err, "")
	}
	return &speaker{Terms: terms, newHost: func(ctx context.Context, d deal) host {
		return &programHost{Terms: terms, ctx: ctx, deal: d, command: command}
	}}, nil
}

func (t Terms) cannotStart(command process.Command, why error, stderr string) error {
	text := why.Error()
	if path := command.Unquoted(); path != "" {
		text += fmt.Sprintf("; a path with spaces needs quotes of its own, as in '%s'", path)
	}
	if t.KeepGoing {
		return results.CannotStart.Verdict("%s", text)
	}
	return errors.New(strings.TrimSpace(fmt.Sprintf("cannot start %q: %s\n%s", strings.Join(command.Argv, " "), text, results.Quoted(stderr))))
}

// A programHost runs a command for one game.
type programHost struct {
	Terms
	ctx     context.Context
	deal    deal
	command process.Command
	folder  string // of the game, if it has a process for each move

	process *process.Process // the latest, until it is stopped
	started time.Time
	used    results.Usage // by those before it
	stderr  string        // of the last of those that wrote any
}

func (h *programHost) start() (pipes, error) {
	h.stop()
	state, err := h.deal.state.of(h.deal.player)
	if err != nil {
		return pipes{}, err
	}
	if h.Protocol.ProcessPerMove() && h.folder == "" {
		if err := h.command.Check(); err != nil {
			return pipes{}, h.cannotStart(h.command, err, "")
		}
		if h.folder, err = os.MkdirTemp("", "battleship-game-"); err != nil {
			return pipes{}, err
		}
		if h.command, err = movedTo(h.folder, h.command); err != nil {
			return pipes{}, h.cannotStart(h.command, err, "")
		}
	}
	h.command.Env = []string{
		fmt.Sprint("BATTLESHIP_SEED=", h.deal.Program>>33), // 31 bits suit the generators of every language
		fmt.Sprint("BATTLESHIP_GAME=", h.deal.inSeries+1),
		"BATTLESHIP_STATE=" + state,
	}
	h.started = time.Now()
	if h.process, err = process.Start(h.command); err != nil {
		return pipes{}, h.cannotStart(h.command, err, "")
	}
	if left := h.CPU - h.used.CPU; h.CPU > 0 {
		h.process.KillWhen(func(used process.Usage) bool { return used.CPU > left })
	}
	return pipes{h.process.Stdout, h.process.Stdin, h.process.Exited()}, nil
}

func (h *programHost) activity() process.Activity { return h.process.Activity() }

// overLimit spares the reading while the clock shows that all cores together
// could not have passed the limit.
func (h *programHost) overLimit() *results.Verdict {
	left := h.CPU - h.used.CPU
	if h.CPU > 0 && time.Since(h.started) > left/time.Duration(runtime.NumCPU()) && h.process.Measure().CPU > left {
		return results.CPULimit.Verdict("had used more than its %s of CPU", h.CPU)
	}
	return nil
}

func (h *programHost) measure() { h.process.Measure() }

func (h *programHost) ending(neverSpoke bool) error {
	exit := h.process.Stop()
	switch {
	case exit.State.Success():
		return nil
	case exit.Terminated():
		select {
		case <-h.ctx.Done():
		case <-time.After(interruptLag):
		}
	case h.Memory > 0 && outOfMemory.MatchString(exit.Stderr):
		return results.MemoryLimit.Verdict("needed more than its %s of address space, and ended with %s", h.Memory, exit.State)
	case neverSpoke && exit.NeverRan(h.command):
		return h.cannotStart(h.command, errors.New(exit.State.String()), exit.Stderr)
	}
	return results.Crash.Verdict("ended with %s", exit.State)
}

// stop ends the latest process, and adds what it took to the game's.
func (h *programHost) stop() {
	if h.process == nil {
		return
	}
	h.stderr = cmp.Or(h.process.Stop().Stderr, h.stderr)
	used := h.process.Measure()
	h.used = results.Usage{
		CPU: h.used.CPU + used.CPU, Memory: max(h.used.Memory, results.Bytes(used.Memory)), AddressSpace: max(h.used.AddressSpace, results.Bytes(used.AddressSpace)),
	}
	h.process = nil
}

func (h *programHost) leave(side *results.Side) {
	h.stop()
	side.Stderr, side.Usage = h.stderr, h.used
	_ = os.RemoveAll(h.folder) // no result depends on what is left
}
