package transcript_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/runtime/transcript"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/entities"
	"github.com/waymark/waymark/testdata/fixtures/loopback"
)

const marketManifest = "../../testdata/fixtures/entities/api/manifest.json"

// market runs a script against a surface with entities. Its command received checks the arguments that the API last got.
func market(t *testing.T, script, manifest string) (report string, err error) {
	f := entities.Start(t)
	f.Replies["search_orders"] = `{"orders": [{"id": 1}, {"id": 2, "customer": {"id": "77"}, "line_ids": [5, 6]}, {"id": 3, "line_ids": [7]}]}`
	f.Replies["list_lines"] = `{"items": [{"id": 8}]}`
	f.Replies["get_order"] = `{"id": 3}`
	f.Replies["list_depots"] = `[{"id": 4}]`
	url := loopback.Serve(t, f.Server)
	file := filepath.Join(t.TempDir(), "script.txtar")
	if err := os.WriteFile(file, []byte("start -url "+url+"\n"+script), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	err = transcript.Check(&out, transcript.Params{Manifest: manifest, Transports: []string{"http", "routes"}, Script: testscript.Params{
		Files: []string{file},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"received": func(ts *testscript.TestScript, _ bool, args []string) {
			if f.Received != args[0] {
				ts.Fatalf("the API received %s", f.Received)
			}
		}},
	}})
	return out.String(), err
}

func TestFollowingUses(t *testing.T) {
	const search = "call market_search_orders q=tea\n"
	const script = search + `follow -row -1 get_order
received {"order_id":3}
follow note_order note=Soon
received {"order_id":3,"note":"Soon"}
` + search + `follow -row 2 get_line
received {"order_id":3,"line_id":7}
` + search + `follow get_invoice
received {"order":"1"}
` + search + `follow get_loyalty
received {"member":77}
` + search + `follow get_order order_id=9
received {"order_id":9}
call market_query id=get_invoice args.order='"5"'
follow get_order
received {"order_id":5}
`
	for _, manifest := range []string{marketManifest, ""} {
		report, err := market(t, script, manifest)
		if err != nil {
			t.Errorf("with the manifest %q: %v\n%s", manifest, err, report)
		}
		if manifest != "" {
			caller.Contains(t, report, "took 6 of ", "of 1 moves")
		}
	}
}

func TestAUseThatCannotBeFollowed(t *testing.T) {
	const search = "call search_orders q=tea\n"
	for script, want := range map[string]string{
		search + "follow refund_order":        "order (order_id ← result.orders[*].id): get_order, list_lines",
		search + "follow get_ordr":            "cannot call get_ordr: it is neither a tool",
		search + "follow -row 3 get_order":    "there is no row 3: the rows that hold order_id ← result.orders[*].id are 0 to 2",
		search + "follow -row last get_order": `-row needs a whole number, not "last"`,
		search + "follow -row 1":              "usage: follow",
		search + "follow -use 99 get_order":   "the last answer has no uses[99]",
		search + "follow -use 0 get_line":     "uses[0] of the last answer does not name get_line",
		"call list_depots\nfollow read_one_of_the_many_figures_that_are_kept_about_a_depot_9": "more that take this depot, but follow takes only a call that is named",
	} {
		if report, err := market(t, script+"\n", marketManifest); !errors.Is(err, transcript.ErrFailed) || !strings.Contains(report, want) {
			t.Errorf("want %q, and got %v\n%s", want, err, report)
		}
	}
}
