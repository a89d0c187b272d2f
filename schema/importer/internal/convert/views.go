package convert

import (
	"slices"

	"github.com/waymark/waymark/schema/model"
)

// direction says whether a field travels in requests, in replies or in both.
type direction int

const (
	bothWays  direction = iota
	readOnly            // it is never required, and is no argument
	writeOnly           // it is required only of a request
)

func (all facets) direction() direction {
	switch {
	case all.get("readOnly").True():
		return readOnly
	case all.get("writeOnly").True():
		return writeOnly
	}
	return bothWays
}

// views holds the copies of named types that serve one use. Each map leads from a definition to its copy.
type views struct {
	patches, replies map[*model.Def]*model.Def
	sameInReplies    map[*model.Def]bool // the definitions that are known to need no copy for replies
}

func newViews() views {
	return views{map[*model.Def]*model.Def{}, map[*model.Def]*model.Def{}, map[*model.Def]bool{}}
}

// copyOf returns a reference to the copy of a named type, which it makes with change the first time.
func (c *converter) copyOf(ref *model.Type, copies map[*model.Def]*model.Def, name func(*model.Def) string, change func(*model.Type) *model.Type) *model.Type {
	def := copies[ref.Def]
	if def == nil {
		def = &model.Def{Pos: ref.Def.Pos, Name: name(ref.Def), Doc: ref.Def.Doc}
		copies[ref.Def], c.byDef[def] = def, &definition{def: def, finished: true}
		def.Type = change(ref.Def.Type)
	}
	copied := *ref
	copied.Def = def
	return &copied
}

// withFields returns a copy of a type, in which change has been given a copy of each field.
func withFields(t *model.Type, change func(*model.Field)) *model.Type {
	copied := *t
	copied.Fields = slices.Clone(t.Fields)
	for i, f := range copied.Fields {
		copied.Fields[i] = new(*f)
		change(copied.Fields[i])
	}
	return &copied
}

// patchOf returns a type as a JSON merge patch (RFC 7396) takes it: null removes
// an optional field or an entry of a map. A list is replaced whole, so it stays as it is.
func (c *converter) patchOf(t *model.Type) *model.Type {
	switch {
	case !isObject(t) || saysNothing(base(t)):
		return t
	case t.Kind == model.Ref:
		return c.copyOf(t, c.views.patches, func(def *model.Def) string { return c.claimTypeName(def.Name + "Patch") }, c.patchOf)
	}
	patch := withFields(t, func(f *model.Field) { f.Type = nullable(c.patchOf(f.Type), f.Optional) })
	if t.Elem != nil {
		patch.Elem = nullable(c.patchOf(t.Elem), true)
	}
	return patch
}

// replyOf returns a type as a reply holds it, which is without the promise of any writeOnly field.
// Where the two differ, the reply's type keeps the name, and the request's ends in Input.
func (c *converter) replyOf(t *model.Type) *model.Type {
	seen := map[*model.Def]bool{}
	if !c.requiresWriteOnly(t, seen) {
		for def := range seen {
			c.views.sameInReplies[def] = true
		}
		return t
	}
	if t.Kind == model.Ref {
		return c.copyOf(t, c.views.replies, func(def *model.Def) (name string) {
			name, def.Name = def.Name, c.claimTypeName(def.Name+"Input")
			return name
		}, c.replyOf)
	}
	reply := withFields(t, func(f *model.Field) {
		f.Type, f.Optional = c.replyOf(f.Type), f.Optional || c.oneWay[f.Pos] == writeOnly
	})
	reply.Elem = c.replyOf(t.Elem)
	return reply
}

func (c *converter) requiresWriteOnly(t *model.Type, seen map[*model.Def]bool) bool {
	switch {
	case t == nil, t.Kind == model.Ref && (seen[t.Def] || c.views.sameInReplies[t.Def]):
		return false
	case t.Kind == model.Ref:
		seen[t.Def] = true
		return c.views.replies[t.Def] != nil || c.requiresWriteOnly(t.Def.Type, seen)
	}
	return c.requiresWriteOnly(t.Elem, seen) || slices.ContainsFunc(t.Fields, func(f *model.Field) bool {
		return !f.Optional && c.oneWay[f.Pos] == writeOnly || c.requiresWriteOnly(f.Type, seen)
	})
}
