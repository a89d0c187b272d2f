// Package maked tests that the built MAKED keeps every step when it is killed, and when two processes share a store.
package maked

import (
	"slices"
	"sync"
	"testing"

	"github.com/waymark/waymark/runtime/machine"
	"github.com/waymark/waymark/runtime/store/storetest"
	"github.com/waymark/waymark/testdata/e2e"
	"github.com/waymark/waymark/testdata/served"
)

func startProcess(t *testing.T, store string) served.Process {
	return served.Start(t, e2e.Binary(t, "maked"), "MAKED_STORE="+store)
}

// brief is what an answer and the timeline must agree on.
type brief struct {
	Number                          int
	Outcome, Domain, Slot, From, To string
}

func timeline(t *testing.T, p served.Process) (steps []brief) {
	for cursor := ""; ; {
		page := served.MustAsk[struct {
			Items      []brief
			NextCursor string
		}](t, p, "GET /api/timeline?limit=100"+cursor, "")
		if steps = append(steps, page.Items...); page.NextCursor == "" {
			return steps
		}
		cursor = "&cursor=" + page.NextCursor
	}
}

func TestAnAcknowledgedStepSurvivesAKill(t *testing.T) {
	storetest.Each(t, func(t *testing.T, store string) {
		p := startProcess(t, store)
		var acknowledged []brief
		var killer sync.WaitGroup
		for {
			step, err := served.Ask[brief](t, p, "POST /api/loop/step", "")
			if err != nil {
				break
			}
			if acknowledged = append(acknowledged, step); len(acknowledged) == 20 {
				killer.Go(func() { _ = p.Kill() }) // while the steps go on
			}
		}
		killer.Wait()
		stored, n := timeline(t, startProcess(t, store)), len(acknowledged)
		// The step in flight may have been stored without an answer.
		if n < 20 || len(stored) < n || len(stored) > n+1 || !slices.Equal(stored[:n], acknowledged) {
			t.Errorf("acknowledged %v\nstored %v", acknowledged, stored)
		}
	})
}

func TestTwoProcessesNeitherLoseNorDoubleAStep(t *testing.T) {
	storetest.Each(t, func(t *testing.T, store string) {
		const each = 15
		a, b := startProcess(t, store), startProcess(t, store)
		callers := []served.Process{a, b, a, b}
		answers := make([][]brief, len(callers))
		var wg sync.WaitGroup
		for i, p := range callers {
			wg.Go(func() {
				for range each {
					step, err := served.Ask[brief](t, p, "POST /api/loop/step", "")
					if err != nil {
						t.Error(err)
					}
					answers[i] = append(answers[i], step)
				}
			})
		}
		wg.Wait()
		acknowledged := slices.Concat(answers...)
		slices.SortFunc(acknowledged, func(x, y brief) int { return x.Number - y.Number })
		if stored := timeline(t, b); !slices.Equal(stored, acknowledged) {
			t.Errorf("acknowledged %v\nstored %v", acknowledged, stored)
		}
		served.MustAsk[machine.Status](t, a, "POST /api/sessions", "")
		for _, got := range acknowledged {
			if want := served.MustAsk[brief](t, a, "POST /api/loop/step", ""); got != want {
				t.Fatalf("two processes took %v where one takes %v", got, want)
			}
		}
	})
}
