// Package routes is package board in JSON, for the page and for other programs.
// It keeps nothing between requests, and knows nothing of HTTP, so it also runs
// in a browser. docs/api.md describes each route.
package routes

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"reflect"
	"strings"

	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
)

// A Route answers a request with a value to be sent as JSON.
type Route func(ctx context.Context, table *board.Table, body io.Reader, query url.Values) (any, error)

// All has the routes by name.
var All = map[string]Route{
	"options":  inJSON(options),
	"rules":    inJSON(typedRules),
	"analyze":  asking(true, board.Analyze),
	"odds":     asking(true, heatMaps),
	"best":     asking(true, bestShots),
	"advice":   asking(true, wholeAdvice),
	"review":   asking(false, board.Review), // the memory may have that very game, which would be hindsight
	"position": inJSON(showPosition),
	"open":     inJSON(openText),
	"sheet":    inJSON(editSheet),
	"layout":   inJSON(layFleet),
	"duel":     inJSON(playDuel),
	"memory":   inJSON(mergeMemories),
	"file":     openFile,
}

// Answer returns the JSON of the reply or of the Refusal. The address is a route's name and any query.
func Answer(ctx context.Context, table *board.Table, address string, body []byte) []byte {
	name, rawQuery, _ := strings.Cut(address, "?")
	reply, err := any(nil), fmt.Errorf("there is no route %.80q", name)
	if route := All[name]; route != nil {
		query, _ := url.ParseQuery(rawQuery) // as net/http does, it passes over a malformed pair
		reply, err = route(ctx, table, bytes.NewReader(body), query)
	}
	text, _ := Encode(reply, err)
	return text
}

// A Refusal is an error as JSON has it.
type Refusal struct {
	Error   string            `json:"error"`
	Line    int               `json:"line,omitempty"`
	Choices []notation.Choice `json:"choices,omitempty"` // settings with which the text may be read
}

// Encode returns the JSON of a route's reply or, with the error, that of its Refusal.
func Encode(reply any, err error) (text []byte, _ error) {
	if err == nil {
		if text, err = json.Marshal(reply); err == nil {
			return text, nil
		}
	}
	refusal := Refusal{Error: err.Error(), Choices: notation.Choices(err)}
	if at, ok := errors.AsType[*notation.Error](err); ok {
		refusal.Line = at.Line
	}
	text, _ = json.Marshal(refusal) // it has only strings and numbers
	return text, err
}

// inJSON returns a route that reads its request strictly. No request stands for an empty object.
func inJSON[In, Out any](work func(context.Context, *board.Table, In) (Out, error)) Route {
	return func(ctx context.Context, table *board.Table, body io.Reader, _ url.Values) (any, error) {
		var in In
		if err := decode(body, &in); err != nil {
			return nil, err
		}
		return work(ctx, table, in)
	}
}

func decode(body io.Reader, into any) error {
	decoder := json.NewDecoder(notation.Decode(body))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	switch wrong, misplaced := errors.AsType[*json.UnmarshalTypeError](err); {
	case misplaced && wrong.Field != "":
		return fmt.Errorf("the field %q cannot be a JSON %.40s", wrong.Field, wrong.Value)
	case misplaced && wrong.Type.Kind() == reflect.String: // a map's values have no field
		return fmt.Errorf("each value must be a string, not a JSON %.40s", wrong.Value)
	case misplaced:
		return fmt.Errorf("the request is a JSON %.40s, not an object", wrong.Value)
	case err != nil && !errors.Is(err, io.EOF):
		return fmt.Errorf("cannot read the request as JSON: %.120s", err.Error())
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("the request goes on after its JSON object")
	}
	return nil
}
