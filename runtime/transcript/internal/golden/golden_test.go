package golden

import (
	"regexp"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/transcript/internal/value"
)

func take(masks *Masks, answer string) string {
	r := Record{Masks: masks}
	r.Add("tool", nil, new(value.Word(answer)), func(a *jsontree.Node) bool { return a.Get("tool").Text == "erase" })
	return r.Take()
}

func TestMasksKeepWhichValuesAreTheSame(t *testing.T) {
	masks := NewMasks()
	masks.Members("id", "parent_ids")
	masks.Patterns = append(masks.Patterns, regexp.MustCompile(`\d+ms`))
	got := take(masks, `{"say": "已建ab12，not xab12, 2 of them in 31ms at 2026-01-02T03:04:05.6+08:00",
		"result": {"id": "ab12", "parent_ids": [2, "ab12"], "count": 2, "nextCursor": ""}}`)
	want := `> tool
{
  "say": "已建<id:1>，not xab12, 2 of them in <masked> at <time>",
  "result": {"id": "<id:1>", "parent_ids": [<id:2>, "<id:1>"], "count": 2, "nextCursor": ""}
}
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	masks.KeepTimes = true
	if got := take(masks, `{"id": 2, "at": "2026-01-02T03:04:05Z"}`); !strings.Contains(got, "<id:2>") || !strings.Contains(got, "2026") {
		t.Errorf("a later golden is\n%s", got)
	}
}

func TestTheRoutesReadAsMCPDoes(t *testing.T) {
	routes := take(NewMasks(), `{"affordances": [{"http": {}}, {"tool": "erase", "http": {}}, {"tool": "read", "http": {}}], "next_action": {"http": {}}}`)
	mcp := take(NewMasks(), `{"affordances": [{"tool": "erase"}, {"tool": "read"}], "next_action": {"tool": "read"}}`)
	if routes != mcp {
		t.Errorf("on the routes\n%son MCP\n%s", routes, mcp)
	}
}
