package cuetype

import (
	"slices"

	"cuelang.org/go/cue"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/model"
)

// cueKinds gives the CUE kinds that a value of each shape may have.
var cueKinds = map[model.Kind]cue.Kind{
	model.String: cue.StringKind, model.Time: cue.StringKind, model.Bool: cue.BoolKind,
	model.Int: cue.NumberKind, model.Float: cue.NumberKind, model.List: cue.ListKind,
	model.Map: cue.StructKind, model.Struct: cue.StructKind, model.Union: cue.StructKind,
	model.Any: jsonKinds &^ cue.NullKind,
}

// Pattern reads one leaf of a move's only pattern, for a value of the type of.
// It leaves the condition's Path unset, and returns false once it has reported
// a problem.
func (r *Reader) Pattern(v cue.Value, of *model.Type) (model.Condition, bool) {
	r.begin(v)
	s := r.expand(v)
	if s.faulty {
		return model.Condition{}, false
	}
	base := of.Base()
	values, null := s.split()
	cond := model.Condition{Null: null && (of.Nullable || base.Kind == model.Any)}
	if !cond.Null && slices.ContainsFunc(s.choices, func(c choice) bool { return c.kinds == cue.NullKind }) {
		r.refuse(v, ruleNever, "null never matches: the value is not nullable, and an absent one matches no pattern")
		return model.Condition{}, false
	}
	for i, c := range values {
		var ok bool
		if values[i], ok = r.fit(v, c, base); !ok {
			return model.Condition{}, false
		}
	}
	switch base.Kind {
	case model.String, model.Int, model.Float, model.Bool:
		cond.Rules, cond.Value = alternatives(base.Kind, values)
	default:
		cond.Value = len(values) > 0
		if !slices.ContainsFunc(values, func(c choice) bool { return unconstrained(c.rules) }) {
			for _, c := range values {
				cond.Rules = append(cond.Rules, c.rules)
			}
		}
	}
	if !cond.Null && !cond.Value {
		r.refuse(v, ruleNever, "no value meets all of this pattern's constraints")
		return model.Condition{}, false
	}
	return cond, true
}

// fit restates one choice of the pattern v for a value of type t, or reports why it cannot.
func (r *Reader) fit(v cue.Value, c choice, t *model.Type) (choice, bool) {
	fail := func(rule, format string, args ...any) (choice, bool) {
		r.refuse(v, rule, format, args...)
		return c, false
	}
	if c.kinds&cueKinds[t.Kind] == 0 {
		return fail(ruleNever, "a pattern of kind %s never matches a value of kind %s", kindNames(c.kinds), t.Kind)
	}
	for _, list := range c.lists {
		leading, rest := items(list)
		c.rules = mergeRules(c.rules, lengthRules(leading, rest))
		if slices.ContainsFunc(append(leading, rest), func(item cue.Value) bool { return item.Exists() && item.IncompleteKind() != cue.TopKind }) {
			return fail(rulePattern, "a pattern can test a list's length but not its items; write [], [_, ...] or list.MinItems(n), or test each row with each")
		}
	}
	if c.hasObject() {
		if fields, patterns := members(c.object); fields != nil || patterns != nil {
			return fail(rulePattern, "a struct with fields cannot be an alternative here; write a pattern for each field")
		}
	}
	plain := c.constant == "" && unconstrained(c.rules)
	switch {
	case c.rules.Unique:
		return fail(rulePattern, "a pattern cannot test list.UniqueItems; put the fact in a field of the result, and test that")
	case t.Kind == model.Any && c.kinds|cue.NullKind != jsonKinds,
		!plain && (t.Kind == model.Time || t.Kind == model.Struct || t.Kind == model.Union):
		return fail(rulePattern, "a value of kind %s can only be tested with null, !=null or _; put the fact in a field of its own", t.Kind)
	}
	for _, value := range append([]model.JSON{c.constant}, c.rules.Not...) {
		if value != "" && (!representable(t.Kind, value) || !meetsAny(t.Rules, value)) {
			return fail(ruleNever, "the value is never %s%s", value, nearest(value, t.Enum()))
		}
	}
	if !plain && c.constant == "" && !overlaps(c.rules, t) {
		return fail(ruleNever, "the pattern never matches: no value of the type meets it")
	}
	return c, true
}

// overlaps reports whether some value of t may meet rules.
func overlaps(rules model.Rules, t *model.Type) bool {
	if t.Rules == nil {
		return satisfiable(rules)
	}
	return slices.ContainsFunc(t.Rules, func(own model.Rules) bool {
		if own.Enum != nil {
			return slices.ContainsFunc(own.Enum, func(value model.JSON) bool { return meets(rules, value) })
		}
		return satisfiable(mergeRules(own, rules))
	})
}

// nearest suggests the member of an enum that value may be a misspelling of.
func nearest(value model.JSON, enum []model.JSON) string {
	word, ok := unquote(value)
	if !ok {
		return ""
	}
	names := make([]string, len(enum))
	for i, member := range enum {
		names[i], _ = unquote(member)
	}
	return diag.DidYouMean(word, names)
}
