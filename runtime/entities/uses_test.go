package entities_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/entities"
	"github.com/waymark/waymark/testdata/fixtures/entities/plain"
)

// uses prints an answer's uses, as a client reads them, one to a line.
func uses(env *waymark.Envelope) string {
	var read waymark.Envelope
	if err := json.Unmarshal(env.AppendJSON(nil), &read); err != nil {
		return err.Error()
	}
	var lines []string
	for _, u := range read.Uses {
		line := fmt.Sprint(u.Entity, " ", u.Bind, " ", u.Calls)
		if u.Actions != nil {
			line += fmt.Sprint(" ", u.Actions)
		}
		if u.More > 0 {
			line += fmt.Sprint(" +", u.More)
		}
		lines = append(lines, strings.ReplaceAll(line, "map[", "["))
	}
	return strings.Join(lines, "\n\t")
}

func lines(all ...string) string { return strings.Join(all, "\n\t") }

func TestUsesAreWrittenInTheEnvelope(t *testing.T) {
	f := entities.Start(t)
	caller.Contains(t, string(f.Answer("list_shops", `{}`, `[{"slug":"main"}]`).AppendJSON(nil)),
		`,"uses":[{"entity":"shop","bind":{"slug":"result[*].slug"},"calls":["get_shop"]},`,
		`{"entity":"shop","bind":{"shop":"result[*].slug"},"calls":["market_search_orders"]}]}`)
	if text := string(f.Answer("list_shops", `{}`, `[]`).AppendJSON(nil)); strings.Contains(text, "uses") {
		t.Error("an answer without keys has uses:", text)
	}
}

func TestReadsComeFirstAndADefaultIsBound(t *testing.T) {
	f := entities.Start(t)
	f.Equal(uses(f.Answer("search_orders", `{"q":"a"}`, `{"orders":[{"id":1}]}`)), lines(
		"order [order_id:result.orders[*].id] [get_order list_lines note_order cancel_order]",
		"order [order:result.orders[*].id] [get_invoice]",
		"shop [slug:args.shop] [get_shop]",
	))
}

func TestScopesAndAfterDecideWhatIsListed(t *testing.T) {
	f := entities.Start(t)
	for scope, want := range map[string]string{"": "[list_lines]", "clerk": "[list_lines note_order cancel_order]", "boss": "refund_order cancel_order]"} {
		f.Caller = f.As("ann", strings.Fields(scope)...)
		caller.Contains(t, uses(f.Answer("get_order", `{"order_id":1}`, `{"id":1}`)), want)
	}
	f.Caller = f.As("ann", "boss")
	if got := uses(f.Answer("search_orders", `{"q":"a"}`, `{"orders":[{"id":1}]}`)); strings.Contains(got, "refund") {
		t.Error("an op is listed before its read:", got)
	}
}

func TestPathsFollowWhatTheReplyHolds(t *testing.T) {
	f := entities.Start(t)
	for _, c := range []struct{ reply, want, lacks string }{
		{`{"orders":{"id":1}}`, "order_id:result.orders.id]", "[*]"},
		{`[{"orders":[{"id":1}]}]`, "order_id:result[*].orders[*].id]", "line_id"},
		{`{"orders":[{"id":1,"line_ids":4}]}`, "line_id:result.orders[*].line_ids order_id:result.orders[*].id]", "customer"},
		{`{"orders":[{"id":1,"customer":null},{"id":2,"customer":{"id":"7"}}]}`, "member:result.orders[*].customer.id]", "line_id"},
		{`{"orders":[{"customer":{"id":"c7"}}]}`, "customer_id:", "member"},
		{`{"orders":[{"id":"1","customer":{"id":""}}]}`, "order_id:", "customer"},
		{`{"orders":[{"id":1},{"line_ids":[4]}]}`, "order_id:", "line_id"},
		{`{"orders":[{"id":1.5},{"id":true},{"id":{}}]}`, "shop", "order"},
	} {
		got := uses(f.Answer("search_orders", `{"q":"a"}`, c.reply))
		if !strings.Contains(got, c.want) || strings.Contains(got, c.lacks) {
			t.Errorf("%s: want %q and no %q, got\n\t%s", c.reply, c.want, c.lacks, got)
		}
	}
}

