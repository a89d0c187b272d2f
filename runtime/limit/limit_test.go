package limit

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/time/rate"

	"github.com/waymark/waymark/runtime/waymark"
)

func TestRateIsPerCallerAndRefills(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		handle := Rate(2, time.Minute)(func(context.Context, *waymark.Request) (*waymark.Envelope, error) { return &waymark.Envelope{}, nil })
		check := func(caller string, want time.Duration) {
			t.Helper()
			var wait time.Duration
			_, err := handle(waymark.WithCaller(t.Context(), waymark.Caller{ID: caller}), &waymark.Request{Lang: "zh"})
			if refusal, ok := errors.AsType[*waymark.Error](err); ok && !strings.Contains(refusal.Message, "%!") {
				wait = refusal.RetryAfter.Round(time.Second)
			}
			if wait != want {
				t.Errorf("%s waits %v, want %v: %v", caller, wait, want, err)
			}
		}
		check("a", 0)
		check("a", 0)
		check("a", 30*time.Second)
		check("b", 0)
		time.Sleep(20 * time.Second)
		check("c", 0) // its sweep must keep a's bucket
		check("a", 10*time.Second)
		time.Sleep(11 * time.Second)
		check("a", 0)
	})
}

func TestBucketsAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := &buckets{calls: 1, per: time.Minute, byCaller: map[string]*rate.Limiter{}}
		b.shared = b.fresh()
		for i := range maxCallers + 1 {
			b.take(strconv.Itoa(i))
		}
		if b.take("late") == 0 || len(b.byCaller) != maxCallers {
			t.Errorf("%d buckets, or the shared one is not spent", len(b.byCaller))
		}
		time.Sleep(2 * time.Minute)
		if b.take("late") != 0 || len(b.byCaller) != 1 {
			t.Errorf("%d buckets after an idle time", len(b.byCaller))
		}
	})
}

func TestTimeout(t *testing.T) {
	surface := &waymark.Surface[int]{
		Definition: &waymark.Definition{Languages: []string{"en"}, Specs: []waymark.Spec{{ID: "quick"}, {ID: "heeds"}, {ID: "ignores"}}},
		Handlers: map[string]waymark.SpecHandler[int]{
			"quick": func(context.Context, int, *waymark.Call) error { return nil },
			"heeds": func(ctx context.Context, _ int, _ *waymark.Call) error { <-ctx.Done(); return ctx.Err() },
			"ignores": func(ctx context.Context, _ int, _ *waymark.Call) error {
				time.Sleep(time.Minute)
				waymark.Progress(ctx, 1, 1, "late")
				return nil
			},
		},
	}
	synctest.Test(t, func(t *testing.T) {
		srv, err := waymark.NewServer(surface, 0, waymark.WithMiddleware(Timeout(time.Second)))
		if err != nil {
			t.Fatal(err)
		}
		for spec, want := range map[string]int{"quick": 200, "heeds": 504, "ignores": 504} {
			start := time.Now()
			env := srv.Call(t.Context(), waymark.Request{Spec: spec, Progress: func(float64, float64, string) { t.Error("progress after the answer") }})
			if env.Status != want || time.Since(start) > time.Second || !env.OK && !strings.Contains(env.Say, "over 1s") {
				t.Errorf("%s: %d %q after %v", spec, env.Status, env.Say, time.Since(start))
			}
		}
		time.Sleep(2 * time.Minute)
	})
}
