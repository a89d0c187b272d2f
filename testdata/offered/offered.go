// Package offered reads an answer as an agent would, to tell which calls it offers and with what values.
// It knows only the envelope's JSON, so that what judges navigation shares no code with what makes it.
package offered

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Answer is an envelope, with what it offers.
type Answer struct {
	OK         bool
	Say        string
	Result     json.RawMessage
	Offers     []Offer
	More       int // the calls that uses counts and does not name
	Navigation int // the bytes of affordances, next_action and uses
}

// Offer is an affordance, or one call of an entry of uses.
type Offer struct {
	Spec   string
	Values map[string][]string // by the dotted path of an argument
	Paths  map[string]string   // what uses binds each argument to; nil for an affordance
}

// Read reads the envelope with which the surface of that name answered a call with args.
func Read(surface string, args, envelope []byte) (Answer, error) {
	var e struct {
		OK                        bool
		Say                       string
		Result, Affordances, Uses json.RawMessage
		NextAction                json.RawMessage `json:"next_action"`
	}
	var lists struct {
		Affordances []struct {
			Tool string
			Args json.RawMessage
		}
		Uses []struct {
			Bind  map[string]string
			Calls []string
			More  int
		}
	}
	if err := json.Unmarshal(envelope, &e); err != nil {
		return Answer{}, err
	}
	if err := json.Unmarshal(envelope, &lists); err != nil {
		return Answer{}, err
	}
	a := Answer{OK: e.OK, Say: e.Say, Result: e.Result, Navigation: len(e.Affordances) + len(e.NextAction) + len(e.Uses)}
	for _, move := range lists.Affordances {
		o, given := Offer{Spec: Spec(surface, move.Tool), Values: map[string][]string{}}, Parse(move.Args)
		if generic, ok := given.(map[string]any); ok && slices.Contains([]string{"query", "run_op"}, o.Spec) {
			o.Spec, given = fmt.Sprint(generic["id"]), generic["args"]
		}
		o.add("", given)
		a.Offers = append(a.Offers, o)
	}
	roots := map[string]any{"result": Parse(e.Result), "args": Parse(args)}
	for _, use := range lists.Uses {
		a.More += use.More
		for _, call := range use.Calls {
			o := Offer{Spec: Spec(surface, call), Values: map[string][]string{}, Paths: use.Bind}
			for arg, path := range use.Bind {
				o.add(arg, At(roots, path))
			}
			a.Offers = append(a.Offers, o)
		}
	}
	return a, nil
}

// Spec returns the id of the spec that an answer names by its id or by its own tool.
func Spec(surface, call string) string { return strings.TrimPrefix(call, surface+"_") }

// add notes every text and number within an argument. A list counts as its items.
func (o Offer) add(arg string, value any) {
	switch v := value.(type) {
	case nil:
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			o.add(strings.TrimPrefix(strings.ReplaceAll(arg+"."+key, "[*]", ""), "."), v[key])
		}
	case []any:
		for _, item := range v {
			o.add(arg, item)
		}
	default:
		o.Values[arg] = append(o.Values[arg], fmt.Sprint(v))
	}
}

// Parse reads JSON and keeps its numbers as they are written. Anything else reads as null.
func Parse(data []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if decoder.Decode(&value) != nil {
		return nil
	}
	return value
}

// Steps splits a path such as items[*].id into items, [*] and id.
func Steps(path string) []string {
	return strings.FieldsFunc(strings.ReplaceAll(path, "[", ".["), func(r rune) bool { return r == '.' })
}

// At returns the values at a path, less the nulls.
func At(value any, path string) (found []any) {
	Replace(value, Steps(path), func(v any) any {
		found = append(found, v)
		return v
	})
	return found
}

// Replace puts what with returns in place of each value at steps, other than a null.
func Replace(value any, steps []string, with func(any) any) any {
	if value == nil {
		return nil
	} else if len(steps) == 0 {
		return with(value)
	}
	switch v := value.(type) {
	case map[string]any:
		if member, ok := v[steps[0]]; ok {
			v[steps[0]] = Replace(member, steps[1:], with)
		}
	case []any:
		for i := range v {
			if steps[0] == "[*]" || steps[0] == fmt.Sprintf("[%d]", i) {
				v[i] = Replace(v[i], steps[1:], with)
			}
		}
	}
	return value
}
