package explore

import (
	"testing"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

func TestExamplesFillTheNeedsOfAGenericCall(t *testing.T) {
	about, err := jsontree.Parse(`{"args": {"type": "object"}, "examples": [{"other": 1}, {"crate": {"code": "A-7"}, "other": 2}]}`, 8)
	if err != nil {
		t.Fatal(err)
	}
	c := &call{tool: &tool{name: "run_op", generic: true}, args: withID("ship"), needs: []string{"args.crate.code"}}
	e := &explorer{directory: &directory{byTarget: map[target]*spec{c.target(): {id: "ship", about: &about}}}}
	if got := canonical(&e.fill(t.Context(), c, 0).args); got != `{"args":{"crate":{"code":"A-7"}},"id":"ship"}` {
		t.Errorf("it sends %s", got)
	}
}
