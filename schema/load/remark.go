package load

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"cuelang.org/go/cue"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/internal/cuetype"
	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/internal/typepath"
	"github.com/waymark/waymark/schema/model"
)

// overrideMarks applies a spec's marks, which add, replace or remove the mark at each path.
func (l *loader) overrideMarks(d *draft, marks node, roots typepath.Roots) {
	members, _ := l.members(marks)
	for _, m := range members {
		if m.name = d.movedPath(m.name); d.removedPath(m.name) != nil {
			continue
		}
		first := len(l.diags)
		at, ok := l.markedPath(m, roots)
		if l.givesWay(m, first, d) || !ok {
			continue
		}
		places := &d.Yields
		if at.steps[0].Name == string(model.RootArgs) {
			places = &d.Takes
		}
		source := typepath.Format(at.steps)
		isHere := func(p *model.Place) bool { return p.Path.Source == source }
		var placed []*model.Place
		if r := d.removedPath(l.memberText(m, "by")); r != nil { // a pin settles which case it is
			if m = l.member(m, "cases", strings.Trim(string(r.value), `"`)); !m.exists() {
				continue
			}
		}
		if m.kind() == cue.StructKind {
			placed = l.choice(m, at, roots)
			l.givesWay(m, first, d)
		} else if mark, ok := l.writtenMark(m, slices.ContainsFunc(*places, isHere)); ok && mark != nil {
			if key, ok := l.key(mark, at.t); ok {
				placed = append(placed, newPlace(key, at))
			}
		}
		*places = append(slices.DeleteFunc(*places, isHere), placed...)
	}
	for _, places := range [][]*model.Place{d.Takes, d.Yields} {
		slices.SortStableFunc(places, func(a, b *model.Place) int { return cmp.Compare(len(a.Path.Steps), len(b.Path.Steps)) })
	}
}

// choice reads the mark of a field that holds keys of several entities, and returns a place for each.
func (l *loader) choice(n node, at trail, roots typepath.Roots) (places []*model.Place) {
	o := l.object(n, l.grammar.shape("#Choice"))
	by := o.str("by")
	steps, err := typepath.Parse(by)
	if by != "" && !strings.HasPrefix(by, string(model.RootArgs)+".") {
		steps, err = append(slices.Clone(at.steps[:len(at.steps)-1]), model.Step{Kind: model.StepField, Name: by}), nil
	}
	if err == nil {
		_, _, err = roots.Every(steps)
	}
	if err != nil {
		if by != "" && !errors.Is(err, typepath.ErrUnknownType) {
			l.diags.Errorf(o.get("by").pos, ruleBadPath, "%v", err)
		}
		return nil
	}
	cases, _ := l.members(o.get("cases"))
	for _, c := range cases {
		if mark, ok := l.writtenMark(c, true); ok && mark != nil {
			if key, ok := l.key(mark, at.t); ok {
				at.when = &model.Tag{Path: typepath.Format(steps), Value: c.name}
				places = append(places, newPlace(key, at))
			}
		}
	}
	return places
}

// writtenMark reads a value of marks. It returns nil for null, which removes the mark that the place has.
func (l *loader) writtenMark(n node, isMarked bool) (_ *model.Mark, ok bool) {
	if n.kind() == cue.NullKind {
		if !isMarked {
			l.diags.Warnf(n.pos, ruleStaleEdit, "%s has no mark to remove", n.name)
		}
		return nil, isMarked
	}
	text, ok := l.str(n, nil)
	if !ok {
		return nil, false
	}
	mark, ok := cuetype.ParseMark(text, n.pos)
	if !ok {
		l.diags.Errorf(n.pos, ruleBadMark, `a mark is "entity", "entity, key" or null, not %.60q`, text)
	}
	return &mark, ok
}

// markedPath follows the path that is the name of n, and on into the items if it ends at a list.
func (l *loader) markedPath(n node, roots typepath.Roots) (at trail, ok bool) {
	steps, err := typepath.Parse(n.name)
	if err == nil {
		at.steps = steps
		at.t, at.required, err = roots.Every(steps)
	}
	if err != nil && !errors.Is(err, typepath.ErrUnknownType) {
		l.diags.Errorf(n.pos, ruleBadPath, "%v", err)
	}
	for err == nil && at.t.Base().Kind == model.List && len(at.steps) <= len(steps) {
		at = at.then(model.Step{Kind: model.StepAll}, at.t.Base().Elem)
	}
	return at, err == nil
}

// editTypeMarks applies the edits of named types, which change the marks of their fields for every spec.
func (l *loader) editTypeMarks() {
	if len(l.typeEdits) == 0 {
		return
	}
	defs := l.types.Defs()
	var declared names
	for _, def := range defs {
		declared.add("#" + def.Name)
	}
	for _, edit := range l.typeEdits {
		members, _ := l.members(l.object(edit, l.grammar.shape("#TypeEdit")).get("marks"))
		i := slices.IndexFunc(defs, func(def *model.Def) bool { return def.Name == strings.TrimPrefix(edit.name, "#") })
		if i < 0 {
			l.diags.Errorf(edit.pos, ruleBadValue, "no spec uses a type %s%s", edit.name, declared.suggest(edit.name))
			continue
		}
		for _, m := range members {
			if f := defs[i].Type.Field(m.name); f == nil {
				l.diags.Errorf(m.pos, ruleBadPath, "%s has no field %q%s", edit.name, m.name, diag.DidYouMean(m.name, fit.FieldNames(defs[i].Type)))
			} else if mark, ok := l.writtenMark(m, f.Type.Mark != nil); ok {
				f.Type.Mark = mark
			}
		}
	}
}
