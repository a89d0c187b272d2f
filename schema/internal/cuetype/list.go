package cuetype

import (
	"reflect"
	"slices"

	"cuelang.org/go/cue"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/model"
)

// items returns the leading items of a list literal and the type of the rest,
// which does not exist when the list is closed.
func items(list cue.Value) (leading []cue.Value, rest cue.Value) {
	for {
		item := list.LookupPath(cue.MakePath(cue.Index(len(leading))))
		if !item.Exists() {
			return leading, list.LookupPath(cue.MakePath(cue.AnyIndex))
		}
		leading = append(leading, item)
	}
}

// lengthRules returns the lengths that a list literal allows.
func lengthRules(leading []cue.Value, rest cue.Value) (rules model.Rules) {
	n := len(leading)
	if n > 0 {
		rules.MinLen = &n
	}
	if !rest.Exists() {
		rules.MaxLen = &n
	}
	return rules
}

func (r *Reader) list(c choice, pos diag.Pos) *model.Type {
	elem, elemPos, rules := one(choice{kinds: jsonKinds}), pos, c.rules
	for _, list := range c.lists {
		leading, rest := items(list)
		rules = mergeRules(rules, lengthRules(leading, rest))
		if !rest.Exists() && len(leading) == 0 {
			continue
		}
		if !rest.Exists() {
			return r.refuseTuple(pos)
		}
		each := r.expand(rest)
		for _, item := range leading {
			if !sameType(r.build(r.expand(item), pos), r.build(each, pos)) {
				return r.refuseTuple(pos)
			}
		}
		elem = r.intersect(rest, elem, each, cue.Value.Unify)
		if p := r.pos(rest); p.Line > 0 {
			elemPos = p
		}
	}
	if !satisfiable(rules) {
		return r.empty(pos)
	}
	t := &model.Type{Pos: pos, Kind: model.List, Elem: r.build(elem, elemPos)}
	if !unconstrained(rules) {
		t.Rules = []model.Rules{rules}
	}
	return t
}

func (r *Reader) refuseTuple(pos diag.Pos) *model.Type {
	return r.placeholder(pos, ruleUnsupported, "a tuple has no type in Go; write [...T] for a list, with list.MinItems and list.MaxItems for its length, or a struct")
}

// sameType reports whether two types are written alike, places and comments aside.
func sameType(a, b *model.Type) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Kind == b.Kind && a.Nullable == b.Nullable && a.Def == b.Def && a.Tag == b.Tag &&
		reflect.DeepEqual(a.Rules, b.Rules) && sameType(a.Elem, b.Elem) && sameType(a.Key, b.Key) &&
		slices.EqualFunc(a.Variants, b.Variants, func(x, y model.Variant) bool { return sameType(x.Type, y.Type) }) &&
		slices.EqualFunc(a.Fields, b.Fields, func(x, y *model.Field) bool {
			return x.Name == y.Name && x.Optional == y.Optional && x.Default == y.Default && sameType(x.Type, y.Type)
		})
}
