package arena

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena/process"
	"example.com/battleship/internal/entry"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/store/results"
)

// Terms are what a player is entered under.
type Terms struct {
	Rules    game.Rules
	Protocol protocol.Protocol
	results.Limits
	Sandbox   *Sandbox // nil confines nobody
	KeepGoing bool     // a program that cannot start forfeits, and does not end the run
}

// CheckLimits says why the limits cannot be enforced here, or returns nil.
func (t Terms) CheckLimits() error {
	if t.CPU == 0 && t.Memory == 0 && t.Resident == 0 {
		return nil
	}
	if err := process.CanLimit(t.Limits); err != nil {
		return fmt.Errorf("the limits cannot be enforced: %w", err)
	}
	return nil
}

// A Sandbox confines the programs of one run, and keeps them from each other.
type Sandbox struct {
	Mode string // one of SandboxModes

	process.Sandbox
}

// SandboxModes confine the programs that have a folder, all, or none.
var SandboxModes = []string{"auto", "on", "off"}

// admit confines a command if the mode says so.
func (s *Sandbox) admit(command *process.Command) error {
	if s == nil || s.Mode == "off" || s.Mode == "auto" && command.Dir == "" {
		return nil
	}
	if err := s.Prepare(); err != nil {
		return fmt.Errorf("cannot confine the program in %q: %w.\nOr give --sandbox off, to run it with all your rights", cmp.Or(command.Dir, "."), err)
	}
	s.Hide(command.Dir)
	command.Sandbox = &s.Sandbox
	return nil
}

// hideResults hides a results file with its state, and the others in its
// folder, as those of shards have the same seed.
func (s *Sandbox) hideResults(path string) {
	if s == nil || !s.Prepared() {
		return
	}
	s.Hide(path, lastingStates(path))
	files, _ := os.ReadDir(filepath.Dir(path)) // what we cannot read, no program can
	for _, file := range files {
		if other := filepath.Join(filepath.Dir(path), file.Name()); results.IsFile(other) {
			s.Hide(other, lastingStates(other))
		}
	}
}

// parseProgram returns the command of "cmd,OPTIONS:COMMAND", and puts its other options in the terms.
func parseProgram(spec string, terms *Terms) (command process.Command, err error) {
	options := map[string]func(value string) error{
		"dir":            func(string) error { return nil },
		"protocol":       terms.Protocol.Set,
		"timeout":        setDuration(&terms.Timeout),
		"start-timeout":  setDuration(&terms.StartTimeout),
		"cpu-limit":      setDuration(&terms.CPU),
		"memory-limit":   terms.Memory.Set,
		"resident-limit": terms.Resident.Set,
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
