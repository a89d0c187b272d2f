package depot

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/waymark/waymark/cmd/waymark/internal/depot/api"
	"github.com/waymark/waymark/runtime/waymark"
)

func TestViews(t *testing.T) {
	f := start(t)
	f.equal(outcome(f.call("list_crates", `{"from":120}`)), `{"items":[{"id":120,"label":"crate 120"}],"has_more":false,"nextCursor":null}`)
	brief, _, _ := api.NewLocalClient(f.server).ListCrates(f.ctx, api.ListCratesArgs{From: 1, Limit: 1})
	full, _, err := api.NewLocalClient(f.server).ListCrates(f.ctx, api.ListCratesArgs{From: 1, Limit: 1, Cursor: brief.NextCursor, View: api.ListCratesViewFull})
	f.equal(fmt.Sprint(brief.Items, full.Items, err), "[{1 crate 1 }] [{2 crate 2 nnnn}] <nil>")
}

func TestPagesShrinkAndLoseNoRow(t *testing.T) {
	for _, budget := range []int{5000, 8000, 9500, 20_000, 50_000} {
		f := start(t, waymark.WithMaxAnswerBytes(budget))
		next, refusals := int64(1), 0
		for env := f.call("list_crates", `{"view":"full","limit":100}`); ; env = f.follow(env.Affordances[len(env.Affordances)-1]) {
			if size := len(env.AppendJSON(nil)); size > budget {
				t.Fatalf("an answer has %d bytes, and the budget is %d", size, budget)
			}
			if !env.OK { // the row itself is not lost either: the first move shows it in brief
				if refusals++; next != hugeCrate || !strings.HasPrefix(outcome(f.follow(*env.NextAction)), `{"items":[{"id":100,`) {
					t.Fatalf("at crate %d: %s → %s", next, outcome(env), offers(env))
				}
				next++
				continue
			}
			var page api.ListCratesResult
			if err := json.Unmarshal(env.Result, &page); err != nil {
				t.Fatal(err)
			}
			for _, row := range page.Items {
				if row != crate(next) {
					t.Fatalf("crate %d comes where %d should", row.ID, next)
				}
				next++
			}
			if !page.HasMore {
				break
			}
		}
		if next != crates+1 || (refusals == 1) != (budget < 10_000) {
			t.Errorf("with a budget of %d the walk ends before crate %d, after %d refusals", budget, next, refusals)
		}
	}
}

func TestOtherAnswersAreTooLarge(t *testing.T) {
	f := start(t)
	said := func(env *waymark.Envelope) string {
		return regexp.MustCompile(`take \d+`).ReplaceAllString(outcome(env), "take N")
	}
	read := f.call("query", `{"id":"get_crate","args":{"id":100}}`)
	f.equal(said(read), "too_large: The answer would take N bytes, and the budget is 8000. Ask for less, with these arguments: cut.")
	f.equal(fmt.Sprint(read.Status, len(read.Affordances)), "413 4")
	f.equal(said(f.call("run_op", `{"id":"relabel_crate","args":{"id":100,"label":"x"}}`)),
		"too_large: The answer would take N bytes, and the budget is 8000. The change was made: do not send it again.")
	f.equal(fmt.Sprint(f.writes.Load()), "1")
}
