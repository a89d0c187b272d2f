package waymark_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/store/storetest"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/catalog"
	"github.com/waymark/waymark/testdata/fixtures/catalog/api"
)

const scrap = `{"id":"scrap_crate","args":{"id":"7"}}`

func TestTheFirstCallChangesNothing(t *testing.T) {
	f := catalog.Start(t)
	env := f.Call("run_op", scrap)
	if !env.OK || env.Result != nil || env.NextAction != nil || f.Writes.Load() != 0 {
		t.Fatalf("after %d writes: %s", f.Writes.Load(), env.AppendJSON(nil))
	}
	f.Equal(string(env.Staged.Preview), `{"op":"scrap_crate","args":{"id":7,"why":"broken"}}`)
	f.Equal(f.ToolOffers(env), `run_op{"id":"scrap_crate","args":{"id":7,"confirm":"`+env.Confirm()+`"}}`)

	client := api.NewLocalClient(f.Server)
	_, env, _ = client.ShipCrate(f.Ctx, api.ShipCrateArgs{ID: 7})
	f.Equal(string(env.Staged.Preview), `{"cost":70}`)
	_, _, err := client.ShipCrate(f.Ctx, api.ShipCrateArgs{ID: 7, Confirm: env.Confirm()})
	f.Equal(fmt.Sprint(err, f.Writes.Load()), "<nil> 1")

	f.Held.Store(true)
	f.Equal(caller.Outcome(f.Call("ship_crate", `{"id":7}`)), "held: Crate 7 is held.")
}

func TestATokenIsBoundToItsCall(t *testing.T) {
	f := catalog.Start(t)
	token := f.Call("run_op", scrap).Confirm()
	refused := func(f caller.Caller, tool, args, token string) {
		t.Helper()
		env := f.Call(tool, strings.Replace(args, "TOKEN", token, 1))
		if env.OK || env.Error.Fields[0].Path != "confirm" || f.Follow(env.Affordances[0]).Staged == nil {
			t.Fatalf("%s with %s: %s → %s", args, token, caller.Outcome(env), f.ToolOffers(env))
		}
	}
	const same = `{"id":"scrap_crate","args":{"id":7,"confirm":"TOKEN"}}`
	refused(f.Caller, "run_op", `{"id":"scrap_crate","args":{"id":8,"confirm":"TOKEN"}}`, token)
	refused(f.Caller, "run_op", `{"id":"scrap_crate","args":{"id":7,"why":"old","confirm":"TOKEN"}}`, token)
	refused(f.Caller, "ship_crate", `{"id":7,"confirm":"TOKEN"}`, token)
	refused(f.As("another", "clerk"), "run_op", same, token)
	refused(f.Replica().Caller, "run_op", same, token)
	for i := range token {
		refused(f.Caller, "run_op", same, token[:i]+map[bool]string{true: "B", false: "A"}[token[i] == 'A']+token[i+1:])
	}
	f.Equal(fmt.Sprint(f.Writes.Load()), "0")
}

func TestATokenExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := catalog.Start(t)
		used, unused := f.Call("run_op", scrap), f.Call("run_op", scrap)
		time.Sleep(10 * time.Minute)
		f.Equal(caller.Outcome(f.Follow(used.Affordances[0])), `{"scrapped":1}`)
		time.Sleep(time.Until(unused.Staged.ExpiresAt))
		f.Equal(caller.Outcome(f.Follow(unused.Affordances[0])), "invalid_argument: Invalid arguments. confirm: has expired.")
		f.Equal(caller.Outcome(f.Follow(used.Affordances[0])), `{"scrapped":1}`)
	})
}

func TestATokenAppliesOnce(t *testing.T) {
	check := func(t *testing.T, ledger func() []waymark.Option) {
		f := catalog.Start(t, ledger()...)
		other := f
		if ledger() != nil {
			other = f.Replica(ledger()...)
		}
		apply := f.Call("run_op", scrap).Affordances[0]
		f.Release = make(chan struct{})
		var wg sync.WaitGroup
		wg.Go(func() { f.Equal(caller.Outcome(other.Follow(apply)), `{"scrapped":1}`) })
		for f.Writes.Load() == 0 {
			runtime.Gosched()
		}
		f.Equal(string(f.Follow(apply).Error.Code), "conflict")
		close(f.Release)
		wg.Wait()
		f.Equal(caller.Outcome(f.Follow(apply)), `{"scrapped":1}`)

		apply = f.Call("run_op", scrap).Affordances[0]
		for _, replica := range []catalog.Fixture{f, other, f, other, f, other} {
			wg.Go(func() { replica.Follow(apply) })
		}
		wg.Wait()
		f.Equal(fmt.Sprint(f.Writes.Load()), "2")

		// A refusal frees the token. A failure does not, since the change may have been made.
		apply = f.Call("ship_crate", `{"id":1}`).Affordances[0]
		f.Held.Store(true)
		f.Equal(string(f.Follow(apply).Error.Code), "held")
		f.Held.Store(false)
		f.Broken.Store(true)
		failed := f.Follow(apply)
		f.Broken.Store(false)
		f.Equal(string(other.Follow(apply).AppendJSON(nil)), string(failed.AppendJSON(nil)))
		f.Equal(fmt.Sprint(failed.Status, f.Writes.Load()), "500 3")
	}
	t.Run("memory", func(t *testing.T) { check(t, func() []waymark.Option { return nil }) })
	storetest.Each(t, func(t *testing.T, location string) {
		check(t, func() []waymark.Option {
			db := caller.Must(store.Open(t.Context(), location))
			t.Cleanup(func() { db.Close() })
			return []waymark.Option{waymark.WithLedger(caller.Must(store.Ledger(t.Context(), db)))}
		})
	})
}

func TestAPreviewKeepsToTheBudget(t *testing.T) {
	f := catalog.Start(t)
	env := f.Call("ship_crate", fmt.Sprintf(`{"id":%d}`, catalog.HugeCrate))
	if env.OK || env.Error.Code != waymark.TooLarge || env.Staged != nil || !strings.Contains(env.Say, "Nothing has changed") {
		t.Errorf("a huge preview gave %.300s", env.AppendJSON(nil))
	}
	long := f.Call("run_op", `{"id":"scrap_crate","args":{"id":7,"why":"`+strings.Repeat("x", 9000)+`"}}`)
	f.Equal(caller.Outcome(f.Follow(long.Affordances[0])), `{"scrapped":1}`)
}

// busyWorkingSets refuses every save with a code that a handler might use too.
type busyWorkingSets struct{}

func (busyWorkingSets) Load(context.Context, string) ([]byte, error) { return nil, nil }
func (busyWorkingSets) Save(context.Context, string, []byte) error   { return waymark.Conflict }

func TestAFailureAfterTheHandlerKeepsTheToken(t *testing.T) {
	f := catalog.Start(t, waymark.WithWorkingSetStore(busyWorkingSets{}))
	confirm := f.Call("ship_crate", `{"id":7}`).Affordances[0]
	f.Equal(fmt.Sprint(f.Follow(confirm).OK, f.Follow(confirm).OK, f.Writes.Load()), "false false 1")
}
