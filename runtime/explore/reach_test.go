package explore

import (
	"slices"
	"strings"
	"testing"
)

func TestExamplesFillNeedsBeforeMadeUpValues(t *testing.T) {
	for fault, want := range map[string]string{"wants the example": `{"n":1,"title":"Tea"}`, "stale example": ""} {
		r := exploreShop(t, &shop{fault: fault}, Params{Writes: true})
		i := slices.IndexFunc(r.Reached, func(o outcome) bool { return o.Tool == "shop_add" })
		if i < 0 {
			t.Fatalf("%s: missed %s", fault, summary(r.Unreached))
		}
		last := r.Reached[i].Way[1]
		args := strings.Join(strings.Fields(string(last.Args)), "")
		if want != "" && (args != want || last.MadeUp != nil || len(last.FromExample) != 1) || want == "" && len(last.MadeUp) != 1 {
			t.Errorf("%s: sent %s, with %v made up", fault, args, last.MadeUp)
		}
	}
}

func TestOnlyAWriteThatWasHeldBackIsMendedByWrites(t *testing.T) {
	for _, writes := range []bool{false, true} {
		r := exploreShop(t, &shop{fault: "picky"}, Params{Writes: writes, RequireAll: true})
		if len(r.Failures) < 2 {
			t.Fatalf("missed only %s", summary(r.Unreached))
		}
		for _, f := range r.Failures {
			if f.Mend == "" || strings.Contains(f.Mend, "--writes") != (!writes && f.Tool != "shop_hidden") {
				t.Errorf("with writes %t, the mend for %s is %q", writes, f.Tool, f.Mend)
			}
		}
	}
}

func TestReach(t *testing.T) {
	for _, c := range []struct {
		p        Params
		ok, warn bool
	}{
		{Params{}, true, false}, // 3 of the 6 that are implemented
		{Params{MaxCalls: 1}, true, true},
		{Params{MinReach: 0.5}, true, false},
		{Params{MinReach: 0.51}, false, false},
		{Params{MinReach: 0.8, Writes: true}, true, false},
	} {
		r := exploreShop(t, &shop{}, c.p)
		if r.OK != c.ok || (r.Warning != "") != c.warn || !r.OK && r.Failures[0].Rule != "low-reach" {
			t.Errorf("%+v: ok is %t, and the warning %q", c.p, r.OK, r.Warning)
		}
	}
}
