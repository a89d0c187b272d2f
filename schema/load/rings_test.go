package load_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/load"
	"github.com/waymark/waymark/schema/model"
)

// loadRing loads a spec that answers with #T0, one of n types. Each has a field pJ for each type #TJ that holds says it has.
func loadRing(t *testing.T, n int, field string, holds func(i, j int) bool, extra string) (*model.Surface, diag.List) {
	t.Helper()
	var text strings.Builder
	text.WriteString(`surface: name: "s", specs: a: {kind: "query", summary: "A.", result: #T0}` + "\n" + extra + "\n")
	for i := range n {
		fmt.Fprintf(&text, "#T%d: {\nid: int\nkind: \"t%[1]d\"\n", i)
		for j := range n {
			if holds(i, j) {
				fmt.Fprintf(&text, "// Leads on.\n"+field+"\n", j)
			}
		}
		text.WriteString("}\n")
	}
	surface, diags, err := load.Files(map[string][]byte{"s.cue": []byte(text.String())})
	if err != nil {
		t.Fatal(err)
	}
	return surface, diags
}

func everyOther(i, j int) bool { return i != j }

// Two types are evaluated by CUE as they stand, and the larger graphs only once their references are deferred.
func TestTypesThatHoldEachOther(t *testing.T) {
	describe := func(f *model.Field) string {
		text := fmt.Sprintf("%s optional=%t null=%t default=%s doc=%q line=%d", f.Type.Kind, f.Optional, f.Type.Nullable, f.Default, f.Doc, f.Type.Pos.Line)
		if f.Type.Def != nil {
			text += " #" + f.Type.Def.Name
		}
		return text + fmt.Sprint(" closed=", f.Type.Base().Elem == nil, " variants=", len(f.Type.Base().Variants))
	}
	for _, field := range []string{
		"p%d?: #T%[1]d | null", "p%d: null | (#T%[1]d)", "p%d!: #T%[1]d | null", "p%d: *null | #T%[1]d",
		`p%d?: #T%[1]d | {kind: "none"}`,
	} {
		small, diags := loadRing(t, 2, field, everyOther, "")
		if small == nil {
			t.Fatalf("%s: %v", field, diags)
		}
		want := describe(small.Specs[0].Result.Field("p1"))
		for n, holds := range map[int]func(i, j int) bool{
			6: everyOther, 20: everyOther,
			40:  func(i, j int) bool { return j == i+1 || j == i+2 },
			300: func(i, j int) bool { return j == (i+1)%300 },
		} {
			if large, diags := loadRing(t, n, field, holds, ""); large == nil {
				t.Errorf("%d types with %s: %.300v", n, field, diags)
			} else if got := describe(large.Specs[0].Result.Field("p1")); got != want {
				t.Errorf("%d types with %s:\n got %s\nwant %s", n, field, got, want)
			}
		}
	}
}

func TestExamplesAreCheckedThroughARing(t *testing.T) {
	const spec = `specs: b: {kind: "op", summary: "B.", args: t: #T0, examples: [{t: {id: 1, kind: "t0", p1: {id: "x", kind: "t1", p2: null}}}]}`
	if _, diags := loadRing(t, 6, "p%d?: #T%[1]d | null", everyOther, spec); len(diags) != 1 || !strings.Contains(diags[0].Message, "t.p1.id") {
		t.Error(diags)
	}
}

func TestRingsThatAreWrongAreToldSo(t *testing.T) {
	for field, want := range map[string]string{
		"p%d: #T%[1]d":                    "without end",
		"p%d?: #T%[1]d | string":          "mixes string and struct",
		"p%d?: #T%[1]d & {id: >0} | null": "with nothing added",
	} {
		if _, diags := loadRing(t, 7, field, everyOther, ""); len(diags) == 0 || !strings.Contains(diags[0].Message, want) {
			t.Errorf("%s: got %.300v, want %s", field, diags, want)
		}
	}
}

// The two types that name each other make CUE evaluate the package without sharing.
func TestRequiredFieldsBesideACycle(t *testing.T) {
	const cycle = `#P: {c?: #C}, #C: {p: #P}, specs: b: {kind: "query", summary: "B.", result: #C}`
	if surface, diags := loadRing(t, 30, "p%d: #T%[1]d", func(i, j int) bool { return j == i+1 || j == i+2 }, cycle); surface == nil {
		t.Error(diags)
	}
}

func TestRequiredFieldsForwardAndOptionalOnesBack(t *testing.T) {
	const n = 25
	var back strings.Builder
	for i := range n {
		for j := range i {
			fmt.Fprintf(&back, "#T%d: p%d?: #T%[2]d\n", i, j)
		}
	}
	if surface, diags := loadRing(t, n, "p%d: #T%[1]d", func(i, j int) bool { return j > i }, back.String()); surface == nil {
		t.Errorf("%.300v", diags)
	}
}
