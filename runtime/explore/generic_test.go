package explore_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/explore"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/catalog"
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
