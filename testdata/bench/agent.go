package main

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// arguments holds each value as compact JSON.
type arguments map[string]json.RawMessage

// encode writes compact JSON as a model would, with no escapes for HTML.
func encode[T any](value T) json.RawMessage {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // raw members came from valid JSON
	return bytes.TrimSpace(text.Bytes())
}

// agent is the client of an imported surface. It has read the instructions and the tool list.
type agent struct {
	*session
	instructions string
	tools        map[string]json.RawMessage // by name
}

// newAgent starts a program whose variables begin with prefix, before the API at url.
func newAgent(prefix, program, store, url, token string) (*agent, error) {
	s, err := openSession(program, prefix+"_UPSTREAM_URL="+url, prefix+"_UPSTREAM_TOKEN="+token, prefix+"_STORE="+store)
	if err != nil {
		return nil, err
	}
	a := &agent{session: s, tools: map[string]json.RawMessage{}}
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
	a.instructions = greeting.Instructions
	list, err := readResult(a.ask("tools/list"))
	for _, text := range list.Tools {
		var tool struct{ Name string }
		if err := json.Unmarshal(text, &tool); err != nil {
			return err
		}
		a.tools[tool.Name] = text
	}
	return err
}

// call returns the envelope with which a listed tool answers. A refusal is an envelope too.
func (a *agent) call(tool string, args json.RawMessage) (json.RawMessage, error) {
	line, err := a.ask("tools/call", `"name":`+string(encode(tool)), `"arguments":`+string(args))
	if err != nil {
		return nil, err
	}
	var message struct{ Result result }
	if err := json.Unmarshal(line, &message); err != nil || message.Result.StructuredContent == nil {
		return nil, fmt.Errorf("%s gives no envelope: %.600s", tool, line)
	}
	return message.Result.StructuredContent, nil
}
