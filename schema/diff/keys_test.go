package diff

import (
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"github.com/waymark/waymark/schema"
	"github.com/waymark/waymark/schema/load"
	"github.com/waymark/waymark/schema/model"
)

// keyCase changes the value of one key of the language, and nothing else.
type keyCase struct {
	key     string // "#Definition.key"
	in      string // a surface's source, with @ where the key and its value go
	was, is string // the two values; "" leaves the key out
	want    outcome
}

// outcome is a rule that Compare must report, or else the reason why it reports nothing.
type outcome struct{ rule, reason string }

func gives(rule string) outcome    { return outcome{rule: rule} }
func silent(reason string) outcome { return outcome{reason: reason} }

// surface loads the case with one of its values. The source need not give the
// surface's name, nor a spec's kind and summary.
func (k keyCase) surface(t *testing.T, value string) *model.Surface {
	t.Helper()
	definition, key, _ := strings.Cut(k.key, ".")
	member := "_absent: true"
	if value != "" {
		member = key + ": " + value
	}
	source := strings.Replace(k.in, "@", member, 1) + `
surface: name: *"s" | string
specs: a: {}
specs: [string]: {kind: *"op" | string, summary: *"Do." | _}`
	s, problems, err := load.Files(map[string][]byte{"s.cue": []byte(source)})
	if s == nil {
		t.Fatalf("the case for %s of %s does not load: %v %v\n%s", key, definition, problems, err, source)
	}
	return s
}

func TestAChangeOfEachKey(t *testing.T) {
	for _, k := range keyCases {
		t.Run(k.key, func(t *testing.T) {
			if k.was == k.is || strings.Count(k.in, "@") != 1 {
				t.Fatal("the case must give the key two values, in one place")
			}
			changes := Compare(k.surface(t, k.was), k.surface(t, k.is))
			switch {
			case k.want.reason != "":
				if len(changes) > 0 {
					t.Errorf("the key is listed as silent (%s), but gives %v", k.want.reason, changes)
				}
			case !slices.ContainsFunc(changes, func(c Change) bool { return c.Rule == k.want.rule }):
				t.Errorf("got %v, want the rule %q", changes, k.want.rule)
			}
		})
	}
}

func TestEveryKeyOfTheLanguageHasACase(t *testing.T) {
	keys := languageKeys(t)
	cases := idsOf(keyCases, func(k keyCase) string { return k.key })
	for _, key := range without(keys, cases) {
		t.Errorf("%s has no row in keyCases: make Compare report a change of it, or list it as silent with the reason", key)
	}
	for _, key := range without(cases, keys) {
		t.Errorf("keyCases has a row for %s, which waymark.cue does not declare", key)
	}
}

// languageKeys returns every key of the structs that waymark.cue defines, as "#Definition.key".
func languageKeys(t *testing.T) []string {
	t.Helper()
	language := cuecontext.New().CompileString(schema.Language).LookupPath(cue.ParsePath("#Waymark"))
	definitions, err := language.Fields(cue.Definitions(true))
	if err != nil {
		t.Fatal(err)
	}
	var keys []string
	for definitions.Next() {
		name, definition := definitions.Selector().String(), definitions.Value()
		if name == "#SpecKeys" || definition.IncompleteKind() != cue.StructKind { // #Spec embeds #SpecKeys
			continue
		}
		fields, err := definition.Fields(cue.Optional(true))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for fields.Next() {
			key := fields.Selector().Unquoted()
			// The loader lays these keys of an edit over the spec's own, so Compare sees them there.
			if name != "#Edit" || !slices.Contains(keys, "#Spec."+key) {
				keys = append(keys, name+"."+key)
			}
		}
	}
	return keys
}
