package wire_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/wire"
	"github.com/waymark/waymark/testdata/fixtures/caller"
)

func TestWhatIsReadOfAReplyOutlivesItsBuffer(t *testing.T) {
	buffer := []byte(`{"kind":"dot","name":"ada","key":{"free":true}}`)
	reply := caller.Must(jsontree.Scan(jsontree.View(buffer), 2))
	var kind, name string
	var rest map[string]json.RawMessage
	wire.Tolerate(&reply, func(v wire.Value) {
		kind = v.Variant("kind", "dot")
		o := v.Object()
		o.Required("kind")
		name = o.Required("name").String()
		for key, item := range wire.EachEntry(&rest, o) {
			rest[key] = item.JSON()
		}
	})
	clear(buffer)
	if got := fmt.Sprintf("%s %s %s", kind, name, rest); got != `dot ada map[key:{"free":true}]` {
		t.Errorf("got %q", got)
	}
}
