package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/graph"
	"github.com/waymark/waymark/schema/internal/typepath"
	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// markMend says how to mark one place of a spec. The types of an upstream spec are mostly
// imported, and the next import would drop an attribute, so it gets the form that an edit can hold.
func markMend(spec *model.Spec, path string, key model.Key) string {
	if _, ok := spec.Handler.(*model.Upstream); ok {
		return fmt.Sprintf("give %s marks: %q: %q", spec.ID, path, key.String())
	}
	return fmt.Sprintf("mark %s of %s with @entity(%s)", path, spec.ID, key)
}

func isMarked(spec *model.Spec, arg *model.Field) bool {
	return slices.ContainsFunc(spec.Takes, func(p *model.Place) bool { return len(p.Path.Steps) > 0 && p.Path.Steps[0].Name == arg.Name })
}

// argumentMark suggests a mark for an id argument that has none, if its name or the spec's tells
// of an entity whose id some spec yields. Otherwise it returns "".
func (o *offers) argumentMark(spec *model.Spec, arg *model.Field) string {
	if !isID(arg.Name) || isMarked(spec, arg) {
		return ""
	}
	words := naming.LowerWords(strings.TrimSuffix(arg.Name, "id"))
	if len(words) == 0 {
		words = nouns(spec.ID)
	}
	for i := range words { // the longest name first: order_line before line
		key := model.Key{Entity: o.entities[singular(strings.Join(words[i:], ""))], Name: model.DefaultKey}
		if len(o.in.graph.Entities.Sources(key)) > 0 {
			return markMend(spec, "args."+arg.Name, key)
		}
	}
	return ""
}

// resultMark suggests where to mark a key that n needs: at an unmarked field of a reachable spec's result that looks like it.
func (o *offers) resultMark(n *graph.Node, need *model.Place) string {
	const telling = 3 // the weight of a clue that is more than a field's name
	for _, c := range clues(argumentOf(n.Spec, need), lastNoun(need.Key.Entity.Name)) {
		for _, source := range o.sources[c.clue] {
			steps := slices.Clone(o.places[sourced{source, c.clue}].steps)
			for i, step := range steps {
				if step.Kind == model.StepIndex {
					steps[i].Kind = model.StepAll
				}
			}
			path := typepath.Format(steps)
			isTaken := slices.ContainsFunc(source.Spec.Yields, func(p *model.Place) bool { return p.Path.Source == path })
			if c.weight >= telling && !isTaken && isQualified(need.Key.Entity, source.Spec.ID+"."+path) && o.in.fullSupply().Makes(source) {
				return markMend(source.Spec, path, need.Key)
			}
		}
	}
	return fmt.Sprintf("mark the field that holds it with @entity(%s) in the result of a list or a search", need.Key)
}

// isQualified reports whether a text has the words that come before the noun in an entity's name: a list of app requests yields no invite_request.
func isQualified(e *model.Entity, text string) bool {
	words := naming.LowerWords(e.Name)
	return !slices.ContainsFunc(words[:max(0, len(words)-1)], func(word string) bool { return !strings.Contains(strings.ToLower(text), word) })
}
