package load

import (
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/model"
)

// dropRule says what an edit's keepFields and dropFields take out of the objects at one place, and below it.
type dropRule struct {
	dropped []string
	only    bool     // members that are not declared are dropped too, unless they are in kept
	kept    []string // the members that keepFields names here
	whole   bool     // keepFields ends here, so it keeps all that is below
	inner   map[string]*dropRule
}

func (r *dropRule) at(name string) *dropRule {
	if r.inner == nil {
		r.inner = map[string]*dropRule{}
	}
	if r.inner[name] == nil {
		r.inner[name] = &dropRule{}
	}
	return r.inner[name]
}

// names returns the names that a rule drops, at any depth.
func (r *dropRule) names() []string {
	names := slices.Clone(r.dropped)
	for _, inner := range r.inner {
		names = append(names, inner.names()...)
	}
	return names
}

// readDropRule reads an edit's keepFields and dropFields, whose paths start at t or, for a page, at its row.
// It returns nil if the edit has neither.
func (l *loader) readDropRule(edit object, t *model.Type, isPage bool) *dropRule {
	if !edit.exists() || !edit.has("keepFields") && !edit.has("dropFields") {
		return nil
	}
	rule := &dropRule{}
	each := func(key string, visit func(path []string, pos diag.Pos)) {
		l.distinct(edit.get(key), l.grammar.term("#Words"), func(text string, pos diag.Pos) {
			paths, err := fieldPaths(text, t, isPage)
			if err != nil {
				l.diags.Errorf(pos, ruleBadPath, "%s: %v", key, err)
			}
			for _, path := range paths {
				visit(path, pos)
			}
		})
	}
	each("keepFields", func(path []string, _ diag.Pos) {
		at := rule
		for _, name := range path {
			at.kept, at = append(at.kept, name), at.at(name)
		}
		at.whole = true
	})
	if edit.has("keepFields") {
		if isPage {
			rule.at(string(model.RoleItems))
			rule.kept = append(rule.kept, string(model.RoleItems), "incomplete_list")
		}
		rule.dropTheRest([]*model.Type{t})
	}
	each("dropFields", func(path []string, pos diag.Pos) {
		at, types, last := rule, []*model.Type{t}, path[len(path)-1]
		for _, name := range path[:len(path)-1] {
			at, types = at.at(name), memberTypes(types, name)
		}
		if isFixed(types, last) {
			l.diags.Errorf(pos, ruleBadPath, "dropFields: %q is a page's own member or a union's tag, which every answer needs", last)
		}
		at.dropped = append(at.dropped, last)
	})
	return rule
}

// dropTheRest drops every field that keepFields does not name.
func (r *dropRule) dropTheRest(types []*model.Type) {
	if r.whole {
		return
	}
	r.only = true
	for _, name := range declaredNames(types) {
		if !slices.Contains(r.kept, name) && !isFixed(types, name) {
			r.dropped = append(r.dropped, name)
		}
	}
	for name, inner := range r.inner {
		inner.dropTheRest(memberTypes(types, name))
	}
}

// fieldPaths returns the paths from t that a dotted text means. For a page that is the
// field of a row, and also the member beside the rows, if each has it.
func fieldPaths(text string, t *model.Type, isPage bool) (paths [][]string, _ error) {
	const maxNames = 32
	names, root := strings.Split(strings.ReplaceAll(text, "[*]", ""), "."), []*model.Type{t}
	if names = slices.DeleteFunc(names, func(name string) bool { return name == "" }); len(names) == 0 || len(names) > maxNames {
		return nil, fmt.Errorf("%.80q is not a dotted path of at most %d names", text, maxNames)
	}
	items := string(model.RoleItems)
	subject := root
	if isPage {
		subject = memberTypes(root, items)
	}
	isPrefix := func(name string) bool {
		return len(names) > 1 && names[0] == name && !slices.Contains(declaredNames(subject), name)
	}
	if isPrefix(string(model.RootResult)) {
		names = names[1:]
	}
	if isPage && isPrefix(items) {
		path, err := followNames(subject, names[1:])
		if err != nil {
			return nil, err
		}
		return [][]string{append([]string{items}, path...)}, nil
	}
	path, err := followNames(subject, names)
	if err == nil && isPage {
		path = append([]string{items}, path...)
	}
	if err == nil {
		paths = append(paths, path)
	}
	if beside, fault := followNames(root, names); isPage && fault == nil && (err != nil || t.Field(beside[0]) != nil && !isFixed(root, beside[0])) {
		return append(paths, beside), nil
	}
	return paths, err
}

