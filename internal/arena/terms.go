package arena

import (
	"errors"
	"fmt"
	"maps"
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
	Sandbox   *process.Sandbox
	KeepGoing bool // a program that cannot start forfeits, and does not end the run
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

// LimitSetters returns how to set each limit, by its name as a flag and as a player's option.
func (t *Terms) LimitSetters() map[string]func(value string) error {
	return map[string]func(string) error{
		"timeout":        setDuration(&t.Timeout),
		"start-timeout":  setDuration(&t.StartTimeout),
		"cpu-limit":      setDuration(&t.CPU),
		"memory-limit":   t.Memory.Set,
		"resident-limit": t.Resident.Set,
	}
}

// parseProgram returns the command of "cmd,OPTIONS:COMMAND", and puts its other options in the terms.
func parseProgram(spec string, terms *Terms) (command process.Command, err error) {
	options := terms.LimitSetters()
	options["protocol"], options["dir"] = terms.Protocol.Set, func(string) error { return nil }
	p, err := entry.Parse(spec, slices.Sorted(maps.Keys(options))...)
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
