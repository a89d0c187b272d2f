package gogen

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/waymark/waymark/schema/model"
)

// fieldType returns the type of a struct's field, or free JSON for one that it does not declare.
func fieldType(of *model.Type, name string) *model.Type {
	if f := of.Field(name); f != nil {
		return f.Type
	}
	return &model.Type{Kind: model.Any}
}

// keyKind returns the kind of a type, or of its items if it is a list.
func keyKind(t *model.Type) model.Kind {
	if t.Base().Kind == model.List {
		t = t.Base().Elem
	}
	return t.Base().Kind
}

// differsAsKey reports whether a move binds an integer to a string, or the reverse.
// The loader allows that only between places that are marked with one key of an entity.
func differsAsKey(from, to *model.Type) bool {
	a, b := keyKind(from), keyKind(to)
	return a == model.Int && b == model.String || a == model.String && b == model.Int
}

// convertKeys writes a key, or the keys that steps lead to from the items of a list, as the type to
// has them. It narrows r to when every string that must become an integer is one.
func (p *plan) convertKeys(e jen.Code, r reach, steps []model.Step, to *model.Type) (reach, []jen.Code) {
	toInt := keyKind(to) == model.Int
	parses := func(key reach) *jen.Statement { return wire("IsInteger").Call(p.scalar(key)) }
	write := func(e jen.Code, key reach) []jen.Code {
		if toInt {
			return []jen.Code{jen.Add(e).Dot("Literal").Call(p.scalar(key))}
		}
		return []jen.Code{jen.Add(e).Dot("String").Call(jen.Qual("strconv", "FormatInt").Call(p.scalar(key), jen.Lit(10)))}
	}
	if to.Base().Kind != model.List {
		if toInt {
			r = r.guarded("parses", parses(r))
		}
		return r, write(e, r)
	}
	if toInt {
		check := p.eachItem(r, steps, func(key reach) []jen.Code {
			return []jen.Code{jen.If(jen.Op("!").Add(parses(key))).Block(jen.Return(jen.False()))}
		})
		r.guards = append(slices.Clip(r.guards), guard{code: jen.Func().Params().Bool().Block(check, jen.Return(jen.True())).Call()})
	}
	return r, []jen.Code{
		jen.Add(e).Dot("BeginList").Call(),
		p.eachItem(r, steps, func(key reach) []jen.Code { return write(encoder(), key) }),
		encoder().Dot("EndList").Call(),
	}
}
