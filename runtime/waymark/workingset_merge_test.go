package waymark_test

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/store/storetest"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/catalog"
	depot "github.com/waymark/waymark/testdata/fixtures/catalog/api"
	"github.com/waymark/waymark/testdata/fixtures/constructs/api"
)

// setter sets the note for a doc_id of 1, and otherwise the doc_id. It waits until two calls have read the working set.
type setter struct {
	api.Service
	read sync.WaitGroup
}

func (s *setter) Focus(ctx context.Context, args api.FocusArgs) (result api.FocusResult, delta api.FocusDelta, _ error) {
	set := api.WorkingSetFrom(ctx)
	s.read.Done()
	s.read.Wait()
	if args.DocID == 1 {
		set.Note = new("kept")
	} else {
		set.DocID = &args.DocID
	}
	api.SetWorkingSet(ctx, set)
	return result, delta, nil
}

func setAtOnce(t *testing.T, s *setter, a, b caller.Caller) {
	t.Helper()
	for round := range 10 {
		id := fmt.Sprint("caller ", round)
		var both sync.WaitGroup
		s.read.Add(2)
		both.Go(func() { a.As(id, "admin").Call("focus", `{"doc_id":1}`) })
		both.Go(func() { b.As(id, "admin").Call("focus", `{"doc_id":2}`) })
		both.Wait()
		caller.Contains(t, string(a.As(id).Call("nothing", `{}`).WorkingSet), `"note":"kept"`, `"doc_id":2`)
	}
}

func TestParallelCallsKeepEachOthersFields(t *testing.T) {
	s := &setter{}
	inMemory := caller.Start[api.Service](t, api.Surface, s, "constructs_")
	setAtOnce(t, s, inMemory, inMemory)
	storetest.Each(t, func(t *testing.T, location string) {
		replica := func() caller.Caller {
			db := caller.Must(store.Open(t.Context(), location))
			t.Cleanup(func() { _ = db.Close() })
			sets := caller.Must(store.WorkingSets(t.Context(), db, "constructs"))
			return caller.Start[api.Service](t, api.Surface, s, "constructs_", waymark.WithWorkingSetStore(sets))
		}
		setAtOnce(t, s, replica(), replica())
	})
}

// focused lists the crates from the one in the working set on, and puts a crate there when it is read.
type focused struct{ catalog.Service }

func (f *focused) ListCrates(ctx context.Context, args depot.ListCratesArgs) (depot.ListCratesResult, error) {
	if from := depot.WorkingSetFrom(ctx).Shipped; from != nil {
		args.From = *from
	}
	return f.Service.ListCrates(ctx, args)
}

func (*focused) GetCrate(ctx context.Context, args depot.GetCrateArgs) (depot.Crate, error) {
	depot.SetWorkingSet(ctx, depot.WorkingSet{Shipped: &args.ID})
	return catalog.Crate(args.ID), nil
}

func TestACursorIsRefusedOnceTheWorkingSetThatItReadChanges(t *testing.T) {
	f := caller.Start[depot.Service](t, depot.Surface, &focused{}, "depot_")
	moves := f.Call("list_crates", `{"limit":1}`).Affordances
	next := moves[len(moves)-1]
	caller.Contains(t, caller.Outcome(f.Follow(next)), `{"items":[{"id":2,`)
	f.Call("query", `{"id":"get_crate","args":{"id":50}}`)
	caller.Contains(t, caller.Outcome(f.Follow(next)), "belongs to another query")
}
