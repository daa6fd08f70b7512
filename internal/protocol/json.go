package protocol

import (
	"encoding/json"
	"fmt"
	"math"

	"example.com/battleship/game"
)

const jsonVersion = 1

// jsonLines is the protocol for every rule set: one JSON object a line, and one
// reply to each start and each fire.
type jsonLines struct{}

// A message is a line of the judge's. Each type leaves out the others' fields.
type message struct {
	Type string `json:"type"`

	Version  int        `json:"version,omitzero"`
	Rows     int        `json:"rows,omitzero"`
	Columns  int        `json:"columns,omitzero"`
	Ships    []jsonShip `json:"ships,omitzero"`
	Touch    string     `json:"touch,omitzero"`
	Announce string     `json:"announce,omitzero"`
	Turn     string     `json:"turn,omitzero"`

	Count    int          `json:"count,omitzero"`
	Board    []string     `json:"board,omitzero"`
	Won      *bool        `json:"won,omitzero"`
	Answers  []jsonAnswer `json:"answers,omitzero"`
	Incoming []jsonCell   `json:"incoming,omitzero"`
}

type jsonShip struct {
	Name   string `json:"name"`
	Length int    `json:"length"`
}

type jsonCell struct {
	Row    int `json:"row"`
	Column int `json:"column"`
}

type jsonAnswer struct {
	jsonCell
	Result string     `json:"result"`
	Ship   string     `json:"ship,omitempty"`
	Cells  []jsonCell `json:"cells,omitempty"`
}

type jsonBerth struct {
	jsonCell
	Vertical bool `json:"vertical"`
}

func jsonCellOf(c game.Cell) jsonCell { return jsonCell{c.Row(), c.Column()} }

// each converts a list. The result is never nil, which JSON would have as null.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

// jsonLine takes only the types above, which always encode.
func jsonLine(value any) string {
	line, _ := json.Marshal(value)
	return string(line) + "\n"
}

func (jsonLines) cannotExpress(game.Rules) []string { return nil }

func (jsonLines) askFleet(rules game.Rules) string {
	return jsonLine(message{
		Type: "start", Version: jsonVersion, Rows: rules.Rows, Columns: rules.Columns,
		Ships: each(rules.Fleet, func(ship game.Ship) jsonShip { return jsonShip(ship) }),
		Touch: rules.Touch.String(), Announce: rules.Announce.String(), Turn: rules.Turn.String(),
	})
}

func (jsonLines) askShots(w *Writer, count int) string {
	return withNews(w, message{Type: "fire", Count: count, Board: w.board(".ox#")})
}

func (jsonLines) end(w *Writer, won bool) string { return withNews(w, message{Type: "end", Won: &won}) }

func withNews(w *Writer, m message) string {
	m.Answers = each(w.newAnswers(), func(shot game.Shot) jsonAnswer {
		return jsonAnswer{jsonCellOf(shot.Cell), shot.Result.String(), shot.Ship, each(shot.Wreck.Cells().List(), jsonCellOf)}
	})
	m.Incoming, w.incoming = each(w.incoming, jsonCellOf), nil
	return jsonLine(m)
}

func (jsonLines) readFleet(r *Reader) error {
	return r.cellsIn("ships", len(r.rules.Fleet), func(i, row, column int, fields map[string]any) error {
		vertical, isGiven := fields["vertical"].(bool)
		if !isGiven && r.rules.Fleet[i].Length > 1 {
			return r.wrongField("vertical", "true or false", fields)
		}
		return r.lay(row, column, vertical)
	})
}

func (jsonLines) readShots(r *Reader, volley []game.Cell) error {
	return r.cellsIn("shots", len(volley), func(i, row, column int, _ map[string]any) (err error) {
		volley[i], err = r.cell(fmt.Sprintf("the shot at row %d, column %d", row, column), row, column)
		return err
	})
}

// cellsIn reads a reply whose field of this name lists so many objects, each
// with a row and a column. It walks plain values, since the errors of decoding
// into a struct do not say which item of a list is at fault.
func (r *Reader) cellsIn(name string, count int, take func(i, row, column int, fields map[string]any) error) error {
	line, err := r.line(fmt.Sprintf(`{"%s": [...]}`, name))
	if err != nil {
		return err
	}
	var reply map[string]any
	if json.Unmarshal([]byte(line), &reply) != nil {
		return &MoveError{Malformed, fmt.Sprintf("expected %s as JSON on one line, got line %d, %s", r.due, r.number, r.Line())}
	}
	items, isList := reply[name].([]any)
	if !isList {
		return r.wrongField(name, "a list", reply)
	}
	if r.place = name; len(items) != count {
		return r.fault(Malformed, "expected %d in the list, got %d", count, len(items))
	}
	for i, item := range items {
		r.place = fmt.Sprintf("%s[%d]", name, i)
		fields, isObject := item.(map[string]any)
		if !isObject {
			return r.fault(Malformed, `expected an object with "row" and "column", got %s`, shown(item))
		}
		var numbers [2]int
		for axis, key := range [2]string{"row", "column"} {
			number, isNumber := fields[key].(float64)
			if !isNumber || number != math.Trunc(number) {
				return r.wrongField(key, "a whole number", fields)
			}
			numbers[axis] = int(min(max(number, math.MinInt32), math.MaxInt32))
		}
		if err := take(i, numbers[0], numbers[1], fields); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reader) wrongField(key, want string, fields map[string]any) error {
	got := "no such field"
	if value, isGiven := fields[key]; isGiven {
		got = shown(value)
	}
	if r.place != "" {
		r.place += "."
	}
	r.place += key
	return r.fault(Malformed, "expected %s, got %s", want, got)
}

// shown describes a decoded value.
func shown(value any) string {
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		return "the string " + quote(value)
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	}
	return fmt.Sprint(value)
}

func (jsonLines) formatFleet(fleet game.Layout) string {
	return jsonLine(map[string]any{"ships": each(fleet, func(b game.Berth) jsonBerth { return jsonBerth{jsonCellOf(b.Origin), b.Vertical} })})
}

func (jsonLines) formatShots(volley []game.Cell) string {
	return jsonLine(map[string]any{"shots": each(volley, jsonCellOf)})
}
