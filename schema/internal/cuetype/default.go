package cuetype

import (
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"github.com/waymark/waymark/schema/model"
)

// defaultOf returns the default of a field whose set s marks one, or "" if a
// conjunction has ruled it out.
func (r *Reader) defaultOf(v cue.Value, s set) model.JSON {
	d, ok := v.Default()
	// Evaluation leaves only the default of *null | #Self, and then calls it none.
	if !ok && (v.Kind() == cue.BottomKind || len(s.choices) < 2) {
		return ""
	}
	if d.Kind() == cue.NullKind {
		return "null"
	}
	if d.Kind()&(cue.BoolKind|cue.NumberKind|cue.StringKind) != 0 {
		return scalar(d)
	}
	if d.Validate(cue.Concrete(true), cue.Final()) != nil {
		if d.IncompleteKind() == cue.ListKind && d.Err() != nil {
			return "" // the empty list that CUE offers for an open one is too short
		}
		r.refuse(v, ruleDefault, "the default is not one complete value; mark a single constant with *, or remove the mark")
		return ""
	}
	// A default such as {} takes on the defaults of the struct that it stands for.
	values, _ := s.split()
	for _, c := range withoutCoveredDefault(values) {
		if c.hasObject() && d.Kind() == cue.StructKind {
			if filled, ok := complete(c, d); ok {
				d = filled
				break
			}
		}
	}
	data, err := d.MarshalJSON()
	if err != nil {
		r.refuse(v, ruleDefault, "the default cannot be written as JSON: %v", err)
	}
	return model.JSON(data)
}

// withoutCoveredDefault drops the constants that are there only to be the
// default, since another choice takes them too. It spares those of a definition longest.
func withoutCoveredDefault(choices []choice) []choice {
	for {
		at := -1
		for i, c := range choices {
			if c.preferred && (at < 0 || len(c.via) < len(choices[at].via)) && covered(c, slices.Concat(choices[:i], choices[i+1:])) {
				at = i
			}
		}
		if at < 0 {
			return choices
		}
		choices = slices.Concat(choices[:at], choices[at+1:])
	}
}

// covered reports whether c is a constant that one of the others takes.
func covered(c choice, others []choice) bool {
	if c.constant != "" {
		return slices.ContainsFunc(others, func(other choice) bool { return other.kinds&c.kinds != 0 && other.allows(c.constant) })
	}
	value := c.object
	if len(c.lists) == 1 {
		if _, rest := items(c.lists[0]); !rest.Exists() {
			value = c.lists[0]
		}
	}
	return len(others) > 0 && value.Exists() && value.Validate(cue.Concrete(true), cue.Final()) == nil &&
		slices.ContainsFunc(others, func(other choice) bool { _, ok := complete(other, value); return ok })
}

// complete returns a constant list or struct with the defaults of c filled in,
// and whether c takes it.
func complete(c choice, value cue.Value) (cue.Value, bool) {
	data, err := value.MarshalJSON()
	if err != nil || c.kinds&value.Kind() == 0 {
		return value, false
	}
	value = cuecontext.New().CompileBytes(data) // as data, free of closedness
	fields, _ := members(value)
	size := len(fields)
	if value.Kind() == cue.ListKind {
		leading, _ := items(value)
		size = len(leading)
	}
	if c.hasObject() {
		declared, patterns := members(c.object)
		open := patterns != nil || c.open()
		for _, f := range fields {
			if !open && !slices.ContainsFunc(declared, func(m member) bool { return m.label.Unquoted() == f.label.Unquoted() }) {
				return value, false
			}
		}
		value = c.object.Unify(value)
	}
	for _, list := range c.lists {
		value = list.Unify(value)
	}
	return value, fitsLength(c.rules, size) && value.Validate(cue.Concrete(true), cue.Final()) == nil
}
