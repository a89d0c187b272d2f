package fields

import (
	"slices"

	"github.com/waymark/waymark/schema/entity"
	"github.com/waymark/waymark/schema/model"
)

const (
	// maxNesting is how many fields below the result, or a page's row, a thing may lie and still keep its keys.
	maxNesting = 2
	// maxReferences is the most nested things, such as an order's customer, whose keys are sent
	// although the caller selects nothing of them. A row with more, or with over maxFields fields, keeps those of none.
	maxReferences = 2
	maxFields     = 24
)

// key is a path that is sent whenever the caller selects some field of the object at the path of.
type key struct{ of, path []string }

// keptKeys returns the keys that are sent beside the fields that a caller selects: those that each
// object holds itself, those that the calls on the answer's main things need, and a few direct references.
func keptKeys(spec *model.Spec, index *entity.Index) (keys []key) {
	keep := func(of []string, p *model.Place) {
		paths := [][]model.Step{p.Path.Steps}
		if tag := entity.TagInResult(p); tag != nil {
			paths = append(paths, tag)
		}
		for _, steps := range paths {
			k := key{of, model.FieldNames(steps)}
			if !slices.ContainsFunc(keys, func(other key) bool { return slices.Equal(other.of, k.of) && slices.Equal(other.path, k.path) }) {
				keys = append(keys, k)
			}
		}
	}
	top, subject := 0, spec.FullResult()
	if spec.Page != nil {
		top, subject = 1, subject.Fields[0].Type.Elem
	}
	references := map[string]*model.Place{} // by the field that holds each
	var order []string
	for _, p := range spec.Yields {
		holder, ok := holderOf(p)
		if !ok || len(holder) > top+maxNesting {
			continue
		}
		keep(holder, p)
		steps := p.Path.Steps
		if len(holder) == top+1 && steps[len(steps)-2].Kind == model.StepField && references[holder[top]] == nil {
			references[holder[top]], order = p, append(order, holder[top])
		}
	}
	for i := 0; i < len(order) && len(order) <= maxReferences && len(subject.Base().Fields) <= maxFields; i++ {
		p := references[order[i]]
		keep(model.FieldNames(p.Path.Steps)[:top], p)
	}
	for _, use := range index.Uses(spec) {
		binding := use.Bindings[len(use.Bindings)-1] // the last takes most from the call's arguments
		holder, ok := holderOf(binding[0].From)
		for _, bound := range binding {
			if ok && use.Principal && bound.From.Path.Root == model.RootResult {
				keep(holder, bound.From)
			}
		}
	}
	return keys
}

// holderOf returns the path of the object in a result that has a place as its own field. A list of keys has none.
func holderOf(p *model.Place) (path []string, ok bool) {
	steps := p.Path.Steps
	if p.Path.Root != model.RootResult || len(steps) == 0 || steps[len(steps)-1].Kind != model.StepField {
		return nil, false
	}
	return model.FieldNames(steps[:len(steps)-1]), true
}
