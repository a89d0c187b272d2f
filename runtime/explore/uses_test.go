package explore

import (
	"slices"
	"strings"
	"testing"
)

// withUses is an answer whose second row holds the code that shop_hidden takes, as a string.
func (s *shop) withUses() object {
	path, name := "result.rows[*].code", "shop_hidden"
	switch s.fault {
	case "use empty":
		path = "result.rows[*].id"
	case "use unknown":
		name = "shop_gone"
	}
	env := success(object{"rows": []object{{"code": nil}, {"code": 7}}})
	env["uses"] = []object{{"entity": "code", "bind": object{"code": path}, "calls": []string{name}}}
	return env
}

func (s *shop) useTaken(args shopArgs) object {
	switch {
	case args.Code != "7", s.fault == "use refused":
		return refusal("invalid_argument", "code")
	case s.fault == "use incomplete":
		return refusal("invalid_argument", "title")
	case s.fault == "use vague":
		return refusal("invalid_argument")
	case s.fault == "use worded":
		env := refusal("invalid_argument")
		env["error"] = object{"code": "invalid_argument", "message": "That code is too short."}
		return env
	case s.fault == "use forbidden":
		return refusal("forbidden")
	}
	return success(object{})
}

func TestPlantedFaultsInUses(t *testing.T) {
	for fault, want := range map[string]string{
		"use sound": "reached", "use incomplete": "", "use write": "", "use vague": "", "use worded": "invalid-use",
		"use empty": "empty-use", "use unknown": "unknown-tool", "use forbidden": "", "use refused": "invalid-use",
	} {
		r := exploreShop(t, &shop{fault: fault}, Params{})
		var got []string
		if strings.Contains(summary(r.Reached), "hidden") {
			got = append(got, "reached")
		}
		for _, f := range r.Failures {
			got = append(got, f.Rule)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", fault, got, want)
		}
	}
}

func TestAUseLeadsToAWriteOnlyWhenTold(t *testing.T) {
	for _, writes := range []bool{false, true} {
		s := &shop{fault: "use write"}
		if r := exploreShop(t, s, Params{Writes: writes}); !r.OK || slices.Contains(s.calls, "hidden") != writes {
			t.Errorf("with Writes %t it sent %v, and had %d failures", writes, s.calls, len(r.Failures))
		}
	}
}
