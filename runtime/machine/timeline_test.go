package machine_test

import (
	"encoding/json"
	"testing"

	"github.com/waymark/waymark/testdata/fixtures/caller"
)

func TestATimelinesCursorStaysWithItsRun(t *testing.T) {
	onEachStore(t, func(f fixture) {
		steps := func(count int) {
			for range count {
				f.Call("step", `{"slot":"jog"}`)
			}
		}
		steps(3)
		moves := f.Call("timeline", `{"limit":2}`).Affordances
		next := string(moves[len(moves)-1].Args)
		f.Call("create", `{}`)
		steps(5)
		caller.Contains(f.TB, string(f.expect("timeline", next, "session_id steps has_more", "1 3 false").Result), `"items":[{"number":3,`)

		f.Call("switch", `{"session_id":1}`)
		f.Call("rewind", `{}`)
		f.expect("timeline", next, "items", "[]")
		const rewound = "conflict: Run 1 has been rewound past the steps that were already read. Read its timeline again from the first page."
		f.Call("rewind", `{}`)
		f.expect("timeline", next, "", rewound)
		steps(3)
		f.expect("timeline", next, "", rewound)

		released := caller.Must(f.track.Answer(f.Ctx, "timeline", json.RawMessage(`{"limit":1,"cursor":"2"}`)))
		caller.Contains(f.TB, string(released), `"items":[{"number":3,`)
	})
}
