package load

import (
	"cmp"
	"iter"
	"slices"

	"github.com/waymark/waymark/schema/internal/typepath"
	"github.com/waymark/waymark/schema/model"
)

// Types that refer to each other hold their marks at endlessly many paths, so the
// search of a spec's arguments, or of its result, goes level by level and stops at these limits.
const (
	maxMarkDepth = 8    // fields from the root
	maxPlaces    = 200  // marked places
	maxSearched  = 2000 // structs and lists that lead to a mark
)

// readMarks finds the places where each spec takes and yields the keys of entities.
func (l *loader) readMarks(drafts []*draft) {
	l.editTypeMarks()
	finder := placeFinder{loader: l, leads: l.leadToMarks(drafts)}
	l.each(drafts, func(d *draft) {
		d.Takes, d.Yields = finder.find(model.RootArgs, d.Args), finder.find(model.RootResult, d.Result)
		d.PinnedKeys = l.pinnedKeys(d)
		roots := typepath.Roots{model.RootArgs: d.Args, model.RootResult: d.Result}
		if d.Page != nil && d.Page.Full != nil && d.Result != nil {
			roots[model.RootResult] = d.FullResult()
			d.Yields = finder.find(model.RootResult, roots[model.RootResult])
		}
		for _, marks := range slices.Backward(d.source.all("marks")) { // an edit's come first, and win
			l.overrideMarks(d, marks, roots)
		}
		for _, place := range d.Yields {
			steps := place.Path.Steps
			inRow := d.Page != nil && d.Page.Full != nil && len(steps) > 2 && steps[0].Name == string(model.RoleItems)
			place.FullOnly = inRow && d.Page.Of != nil && lacks(d.Page.Of, steps[2:])
		}
	})
	l.listKeys()
}

// leadToMarks checks every mark, and returns the types in which one can be found.
func (l *loader) leadToMarks(drafts []*draft) map[*model.Type]bool {
	var types []*model.Type
	seen := map[*model.Def]bool{}
	for _, d := range drafts {
		for _, t := range typesOf(d.Spec) {
			walk(t, seen, func(part *model.Type) { types = append(types, part) })
		}
	}
	var queue []*model.Type
	for _, t := range types {
		if t.Mark != nil {
			l.key(t.Mark, t)
			queue = append(queue, t)
		}
	}
	if queue == nil {
		return nil
	}
	holders := map[*model.Type][]*model.Type{}
	for _, t := range types {
		for part := range parts(t) {
			holders[part] = append(holders[part], t)
		}
	}
	leads := map[*model.Type]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if t := queue[0]; !leads[t] {
			leads[t], queue = true, append(queue, holders[t]...)
		}
	}
	return leads
}

type placeFinder struct {
	*loader
	leads map[*model.Type]bool
}

// trail is a type, and the way to it from a root.
type trail struct {
	t        *model.Type
	steps    []model.Step // the first names the root
	depth    int          // how many of the steps are fields
	required bool
	through  []*model.Def // the definitions on the way
	mark     *model.Mark  // that of the list whose items have the type t
	when     *model.Tag   // set within one variant of a union
}

func (t trail) then(step model.Step, to *model.Type) trail {
	t.t, t.steps, t.mark = to, append(slices.Clip(t.steps), step), nil
	return t
}

// find returns the marked places of a type, the shallowest first.
func (f placeFinder) find(root model.Root, t *model.Type) (places []*model.Place) {
	if t == nil || f.leads == nil {
		return nil
	}
	queue := []trail{{t: t, steps: []model.Step{{Kind: model.StepField, Name: string(root)}}, required: true}}
	for i := 0; i < len(queue) && i < maxSearched && len(places) < maxPlaces; i++ {
		at := queue[i]
		base, mark := at.t.Base(), cmp.Or(at.mark, at.t.Mark, at.t.Base().Mark)
		if def := at.t.Def; def != nil {
			// A type is entered once more inside itself, which reaches the id of a thing's parent but not its grandparent's.
			if first := slices.Index(at.through, def); first >= 0 && slices.Contains(at.through[first+1:], def) {
				continue
			}
			at.through = append(slices.Clip(at.through), def)
		}
		switch {
		case base.Kind == model.List:
			item := at.then(model.Step{Kind: model.StepAll}, base.Elem)
			item.mark = mark
			queue = append(queue, item)
		case mark != nil:
			if key, ok := f.key(mark, at.t); ok {
				places = append(places, newPlace(key, at))
			}
		case at.depth < maxMarkDepth:
			for field, tag := range fieldsOf(base) {
				if (f.leads[field.Type] || field.Role == model.RoleItems) && (tag == "" || at.when == nil) {
					next := at.then(model.Step{Kind: model.StepField, Name: field.Name}, field.Type)
					next.depth, next.required = at.depth+1, at.required && field.Required() && base.Kind != model.Union
					if tag != "" {
						next.when = &model.Tag{Path: typepath.Format(at.then(model.Step{Kind: model.StepField, Name: base.Tag}, nil).steps), Value: tag}
					}
					queue = append(queue, next)
				}
			}
		}
	}
	return places
}

func newPlace(key model.Key, at trail) *model.Place {
	path := &model.Path{Source: typepath.Format(at.steps), Root: model.Root(at.steps[0].Name), Steps: at.steps[1:], Type: at.t}
	return &model.Place{Key: key, Path: path, Required: at.required, When: at.when}
}

// fieldsOf yields the fields of a struct, or of a union's variants. A field comes once, with no tag,
// if it means the same in every variant that has it. Otherwise it comes with the tag of each.
func fieldsOf(t *model.Type) iter.Seq2[*model.Field, string] {
	return func(yield func(*model.Field, string) bool) {
		for _, f := range t.Fields {
			if !yield(f, "") {
				return
			}
		}
		for i, variant := range t.Variants {
			for _, f := range variant.Type.Base().Fields {
				has := func(v model.Variant) bool { return v.Type.Field(f.Name) != nil }
				differs := func(v model.Variant) bool { return has(v) && !sameMeaning(v.Type.Field(f.Name).Type, f.Type) }
				if slices.ContainsFunc(t.Variants, differs) {
					if !yield(f, variant.Value) {
						return
					}
				} else if !slices.ContainsFunc(t.Variants[:i], has) && !yield(f, "") {
					return
				}
			}
		}
	}
}

func sameMeaning(a, b *model.Type) bool {
	markA, markB := cmp.Or(a.Mark, a.Base().Mark), cmp.Or(b.Mark, b.Base().Mark)
	if markA != nil || markB != nil {
		return markA != nil && markB != nil && markA.String() == markB.String()
	}
	if a.Kind == model.List && b.Kind == model.List {
		return sameMeaning(a.Elem, b.Elem)
	}
	return a == b || a.Def != nil && a.Def == b.Def
}
