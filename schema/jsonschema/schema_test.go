package jsonschema

import (
	"fmt"
	"strings"
	"testing"

	doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"
	"github.com/waymark/waymark/schema/model"
)

// tower returns 40 definitions, each of which uses the one below eight times.
func tower(wrap func(*model.Type) *model.Type) *model.Type {
	t := &model.Type{Kind: model.Ref, Def: &model.Def{Name: "Leaf", Type: &model.Type{Kind: model.Struct}}}
	for level := range 40 {
		body := &model.Type{Kind: model.Struct}
		for i := range 8 {
			body.Fields = append(body.Fields, &model.Field{Name: fmt.Sprint("f", i), Type: wrap(t)})
		}
		t = &model.Type{Kind: model.Ref, Def: &model.Def{Name: fmt.Sprint("Level", level), Type: body}}
	}
	return t
}

func TestSharedDefinitionsDoNotMultiply(t *testing.T) {
	union := func(t *model.Type) *model.Type {
		return &model.Type{Kind: model.Union, Variants: []model.Variant{{Type: t}}}
	}
	for name, wrap := range map[string]func(*model.Type) *model.Type{
		"field": func(t *model.Type) *model.Type { return t },
		"list":  func(t *model.Type) *model.Type { return &model.Type{Kind: model.List, Elem: t} },
		"union": union,
		"named union": func(t *model.Type) *model.Type {
			return &model.Type{Kind: model.Ref, Def: &model.Def{Name: "Either", Type: union(t)}}
		},
	} {
		for _, s := range []doc.Object{Input(tower(wrap)), Output(tower(wrap))} {
			if text := string(doc.Compact(s)); len(text) > 20_000 || strings.Count(text, `"f7":`) < 9 {
				t.Errorf("%s: %d bytes, and f7 %d times", name, len(text), strings.Count(text, `"f7":`))
			}
		}
	}
}

func TestOnlyPortablePatternsAreKeywords(t *testing.T) {
	for pattern, want := range map[string]bool{
		`^[a-z][a-z0-9_-]*$`: true, `^\d{4}-\d{2}$`: true, `^(?:a|b)+?\.x/y$`: true, `^[^@\s]+@\p{Lu}`: true, `^[\w.-]+$`: true, `^待`: true,
		`(?i)a`: false, `(?P<n>a)`: false, `\Aa\z`: false, `[[:alpha:]]`: false, `\pL`: false, `\p{Han}`: false,
		`a\-b`: false, `a{`: false, `a]`: false, `\Qa\E`: false, `[\w-a]`: false, `\x{41}`: false, `^*`: false,
	} {
		s := Input(&model.Type{Kind: model.String, Rules: []model.Rules{{Patterns: []string{pattern}}}})
		if (s.Get("pattern") != nil) != want || (s.Get("description") != nil) == want {
			t.Errorf("%s gives %s", pattern, doc.Compact(s))
		}
	}
}

func TestDefinitionKeysAreLegalAndDistinct(t *testing.T) {
	for name, want := range map[string]string{"Job_2": "Job_2", "a.b": "a-2e-b", "a-2e-b": "a-2d-2e-2d-b", "单": "-5355-"} {
		if got := defKey(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
