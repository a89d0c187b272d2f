package machine_test

import (
	"context"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/machine"
	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/store/storetest"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/machines/api"
)

type service struct{}

func (service) Status(_ context.Context, _ api.StatusArgs, result api.StatusResult) (api.StatusResult, error) {
	result.Lap = result.Steps / 2
	return result, nil
}

// fixture is a server on a store, and one caller of it.
type fixture struct {
	caller.Caller
	location string
	track    *machine.Runner
	client   *api.Client
}

func open(t testing.TB, location string, options ...machine.Option) fixture {
	t.Helper()
	f := fixture{location: location}
	db := caller.Must(store.Open(t.Context(), location))
	t.Cleanup(func() { db.Close() })
	def := api.Surface.Definition
	f.track = caller.Must(machine.New(t.Context(), db, def, api.TrackMachine, options...))
	door := caller.Must(machine.New(t.Context(), db, def, api.DoorMachine))
	f.Caller = caller.Start[api.Service](t, api.Surface, service{}, "",
		waymark.WithEngine(api.TrackMachine, f.track), waymark.WithEngine(api.DoorMachine, door))
	f.client = api.NewLocalClient(f.Server)
	return f
}

func onSQLite(t testing.TB, options ...machine.Option) fixture {
	return open(t, filepath.Join(t.TempDir(), "runs.db"), options...)
}

func onEachStore(t *testing.T, test func(fixture)) {
	storetest.Each(t, func(t *testing.T, location string) { test(open(t, location)) })
}

// expect checks the members of a call's result, given as "a b.c", or else its refusal.
func (f fixture) expect(tool, args, members, want string) *waymark.Envelope {
	f.Helper()
	env := f.Call(tool, args)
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
	f.Equal(strings.Join(got, " "), want)
	return env
}

func quoted(text string) string { return string(caller.Must(json.Marshal(text))) }
