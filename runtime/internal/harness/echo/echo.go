// Package echo is a surface for the tests of transports: every call answers with what it was given.
package echo

import (
	"context"
	"encoding/json"
	"testing/fstest"

	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/runtime/wire"
)

func definition() *waymark.Definition {
	return &waymark.Definition{
		Name: "echo", Version: "1", Summary: waymark.Text{"Repeats.", "复述。"}, Languages: []string{"en", "zh"},
		Scopes: []waymark.Scope{{ID: "admin", Grants: []string{"admin", "write"}}, {ID: "write", Grants: []string{"write"}}},
		Files:  []waymark.File{{Env: "ECHO_FILE", Summary: waymark.Text{"Settings.", "设置。"}}},
		Specs: []waymark.Spec{
			{ID: "search", Kind: waymark.Query, Entry: true, Tool: "echo_search", Routes: []string{"GET /jobs/search"}, Lists: []string{"tags"}, JSON: []string{"any"}},
			{ID: "get", Kind: waymark.Query, Tool: "echo_get", Routes: []string{"GET /jobs/{job-id}"}, Aliases: []waymark.Alias{{ID: "old", Routes: []string{"GET /old/{job-id}"}}}},
			{ID: "cancel", Kind: waymark.Op, Tool: "echo_cancel", Routes: []string{"POST /jobs/{job-id}:cancel"}},
			{ID: "purge", Kind: waymark.Op, Scope: "write", Destructive: true, Tool: "echo_purge", Routes: []string{"DELETE /jobs/{job-id}"}},
			{ID: "left", Kind: waymark.Query, Routes: []string{"GET /x/{a}/c"}},
			{ID: "right", Kind: waymark.Query, Tool: "echo_right", Routes: []string{"GET /x/b/{a}"}},
		},
		Documents: fstest.MapFS{
			"openapi.json": {Data: []byte(`{"openapi": "3.1.0"}`)},
			"tools.json":   {Data: []byte(`{"tools": [{"name": "echo_get"}, {"name": "echo_purge"}]}`)},
			"manifest.json": {Data: []byte(`{"format": 1, "languages": ["en", "zh"], "specs": [{"id": "left", "args": {"$ref": "#/$defs/A"}}],
				"$defs": {"A": {"items": {"$ref": "#/$defs/A"}}, "Unused": {}}}`)},
		},
	}
}

// NewServer returns a server whose results are {spec, args}. Each offers to get
// the job "a/b", and to cancel a job yet to be named.
func NewServer(options ...waymark.Option) *waymark.Server {
	surface := &waymark.Surface[struct{}]{Definition: definition(), Handlers: map[string]waymark.SpecHandler[struct{}]{}}
	for _, spec := range surface.Definition.Specs {
		surface.Handlers[spec.ID] = func(_ context.Context, _ struct{}, c *waymark.Call) error { return answer(spec.ID, c) }
	}
	srv, err := waymark.NewServer(surface, struct{}{}, options...)
	if err != nil {
		panic(err)
	}
	return srv
}

func answer(specID string, c *waymark.Call) error {
	var args json.RawMessage
	if err := c.Decode(func(v wire.Value) { args = v.JSON() }, nil); err != nil {
		return err
	}
	c.Result(func(e *wire.Encoder) {
		e.BeginObject()
		e.Key("spec").String(specID)
		e.Key("args").JSON(args)
		e.EndObject()
	})
	c.Offer(waymark.Move{To: "get"}, func(e *wire.Encoder) { e.Key("job-id").String("a/b") })
	c.Offer(waymark.Move{To: "cancel", Needs: []string{"job-id"}}, nil)
	return nil
}
