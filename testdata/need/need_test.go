package need_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark/testdata/need"
)

// verdict records how a test would have ended.
type verdict string

func (v *verdict) Skip(args ...any)  { *v = verdict("skip: " + fmt.Sprint(args...)) }
func (v *verdict) Fatal(args ...any) { *v = verdict("fail: " + fmt.Sprint(args...)) }

func TestAnUnmetNeedSkipsUnlessItIsRequired(t *testing.T) {
	for required, ending := range map[string]string{"": "skip", "1": "fail"} {
		t.Setenv("WAYMARK_REQUIRE_TOOLS", required)
		var file, program, met verdict
		need.Shared(&file, "no/such.json")
		need.Program(&program, "no-such-program")
		if !strings.HasPrefix(string(file), ending+": needs ../shared/no/such.json") ||
			!strings.HasPrefix(string(program), ending+": needs no-such-program on PATH") {
			t.Errorf("want each to %s, got %q and %q", ending, file, program)
		}
		if path := need.Program(&met, "no-such-program", "go"); path == "" || met != "" {
			t.Errorf("a need that is met gave the path %q and the verdict %q", path, met)
		}
	}
}
