package wire_test

import (
	"fmt"
	"testing"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/wire"
	"github.com/waymark/waymark/testdata/fixtures/caller"
)

// order has a decoder like those that are generated.
type order struct {
	id    int64
	state string
	lines []int64
}

func (r *order) decode(v wire.Value) {
	o := v.Object()
	r.id = o.Required("id").Int(wire.Min(1))
	r.state = o.Default("state", `"open"`).String()
	if lines, ok := o.Optional("lines"); ok {
		for i, line := range wire.Items(&r.lines, lines) {
			r.lines[i] = line.Int()
		}
	}
	o.Close()
}

func TestAnAnswerMayComeFromANewerServer(t *testing.T) {
	for text, want := range map[string]string{
		`{"id":0,"new":true}`:     "{0 open []} <nil>",
		`{"state":"shut"}`:        "{0 shut []} <nil>",
		`{"id":1,"lines":[2,{}]}`: "{1 open [2 0]} lines[1]: expected an integer, got an object of length 0",
	} {
		var got order
		if err := wire.Unmarshal([]byte(text), got.decode); fmt.Sprint(got, err) != want {
			t.Errorf("%s: got %v %v, want %s", text, got, err, want)
		}
		if faults(text, "en", got.decode) == "" {
			t.Errorf("%s is accepted as arguments too", text)
		}
	}
	if wire.Unmarshal([]byte(`{"id":`), new(order).decode) == nil {
		t.Error("broken JSON is accepted")
	}
}

func TestDefaults(t *testing.T) {
	var got order
	if wire.Defaults(got.decode); fmt.Sprint(got) != "{0 open []}" {
		t.Errorf("got %v", got)
	}
}

func TestAReplyTellsAZeroFromAValueThatNeverCame(t *testing.T) {
	root := caller.Must(jsontree.Parse(`{"id":"seven","lines":[0,"x"]}`, jsontree.MaxDepth))
	var got order
	reply := wire.Tolerate(&root, got.decode)
	lines := reply.Key("lines")
	came := fmt.Sprint(reply.Key("id").Exists(), lines.Index(0).Exists(), lines.Index(1).Exists(), lines.Index(2).Exists(), reply.Key("no").Key("such").Exists())
	if fmt.Sprint(got) != "{0 open [0 0]}" || came != "false true false false false" {
		t.Errorf("read %v, and what came is %s", got, came)
	}
}
