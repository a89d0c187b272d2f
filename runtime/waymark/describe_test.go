package waymark_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/catalog"
)

func TestManifest(t *testing.T) {
	f := catalog.Start(t)
	f.Equal(caller.Outcome(f.Call("manifest", `{}`)), `{"name":"depot","version":"0.0.0","summary":"Crates in a depot.","languages":["en","zh"],"scopes":["clerk"],`+
		`"specs":6,"groups":{"crates":6},"entries":[{"id":"list_crates","kind":"query","summary":"List the crates.","group":"crates","tool":"depot_list_crates","entry":true}]}`)
	one := f.Call("manifest", `{"id":"list_crates"}`)
	if text := caller.Outcome(one); !strings.Contains(text, `"$defs":{"Brief":`) || !strings.Contains(text, "get_crate") || strings.Contains(text, "audit_books") {
		t.Errorf("one spec in full is %s", text)
	}
	f.Equal(f.ToolOffers(f.Call("manifest", `{"id":"relabel_crate"}`)), `run_op{"id":"relabel_crate","args":{}}[id label]`)
	f.Equal(caller.Outcome(f.Call("manifest", `{"id":"audit_books"}`)), `forbidden: audit_books needs the scope "boss"; you hold clerk.`)

	f.Equal(caller.Outcome(f.Call("manifest", `{"id":"get_crate","view":"brief"}`)),
		`{"id":"get_crate","kind":"query","args":{"type":"object","properties":{"id":{"type":"integer"},"cut":{"type":"integer"}},"required":["id"],"additionalProperties":false}}`)

	tight := f.Replica(waymark.WithMaxAnswerBytes(4700))
	if text := caller.Outcome(tight.Call("manifest", `{"id":"list_crates"}`)); !strings.HasSuffix(text, `"omitted":["#Brief","#Crate"]}`) {
		t.Errorf("without room for its types it is %s", text)
	}
	if text := caller.Outcome(tight.Call("manifest", `{"id":"#Crate"}`)); !strings.Contains(text, `"notes":{"type":"string"}`) {
		t.Errorf("one type is %s", text)
	}
}

func TestTheManifestLeadsToAWriteThroughItsReads(t *testing.T) {
	f := catalog.Start(t)
	f.Equal(f.ToolOffers(f.Call("manifest", `{"id":"scrap_crate"}`)), `query{"id":"get_crate","args":{}}[id]`)
}

func TestTheManifestHidesAnErrorsForbiddenMoves(t *testing.T) {
	f := catalog.Start(t)
	tells := func(f caller.Caller) bool {
		return strings.Contains(caller.Outcome(f.Call("manifest", `{"id":"ship_crate"}`)), "audit_books")
	}
	if tells(f.Caller) || !tells(f.As("ann", "boss")) {
		t.Errorf("told the clerk: %t; told the boss: %t", tells(f.Caller), tells(f.As("ann", "boss")))
	}
}
