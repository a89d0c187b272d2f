package load

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/model"
)

// An edit may take arguments away, or move a reply's rows into a page. Examples, marks, moves
// and sentences were written for the spec as it is declared. This file makes them follow.

// removedAt returns the removal that covers a dotted name in a spec's arguments, or nil. The draft may be nil.
func (d *draft) removedAt(dotted string) *removal {
	if d == nil {
		return nil
	}
	for i, r := range d.removed {
		if rest, ok := strings.CutPrefix(dotted, r.name()); ok && (rest == "" || rest[0] == '.' || rest[0] == '[') {
			return &d.removed[i]
		}
	}
	return nil
}

// removedPath is removedAt for a path, such as args.owner.
func (d *draft) removedPath(source string) *removal {
	if dotted, ok := strings.CutPrefix(source, string(model.RootArgs)+"."); ok {
		return d.removedAt(dotted)
	}
	return nil
}

// movedPath returns a path that was written for the whole reply as it reads once an edit has made a page of its rows.
func (d *draft) movedPath(source string) string {
	if d != nil && d.rowsWere != "" {
		if rest, ok := strings.CutPrefix(source, d.rowsWere); ok && (rest == "" || rest[0] == '[') {
			return "result.items" + rest
		}
	}
	return source
}

// withoutRemoved returns a value less the fields that edits took away. It lies at a dotted name, or is all the arguments for "".
func (d *draft) withoutRemoved(value model.JSON, dotted string) model.JSON {
	if d == nil {
		return value
	}
	for _, r := range d.removed {
		for i := range r.path {
			if strings.Join(r.path[:i], ".") == dotted {
				value = without(value, r.path[i:])
			}
		}
	}
	return value
}

// without returns a value less the member at a path, if it has one.
func without(value model.JSON, path []string) model.JSON {
	var members map[string]json.RawMessage
	if json.Unmarshal([]byte(value), &members) != nil || members[path[0]] == nil {
		return value
	}
	if len(path) == 1 {
		delete(members, path[0])
	} else {
		members[path[0]] = json.RawMessage(without(model.JSON(members[path[0]]), path[1:]))
	}
	text, _ := json.Marshal(members) // they were read as JSON
	return model.JSON(text)
}

// givesWay reports whether a part of an imported file has errors that one of the edited specs
// explains. It then withdraws the diagnostics from first on, since nobody can mend that file.
func (l *loader) givesWay(n node, first int, edited ...*draft) bool {
	if !strings.HasSuffix(n.pos.File, ImportedSuffix) || !l.diags[first:].HasErrors() ||
		!slices.ContainsFunc(edited, func(d *draft) bool { return d != nil && d.reshaped }) {
		return false
	}
	l.diags = l.diags[:first]
	return true
}

// draftOf returns nil for nil.
func (l *loader) draftOf(spec *model.Spec) *draft {
	if spec == nil {
		return nil
	}
	return l.drafts[spec.ID]
}

var argumentPath = regexp.MustCompile(`\{\s*(args\.[\w.-]+)`)

// saysRemoved reports, at the edit, an argument that a sentence names and that the edit took away.
func (l *loader) saysRemoved(w wording) bool {
	for _, match := range argumentPath.FindAllStringSubmatch(w.text, -1) {
		if r := l.draftOf(l.linking).removedPath(match[1]); r != nil {
			l.diags.Errorf(r.pos, ruleSentenceType, "this takes %s away, but the sentence at %s names it; give the edit a sentence that does not", r.name(), w.pos)
			return true
		}
	}
	return false
}

// bindRemoved handles a binding whose path is an argument that the answering spec has lost, and
// reports whether n is one. A pin's value stands in for it. For any other, the agent fills the slot.
func (b binder) bindRemoved(s *slot, n node) bool {
	source, _ := n.value.String()
	r := b.draftOf(b.linking).removedPath(source)
	if r != nil && r.value != "" && source == "args."+r.name() && s.typ != nil && len(fit.Value(r.value, s.typ)) == 0 {
		b.fill(s, n.pos, &model.Binding{Literal: r.value})
	}
	return r != nil
}
