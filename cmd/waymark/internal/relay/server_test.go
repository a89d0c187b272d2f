package relay

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/cmd/waymark/internal/relay/api"
	"github.com/waymark/waymark/runtime/machine"
	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/store/storetest"
	"github.com/waymark/waymark/runtime/waymark"
)

type service struct{}

func (service) Status(_ context.Context, _ api.StatusArgs, result api.StatusResult) (api.StatusResult, error) {
	result.Lap = result.Steps / 2
	return result, nil
}

// fixture is a server on a store, and one caller of it.
type fixture struct {
	testing.TB
	ctx      context.Context
	location string
	track    *machine.Runner
	server   *waymark.Server
	client   *api.Client
}

func open(t testing.TB, location string, options ...machine.Option) fixture {
	t.Helper()
	f := fixture{TB: t, ctx: t.Context(), location: location}
	db := must(store.Open(f.ctx, location))
	t.Cleanup(func() { db.Close() })
	def := api.Surface.Definition
	f.track = must(machine.New(f.ctx, db, def, api.TrackMachine, options...))
	door := must(machine.New(f.ctx, db, def, api.DoorMachine))
	f.server = must(waymark.NewServer[api.Service](api.Surface, service{},
		waymark.WithEngine(api.TrackMachine, f.track), waymark.WithEngine(api.DoorMachine, door)))
	f.client = api.NewLocalClient(f.server)
	return f
}

func onSQLite(t testing.TB, options ...machine.Option) fixture {
	return open(t, filepath.Join(t.TempDir(), "relay.db"), options...)
}

func onEachStore(t *testing.T, test func(fixture)) {
	storetest.Each(t, func(t *testing.T, location string) { test(open(t, location)) })
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (f fixture) call(tool, args string) *waymark.Envelope {
	return f.server.Call(f.ctx, waymark.Request{Tool: tool, Args: json.RawMessage(args)})
}

// expect checks the members of a call's result, given as "a b.c", or else its refusal.
func (f fixture) expect(tool, args, members, want string) *waymark.Envelope {
	f.Helper()
	env := f.call(tool, args)
	var got []string
	if !env.OK {
		got, members = []string{env.Error.Error()}, ""
	}
	for path := range strings.FieldsSeq(members) {
		value := env.Result
		for key := range strings.SplitSeq(path, ".") {
			var object map[string]json.RawMessage
			_ = json.Unmarshal(value, &object) // a path that leads nowhere prints nothing
			value = object[key]
		}
		got = append(got, strings.ReplaceAll(string(value), `"`, ""))
	}
	f.equal(strings.Join(got, " "), want)
	return env
}

func (f fixture) equal(got, want string) {
	f.Helper()
	if got != want {
		f.Errorf("got\n\t%s\nwant\n\t%s", got, want)
	}
}

func offers(env *waymark.Envelope) string {
	var all []string
	for _, a := range env.Affordances {
		all = append(all, fmt.Sprintf("%s%s", a.Tool, a.Args))
	}
	return strings.Join(all, " ")
}

func quoted(text string) string { return string(must(json.Marshal(text))) }
