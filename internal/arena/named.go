package arena

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"example.com/battleship/game"
	"example.com/battleship/internal/entry"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/player"
)

// A NameError reports a player or placer that is written wrongly, as opposed to
// one that cannot play.
type NameError struct{ error }

// Named returns the player of a command line: a built-in one such as
// "engine:effort=fast", or a program as "cmd:COMMAND". Any "NAME=" before it is
// passed over.
func Named(text string, terms Terms) (Player, error) {
	_, spec := entry.SplitName(text)
	if entry.IsProgram(spec) {
		command, err := parseProgram(spec, &terms)
		if err != nil {
			return nil, err
		}
		return Program(command, terms)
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

// ProtocolOf returns the protocol that a player of a command line asks for, or the default.
func ProtocolOf(text string) protocol.Protocol {
	var terms Terms
	if _, spec := entry.SplitName(text); entry.IsProgram(spec) {
		_, _ = parseProgram(spec, &terms) // Named reports the error
	}
	return terms.Protocol
}

// Strategy is player.Named, with the option "placer=file:PATH" too. That comes
// last, as a path may have commas.
func Strategy(spec string, rules game.Rules) (player.Strategy, error) {
	before, path, fromFile := strings.Cut(spec, "placer=file:")
	if !fromFile {
		return player.Named(spec, rules)
	}
	return WithPlacer("file:"+path, rules, func(string) (player.Strategy, error) { return player.Named(before+"placer=uniform", rules) })
}

// WithPlacer returns a player that is made with the name of a placer. For
// "file:PATH" it is made with "", and then hides in that file's fleets.
func WithPlacer(placer string, rules game.Rules, made func(placer string) (player.Strategy, error)) (player.Strategy, error) {
	path, isFile := strings.CutPrefix(placer, "file:")
	if !isFile {
		return made(placer)
	}
	fleets, err := readFleetsFile(path, rules)
	if err != nil {
		return player.Strategy{}, err
	}
	strategy, err := made("")
	return hidingIn(fleets, strategy), err
}

// hidingIn returns a strategy that draws its fleet from a list, whatever it learns.
func hidingIn(fleets []game.Layout, strategy player.Strategy) player.Strategy {
	return strategy.HidingBy(func(random *rand.Rand) game.Layout { return fleets[random.IntN(len(fleets))] })
}
