package records

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/cmd/meridians/internal/studio"
	"github.com/waymark/waymark/generated/meridians"
	"github.com/waymark/waymark/runtime/store"
	_ "github.com/waymark/waymark/runtime/store/sqlite"
	"github.com/waymark/waymark/runtime/waymark"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func must2[A, B any](value A, _ B, err error) A { return must(value, err) }

func openStore(t *testing.T) *Store {
	db := must(store.Open(t.Context(), filepath.Join(t.TempDir(), "records.db")))
	t.Cleanup(func() { _ = db.Close() })
	return must(Open(t.Context(), db, studio.Rules{}))
}

func TestForkCarriesTheWholeRecordAndThenGoesItsOwnWay(t *testing.T) {
	s, ctx := openStore(t), t.Context()
	id := must(s.Fork(ctx, must(Sample("港口 <freight>", ""))))[0].ID
	must2(s.CreatePosition(ctx, meridians.CreatePositionArgs{RecordID: id, Stream: "demand-grows", Question: "Q?", Checks: meridians.Checks{{Mentions: "boom", Shift: 9}, {Mentions: "bust", Shift: -20}}}))
	must2(s.StageLoopMerge(ctx, meridians.StageLoopMergeArgs{RecordID: id, Stream: "supply-holds", Outcome: meridians.VerdictYes}))
	must2(s.RunLoopTutor(ctx, meridians.RunLoopTutorArgs{RecordID: id}))
	must2(s.AddDocument(ctx, meridians.AddDocumentArgs{RecordID: id, Stream: "demand-grows", Date: "2026-05-01", Title: "Boom"}))
	must2(s.ResearchRun(ctx, meridians.ResearchRunArgs{RecordID: id}))
	must2(s.AddDocument(ctx, meridians.AddDocumentArgs{RecordID: id, Stream: "demand-grows", Date: "2026-05-02", Title: "Bust"}))

	snapshot := must(s.Snapshot(ctx, id))
	fork := must(s.Fork(ctx, snapshot))[0].ID
	if again := must(s.Snapshot(ctx, fork)); fork == id || !bytes.Equal(again, snapshot) {
		t.Fatalf("fork %d of %d is\n%s\nwant\n%s", fork, id, again, snapshot)
	}
	if run := must2(s.ResearchRun(ctx, meridians.ResearchRunArgs{RecordID: fork})); run.Count != 1 {
		t.Errorf("the fork fired %d checks, want the one that was due", run.Count)
	}
	if !bytes.Equal(must(s.Snapshot(ctx, id)), snapshot) {
		t.Error("a run on the fork changed its source")
	}
}

func TestOneUnsoundSnapshotStopsTheWholeFork(t *testing.T) {
	s, good := openStore(t), must(Sample("Good", ""))
	resealed := func(change func(*content)) []byte {
		c := must(unseal(good))
		change(&c)
		return must(c.seal())
	}
	for cause, bad := range map[string][]byte{
		"digest":      bytes.Replace(good, []byte("Good"), []byte("Gold"), 1),
		"format is 2": []byte(`{"format":2,"record":[]}`),
		"end of JSON": good[:len(good)/2],
		"stream 2":    resealed(func(c *content) { c.Streams[1] = c.Streams[0] }),
		"document 3":  resealed(func(c *content) { c.Documents[2].Date = "soon" }),
		"position 1":  resealed(func(c *content) { c.Positions = []position{{Stream: "demand-grows", Question: "No trail?"}} }),
	} {
		if _, err := s.Fork(t.Context(), good, bad); !errors.Is(err, ErrUnsound) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want a refusal that mentions %q", err, cause)
		}
	}
	if n := must(s.Count(t.Context())); n != 0 {
		t.Errorf("%d records were made", n)
	}
}

func TestRecordsBelongToTheirCaller(t *testing.T) {
	s := openStore(t)
	id := must(s.Fork(waymark.WithCaller(t.Context(), waymark.Caller{ID: "first"}), must(Sample("Mine", ""))))[0].ID
	if _, err := s.Snapshot(t.Context(), id); !errors.Is(err, waymark.NotFound) {
		t.Errorf("another's snapshot: %v", err)
	}
	if _, _, err := s.RunDomainLoop(t.Context(), meridians.RunDomainLoopArgs{RecordID: id}); !errors.Is(err, waymark.NotFound) {
		t.Errorf("another's run: %v", err)
	}
	if page := must(s.ListDocuments(t.Context(), meridians.ListDocumentsArgs{Limit: 9})); len(page.Items) != 0 {
		t.Errorf("another's documents: %v", page.Items)
	}
	if page := must(s.WhatsChanged(t.Context(), meridians.WhatsChangedArgs{Limit: 9})); len(page.Items) != 0 {
		t.Errorf("another's feed: %v", page.Items)
	}
}

func FuzzUnseal(f *testing.F) {
	f.Add(must(Sample("Seed", "")))
	f.Fuzz(func(t *testing.T, data []byte) {
		if c, err := unseal(data); err == nil {
			if _, err := unseal(must(c.seal())); err != nil {
				t.Fatalf("accepted once, but not again: %v", err)
			}
		}
	})
}