func TestAMixedListNamesARow(t *testing.T) {
	f := entities.Start(t)
	const file, folder = `{"type":"file","id":"a"}`, `{"type":"folder","id":"b"}`
	f.Equal(uses(f.Answer("list_items", `{}`, `{"entries":[`+file+`,`+file+`]}`)), "file [file_id:result.entries[*].id] [get_file]")
	f.Equal(uses(f.Answer("list_items", `{}`, `{"entries":[`+folder+`,`+folder+`,`+file+`]}`)), lines(
		"file [file_id:result.entries[2].id] [get_file]",
		"folder [folder_id:result.entries[0].id] [get_folder]",
	))
}

func TestALongGroupIsCutAndLeavesRoomForOtherThings(t *testing.T) {
	f := entities.Start(t)
	for _, c := range []struct {
		spec, args, reply string
		least, most       int
	}{
		{"list_depots", `{}`, `[{"id":1,"keeper":"c1"}]`, 2400, 2600},
		{"get_order", `{"order_id":1}`, `{"id":1,"depot_id":2,"customer":{"id":"c1"}}`, 1500, 1700},
	} {
		env := f.Answer(c.spec, c.args, c.reply)
		if size := len(caller.Must(json.Marshal(env.Uses))); size < c.least || size > c.most {
			t.Errorf("the uses of %s take %d bytes", c.spec, size)
		}
		caller.Contains(t, uses(env), "[get_customer]", "depot [")
		for _, u := range env.Uses {
			if u.Entity == "depot" && (u.More == 0 || len(u.Calls)+u.More != 60) {
				t.Errorf("%s shows %d of the 60 calls on a depot, and counts %d more", c.spec, len(u.Calls), u.More)
			}
		}
	}
}

func TestUsesMakeWayForAResult(t *testing.T) {
	const budget = 12000
	f := entities.Start(t)
	var cut, refused bool
	for pad := budget - 900; pad < budget; pad += 7 {
		env := f.Answer("get_order", `{"order_id":1}`, `{"id":1,"pad":"`+strings.Repeat("x", pad)+`"}`)
		if size := len(env.AppendJSON(nil)); size > budget || !env.OK && pad < budget-200 {
			t.Fatalf("with %d bytes of text, the answer takes %d: %s", pad, size, env.Say)
		}
		if env.OK && len(env.Uses) == 1 && env.Uses[0].More > 0 {
			cut = true
			f.Equal(fmt.Sprint(len(env.Uses[0].Calls)+env.Uses[0].More), "4") // the entry that is left out counts too
		}
		refused = refused || !env.OK
	}
	if !cut || !refused {
		t.Errorf("cut: %v, refused: %v", cut, refused)
	}
}

func TestALongResultHasUsesInItsRefusalAndItsFirstPart(t *testing.T) {
	f := entities.Start(t)
	refusal := f.Answer("get_order", `{"order_id":1}`, `{"id":1,"pad":"`+strings.Repeat("x", 30000)+`"}`)
	caller.Contains(t, caller.Outcome(refusal)+uses(refusal), "too_large", "order [order_id:args.order_id] [list_lines")
	first := f.Follow(refusal.Affordances[0])
	caller.Contains(t, uses(first), "order [order_id:result.id] [list_lines")
	f.Equal(uses(f.Follow(first.Affordances[0])), "")
}

func TestAConfirmationHasUsesAndItsPreviewNone(t *testing.T) {
	f := entities.Start(t, waymark.WithLocalScopes("boss"))
	preview := f.Answer("refund_order", `{"order_id":1}`, `{"id":1}`)
	f.Equal(uses(preview), "")
	applied := f.Follow(preview.Affordances[0])
	caller.Contains(t, uses(applied), "order [order_id:result.id] [")
	f.Equal(string(f.Follow(preview.Affordances[0]).AppendJSON(nil)), string(applied.AppendJSON(nil)))
}

func TestASharedToolNamesItsActionsAndTheWorkingSetIsBound(t *testing.T) {
	c := plain.Start(t)
	c.Call("list_books", `{"shelf_id":5}`)
	caller.Contains(t, uses(c.Call("list_books", `{}`)),
		"book [book_id:result.items[*].id shelf_id:args.shelf_id] [library_book] [library_book:[get lend]]")
}
