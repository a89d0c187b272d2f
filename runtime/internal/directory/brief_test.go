package directory

import (
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/internal/manifest"
)

func TestAHugeOrEndlessSchemaIsDescribedBriefly(t *testing.T) {
	var wide []string
	for i := range 400 {
		wide = append(wide, fmt.Sprintf(`"option_%d":{"$ref":"#/$defs/Tree","description":"%s"}`, i, strings.Repeat("很长", 200)))
	}
	properties := strings.Join(wide, ",")
	file := `{"format":1,"languages":["en"],"specs":[{"id":"plant","kind":"op","result":{"$ref":"#/$defs/Loop"},
		"args":{"type":"object","required":["option_399"],"properties":{` + properties + `}}}],
		"$defs":{"Tree":{"type":"object","properties":{` + properties + `}},"Loop":{"type":"array","items":{"$ref":"#/$defs/Loop"}}}}`
	d := New(Surface{Name: "garden", Listed: []string{"plant"}, Manifest: func() (*manifest.Manifest, error) { return manifest.Parse("test", []byte(file)) }})
	const frame = 500
	asker := clerk
	asker.Lean, asker.Frame = true, func(Answer) int { return frame }
	expect := func(want string) func(Answer, error) {
		return func(a Answer, err error) {
			t.Helper()
			if err != nil || len(a.Result)+frame > briefBytes || !strings.Contains(string(a.Result), want) {
				t.Errorf("want %s within the limit, and got %d bytes: %s %v", want, len(a.Result), a.Result, err)
			}
		}
	}
	expect(`"properties":{"option_399":{"$ref":"#/$defs/Tree"`)(d.DescribeSpec(asker, "plant", nil))
	expect(`"more_args":`)(d.DescribeSpec(asker, "plant", nil))
	expect(` more"`)(d.DescribeType(asker, "Tree", nil))
	expect(` more"`)(d.DescribePath(asker, "plant", "args.option_1.option_2", nil))
	expect(`"Loop"`)(d.DescribePath(asker, "plant", "result", nil))
}
