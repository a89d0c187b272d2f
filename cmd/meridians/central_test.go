package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/cmd/meridians-central/plane"
	"github.com/waymark/waymark/cmd/meridians/internal/records"
	"github.com/waymark/waymark/generated/meridians"
	central "github.com/waymark/waymark/generated/meridians-central"
	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/transcript"
	"github.com/waymark/waymark/runtime/waymark"
)

// TestRemoteCentral runs the central plane's transcripts again with that plane
// in a process of its own, along with those that need one.
func TestRemoteCentral(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "meridians-central.exe")
	if out, err := exec.Command("go", "build", "-o", binary, "../meridians-central").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	scripts, err := filepath.Glob("../../testdata/meridians/central_*.txtar")
	if err != nil || len(scripts) == 0 {
		t.Fatalf("found no scripts: %v", err)
	}
	transcript.Run(t, transcript.Params{
		Package:    ".",
		Transports: []string{"http"},
		Script: testscript.Params{
			Files: append(scripts, "../../testdata/meridians-central/relayed"),
			Setup: func(env *testscript.Env) error { return useRemoteCentral(env, binary) },
		},
	})
}

// useRemoteCentral points a script at a seeded central plane, through a proxy that logs each request.
func useRemoteCentral(env *testscript.Env, binary string) error {
	target, err := serveCentral(env, binary)
	if err != nil {
		return err
	}
	requests, err := os.Create(filepath.Join(env.WorkDir, "requests"))
	if err != nil {
		return err
	}
	forward := httputil.NewSingleHostReverseProxy(target)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintln(requests, r.Method, r.URL.Path, r.Header.Get("Authorization"))
		forward.ServeHTTP(w, r)
	}))
	env.Defer(func() {
		proxy.Close()
		requests.Close()
	})
	env.Setenv("MERIDIANS_CENTRAL_URL", proxy.URL)
	env.Setenv("MERIDIANS_CENTRAL_TOKEN", "test-token-of-local-desk")
	return nil
}

func serveCentral(env *testscript.Env, binary string) (*url.URL, error) {
	var tokens []string
	for caller, scope := range map[string]string{
		"local-desk": "director", "atlas-desk": "director", "harbour-desk": "director", "ledger-desk": "admin", "tundra-desk": "owner",
	} {
		tokens = append(tokens, fmt.Sprintf(`{"token": "test-token-of-%s", "caller": %[1]q, "scopes": [%q]}`, caller, scope))
	}
	file := filepath.Join(env.WorkDir, "central-tokens.json")
	if err := os.WriteFile(file, []byte(`{"format": 1, "tokens": [`+strings.Join(tokens, ",")+`]}`), 0o600); err != nil {
		return nil, err
	}
	seed, server := exec.Command(binary, "seed"), exec.Command(binary, "serve", "--addr", "127.0.0.1:0")
	seed.Env = []string{"MERIDIANS_CENTRAL_STORE=" + filepath.Join(env.WorkDir, "central.db"), "MERIDIANS_CENTRAL_TOKENS=" + file}
	server.Env = seed.Env
	if out, err := seed.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, out)
	}
	log, err := server.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, err
	}
	env.Defer(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	var said string
	for lines := bufio.NewScanner(log); lines.Scan(); said += lines.Text() + "\n" {
		if _, address, ok := strings.Cut(lines.Text(), " url="); ok {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return url.Parse(address)
		}
	}
	return nil, fmt.Errorf("meridians-central did not start:\n%s", said)
}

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
