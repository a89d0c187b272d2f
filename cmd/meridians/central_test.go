package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/cmd/meridians-central/plane"
	"github.com/waymark/waymark/cmd/meridians/internal/records"
	"github.com/waymark/waymark/generated/meridians"
	central "github.com/waymark/waymark/generated/meridians-central"
	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/waymark"
)

func TestAdoptIsAllOrNothing(t *testing.T) {
	sound, err := records.Sample("Canal tolls", "")
	if err != nil {
		t.Fatal(err)
	}
	first := central.Part{Name: "Canal tolls", Content: string(sound)}
	both := central.Parts{first, first}
	altered := central.Parts{first, {Name: "Canal tolls", Content: strings.Replace(string(sound), "rise", "fall", 1)}}
	answer := func(parts, digested central.Parts) string {
		result, err := json.Marshal(central.ExchangeAdoptResult{ListingID: 1, Title: "Canals", Version: 1, Digest: plane.Digest(digested), Parts: parts})
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprintf(`{"ok": true, "working_set": {}, "result": %s}`, result)
	}
	for name, c := range map[string]struct {
		answer  string
		want    error
		records int
	}{
		"sound":               {answer(both, both), nil, 2},
		"a part is missing":   {answer(both[:1], both), waymark.Upstream, 0},
		"a snapshot is false": {answer(altered, altered), waymark.Conflict, 0},
		"not an envelope":     {"<html>", waymark.Upstream, 0},
	} {
		t.Run(name, func(t *testing.T) {
			remote := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, c.answer) }))
			defer remote.Close()
			t.Setenv("MERIDIANS_CENTRAL_URL", remote.URL)
			t.Setenv("MERIDIANS_CENTRAL_TOKEN", "")
			db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "store.db"))
			if err != nil {
				t.Fatal(err)
			}
			defer db.Close()
			s := new(service)
			if s.Store, err = records.Open(t.Context(), db, nil); err != nil {
				t.Fatal(err)
			}
			if s.central, err = openCentral(t.Context(), db); err != nil {
				t.Fatal(err)
			}
			if _, _, err := s.ExchangeAdopt(t.Context(), meridians.ExchangeAdoptArgs{ListingID: 1}); !errors.Is(err, c.want) {
				t.Errorf("got %v, want %v", err, c.want)
			}
			if n, err := s.Count(t.Context()); err != nil || int(n) != c.records {
				t.Errorf("there are %d records (%v), want %d", n, err, c.records)
			}
		})
	}
}
