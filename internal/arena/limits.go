package arena

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"time"

	"example.com/battleship/internal/arena/process"
)

// outOfMemory matches what runtimes and loaders say when they are refused memory.
var outOfMemory = regexp.MustCompile(`(?i)MemoryError|bad_alloc|out of memory|(cannot|can't|could not|unable to|failed to) (allocate|reserve|map segment)|memory allocation|memory exhausted`)

// overCPU reports whether the program has passed its CPU limit. It spares the
// reading while the clock shows that all cores together could not have.
func (s *programSeat) overCPU() bool {
	limit := s.program.CPU
	return limit > 0 && time.Since(s.started) > limit/time.Duration(runtime.NumCPU()) && s.process.Measure().CPU > limit
}

// lackedMemory says how a program that has ended was short of memory, or returns "".
func (s *programSeat) lackedMemory(exit process.Exit) string {
	limit := s.program.Memory
	if limit > 0 && (outOfMemory.MatchString(exit.Stderr) || s.passesLimitWhenFree()) {
		return fmt.Sprintf("needed more than its %s of address space, and ended with %s", limit, exit.State)
	}
	return ""
}

// passesLimitWhenFree runs the program once more, on the same input but without
// the memory limit, and reports whether it passes that. The system tells nobody
// of a refused allocation, and in C the crash that follows looks like any other.
func (s *programSeat) passesLimitWhenFree() bool {
	free, patience := s.command, time.Since(s.started)+s.grace()
	// It gets a copy of its state, or a program that learns would learn the game twice.
	scratch := new(stateFolder)
	defer scratch.remove()
	state, err := scratch.of(s.deal.player)
	if err != nil {
		return false
	}
	_ = os.CopyFS(state, os.DirFS(s.state)) // what it cannot copy can only change the name of the verdict
	free.AddressSpace, free.Env = 0, s.deal.environment(state)
	again, err := process.Start(free)
	if err != nil {
		return false
	}
	defer again.Stop()
	passes := func(used process.Usage) bool { return used.AddressSpace > s.command.AddressSpace }
	again.KillWhen(passes)
	go func() { _, _ = again.Stdin.Write(s.link.sent) }()
	go func() { _, _ = io.Copy(io.Discard, again.Stdout) }()
	select {
	case <-again.Exited():
	case <-time.After(patience):
	case <-s.ctx.Done():
	}
	return passes(again.Measure())
}
