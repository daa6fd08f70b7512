package notation

import (
	"errors"
	"fmt"
	"strings"
)

var (
	// ErrTooLong reports a text of more than MaxSize bytes.
	ErrTooLong = errors.New("the input is over the limit of 1 MB")
	// ErrNotText reports a photo, a workbook or any other binary file.
	ErrNotText = errors.New("this is not a record of a game, as it is not text: type the game, or save it as plain text or CSV")
)

// An Error is what is wrong with one line of a text.
type Error struct {
	Line int // from 1
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *Error) Unwrap() error { return e.Err }

// A ChoiceError is a cause that a setting may mend. Its text leaves the choices
// out, so that each caller can offer them in its own way, as flags or in a list.
type ChoiceError struct {
	Err     error
	Choices []Choice
}

func (e *ChoiceError) Error() string { return e.Err.Error() }

func (e *ChoiceError) Unwrap() error { return e.Err }

// A Choice is an entry of Settings with which to read a text again.
type Choice struct {
	Key     string `json:"key"`
	Value   string `json:"value"`
	Example bool   `json:"example,omitempty"` // the value only shows the form, and the user must edit it
}

// Choices returns those of the ChoiceError that err wraps, if it wraps one.
func Choices(err error) []Choice {
	if cause, ok := errors.AsType[*ChoiceError](err); ok {
		return cause.Choices
	}
	return nil
}

func choicesOf(key string, values ...string) []Choice {
	return mapped(values, func(value string) Choice { return Choice{Key: key, Value: value} })
}

// quoteSome writes the first few of a user's texts for a message.
func quoteSome(list []string) string {
	const most = 8
	quoted := mapped(list[:min(len(list), most)], func(text string) string { return fmt.Sprintf("%.40q", text) })
	return strings.Join(quoted, ", ") + either(len(list) > most, ", ...", "")
}
