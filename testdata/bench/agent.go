package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// arguments holds each value as compact JSON.
type arguments map[string]json.RawMessage

// offer is an affordance.
type offer struct {
	Tool string
	Args arguments
}

// agent follows a task's script, and calls only what it has been shown.
type agent struct {
	*session
	api    *mock
	listed map[string]bool
	offers []offer  // of every answer so far
	named  []string // the calls in the uses of every answer so far
	trail  []string

	list, answers int // bytes that it has read
	replies       int // bytes that the API has sent for it
}

func newAgent(prefix, program, store string, api *mock) (*agent, error) {
	s, err := openSession(program, prefix+"_UPSTREAM_URL="+api.URL, prefix+"_UPSTREAM_TOKEN=for-the-mock", prefix+"_STORE="+store)
	if err != nil {
		return nil, err
	}
	a := &agent{session: s, api: api, listed: map[string]bool{}}
	if err := a.readList(); err != nil {
		s.close()
		return nil, err
	}
	return a, nil
}

func (a *agent) readList() error {
	greeting, err := readResult(a.ask("server/discover"))
	if err != nil {
		return err
	}
	list, err := readResult(a.ask("tools/list"))
	a.list = len(greeting.Instructions)
	for _, text := range list.Tools {
		var tool struct{ Name string }
		if err := json.Unmarshal(text, &tool); err != nil {
			return err
		}
		a.list, a.listed[tool.Name] = a.list+len(text)+len(","), true
	}
	return err
}

// call makes a call that must succeed, and returns its result.
func (a *agent) call(tool string, args arguments) (json.RawMessage, error) {
	if !a.listed[tool] {
		return nil, fmt.Errorf("%s is not listed", tool)
	}
	r, err := readResult(a.ask("tools/call", `"name":`+string(encode(tool)), `"arguments":`+string(encode(args))))
	if err != nil {
		return nil, err
	}
	var envelope struct {
		Result      json.RawMessage
		Affordances []offer
		Uses        []struct{ Calls []string }
		Staged      json.RawMessage
	}
	if err = json.Unmarshal(r.StructuredContent, &envelope); envelope.Staged != nil {
		return nil, fmt.Errorf("%s only staged its change", tool)
	}
	a.answers += len(r.StructuredContent)
	a.offers = append(a.offers, envelope.Affordances...)
	for _, use := range envelope.Uses {
		a.named = append(a.named, use.Calls...)
	}
	a.trail = append(a.trail, fmt.Sprintf("%s%s %d", tool, args["id"], len(r.StructuredContent)))
	return envelope.Result, err
}

func encode[T string | arguments](value T) json.RawMessage {
	data, _ := json.Marshal(value) // raw members came from valid JSON
	return data
}

func (a *agent) do(t task) error {
	before := a.api.sent.Load()
	for _, s := range t.steps {
		if err := a.take(s); err != nil {
			return fmt.Errorf("%s: %w", s.id, err)
		}
	}
	a.replies = int(a.api.sent.Load() - before)
	return nil
}

// take calls a listed tool at once. Any other operation must be offered, named in uses or
// found by a search, and its brief manifest is read unless an affordance holds all the arguments.
func (a *agent) take(s step) error {
	var args arguments
	if err := json.Unmarshal([]byte("{"+s.args+"}"), &args); err != nil {
		return err
	}
	if tool := "github_" + s.id; a.listed[tool] {
		_, err := a.call(tool, args)
		return err
	}
	tool, complete := a.offered(s.id, args)
	if tool == "" && !slices.Contains(a.named, s.id) {
		if err := a.search(s); err != nil {
			return err
		}
	}
	if !complete {
		brief, err := a.call("github_manifest", arguments{"id": encode(s.id), "view": encode("brief")})
		var about struct{ Kind string }
		if err := cmp.Or(err, json.Unmarshal(brief, &about)); err != nil {
			return err
		}
		if tool = "github_run_op"; about.Kind == "query" {
			tool = "github_query"
		}
	}
	_, err := a.call(tool, arguments{"id": encode(s.id), "args": encode(args)})
	return err
}

// offered returns the generic tool of an offer to call id, and whether one has exactly args.
func (a *agent) offered(id string, args arguments) (tool string, complete bool) {
	for _, o := range a.offers {
		var inner arguments
		if o.Tool != "github_manifest" && string(o.Args["id"]) == string(encode(id)) {
			tool = o.Tool
			complete = complete || json.Unmarshal(o.Args["args"], &inner) == nil && maps.EqualFunc(inner, args, slices.Equal)
		}
	}
	return tool, complete
}

// search fails unless a step is on the first two pages that its words find.
func (a *agent) search(s step) error {
	args := arguments{"q": encode(s.words)}
	for range 2 {
		found, err := a.call("github_ops", args)
		if err != nil {
			return err
		}
		var page struct {
			Items      []struct{ ID string }
			NextCursor string
		}
		if err := json.Unmarshal(found, &page); err != nil {
			return err
		}
		for _, item := range page.Items {
			if item.ID == s.id {
				return nil
			}
		}
		args["cursor"] = encode(page.NextCursor)
	}
	return fmt.Errorf("a search for %q does not find it", s.words)
}
