package cuetype

import (
	"encoding/json"

	"github.com/waymark/waymark/schema/model"
)

// checkEnds reports a field that can only be given a value without end: one
// that is required within itself, or whose default needs itself filled in.
// CUE notices neither until it is given data.
func (r *Reader) checkEnds(f *model.Field) {
	if done, met := r.ended[f]; met {
		if !done {
			f.Default = ""
			f.Type = r.placeholder(f.Pos, ruleInvalid, "the value of %s would hold itself without end; make the field optional or nullable, with a default, if any, of null or []", f.Name)
		}
		return
	}
	r.ended[f] = false
	var value any
	switch {
	case f.Default != "" && json.Unmarshal([]byte(f.Default), &value) == nil:
		r.checkFilled(f.Type, value)
	case f.Required() && !f.Type.Nullable:
		for _, inner := range f.Type.Base().Fields {
			if inner.Required() {
				r.checkEnds(inner)
			}
		}
	}
	r.ended[f] = true
}

// checkFilled checks the defaults that decoding value as t would fill in.
func (r *Reader) checkFilled(t *model.Type, value any) {
	t = t.Base()
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			if t.Elem != nil {
				r.checkFilled(t.Elem, item)
			}
		}
	case map[string]any:
		for _, variant := range t.Variants {
			if value[t.Tag] == variant.Value {
				r.checkFilled(variant.Type, value)
			}
		}
		for _, f := range t.Fields {
			if member, ok := value[f.Name]; ok {
				r.checkFilled(f.Type, member)
			} else if f.Default != "" {
				r.checkEnds(f)
			}
		}
		for name, member := range value {
			if t.Elem != nil && t.Field(name) == nil {
				r.checkFilled(t.Elem, member)
			}
		}
	}
}
