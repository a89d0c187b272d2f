package waymark_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/catalog"
)

// found searches the catalog, follows every page, and returns the ids that it found.
func found(f caller.Caller, args string) string {
	var ids []string
	for env := f.Call("ops", args); ; env = f.Follow(env.Affordances[len(env.Affordances)-1]) {
		var page struct {
			Items   []struct{ ID string }
			HasMore bool `json:"has_more"`
		}
		if !env.OK || json.Unmarshal(env.Result, &page) != nil {
			return caller.Outcome(env)
		}
		for _, row := range page.Items {
			ids = append(ids, strings.TrimSuffix(row.ID, "_crate"))
		}
		if !page.HasMore {
			return strings.Join(ids, " ")
		}
	}
}

func TestSearch(t *testing.T) {
	f := catalog.Start(t)
	f.Equal(found(f.Caller, `{"limit":4}`), "get list_crates relabel scrap ship weigh")
	f.Equal(found(f.As("root", "boss"), `{"group":"Books"}`), "audit_books")
	f.Equal(found(f.Caller, `{"group":"books"}`), `invalid_argument: Invalid arguments. group: there is no group "books".`)
	f.Equal(found(f.Caller, `{"kind":"query"}`), "get list_crates")
	f.Equal(found(f.Caller, `{"q":"audit"}`), "")
	for q, want := range map[string]string{"Shipping crates": "ship", "changing labels": "relabel", "rename": "relabel", "报废货箱": "scrap", "get_crate": "get"} {
		best, _, _ := strings.Cut(found(f.Caller, `{"q":"`+q+`"}`), " ")
		f.Equal(best, want)
	}
	env := f.Call("ops", `{"q":"称重","lang":"zh"}`)
	f.Equal(caller.Outcome(env), `{"items":[{"id":"weigh_crate","kind":"op","summary":"给货箱称重。","group":"crates","planned":true}],"has_more":false,"nextCursor":null,"total":1}`)
	f.Equal(f.ToolOffers(env), `manifest{"id":"weigh_crate","view":"brief","lang":"zh"}`)
}
