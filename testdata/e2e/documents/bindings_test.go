package documents

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/testdata/offered"
)

var (
	sampleSize = flag.Int("bindings", 0, "print this many of each document's bindings, drawn at random")
	sampleSeed = flag.Uint64("seed", 1, "the seed of that draw")
)

// binding is one argument of one call in the uses of an answer.
type binding struct{ from, path, to, arg string }

// TestBindings calls every operation that is not staged, and prints a sample of what
// the answers' uses bind to their results, for a reader to judge right or wrong.
func TestBindings(t *testing.T) {
	if *sampleSize <= 0 {
		t.Skip("-bindings N prints a sample")
	}
	for _, e := range examinedDocuments {
		t.Run(e.name(), func(t *testing.T) {
			a := e.serve(t)
			calls, specs := a.calls()
			var all []binding
			answered := 0
			for _, spec := range a.surface.Specs {
				if spec.Staged {
					continue
				}
				answer, _ := a.call(t, spec, nil, a.reply(calls[spec.ID]))
				if answer.OK {
					answered++
				}
				for _, o := range answer.Offers {
					for _, arg := range slices.Sorted(maps.Keys(o.Paths)) {
						if strings.HasPrefix(o.Paths[arg], "result") {
							all = append(all, binding{spec.ID, o.Paths[arg], o.Spec, arg})
						}
					}
				}
			}
			t.Logf("%d of %d operations answered, with %d bindings", answered, len(specs), len(all))
			if len(all) == 0 {
				t.Fatal("want some bindings")
			}
			for i, drawn := range rand.New(rand.NewPCG(*sampleSeed, 0)).Perm(len(all))[:min(len(all), *sampleSize)] {
				b := all[drawn]
				from, to := calls[b.from], calls[b.to]
				t.Logf("%d. %s %s\n   gives %s %s\n   to %s %s\n   as %s %s", i+1,
					from, describe(a.operation(from)), b.path, describe(a.place(specs[b.from], from, b.path)),
					to, describe(a.operation(to)), b.arg, describe(a.parameter(to, parameterOf(specs[b.to], b.arg))))
			}
		})
	}
}

// calls returns the document's call and the spec for each spec's id.
func (a *api) calls() (map[string]string, map[string]*model.Spec) {
	calls, specs := map[string]string{}, map[string]*model.Spec{}
	paths := a.at(a.root, "paths")
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		for method := range a.at(paths, path) {
			call := strings.ToUpper(method) + " " + path
			for _, spec := range a.specs(call) {
				if calls[spec.ID] == "" {
					calls[spec.ID] = call
				}
			}
		}
	}
	for _, spec := range a.surface.Specs {
		specs[spec.ID] = spec
	}
	return calls, specs
}

// place returns the document's schema of a path in an answer, or nil.
func (a *api) place(spec *model.Spec, call, path string) object {
	_, schema, _ := a.success(call)
	steps := offered.Steps(path)[1:]
	if spec.Page != nil && len(steps) > 0 && steps[0] == "items" {
		steps = append(offered.Steps(request(spec).Items), steps[1:]...)
	}
	return a.member(schema, steps)
}

func parameterOf(spec *model.Spec, arg string) string {
	for _, p := range request(spec).Params {
		if p.Arg == arg {
			return p.Name
		}
	}
	return arg
}

// describe quotes the start of what the document says of an operation, a parameter or a schema.
func describe(o object) string {
	for _, key := range []string{"summary", "description", "title"} {
		if words := strings.Fields(text(o[key])); len(words) > 0 {
			return fmt.Sprintf("%.110q", strings.Join(words, " "))
		}
	}
	return ""
}
