package machine_test

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/waymark/waymark/runtime/machine"
	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/machines/api"
)

func blocking(blocks func(machine.Proposal) bool) machine.Option {
	return machine.WithGuard(func(_ context.Context, step machine.Proposal) (string, error) {
		if blocks(step) {
			return "locked", nil
		}
		return "", nil
	})
}

func guardedDoor(t *testing.T, guard machine.Option) fixture {
	db := caller.Must(store.Open(t.Context(), filepath.Join(t.TempDir(), "runs.db")))
	t.Cleanup(func() { db.Close() })
	def := api.Surface.Definition
	return fixture{Caller: caller.Start[api.Service](t, api.Surface, service{}, "",
		waymark.WithEngine(api.TrackMachine, caller.Must(machine.New(t.Context(), db, def, api.TrackMachine))),
		waymark.WithEngine(api.DoorMachine, caller.Must(machine.New(t.Context(), db, def, api.DoorMachine, guard))))}
}

func TestABlockedTriggerIsNotOffered(t *testing.T) {
	f := guardedDoor(t, blocking(func(step machine.Proposal) bool { return step.From == "ajar" && step.Slot == "push" }))
	for _, args := range []string{`{"trigger":"push"}`, `{"trigger":"push"}`, `{}`} {
		f.Equal(f.ToolOffers(f.Call("door", args)), `door{"trigger":"pull"}`)
	}
}

func TestABlockedStepIsNotItsOwnNextAction(t *testing.T) {
	asked := 0
	f := guardedDoor(t, blocking(func(machine.Proposal) bool { asked++; return asked == 1 }))
	if env := f.expect("door", `{"trigger":"push"}`, "outcome", "blocked"); len(env.Affordances) != 1 || env.NextAction != nil {
		t.Errorf("got %s", env.AppendJSON(nil))
	}
}

func TestABlockedTargetIsNotOffered(t *testing.T) {
	all := false
	f := onSQLite(t, blocking(func(step machine.Proposal) bool { return step.From == "fork" && (all || step.To != "line") }))
	for range 3 { // blue reaches the fork, and it is its turn again
		f.Call("step", `{"slot":"run"}`)
	}
	f.expect("options", `{}`, "undecided", "[{slot:run,slot_name:Run,candidates:[line],candidate_names:[Line]}]")
	f.Equal(f.ToolOffers(f.Call("step", `{"slot":"run"}`)), `step{"slot":"run","target":"line"}`)
	all = true
	f.expect("options", `{}`, "undecided can_move", "[] []")
	f.expect("status", `{}`, "available", "[]")
}

func TestPanicsGoToTheServersLog(t *testing.T) {
	f := onSQLite(t, machine.WithHook(func(context.Context, machine.Step) { panic("in a hook") }),
		blocking(func(step machine.Proposal) bool {
			if step.Slot == api.TrackSlotJog {
				panic("in a guard")
			}
			return false
		}))
	f.expect("step", `{"slot":"run"}`, "outcome available", "moved [{slot:run,slot_name:Run}]")
	caller.Contains(t, f.Log.String(), "in a hook", "in a guard")
}
