package arena

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena/process"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/player"
)

// Terms are what a player is entered under.
type Terms struct {
	Rules game.Rules
	results.Limits
	KeepGoing bool // a program that cannot start forfeits, and does not end the run
}

// A NameError reports a player or placer that is written wrongly, as opposed to
// one that cannot play.
type NameError struct{ error }

// programOption matches the first option of "cmd,dir=bots/a,timeout=2s:./bot".
// A value may stand in double quotes, and may start with a Windows drive.
var programOption = regexp.MustCompile(`^,\s*([\w-]+)=(?:"([^"]*)"|((?:[A-Za-z]:\\)?[^,:]*))`)

// Named returns the player of a command line: a built-in one such as
// "engine:effort=fast", or a program as "cmd:COMMAND". Any "NAME=" before it is
// passed over.
func Named(entry string, terms Terms) (Player, error) {
	_, spec := results.SplitName(entry)
	if results.IsProgram(spec) {
		return namedProgram(spec, terms)
	}
	strategy, err := Strategy(spec, terms.Rules)
	if !errors.As(err, new(*player.NameError)) {
		return Builtin(strategy), err
	}
	if strings.ContainsAny(spec, `./\ `) {
		err = fmt.Errorf("%w; for a program, write %q", err, "cmd:"+spec)
	}
	return nil, &NameError{err}
}

// Strategy is player.Named, with the option "placer=file:PATH" too. That comes
// last, as a path may have commas.
func Strategy(spec string, rules game.Rules) (player.Strategy, error) {
	before, path, fromFile := strings.Cut(spec, "placer=file:")
	if !fromFile {
		return player.Named(spec, rules)
	}
	strategy, err := player.Named(before+"placer=uniform", rules)
	if err != nil {
		return strategy, err
	}
	fleets, err := ReadFleetsFile(path, rules)
	return HidingIn(fleets, strategy), err
}

// HidingIn returns a strategy that draws its fleet from a list, whatever it learns.
func HidingIn(fleets []game.Layout, strategy player.Strategy) player.Strategy {
	return strategy.HidingBy(func(random *rand.Rand) game.Layout { return fleets[random.IntN(len(fleets))] })
}

func namedProgram(spec string, terms Terms) (Player, error) {
	var dir string
	timeouts := map[string]*time.Duration{"timeout": &terms.Timeout, "start-timeout": &terms.StartTimeout}
	rest := strings.TrimPrefix(spec, "cmd")
	for option := programOption.FindStringSubmatch(rest); option != nil; option = programOption.FindStringSubmatch(rest) {
		key, value := option[1], option[2]+option[3]
		switch duration, err := time.ParseDuration(value); {
		case key == "dir":
			dir = value
		case timeouts[key] == nil:
			return nil, &NameError{fmt.Errorf("%q: a program has no option %q: it takes dir, timeout and start-timeout", spec, key)}
		case err != nil || duration <= 0:
			return nil, &NameError{fmt.Errorf("%q: %s takes a positive time with its unit, such as 2s", spec, key)}
		default:
			*timeouts[key] = duration
		}
		rest = rest[len(option[0]):]
	}
	line, hasCommand := strings.CutPrefix(rest, ":")
	command, err := process.Parse(line, dir)
	if err != nil || !hasCommand || len(command.Argv) == 0 {
		return nil, &NameError{fmt.Errorf(`%q names no command: write cmd:COMMAND, or with options cmd,dir="FOLDER",timeout=2s:COMMAND`, spec)}
	}
	return Program(command, terms)
}