// followNames checks names against types. It joins those that make up one declared name with dots in it.
func followNames(types []*model.Type, names []string) (path []string, _ error) {
	for len(names) > 0 {
		declared, taken := declaredNames(types), len(names)
		for taken > 1 && !slices.Contains(declared, strings.Join(names[:taken], ".")) {
			taken--
		}
		name := strings.Join(names[:taken], ".")
		if types = memberTypes(types, name); types == nil {
			return nil, fmt.Errorf("there is no field %q%s", strings.Join(append(path, name), "."), diag.DidYouMean(name, declared))
		}
		path, names = append(path, name), names[taken:]
	}
	return path, nil
}

// objectTypes returns the types of the objects that values of some types may be or, as lists, hold. It includes unions beside their variants.
func objectTypes(types []*model.Type) []*model.Type {
	var found []*model.Type
	for queue := slices.Clone(types); len(queue) > 0; queue = queue[1:] {
		t := queue[0].Base()
		if slices.Contains(found, t) {
			continue
		}
		if found = append(found, t); t.Kind == model.List {
			queue = append(queue, t.Elem)
		}
		for _, v := range t.Variants {
			queue = append(queue, v.Type)
		}
	}
	return slices.DeleteFunc(found, func(t *model.Type) bool { return t.Kind == model.List })
}

// memberTypes returns the types that a member of that name may have, or nil if no value can have it.
func memberTypes(types []*model.Type, name string) (found []*model.Type) {
	for _, t := range objectTypes(types) {
		switch f := t.Field(name); {
		case f != nil:
			found = append(found, f.Type)
		case t.Veil != nil && (slices.Contains(t.Veil.Dropped, name) || t.Veil.Only && insideOf(t.Veil, name) == nil):
		case t.Veil != nil && insideOf(t.Veil, name) != nil:
			found = append(found, insideOf(t.Veil, name))
		case t.Kind == model.Any:
			found = append(found, &model.Type{Kind: model.Any})
		case t.Elem != nil:
			found = append(found, t.Elem)
		}
	}
	return found
}

func insideOf(veil *model.Veil, name string) *model.Type {
	if i := slices.IndexFunc(veil.Inside, func(f *model.Field) bool { return f.Name == name }); i >= 0 {
		return veil.Inside[i].Type
	}
	return nil
}

// lacks reports whether no value of t can have anything at a path.
func lacks(t *model.Type, steps []model.Step) bool {
	return typesAt([]*model.Type{t}, steps) == nil
}

func typesAt(types []*model.Type, steps []model.Step) []*model.Type {
	for _, name := range model.FieldNames(steps) {
		types = memberTypes(types, name)
	}
	return types
}

func declaredNames(types []*model.Type) (names []string) {
	for _, t := range objectTypes(types) {
		if t.Kind == model.Struct {
			names = append(names, fit.FieldNames(t)...)
		}
	}
	return names
}

// isFixed reports whether a member is one that the runtime adds, or the tag of a union.
func isFixed(types []*model.Type, name string) bool {
	return slices.ContainsFunc(objectTypes(types), func(t *model.Type) bool {
		return t.Tag == name || t.Field(name) != nil && t.Field(name).Role != ""
	})
}
