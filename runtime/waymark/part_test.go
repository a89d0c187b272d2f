package waymark_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/waymark/waymark/runtime/client"
	"github.com/waymark/waymark/runtime/internal/parts/partstest"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/runtime/wire"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/catalog"
	"github.com/waymark/waymark/testdata/fixtures/catalog/api"
)

const hugeCrate = `{"id":"get_crate","args":{"id":100}}`

// readParts follows next_action from a refusal to the last part.
func readParts(f caller.Caller, env *waymark.Envelope, budget int) (result string, last *waymark.Envelope) {
	f.Helper()
	var whole partstest.Whole
	for !strings.Contains(string(env.Part), `"last":true`) {
		env = f.Follow(*env.NextAction)
		if size := len(env.AppendJSON(nil)); !env.OK || env.Result != nil || size > budget {
			f.Fatalf("in %d bytes of %d: %s", size, budget, caller.Outcome(env))
		}
		whole.Add(f.TB, env.Part)
	}
	return whole.String(), env
}

func TestALongResultIsReadInParts(t *testing.T) {
	for _, budget := range []int{1500, 3000, 8000} {
		f := catalog.Start(t, waymark.WithMaxAnswerBytes(budget))
		result, _ := readParts(f.Caller, f.Call("query", hugeCrate), budget)
		f.Equal(result, string(caller.Must(json.Marshal(catalog.Crate(catalog.HugeCrate)))))
	}
	f := catalog.Start(t)
	refusal := f.Call("query", hugeCrate)
	f.Equal(string(refusal.NextAction.Args), `{"id":"get_crate","args":{"id":100,"_part":"first"}}`)
	first := f.Follow(*refusal.NextAction)
	caller.Contains(t, first.Say, "This is part 1 of the result", "Cut short: /notes after ", " of 9000 characters.")
	f.Equal(fmt.Sprint(first.Affordances[1:]), fmt.Sprint(refusal.Affordances[1:]))
}

func TestAWideRowIsReadInPartsAndTheListGoesOn(t *testing.T) {
	f := catalog.Start(t)
	result, last := readParts(f.Caller, f.Call("list_crates", `{"from":100,"view":"full","limit":2,"lang":"zh"}`), 8000)
	caller.Contains(t, result, `{"items":[`+string(caller.Must(json.Marshal(catalog.Crate(catalog.HugeCrate))))+`],"has_more":true`)
	caller.Contains(t, last.Say, "最后一段")
	caller.Contains(t, caller.Outcome(f.Follow(last.Affordances[len(last.Affordances)-1])), `{"items":[{"id":101,`, `{"id":102,`)
}

type rewritten struct {
	catalog.Service
	notes string
}

func (r *rewritten) GetCrate(_ context.Context, args api.GetCrateArgs) (api.Crate, error) {
	return api.Crate{ID: args.ID, Notes: r.notes}, nil
}

func TestPartsOfAResultThatChanges(t *testing.T) {
	service := &rewritten{notes: strings.Repeat("a", 9000)}
	f := caller.Start[api.Service](t, api.Surface, service, "depot_")
	second := *f.Follow(*f.Call("query", hugeCrate).NextAction).NextAction
	service.notes = "short"
	env := f.Follow(second)
	caller.Contains(t, caller.Outcome(env), "conflict: The result has changed")
	caller.Contains(t, caller.Outcome(f.Follow(*env.NextAction)), `"notes":"short"`)
}

func TestWhatIsNoPart(t *testing.T) {
	f := catalog.Start(t)
	env := f.Call("query", `{"id":"get_crate","args":{"id":100},"_part":2}`)
	f.Equal(caller.Outcome(env), `invalid_argument: Invalid arguments. _part: must be "first", or the value that the part before offered.`)
	caller.Contains(t, f.Follow(*env.NextAction).Say, "part 1")

	caller.Contains(t, caller.Outcome(f.Call("run_op", `{"id":"relabel_crate","args":{"id":100,"label":"x","_part":"first"}}`)), "invalid_argument")
	f.Equal(fmt.Sprint(f.Writes.Load()), "0")

	_, err := client.Local(f.Server).Call(f.Ctx, "get_crate", func(e *wire.Encoder) { e.Literal(`{"id":100,"_part":"first"}`) }, func(wire.Value) {}, nil)
	caller.Contains(t, fmt.Sprint(err), "a part of its result")
}

func TestARefusalIsNotItsOwnNextAction(t *testing.T) {
	f := catalog.Start(t)
	offered := *f.Call("nothing", `{}`).NextAction
	env := f.Server.Refuse(f.Ctx, waymark.Request{Tool: offered.Tool, Args: offered.Args}, waymark.Conflict)
	if len(env.Affordances) == 0 || env.NextAction != nil && env.NextAction.Tool == offered.Tool && string(env.NextAction.Args) == string(offered.Args) {
		t.Errorf("got %s", env.AppendJSON(nil))
	}
}

func TestASpecKeepsItsOwnPartArgument(t *testing.T) {
	surface, def := *api.Surface, *api.Surface.Definition
	manifest := caller.Must(fs.ReadFile(def.Documents, "manifest.json"))
	def.Documents = fstest.MapFS{"manifest.json": {Data: bytes.ReplaceAll(manifest, []byte(`"cut"`), []byte(`"_part"`))}}
	surface.Definition = &def
	f := caller.Start[api.Service](t, &surface, &catalog.Service{}, "depot_")
	refusal := f.Call("query", hugeCrate)
	f.Equal(string(refusal.NextAction.Args), `{"id":"get_crate","args":{"id":100,"__part":"first"}}`)
	readParts(f, refusal, 8000)
}
