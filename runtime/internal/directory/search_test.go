package directory

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/internal/generic"
	"github.com/waymark/waymark/runtime/internal/manifest"
	"github.com/waymark/waymark/runtime/internal/navigation"
	"github.com/waymark/waymark/runtime/internal/search"
)

// directoryOf lists all the specs of a manifest, given as its members specs and $defs.
func directoryOf(t *testing.T, members string) *Directory {
	m, err := manifest.Parse(manifest.File, []byte(`{"format": 1, "languages": ["en"], `+members+`}`))
	if err != nil {
		t.Fatal(err)
	}
	s := Surface{Name: "s", Languages: m.Languages, Manifest: func() (*manifest.Manifest, error) { return m, nil }}
	for _, spec := range m.Specs {
		s.Listed = append(s.Listed, spec.ID)
	}
	return New(s)
}

// tenFrom pages ten rows at a time, and keeps the position of the following page.
type tenFrom struct{ position string }

func (p *tenFrom) Page() (int, string) { return 10, p.position }
func (p *tenFrom) NextPage(_ int, next string) (bool, string) {
	p.position = next
	return next != "", next
}

func searchIDs(t *testing.T, d *Directory, asker Asker, q string, pager Pager) (ids []string, size int) {
	t.Helper()
	a, err := d.Search(asker, generic.OpsArgs{Q: &q}, pager)
	var page struct{ Items []struct{ ID string } }
	if err != nil || json.Unmarshal(a.Result, &page) != nil {
		t.Fatalf("%q gave %s (%v)", q, a.Result, err)
	}
	for _, row := range page.Items {
		ids = append(ids, row.ID)
	}
	return ids, len(a.Result)
}

func TestWhatASpecIsFoundBy(t *testing.T) {
	d := directoryOf(t, `"specs": [
		{"id": "a", "kind": "query", "description": {"en": "Tells the tonnage."}, "upstream": {"path": "/harbours"}},
		{"id": "b", "kind": "query", "args": {"properties": {"by": {"description": "The courier.", "enum": ["barge"]}, "cursor": {}}}},
		{"id": "c", "kind": "query", "result": {"properties": {"items": {"items": {"$ref": "#/$defs/Crate"}}}}},
		{"id": "d", "kind": "query", "summary": {"en": "Give the weight."}}],
		"$defs": {"Crate": {"properties": {"net_weight": {}, "inside": {"$ref": "#/$defs/Crate"},
			"owner": {"anyOf": [{"properties": {"phone": {"properties": {"prefix": {}}}}}]}}}}`)
	for q, want := range map[string]string{
		"tonnage": "a", "harbour": "a", "courier": "b", "barges": "b", "phone": "c", "weight": "d c", "prefix": "", "cursor": "",
	} {
		if ids, _ := searchIDs(t, d, clerk, q, &tenFrom{}); strings.Join(ids, " ") != want {
			t.Errorf("%q found %v, want %q", q, ids, want)
		}
	}
}

// crates is a guide in which every spec needs a crate, which the first yields.
type crates struct{ navigation.Guide }

func (crates) Ties(string) search.Ties {
	return search.Ties{Takes: []string{"crate"}, Needs: []string{"crate"}}
}
func (crates) From(string, bool, navigation.MayCall) map[string][]string {
	return map[string][]string{"crate_id": {"weigh_0"}}
}

func TestAPageOfATaskIsFilledBySize(t *testing.T) {
	const count, task = 60, "weigh the crate from Oslo"
	var specs []string
	for i := range count {
		specs = append(specs, fmt.Sprintf(`{"id": "weigh_%d", "kind": "query", "summary": {"en": "Weigh a crate on the scales at the gate of the yard."}}`, i))
	}
	d := directoryOf(t, `"specs": [`+strings.Join(specs, ",")+`]`)
	asker := clerk
	asker.Guide, asker.AnyLimit = crates{}, true

	var all []string
	for pager := (&tenFrom{}); len(all) == 0 || pager.position != ""; {
		ids, size := searchIDs(t, d, asker, task, pager)
		if size > pageBytes || pager.position != "" && len(ids) <= 10 {
			t.Fatalf("a page has %d rows in %d bytes", len(ids), size)
		}
		all = append(all, ids...)
	}
	if slices.Sort(all); len(all) != count || len(slices.Compact(all)) != count {
		t.Errorf("the pages hold %v, want each spec once", all)
	}
	if ids, _ := searchIDs(t, d, asker, "weigh_41", &tenFrom{}); len(ids) != 10 || ids[0] != "weigh_41" {
		t.Errorf("an id found %v, want ten rows with that spec first", ids)
	}
	asker.AnyLimit = false
	if ids, _ := searchIDs(t, d, asker, task, &tenFrom{}); len(ids) != 10 {
		t.Errorf("a limit of ten gave %d rows", len(ids))
	}
}
