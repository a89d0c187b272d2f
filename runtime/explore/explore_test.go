package explore

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// TestMain lets the test binary stand in for a server on stdio.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "shop" {
		_ = (&shop{fault: os.Args[2]}).server().Run(context.Background(), &mcp.StdioTransport{})
		return
	}
	m.Run()
}

func TestIntegersAreExactOnStdio(t *testing.T) {
	for fault, want := range map[string]string{"": "reached 3 of 7 tools", "off by one": "(output-schema)"} {
		var out strings.Builder
		err := Check(t.Context(), &out, Params{Command: []string{os.Args[0], "shop", fault}})
		if (err == nil) != (fault == "") || !strings.Contains(out.String(), want) {
			t.Errorf("with %q: %v\n%s", fault, err, &out)
		}
	}
}

func exploreShop(t *testing.T, s *shop, p Params) report {
	t.Helper()
	p.URL, p.JSON = s.serve(t), true
	var out bytes.Buffer
	err := Check(t.Context(), &out, p)
	var r report
	if json.Unmarshal(out.Bytes(), &r) != nil || errors.Is(err, ErrFailed) == r.OK {
		t.Fatalf("%v\n%s", err, &out)
	}
	return r
}

func summary(outcomes []outcome) string {
	var words []string
	for _, o := range outcomes {
		words = append(words, strings.TrimSpace(target{o.Tool, o.Part}.String()+" "+o.Why))
	}
	return strings.ReplaceAll(strings.Join(words, ", "), "shop_", "")
}

func TestPlantedFaults(t *testing.T) {
	for fault, want := range map[string]string{
		"": "", "picky": "", "not_found": "", "large by right": "", "changing": "",
		"no entry": "no-entry", "invalid": "invalid-affordance", "bad binding": "invalid-affordance",
		"unknown": "unknown-tool", "forbidden": "forbidden-tool", "internal": "internal", "drops": "no-answer",
		"off by one": "output-schema", "large": "oversized",
		"two faces": "malformed-envelope", "stray next": "malformed-envelope", "no continuation": "malformed-envelope",
		"ignores cursor": "cursor-repeats", "overlaps": "rows-repeated", "skips": "rows-lost", "ends early": "rows-lost",
	} {
		for _, generic := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s generic=%t", fault, generic), func(t *testing.T) {
				var rules []string
				for _, f := range exploreShop(t, &shop{fault: fault, generic: generic}, Params{Writes: true}).Failures {
					rules = append(rules, f.Rule)
					if f.Rule != "no-entry" && f.Way[0].Tool != "shop_home" {
						t.Errorf("the way to %s is %v", f.Rule, f.Way)
					}
				}
				if got := strings.Join(rules, " "); got != want {
					t.Errorf("got %q, want %q", got, want)
				}
			})
		}
	}
}

func TestOnlyReadsUnlessTold(t *testing.T) {
	for generic, want := range map[bool]string{
		false: "get, home, list / add write, hidden never-offered, plan not-implemented, wipe write",
		true:  "home, query get, query list / hidden never-offered, query plan not-implemented, run_op add write, run_op wipe write",
	} {
		s := &shop{generic: generic}
		r := exploreShop(t, s, Params{})
		if got := summary(r.Reached) + " / " + summary(r.Unreached); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		if slices.ContainsFunc(s.calls, func(spec string) bool { return kinds[spec] != "query" }) || r.Calls != len(s.calls) {
			t.Errorf("counted %d calls, and sent %v", r.Calls, s.calls)
		}
	}
}

func TestDestructiveCallsComeLastAndAreConfirmed(t *testing.T) {
	for _, generic := range []bool{false, true} {
		s := &shop{generic: generic}
		r := exploreShop(t, s, Params{Writes: true, RequireAll: true})
		before, after, found := strings.Cut(strings.Join(s.calls, " "), "wipe wipet")
		if !found || !strings.Contains(before, "add home") || strings.Contains(before+after, "wipe") || strings.Contains(after, "add") {
			t.Errorf("sent %v", s.calls)
		}
		if len(r.Failures) != 1 || r.Failures[0].Rule != "not-reached" || r.Failures[0].Tool != "shop_hidden" {
			t.Errorf("%d failures, with unreached %s", len(r.Failures), summary(r.Unreached))
		}
	}
}

func TestBounds(t *testing.T) {
	for _, most := range []int{1, 4, 12} {
		s := &shop{}
		if r := exploreShop(t, s, Params{MaxCalls: most}); len(s.calls) != most || !r.OK || !strings.Contains(r.Stopped, "--max-calls") {
			t.Errorf("with at most %d calls it sent %v and stopped %q", most, s.calls, r.Stopped)
		}
	}
	if r := exploreShop(t, &shop{fault: "slow"}, Params{Timeout: 2 * time.Second, Writes: true}); !r.OK || !strings.Contains(r.Stopped, "--timeout") {
		t.Errorf("a slow server had %d failures, and it stopped %q", len(r.Failures), r.Stopped)
	}
}

func TestACallThatHangsFails(t *testing.T) {
	r := exploreShop(t, &shop{fault: "hangs"}, Params{Timeout: time.Second})
	if len(r.Failures) != 1 || r.Failures[0].Rule != "hung-call" || r.Failures[0].Tool != "shop_get" {
		t.Errorf("%d failures, and it stopped %q", len(r.Failures), r.Stopped)
	}
}

func TestAnInterruptedRunGivesNoVerdict(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	var out strings.Builder
	if err := Check(ctx, &out, Params{URL: (&shop{fault: "hangs"}).serve(t)}); err == nil || errors.Is(err, ErrFailed) || out.Len() > 0 {
		t.Errorf("%v\n%s", err, &out)
	}
}

func TestAFailureShowsItsWayAndMend(t *testing.T) {
	var out strings.Builder
	err := Check(t.Context(), &out, Params{URL: (&shop{fault: "invalid"}).serve(t)})
	const want = `
FAIL shop_get: shop_list offered a call that was refused with invalid_argument: No. (invalid-affordance)
  1. shop_home {"shelf":9007199254740993}
  2. shop_list {}
  3. shop_get {"n":0}
  mend: bind a value`
	if !errors.Is(err, ErrFailed) || !strings.Contains(out.String(), want) {
		t.Errorf("%v\n%s", err, &out)
	}
}
