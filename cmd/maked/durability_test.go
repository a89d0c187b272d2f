package main

import (
	"slices"
	"sync"
	"testing"

	"github.com/waymark/waymark/runtime/machine"
	"github.com/waymark/waymark/runtime/store/storetest"
)

// brief is what an answer and the timeline must agree on.
type brief struct {
	Number                          int
	Outcome, Domain, Slot, From, To string
}

func timeline(t *testing.T, p process) (steps []brief) {
	for cursor := ""; ; {
		page := mustAsk[struct {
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
			step, err := ask[brief](t, p, "POST /api/loop/step", "")
			if err != nil {
				break
			}
			if acknowledged = append(acknowledged, step); len(acknowledged) == 20 {
				killer.Go(func() { _ = p.cmd.Process.Kill() }) // while the steps go on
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
		callers := []process{a, b, a, b}
		answers := make([][]brief, len(callers))
		var wg sync.WaitGroup
		for i, p := range callers {
			wg.Go(func() {
				for range each {
					step, err := ask[brief](t, p, "POST /api/loop/step", "")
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
		mustAsk[machine.Status](t, a, "POST /api/sessions", "")
		for _, got := range acknowledged {
			if want := mustAsk[brief](t, a, "POST /api/loop/step", ""); got != want {
				t.Fatalf("two processes took %v where one takes %v", got, want)
			}
		}
	})
}
