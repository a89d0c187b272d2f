package catalog

import (
	"slices"

	doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"
	"github.com/waymark/waymark/schema/model"
)

// examples lists calls to a tool's entries, each shaped as an affordance. On a
// shared tool every entry has one, since nothing else tells a client which of
// the tool's specs are entries, and which of those only read.
func examples(t *model.Tool) doc.Array {
	var calls doc.Array
	for _, spec := range t.Specs {
		if !spec.Entry {
			continue
		}
		if len(t.Specs) == 1 && spec.Action == "" && slices.Equal(spec.Examples, []model.JSON{"{}"}) {
			continue // it says nothing that the schema does not
		}
		for _, example := range spec.Examples {
			calls = append(calls, call(spec, string(example)))
		}
		if len(spec.Examples) == 0 && len(t.Specs) > 1 {
			bare := call(spec, "{}")
			bare.AddSome("needs", doc.Strings(needs(spec)))
			calls = append(calls, bare)
		}
	}
	return calls
}

// samples lists the examples of a tool's other specs, from which a client can fill an affordance's needs.
func samples(t *model.Tool) doc.Array {
	var calls doc.Array
	for _, spec := range t.Specs {
		for _, example := range spec.Examples {
			if !spec.Entry && example != "{}" {
				calls = append(calls, call(spec, string(example)))
			}
		}
	}
	return calls
}

// call shapes arguments, which are a JSON object, as an affordance of spec.
func call(spec *model.Spec, args string) doc.Object {
	if spec.Action != "" {
		action := `{"action":` + string(doc.Compact(doc.String(spec.Action)))
		if args != "{}" {
			action += ","
		}
		args = action + args[1:]
	}
	return doc.Of("args", doc.Raw(args)).With("kind", doc.String(spec.Kind))
}

// needs names the arguments without which a call does not reach spec, or is refused.
func needs(spec *model.Spec) []string {
	var names []string
	for _, field := range spec.Args.Fields {
		if field.Required() {
			names = append(names, field.Name)
		}
	}
	if spec.Given != "" && !slices.Contains(names, spec.Given) {
		names = append(names, spec.Given)
	}
	return names
}
