package probe

import (
	"encoding/json"
	"fmt"
	"testing"
	"unicode/utf8"
)

// FuzzEvents holds that a tool is found in a server-sent event, whatever comes before it.
func FuzzEvents(f *testing.F) {
	f.Add("event: message\r\n: a comment", "shop\n工")
	f.Fuzz(func(t *testing.T, before, name string) {
		quoted, _ := json.Marshal(name)
		tool := exactTools(fmt.Appendf(nil, "%s\ndata: {\"result\":{\"tools\":[{\"name\":%s,\"n\":9007199254740993}]}}\r\n\r\n", before, quoted))[name]
		if utf8.ValidString(name) && tool.Get("n").Scalar() != "9007199254740993" {
			t.Fatalf("it found %s", tool.Append(nil))
		}
	})
}
