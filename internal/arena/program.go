package arena

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena/process"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/store/results"
)

// A scheduler that stops a job signals all its processes, in any order. So a
// program that dies of such a signal is blamed only if no interrupt follows.
const interruptLag = 200 * time.Millisecond

// Program returns a player that runs a command for each game. The rules must
// be ones that the protocol can express.
func Program(command process.Command, terms Terms) (Player, error) {
	if err := protocol.Check(terms.Rules); err != nil {
		return nil, err
	}
	command.AddressSpace = int64(terms.Memory)
	p := &program{command: command, Terms: terms}
	if err := command.Check(); err != nil && !terms.KeepGoing {
		return nil, p.cannotStart(err, "")
	}
	return p, nil
}

type program struct {
	Terms
	command process.Command
	proven  atomic.Bool // whether it has ever laid a fleet
}

func (p *program) cannotStart(why error, stderr string) error {
	text := why.Error()
	if path := p.command.Unquoted(); path != "" {
		text += fmt.Sprintf("; a path with spaces needs quotes of its own, as in '%s'", path)
	}
	if p.KeepGoing {
		return protocol.Forfeit(protocol.CannotStart, "%s", text)
	}
	return errors.New(strings.TrimSpace(fmt.Sprintf("cannot start %q: %s\n%s", strings.Join(p.command.Argv, " "), text, results.Quoted(stderr))))
}

func (p *program) sit(ctx context.Context, d deal) seat {
	return &programSeat{program: p, ctx: ctx, deal: d, command: p.command}
}

// A programSeat is a dialogue with a process, which starts when its fleet is due.
type programSeat struct {
	*dialogue
	program *program
	ctx     context.Context
	deal    deal
	state   string // its own folder
	command process.Command
	process *process.Process
	started time.Time
}

func (s *programSeat) place() (game.Layout, error) {
	if err := s.start(); err != nil {
		return nil, err
	}
	layout, err := s.dialogue.place()
	if err == nil {
		s.program.proven.Store(true)
		s.process.Measure() // in case it does not live to the end
	}
	return layout, s.explain(err)
}

// environment returns the variables of a program whose state is in this folder.
func (d deal) environment(state string) []string {
	return []string{
		fmt.Sprint("BATTLESHIP_SEED=", d.Program>>33), // 31 bits suit the generators of every language
		fmt.Sprint("BATTLESHIP_GAME=", d.inSeries+1),
		"BATTLESHIP_STATE=" + state,
	}
}

func (s *programSeat) start() (err error) {
	p := s.program
	if s.state, err = s.deal.state.of(s.deal.player); err != nil {
		return err
	}
	s.command.Env = s.deal.environment(s.state)
	s.started = time.Now()
	if s.process, err = process.Start(s.command); err != nil {
		return p.cannotStart(err, "")
	}
	if p.CPU > 0 {
		s.process.KillWhen(func(used process.Usage) bool { return used.CPU > p.CPU })
	}
	s.dialogue = newDialogue(&link{ctx: s.ctx, in: s.process.Stdout, out: s.process.Stdin, exited: s.process.Exited()}, p.Terms)
	s.activity = s.process.Activity
	return nil
}

func (s *programSeat) aim(cells []game.Cell) error { return s.explain(s.dialogue.aim(cells)) }

// explain holds a move to the CPU limit, and finds out why a program's output ended.
func (s *programSeat) explain(err error) error {
	verdict, forfeited := errors.AsType[*protocol.Verdict](err)
	if (err == nil || forfeited) && s.overCPU() {
		return s.ended(protocol.CPULimit, fmt.Sprintf("had used more than its %s of CPU", s.program.CPU))
	}
	if !forfeited || verdict.Cause != protocol.EarlyExit {
		return err
	}
	s.link.allow(s.grace())
	if !s.link.awaitExit() {
		return s.ended(protocol.EarlyExit, "closed its output")
	}
	exit := s.process.Stop()
	if exit.Terminated() {
		s.link.allow(interruptLag)
		_ = s.link.wait(nil, nil)
	} else if how := s.lackedMemory(exit); how != "" {
		return s.ended(protocol.MemoryLimit, how)
	}
	switch {
	case exit.State.Success():
		return s.ended(protocol.EarlyExit, "exited with status 0")
	case s.moves.Line() == "" && !s.program.proven.Load() && exit.NeverRan(s.command):
		return s.program.cannotStart(errors.New(exit.State.String()), exit.Stderr)
	}
	return s.ended(protocol.Crash, "ended with "+exit.State.String())
}

func (s *programSeat) finish(g *results.Game, side int) {
	if s.process == nil || g.Sides[side].Verdict != nil {
		return
	}
	s.process.Measure()
	s.dialogue.finish(g, side)
	_ = s.process.Stdin.Close() // some programs read to the end of input
	remark := &g.Sides[side].Remark
	printed, exited := s.moves.Rest(), s.link.awaitExit()
	switch {
	case s.overCPU():
		*remark = fmt.Sprintf("passed its %s of CPU after its last shot", s.program.CPU)
	case !exited:
		*remark = fmt.Sprintf("was still running %s after WINNER", s.grace())
	case !s.process.Stop().State.Success():
		*remark = fmt.Sprintf("ended with %s after WINNER", s.process.Stop().State)
	case printed:
		*remark = fmt.Sprintf("printed %s after the game had ended", s.moves.Line())
	}
}

func (s *programSeat) leave(side *results.Side) {
	if s.process != nil {
		side.Stderr = s.process.Stop().Stderr
		used := s.process.Measure()
		side.Usage = results.Usage{CPU: used.CPU, Memory: results.Bytes(used.Memory), AddressSpace: results.Bytes(used.AddressSpace)}
	}
}
