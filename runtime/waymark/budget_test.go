package waymark_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/catalog"
	"github.com/waymark/waymark/testdata/fixtures/catalog/api"
)

func TestViews(t *testing.T) {
	f := catalog.Start(t)
	f.Equal(caller.Outcome(f.Call("list_crates", `{"from":120}`)), `{"items":[{"id":120,"label":"crate 120"}],"has_more":false,"nextCursor":null}`)
	brief, _, _ := api.NewLocalClient(f.Server).ListCrates(f.Ctx, api.ListCratesArgs{From: 1, Limit: 1})
	full, _, err := api.NewLocalClient(f.Server).ListCrates(f.Ctx, api.ListCratesArgs{From: 1, Limit: 1, Cursor: brief.NextCursor, View: api.ListCratesViewFull})
	f.Equal(fmt.Sprint(brief.Items, full.Items, err), "[{1 crate 1 }] [{2 crate 2 nnnn}] <nil>")
}

func TestPagesShrinkAndLoseNoRow(t *testing.T) {
	for _, budget := range []int{5000, 8000, 9500, 20_000, 50_000} {
		f := catalog.Start(t, waymark.WithMaxAnswerBytes(budget))
		next, refusals := int64(1), 0
		for env := f.Call("list_crates", `{"view":"full","limit":100}`); ; env = f.Follow(env.Affordances[len(env.Affordances)-1]) {
			if size := len(env.AppendJSON(nil)); size > budget {
				t.Fatalf("an answer has %d bytes, and the budget is %d", size, budget)
			}
			if !env.OK { // the row itself is not lost either: the second move shows it in brief
				if refusals++; next != catalog.HugeCrate || !strings.HasPrefix(caller.Outcome(f.Follow(env.Affordances[1])), `{"items":[{"id":100,`) {
					t.Fatalf("at crate %d: %s → %s", next, caller.Outcome(env), f.ToolOffers(env))
				}
				next++
				continue
			}
			var page api.ListCratesResult
			if err := json.Unmarshal(env.Result, &page); err != nil {
				t.Fatal(err)
			}
			for _, row := range page.Items {
				if row != catalog.Crate(next) {
					t.Fatalf("crate %d comes where %d should", row.ID, next)
				}
				next++
			}
			if !page.HasMore {
				break
			}
		}
		if next != catalog.Crates+1 || (refusals == 1) != (budget < 10_000) {
			t.Errorf("with a budget of %d the walk ends before crate %d, after %d refusals", budget, next, refusals)
		}
	}
}

func TestOtherAnswersAreTooLarge(t *testing.T) {
	f := catalog.Start(t)
	said := func(env *waymark.Envelope) string {
		return regexp.MustCompile(`take \d+`).ReplaceAllString(caller.Outcome(env), "take N")
	}
	read := f.Call("query", `{"id":"get_crate","args":{"id":100}}`)
	f.Equal(said(read), "too_large: The answer would take N bytes, and the budget is 8000. Ask for less, with these arguments: cut.")
	f.Equal(fmt.Sprint(read.Status, len(read.Affordances)), "413 5")
	f.Equal(said(f.Call("run_op", `{"id":"relabel_crate","args":{"id":100,"label":"x"}}`)),
		"too_large: The answer would take N bytes, and the budget is 8000. The change was made: do not send it again.")
	f.Equal(fmt.Sprint(f.Writes.Load()), "1")
}
