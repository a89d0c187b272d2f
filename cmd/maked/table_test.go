package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/generated/maked"
	"github.com/waymark/waymark/runtime/machine"
	"github.com/waymark/waymark/testdata/need"
	"github.com/waymark/waymark/testdata/served"
)

// TestMain lets the test binary stand in for the program, which saves building it.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"maked-main": main})
}

func startProcess(t *testing.T, store string, env ...string) served.Process {
	return served.Start(t, "maked-main", append(env, "MAKED_STORE="+store)...)
}

// startEverywhere serves the result of maked_model, but with a domain anchored on each position.
func startEverywhere(t *testing.T) served.Process {
	dir := t.TempDir()
	model := served.MustAsk[map[string]any](t, startProcess(t, filepath.Join(dir, "default.db")), "GET /api/model", "")
	var domains []map[string]machine.PositionID
	for _, p := range maked.LoopTable().Positions() {
		domains = append(domains, map[string]machine.PositionID{"id": p.ID, "start": p.ID})
	}
	model["domains"] = domains
	data, err := json.Marshal(model)
	file := filepath.Join(dir, "model.json")
	if err := errors.Join(err, os.WriteFile(file, data, 0o600)); err != nil {
		t.Fatal(err)
	}
	return startProcess(t, filepath.Join(dir, "everywhere.db"), "MAKED_MODEL="+file)
}

func TestEveryPair(t *testing.T) {
	p, table := startEverywhere(t), maked.LoopTable()
	counts, rows := map[machine.Outcome]int{}, []string{}
	for _, position := range table.Positions() {
		var reasons, movable []string
		var pass string // a step that gives the turn to the next position's domain
		for _, slot := range table.Slots() {
			step := served.MustAsk[machine.Step](t, p, "POST /api/loop/step/"+string(slot.ID), "")
			served.MustAsk[struct{}](t, p, "POST /api/loop/rewind", "")
			counts[step.Outcome]++
			var targets []string
			for _, to := range step.Candidates {
				targets = append(targets, string(to))
				body := fmt.Sprintf(`{"slot": %q, "target": %q}`, slot.ID, to)
				chosen := served.MustAsk[machine.Step](t, p, "POST /api/loop/step", body)
				served.MustAsk[struct{}](t, p, "POST /api/loop/rewind", "")
				if chosen.To != to {
					t.Errorf("%s at %s went to %q", body, position.ID, chosen.To)
				}
				step.Triggers = append(step.Triggers, chosen.Triggers...)
			}
			if step.To != "" {
				targets = []string{string(step.To)}
			}
			outcome := string(step.Outcome)
			if step.Outcome == machine.Blocked {
				outcome, reasons = "block", append(reasons, step.Why)
			} else {
				movable, pass = append(movable, step.SlotName), fmt.Sprintf(`{"slot": %q, "target": %q}`, slot.ID, targets[0])
			}
			rows = append(rows, strings.Join([]string{string(step.From), string(slot.ID), outcome, strings.Join(targets, ","), strings.Join(step.Triggers, ",")}, "\t"))
		}
		for _, why := range reasons {
			if !strings.HasSuffix(why, "try "+strings.Join(movable, " or ")+".") {
				t.Errorf("at %s, %q does not name %v", position.ID, why, movable)
			}
		}
		served.MustAsk[struct{}](t, p, "POST /api/loop/step", pass)
	}
	want := map[machine.Outcome]int{machine.Moved: 29, machine.Held: 7, machine.Same: 3, machine.Open: 5, machine.Blocked: 228}
	if !maps.Equal(counts, want) {
		t.Errorf("the outcomes are %v, want %v", counts, want)
	}
	t.Run("published", func(t *testing.T) { comparePublished(t, "rules.tsv", rows) })
}

func TestEverySocietyEdge(t *testing.T) {
	p, table := startProcess(t, filepath.Join(t.TempDir(), "maked.db")), maked.SocietyTable()
	fire := func(trigger machine.SlotID) machine.Step {
		return served.MustAsk[machine.Step](t, p, "POST /api/society/step", fmt.Sprintf(`{"trigger": %q}`, trigger))
	}
	var rows []string
	ways := map[machine.PositionID][]machine.SlotID{"World": nil}
	for queue := []machine.PositionID{"World"}; len(queue) > 0; queue = queue[1:] {
		from, at := queue[0], machine.PositionID("")
		for _, trigger := range table.Slots() {
			if at != from {
				served.MustAsk[struct{}](t, p, "POST /api/society/reset", "")
				for _, earlier := range ways[from] {
					fire(earlier)
				}
				at = from
			}
			step := fire(trigger.ID)
			if step.Outcome == machine.Blocked {
				continue
			}
			at, rows = step.To, append(rows, fmt.Sprintf("%s\t%s\t%s\t%s", step.From, trigger.ID, step.Outcome, step.To))
			if _, seen := ways[at]; !seen {
				ways[at], queue = append(slices.Clone(ways[from]), trigger.ID), append(queue, at)
			}
		}
	}
	if len(ways) != 13 || len(rows) != 28 {
		t.Errorf("reached %d positions by %d edges, want 13 by 28", len(ways), len(rows))
	}
	t.Run("published", func(t *testing.T) { comparePublished(t, "society_edges.tsv", rows) })
}

// comparePublished holds rows to a transcription of the published table, in any order.
func comparePublished(t *testing.T, name string, rows []string) {
	data, err := os.ReadFile(need.Shared(t, "systems/maked/"+name))
	if err != nil {
		t.Fatal(err)
	}
	want := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })[1:]
	if len(rows) != len(want) {
		t.Errorf("got %d rows, want %d", len(rows), len(want))
	}
	for _, row := range want {
		if !slices.Contains(rows, row) {
			t.Errorf("no step gave %q", row)
		}
	}
}
