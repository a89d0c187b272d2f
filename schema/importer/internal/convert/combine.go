package convert

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

func isObject(t *model.Type) bool { return base(t).Kind == model.Struct || base(t).Kind == model.Map }

// saysNothing reports whether a type adds nothing to another of its kind.
func saysNothing(t *model.Type) bool {
	return t.Kind != model.Ref && len(t.Fields) == 0 && len(t.Rules) == 0 && (t.Elem == nil || t.Elem.Kind == model.Any)
}

// combiner joins the types of the parts of one schema, at which it notes what the result does not hold.
type combiner struct {
	*converter
	at source.Node
}

// both returns a type that takes at least the values that are of both.
// Below the top it does not go into two definitions, or far into one, since they may be recursive.
func (k combiner) both(a, b *model.Type, depth int) *model.Type {
	const maxIntoDefinitions = 3
	switch alike := base(a).Kind == base(b).Kind || isObject(a) && isObject(b); {
	case base(b).Kind == model.Any, alike && saysNothing(b):
		return a
	case base(a).Kind == model.Any, alike && saysNothing(a):
		return b
	case !isObject(a) || !isObject(b):
		if !alike || !reflect.DeepEqual(base(a).Rules, base(b).Rules) && base(a).Rules != nil || base(a).Elem != nil && base(a).Elem.Kind != model.Any {
			k.note(k.at, ruleUnchecked, "two parts of the schema limit one value, and only the later is checked")
		}
		return b
	case a.Kind == model.Ref && a.Def == b.Def:
		return a
	case depth > 0 && a.Def != nil && b.Def != nil, depth > maxIntoDefinitions && a.Def != b.Def:
		k.note(k.at, ruleWidened, "two parts of the schema give one field different named types, so it takes any object")
		return &model.Type{Kind: model.Map, Elem: free(), Nullable: a.Nullable && b.Nullable}
	}
	return merged(a, b, func(x, y *model.Field) *model.Field {
		if x == nil || y == nil {
			return cmp.Or(x, y)
		}
		f := *x
		f.Type, f.Doc, f.Optional = k.both(x.Type, y.Type, depth+1), cmp.Or(y.Doc, x.Doc), x.Optional && y.Optional
		if k.oneWay[y.Pos] != bothWays {
			f.Pos = y.Pos
		}
		f.Optional = f.Optional || k.oneWay[f.Pos] == readOnly
		return &f
	})
}

// either returns a type that takes at least the values of both; a may be nil.
func either(a, b *model.Type) *model.Type {
	if a == nil {
		return b
	}
	x, y := base(a), base(b)
	t := &model.Type{Pos: a.Pos, Kind: x.Kind}
	switch kinds := []model.Kind{x.Kind, y.Kind}; {
	case x == y:
		t = a
	case x.Kind == model.Struct && y.Kind == model.Struct:
		t = merged(a, b, func(x, y *model.Field) *model.Field {
			f := *cmp.Or(x, y)
			if f.Optional = x == nil || y == nil || x.Optional || y.Optional; x != nil && y != nil {
				f.Type = eitherField(x.Type, y.Type)
			}
			return &f
		})
	case isObject(a) && isObject(b):
		t.Kind, t.Elem = model.Map, free()
	case x.Kind == model.List && y.Kind == model.List:
		t.Elem = eitherField(x.Elem, y.Elem)
	case x.Kind == y.Kind:
		if x.Enum() != nil && y.Enum() != nil {
			t.Rules = []model.Rules{{Enum: distinct(slices.Concat(x.Enum(), y.Enum()))}}
		}
	case slices.Contains(kinds, model.Int) && slices.Contains(kinds, model.Float):
		t.Kind = model.Float
	case slices.Contains(kinds, model.String) && slices.Contains(kinds, model.Time):
		t.Kind = model.String
	default:
		return free()
	}
	return nullable(t, a.Nullable || b.Nullable)
}

// eitherField is [either] below the top, where it does not go into two different definitions, which may be recursive.
func eitherField(a, b *model.Type) *model.Type {
	if a.Def != b.Def && (a.Kind == model.Ref && base(a).Rules == nil || b.Kind == model.Ref && base(b).Rules == nil) {
		return free()
	}
	return either(a, b)
}

// merged returns a struct with the fields of two objects. Join gets nil for a field that one lacks.
func merged(a, b *model.Type, join func(x, y *model.Field) *model.Field) *model.Type {
	x, y := base(a), base(b)
	t := &model.Type{Pos: a.Pos, Kind: model.Struct}
	for _, f := range x.Fields {
		t.Fields = append(t.Fields, join(f, y.Field(f.Name)))
	}
	for _, f := range y.Fields {
		if x.Field(f.Name) == nil {
			t.Fields = append(t.Fields, join(nil, f))
		}
	}
	if x.Elem != nil || y.Elem != nil {
		t.Elem = free()
	}
	if len(t.Fields) == 0 {
		t.Kind, t.Elem = model.Map, free()
	}
	return t
}

// bounded gives free JSON for a type that combining has made too large to write out.
func (k combiner) bounded(t *model.Type) *model.Type {
	left := maxParts
	var count func(*model.Type)
	count = func(t *model.Type) {
		if left--; t == nil || left < 0 {
			return
		}
		for _, f := range t.Fields {
			count(f.Type)
		}
		if t.Elem != nil {
			count(t.Elem)
		}
	}
	if count(t); left < 0 {
		k.note(k.at, ruleTooLarge, "the schema has over %d parts once it is combined, so any value is taken", maxParts)
		return free()
	}
	return t
}

func distinct(values []model.JSON) []model.JSON {
	seen := map[model.JSON]bool{}
	return slices.DeleteFunc(values, func(v model.JSON) bool {
		repeated := seen[v]
		seen[v] = true
		return repeated
	})
}
