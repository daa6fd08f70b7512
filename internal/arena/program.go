package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"example.com/battleship/internal/arena/process"
	"example.com/battleship/internal/store/results"
)

// openingBytes is more than a runtime prints when it cannot start.
const openingBytes = 4 << 10

// A scheduler that stops a job signals all its processes, in any order. So a
// program that dies of such a signal is blamed only if no interrupt follows.
const interruptLag = 200 * time.Millisecond

// Program returns a player that runs a command for each game, or for each move
// if its protocol says so. That must be able to express the rules.
func Program(command process.Command, terms Terms) (Player, error) {
	if err := cmp.Or(terms.Protocol.Check(terms.Rules), terms.CheckLimits(), terms.Sandbox.Admit(&command)); err != nil {
		return nil, err
	}
	command.AddressSpace = terms.Memory
	if err := command.Check(); err != nil && !terms.KeepGoing {
		return nil, terms.cannotStart(command, err, "")
	}
	return &speaker{Terms: terms, command: &command, newHost: func(ctx context.Context, d deal) host {
		return &programHost{Terms: terms, ctx: ctx, deal: d, command: command}
	}}, nil
}

// Fingerprints returns those of the match's programs, as they are now.
func (m *Match) Fingerprints() results.Fingerprints {
	fingerprints := results.Fingerprints{}
	for i, name := range m.Tally.Names() {
		if s, speaks := m.Players[i].(*speaker); speaks && s.command != nil {
			fingerprints[name] = s.command.Fingerprint(results.IsFile)
		}
	}
	return fingerprints
}

func (t Terms) cannotStart(command process.Command, why error, stderr string) error {
	if errors.Is(why, process.ErrSandbox) {
		return why
	}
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

func (h *programHost) start() (_ pipes, err error) {
	h.stop()
	if h.started.IsZero() {
		if err := h.setUp(); err != nil {
			return pipes{}, err
		}
	} else {
		_ = os.Chmod(h.folder, 0o700) // a program that shut it would fail its next sandbox, and so the run
	}
	h.started = time.Now()
	if h.process, err = process.Start(h.command); err != nil {
		return pipes{}, h.cannotStart(h.command, err, "")
	}
	if before := h.used; h.CPU > 0 || h.Resident > 0 {
		h.process.KillWhen(func(used results.Usage) bool { return h.passed(before, used) != nil })
	}
	return pipes{h.process.Stdout, h.process.Stdin, h.process.Exited()}, nil
}

// setUp gives the command the game's environment and folders.
func (h *programHost) setUp() error {
	if err := h.command.Check(); err != nil {
		return h.cannotStart(h.command, err, "")
	}
	state, err := h.deal.state.of(h.deal.player)
	h.command.Writable, h.command.Env = []string{state}, []string{
		fmt.Sprint("BATTLESHIP_SEED=", h.deal.ProgramSeed()),
		fmt.Sprint("BATTLESHIP_GAME=", h.deal.inSeries+1),
		"BATTLESHIP_STATE=" + state,
	}
	if err != nil || !h.Protocol.ProcessPerMove() {
		return err
	}
	if h.folder, err = os.MkdirTemp("", "battleship-game-"); err != nil {
		return err
	}
	if err := h.command.MoveTo(h.folder); err != nil {
		return h.cannotStart(h.command, err, "")
	}
	return nil
}

func (h *programHost) activity() process.Activity { return h.process.Activity() }

// overLimit spares a fresh reading while the clock shows that all cores together
// could not have passed the limit.
func (h *programHost) overLimit() *results.Verdict {
	if h.CPU > 0 && time.Since(h.started) > (h.CPU-h.used.CPU)/time.Duration(runtime.NumCPU()) {
		h.measure()
	}
	return h.passed(h.used, h.process.Used())
}

// passed says which limit a process has passed, with those before it in its game.
func (t Terms) passed(before, used results.Usage) *results.Verdict {
	switch {
	case t.Resident > 0 && used.Memory > t.Resident:
		return results.MemoryLimit.Verdict("had used more than its %s of memory", t.Resident)
	case t.CPU > 0 && before.CPU+used.CPU > t.CPU:
		return results.CPULimit.Verdict("had used more than its %s of CPU", t.CPU)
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
	case h.Memory > 0 && exit.LackedMemory():
		return results.MemoryLimit.Verdict("needed more than its %s of address space, and ended with %s", h.Memory, exit)
	case neverSpoke && exit.NeverRan() != nil:
		return h.cannotStart(h.command, exit.NeverRan(), exit.Stderr)
	case h.Memory > 0: // the system tells nobody of an allocation that it refuses
		return results.Crash.Verdict("ended with %s, under a limit of %s of address space", exit, h.Memory)
	}
	return results.Crash.Verdict("ended with %s", exit)
}

// stop ends the latest process, and adds what it took to the game's.
func (h *programHost) stop() {
	if h.process == nil {
		return
	}
	h.stderr = cmp.Or(h.process.Stop().Stderr, h.stderr)
	used := h.process.Measure()
	used.CPU += h.used.CPU
	h.used = h.used.Most(used)
	h.process = nil
}

func (h *programHost) leave(side *results.Side) {
	h.stop()
	side.Stderr, side.Usage = h.stderr, h.used
	removeAll(h.folder)
}
