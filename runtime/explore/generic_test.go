package explore_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/explore"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/catalog"
	"github.com/waymark/waymark/testdata/fixtures/entities"
	"github.com/waymark/waymark/testdata/fixtures/loopback"
)

func TestGenericAndStagedCalls(t *testing.T) {
	f := catalog.Start(t)
	p := explore.Params{URL: loopback.Serve(t, f.Server), RequireAll: true}
	var reads, all strings.Builder
	if err := explore.Check(t.Context(), &reads, p); !errors.Is(err, explore.ErrFailed) || f.Writes.Load() != 0 {
		t.Errorf("without writes: %v after %d writes", err, f.Writes.Load())
	}
	caller.Contains(t, reads.String(), "and 2 of 5 specs", "FAIL depot_run_op scrap_crate: a write", "weigh_crate: not implemented")
	p.Writes = true
	if err := explore.Check(t.Context(), &all, p); err != nil {
		t.Error(err)
	}
	caller.Contains(t, all.String(), "reached 6 of 6 tools and 5 of 5 specs", "depot_list_crates → get_crate → scrap_crate → scrap_crate")
}

func TestUsesLeadEverywhereEvenWhenCut(t *testing.T) {
	f := entities.Start(t)
	f.Replies["search_orders"] = `{"orders": [{"id": 1}, {"id": 2, "customer": {"id": "77"}, "line_ids": [5]}]}`
	f.Replies["list_lines"] = `{"items": [{"id": 5}]}`
	f.Replies["get_order"] = `{"id": 1}`
	f.Replies["list_shops"] = `[{"slug": "main"}]`
	f.Replies["list_items"] = `{"entries": [{"type": "folder", "id": "a"}, {"type": "file", "id": "b"}]}`
	f.Replies["list_depots"] = `[{"id": 4}]`
	for writes, want := range map[bool]string{false: "missed   market_run_op cancel_order: a write", true: "reached  market_run_op cancel_order"} {
		var report strings.Builder
		if err := explore.Check(t.Context(), &report, explore.Params{URL: loopback.Serve(t, f.Server), Writes: writes, RequireAll: writes}); err != nil {
			t.Errorf("%v\n%s", err, &report)
		}
		caller.Contains(t, report.String(), want, "market_search_orders → get_line", "list_items → get_file",
			"list_depots → read_one_of_the_many_figures_that_are_kept_about_a_depot_9")
	}
}
