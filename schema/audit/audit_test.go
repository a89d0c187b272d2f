package audit

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark/schema/load"
	"github.com/waymark/waymark/schema/model"
)

const start = `
surface: name: "shop"
specs: [string]: {kind: *"query" | "op", summary: *"A call." | string}
`

func surface(t testing.TB, source string) *model.Surface {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "s.cue"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	s, diags, err := load.Dir(dir)
	if s == nil {
		t.Fatal(diags, err, source)
	}
	return s
}

func TestDocsExamples(t *testing.T) {
	data, err := os.ReadFile("../../docs/audit.md")
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(data), "\r\n", "\n")
	shared := regexp.MustCompile("(?s)```cue\n(.*?)```").FindStringSubmatch(page)[1]
	missing := Rules()
	for _, m := range regexp.MustCompile("(?s)### `(.*?)`.*?```diff\n(.*?)```").FindAllStringSubmatch(page, -1) {
		without := func(mark byte) []Finding {
			source := ""
			for line := range strings.Lines(m[2]) {
				if line[0] != mark {
					source += line[1:]
				}
			}
			return Check(surface(t, source+shared))
		}
		if got := without('+'); !slices.ContainsFunc(got, func(f Finding) bool { return f.Rule == m[1] && f.Mend != "" }) {
			t.Errorf("%s: the failing example gives %v", m[1], got)
		}
		if got := without('-'); len(got) > 0 {
			t.Errorf("%s: the mended example gives %v", m[1], got)
		}
		missing = slices.DeleteFunc(missing, func(id string) bool { return id == m[1] })
	}
	if len(missing) > 0 {
		t.Errorf("no example of %v", missing)
	}
}

func TestSuggestedMoveMends(t *testing.T) {
	const sources = start + `
#Sku: string
#Order: {id: int, line: code: #Sku}
specs: all_users: {entry: true, page: of: {id: int, name: string}}
specs: browse: {entry: true, page: of: #Order}
specs: peek: {entry: true, result: "order-no": id: int}
`
	for spec, want := range map[string]string{
		`pay_order: {kind: "op", args: id: int}`:      `id: "result.items[0].id"}} to the nextMoves of browse`,
		`greet: args: user_id: int`:                   `user_id: "result.items[0].id"}} to the nextMoves of all_users`,
		`stock: args: "the-item": #Sku`:               `"the-item": "result.items[0].line.code"`,
		`pay_order: {after: ["peek"], args: id: int}`: `id: "result.order-no.id"}} to the nextMoves of peek`,
	} {
		source := sources + "specs: " + spec + "\n"
		got := Check(surface(t, source))
		if len(got) != 1 || !strings.Contains(strings.Split(got[0].Mend, ", or ")[0], want) {
			t.Fatalf("%s: got %+v", spec, got)
		}
		m := regexp.MustCompile(`^add (.*?) to the nextMoves of (\w+)`).FindStringSubmatch(got[0].Mend)
		if got := Check(surface(t, fmt.Sprintf("%sspecs: %s: nextMoves: [%s]", source, m[2], m[1]))); len(got) > 0 {
			t.Errorf("after pasting %s: %v", m[1], got)
		}
	}
}

func TestSubjects(t *testing.T) {
	const home = "\nspecs: home: entry: true\n"
	for source, want := range map[string]string{
		`specs: home: result: {m: {[string]: [...[...int]]}, u: {k: "a", x: [...int]} | {k: "b"}}`: "result.m[*] result.m[*][*] result.u.x",
		`specs: later: {planned: true, result: [...int]}`:                                          "",
		`specs: home: nextMoves: [{query: "get", args: id: 1}], specs: get: args: id: int`:         "",
		`specs: home: nextMoves: [{query: "get"}], specs: get: args: {id: int, a_id: int, b_id?: int}
		 surface: workingSet: id: int`: "a_id",
		`specs: home: nextMoves: [{query: "get"}]
		 specs: get: {args: id: int, nextMoves: [{query: "get", bind: id: "args.id"}]}`: "id",
		"specs: home: args: {\n// From shop_a.\nq?: string}":                                     "shop_a",
		`specs: home: {result: n: int, say: "{result.n, plural, other {试试shop_b。}}"}`:            "shop_b",
		`specs: home: summary: "See /x/shop_a, shop_b.json, shop_* or workshop_c in shop_home."`: "",
		`surface: toolPrefix: "", specs: get_cart: entry: true
		 specs: home: summary: "Call old_name or get_carts, get_cart for a list_price; call home."`: "get_carts old_name",
		`surface: waivers: [{rule: "unbounded-list", subject: "result.a", reason: "Few."}]
		 specs: home: result: {a: [...int], b: [...int]}`: "result.b",
	} {
		var got []string
		for _, f := range Check(surface(t, start+source+home)) {
			got = append(got, fmt.Sprintf("%q", f.Subject))
		}
		if fmt.Sprint(got) != fmt.Sprintf("%q", strings.Fields(want)) {
			t.Errorf("%s\ngot %v, want %s", source, got, want)
		}
	}
}

func TestBaselineReadsBOM(t *testing.T) {
	b, err := ParseBaseline("f", []byte("\ufeffwaymark baseline 1\r\n{\"rule\":\"no-entry\"}"))
	if err != nil || b.Len() != 1 {
		t.Fatal(b, err)
	}
}

// BenchmarkAudit reports the audit's time as a share of loading, for 1,000 specs with 5,000 moves.
func BenchmarkAudit(b *testing.B) {
	for _, name := range []string{"plain", "after"} {
		var source strings.Builder
		source.WriteString("surface: name: \"big\"\n#Item: {id: int & >=1, title: string}\nspecs: get_0: entry: true\n")
		for i := range 1000 {
			fmt.Fprintf(&source, `specs: get_%d: {kind: "query", summary: "Read an item.", args: id: int, result: #Item, `, i)
			if name == "after" && i > 0 { // all differ, and half of them hold, which takes the longest search
				fmt.Fprintf(&source, `after: ["get_%d", "get_%d"], `, i%2*(i+500)%1000, i%999+1)
			}
			source.WriteString("nextMoves: [")
			for _, to := range []int{i + 1, i + 2, i + 3, i*7 + 5, i*31 + 11} {
				fmt.Fprintf(&source, `{query: "get_%d", bind: id: "result.id"},`, to%1000)
			}
			source.WriteString("]}\n")
		}
		b.Run(name, func(b *testing.B) {
			var loading, auditing time.Duration
			for b.Loop() {
				began := time.Now()
				s := surface(b, source.String())
				loading += time.Since(began)
				began = time.Now()
				Check(s)
				auditing += time.Since(began)
			}
			b.ReportMetric(100*auditing.Seconds()/loading.Seconds(), "%-of-load")
		})
	}
}

func TestAScopeMendOpensASpecToNobodyNew(t *testing.T) {
	for _, test := range []struct{ scopes, mend string }{
		{`scopes: {list: {}, purge: {}}`, `list "list" in the includes of the scope purge`},
		{`scopes: {list: includes: ["purge"], purge: {}}`, `give it scope: "list"`},
	} {
		findings := Check(surface(t, start+test.scopes+`
specs: home: {entry: true, scope: "list", nextMoves: [{op: "purge"}]}
specs: purge: {kind: "op", scope: "purge", nextMoves: []}
`))
		i := slices.IndexFunc(findings, func(f Finding) bool { return f.Rule == RuleUnreachableInScope })
		if i < 0 || !strings.Contains(findings[i].Mend, test.mend) {
			t.Errorf("with %s, no mend says %s: %v", test.scopes, test.mend, findings)
		}
	}
}
