package depot

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/waymark/waymark/cmd/waymark/internal/depot/api"
	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/store/storetest"
	"github.com/waymark/waymark/runtime/waymark"
)

const scrap = `{"id":"scrap_crate","args":{"id":"7"}}`

func TestTheFirstCallChangesNothing(t *testing.T) {
	f := start(t)
	env := f.call("run_op", scrap)
	if !env.OK || env.Result != nil || env.NextAction != nil || f.writes.Load() != 0 {
		t.Fatalf("after %d writes: %s", f.writes.Load(), env.AppendJSON(nil))
	}
	f.equal(string(env.Staged.Preview), `{"op":"scrap_crate","args":{"id":7,"why":"broken"}}`)
	f.equal(offers(env), `run_op{"id":"scrap_crate","args":{"id":7,"confirm":"`+env.Confirm()+`"}}`)

	client := api.NewLocalClient(f.server)
	_, env, _ = client.ShipCrate(f.ctx, api.ShipCrateArgs{ID: 7})
	f.equal(string(env.Staged.Preview), `{"cost":70}`)
	_, _, err := client.ShipCrate(f.ctx, api.ShipCrateArgs{ID: 7, Confirm: env.Confirm()})
	f.equal(fmt.Sprint(err, f.writes.Load()), "<nil> 1")

	f.held.Store(true)
	f.equal(outcome(f.call("ship_crate", `{"id":7}`)), "held: Crate 7 is held.")
}

func TestATokenIsBoundToItsCall(t *testing.T) {
	f := start(t)
	token := f.call("run_op", scrap).Confirm()
	refused := func(f fixture, tool, args, token string) {
		t.Helper()
		env := f.call(tool, strings.Replace(args, "TOKEN", token, 1))
		if env.OK || env.Error.Fields[0].Path != "confirm" || f.follow(env.Affordances[0]).Staged == nil {
			t.Fatalf("%s with %s: %s → %s", args, token, outcome(env), offers(env))
		}
	}
	const same = `{"id":"scrap_crate","args":{"id":7,"confirm":"TOKEN"}}`
	refused(f, "run_op", `{"id":"scrap_crate","args":{"id":8,"confirm":"TOKEN"}}`, token)
	refused(f, "run_op", `{"id":"scrap_crate","args":{"id":7,"why":"old","confirm":"TOKEN"}}`, token)
	refused(f, "ship_crate", `{"id":7,"confirm":"TOKEN"}`, token)
	refused(f.as("another", "clerk"), "run_op", same, token)
	refused(f.replica(), "run_op", same, token)
	for i := range token {
		refused(f, "run_op", same, token[:i]+map[bool]string{true: "B", false: "A"}[token[i] == 'A']+token[i+1:])
	}
	f.equal(fmt.Sprint(f.writes.Load()), "0")
}

func TestATokenExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := start(t)
		used, unused := f.call("run_op", scrap), f.call("run_op", scrap)
		time.Sleep(10 * time.Minute)
		f.equal(outcome(f.follow(used.Affordances[0])), `{"scrapped":1}`)
		time.Sleep(time.Until(unused.Staged.ExpiresAt))
		f.equal(outcome(f.follow(unused.Affordances[0])), "invalid_argument: Invalid arguments. confirm: has expired.")
		f.equal(outcome(f.follow(used.Affordances[0])), `{"scrapped":1}`)
	})
}

func TestATokenAppliesOnce(t *testing.T) {
	check := func(t *testing.T, ledger func() []waymark.Option) {
		f := start(t, ledger()...)
		other := f
		if ledger() != nil {
			other = f.replica(ledger()...)
		}
		apply := f.call("run_op", scrap).Affordances[0]
		f.release = make(chan struct{})
		var wg sync.WaitGroup
		wg.Go(func() { f.equal(outcome(other.follow(apply)), `{"scrapped":1}`) })
		for f.writes.Load() == 0 {
			runtime.Gosched()
		}
		f.equal(string(f.follow(apply).Error.Code), "conflict")
		close(f.release)
		wg.Wait()
		f.equal(outcome(f.follow(apply)), `{"scrapped":1}`)

		apply = f.call("run_op", scrap).Affordances[0]
		for _, replica := range []fixture{f, other, f, other, f, other} {
			wg.Go(func() { replica.follow(apply) })
		}
		wg.Wait()
		f.equal(fmt.Sprint(f.writes.Load()), "2")

		// A refusal frees the token. A failure does not, since the change may have been made.
		apply = f.call("ship_crate", `{"id":1}`).Affordances[0]
		f.held.Store(true)
		f.equal(string(f.follow(apply).Error.Code), "held")
		f.held.Store(false)
		f.fail.Store(true)
		failed := f.follow(apply)
		f.fail.Store(false)
		f.equal(string(other.follow(apply).AppendJSON(nil)), string(failed.AppendJSON(nil)))
		f.equal(fmt.Sprint(failed.Status, f.writes.Load()), "500 3")
	}
	t.Run("memory", func(t *testing.T) { check(t, func() []waymark.Option { return nil }) })
	storetest.Each(t, func(t *testing.T, location string) {
		check(t, func() []waymark.Option {
			db := must(store.Open(t.Context(), location))
			t.Cleanup(func() { db.Close() })
			return []waymark.Option{waymark.WithLedger(must(store.Ledger(t.Context(), db)))}
		})
	})
}

func TestAPreviewKeepsToTheBudget(t *testing.T) {
	f := start(t)
	env := f.call("ship_crate", fmt.Sprintf(`{"id":%d}`, hugeCrate))
	if env.OK || env.Error.Code != waymark.TooLarge || env.Staged != nil || !strings.Contains(env.Say, "Nothing has changed") {
		t.Errorf("a huge preview gave %.300s", env.AppendJSON(nil))
	}
	long := f.call("run_op", `{"id":"scrap_crate","args":{"id":7,"why":"`+strings.Repeat("x", 9000)+`"}}`)
	f.equal(outcome(f.follow(long.Affordances[0])), `{"scrapped":1}`)
}

// busyWorkingSets refuses every save with a code that a handler might use too.
type busyWorkingSets struct{}

func (busyWorkingSets) Load(context.Context, string) ([]byte, error) { return nil, nil }
func (busyWorkingSets) Save(context.Context, string, []byte) error   { return waymark.Conflict }

func TestAFailureAfterTheHandlerKeepsTheToken(t *testing.T) {
	f := start(t, waymark.WithWorkingSetStore(busyWorkingSets{}))
	confirm := f.call("ship_crate", `{"id":7}`).Affordances[0]
	f.equal(fmt.Sprint(f.follow(confirm).OK, f.follow(confirm).OK, f.writes.Load()), "false false 1")
}
