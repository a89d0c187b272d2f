package documents

import (
	"encoding/json"
	"regexp"
	"slices"
	"time"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/testdata/offered"
)

// least makes a value of a type that has only what the type requires. name is that of its field.
func least(t *model.Type, name string) any {
	t = t.Base()
	var rules model.Rules
	if len(t.Rules) > 0 {
		rules = t.Rules[0]
	}
	if len(rules.Enum) > 0 {
		return offered.Parse([]byte(rules.Enum[0]))
	}
	switch t.Kind {
	case model.String, model.Any:
		return fittingText(rules, name)
	case model.Time:
		return time.Unix(1e9, 0).UTC()
	case model.Int, model.Float:
		if rules.Min != nil && !rules.Min.Exclusive && rules.Min.Value[0] != '-' && rules.Min.Value != "0" {
			return json.Number(rules.Min.Value)
		}
		return 1
	case model.Bool:
		return false
	case model.List:
		return []any{least(t.Elem, name)}
	case model.Union:
		return least(t.Variants[0].Type, name)
	default:
		members := object{}
		for _, f := range t.Fields {
			if f.Required() {
				members[f.Name] = least(f.Type, f.Name)
			}
		}
		return members
	}
}

// fittingText returns the first of a few common forms of text that meets rules.
func fittingText(rules model.Rules, name string) string {
	if rules.Layout != "" {
		return time.Unix(1e9, 0).UTC().Format(rules.Layout)
	}
	for _, s := range []string{"my_" + name, "mine", "0d4b8e52-7a13-4f69-b2c0-91e6a5d3c874", "5d0c1e7b9a3f4c62d8e1b7a09f3c5e2d4b6a8c10", "7"} {
		refuses := func(pattern string) bool { return !regexp.MustCompile(pattern).MatchString(s) }
		if !slices.ContainsFunc(rules.Patterns, refuses) && (rules.MinLen == nil || len(s) >= *rules.MinLen) && (rules.MaxLen == nil || len(s) <= *rules.MaxLen) {
			return s
		}
	}
	return name
}
