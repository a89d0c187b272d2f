package diff

import (
	"strings"
	"testing"
)

// rulesOf names the changes of some classes; ! marks a break.
func rulesOf(changes []Change, navigation bool) string {
	var rules []string
	for _, c := range changes {
		switch {
		case c.Class == Breaking:
			rules = append(rules, "!"+c.Rule)
		case c.Class == Compatible, navigation:
			rules = append(rules, c.Rule)
		}
	}
	return strings.Join(rules, " ")
}

func TestMachines(t *testing.T) {
	const source = `
surface: files: {S_A: "A.", S_B: "B."}
specs: a: machine: {name: "m", verb: "reset"}
machines: m: {
	file: "S_A"
	domains: [{id: "x", start: "p"}, {id: "y", start: "q"}]
	slots: ["go", "stay"]
	positions: {p: {}, q: {}, r: {}}
	rules: {p: go: {to: ["q"]}, q: go: to: ["p", "q"]}
	otherwise: blocked: "No."
}
machines: door: {start: "shut", positions: ["shut", "ajar"], triggers: ["push", "pull"], edges: shut: push: "ajar"}`
	const door = `start: "shut", positions: ["shut", "ajar"], triggers: ["push", "pull"], edges: shut: push: "ajar"`
	was := surfaceOf(t, source)
	// Each row gives an edit, the rules that it gives, and those that undoing it gives.
	for _, row := range [][4]string{
		{`machines: door: {` + door + `}`, ``, "!machine-removed", "machine-added"},
		{door, `domains: [{id: "d", start: "p"}], positions: ["p"], slots: ["s"], rules: p: s: to: "p"`, "!stepping-changed", "!stepping-changed"},
		{`file: "S_A"`, ``, "!machine-file-changed", ""},
		{`, {id: "y", start: "q"}`, ``, "!domain-removed", "!domain-added"},
		{`{id: "x", start: "p"}, {id: "y", start: "q"}`, `{id: "y", start: "q"}, {id: "x", start: "p"}`, "!ring-changed", "!ring-changed"},
		{`start: "shut"`, `start: "ajar"`, "!start-changed", "!start-changed"},
		{`, r: {}`, ``, "!position-removed", "position-added"},
		{`r: {}`, `r: final: true`, "!final-changed", "!final-changed"},
		{`, "stay"`, ``, "!slot-removed", "slot-added"},
		{`, "pull"`, ``, "!trigger-removed", "trigger-added"},
		{`"go", "stay"`, `"stay", "go"`, "!preference-changed", "!preference-changed"},
		{`"push", "pull"`, `"pull", "push"`, "", ""},
		{`{to: ["q"]}`, `{blocked: "Shut."}`, "!rule-blocked", "rule-opened"},
		{`{to: ["q"]}`, `{to: ["r"]}`, "!rule-redirected", "!rule-redirected"},
		{`{to: ["q"]}`, `{to: ["q", "r"]}`, "!rule-redirected", "!rule-redirected"},
		{`{to: ["q"]}`, `{to: ["q"], via: q: ["u", "v"]}`, "!outcome-changed", "!outcome-changed"},
		{`{to: ["q"]}`, `{to: ["q"], via: q: ["u"]}`, "machine-reworded", "machine-reworded"},
		{`["p", "q"]`, `["p", "q", "r"]`, "target-added", "!rule-redirected"},
		{`["p", "q"]`, `["q", "p"]`, "", ""},
		{`"No."`, `"Never."`, "machine-reworded", "machine-reworded"},
		{`r: {}`, `r: name: "Are"`, "machine-reworded", "machine-reworded"},
		{`name: "m"`, `name: "door"`, "!verb-changed", "!verb-changed"},
	} {
		is := surfaceOf(t, strings.Replace(source, row[0], row[1], 1))
		for i, changes := range [][]Change{Compare(was, is), Compare(is, was)} {
			if got := rulesOf(changes, false); got != row[2+i] {
				t.Errorf("%s ⇄ %s: got %q, want %q", row[0], row[1], got, row[2+i])
			}
		}
	}
	written := surfaceOf(t, strings.Replace(source, `machine: {name: "m", verb: "reset"}`, "{}", 1))
	if got := rulesOf(Compare(written, was), false); !strings.Contains(got, "handler-changed") {
		t.Errorf("a handler that became a verb gives %q", got)
	}
}

func TestGapsComeAndGo(t *testing.T) {
	was, is := surfaceOf(t, `entry: true, result: int`), surfaceOf(t, `entry: true, result: [...int]`)
	if got := rulesOf(Compare(was, is), true); !strings.Contains(got, "gap-opened") || strings.Contains(got, "gap-closed") {
		t.Errorf("a new gap gives %q", got)
	}
	if got := rulesOf(Compare(is, was), true); !strings.Contains(got, "gap-closed") || strings.Contains(got, "gap-opened") {
		t.Errorf("a mended gap gives %q", got)
	}
}
