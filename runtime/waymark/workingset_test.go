package waymark_test

import (
	"testing"

	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/constructs"
	"github.com/waymark/waymark/testdata/fixtures/constructs/api"
)

func TestWorkingSet(t *testing.T) {
	f := constructs.Start(t)
	f.Equal(caller.StatusOutcome(f.Call("doc", `{}`)), "400 invalid_argument: Invalid arguments. doc_id: is required: expected an integer.")
	f.Equal(string(f.Call("focus", `{"doc_id":3}`).AppendJSON(nil)),
		`{"ok":true,"working_set":{"doc_id":3},"result":{},"delta":{"from":null},`+
			`"affordances":[{"tool":"constructs_doc","args":{},"kind":"query"}],"next_action":{"tool":"constructs_doc","args":{},"kind":"query"}}`)
	f.Equal(caller.StatusOutcome(f.Call("doc", `{}`)), `{"doc_id":3}`)
	f.Equal(caller.StatusOutcome(f.Call("doc", `{"doc_id":4}`)), `{"doc_id":4}`)
	f.Equal(string(f.As("other").Call("numbers", `{}`).WorkingSet), ``)

	f.Equal(string(f.Call("focus", `{"doc_id":409}`).WorkingSet), `{"doc_id":3}`)
	if doc, _, err := api.NewLocalClient(f.Server).Doc(f.Ctx, api.DocArgs{}); err != nil || doc.DocID != 3 {
		t.Errorf("through the client, after a refusal: %v, %v", doc, err)
	}
	f.Equal(caller.Offers(f.Call("doc", `{}`)), `list{}`)
	f.Equal(caller.Offers(f.Call("doc", `{"title":"t"}`)), `list{} doc{"doc_id":3}`)
}
