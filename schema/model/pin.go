package model

import "slices"

// Pin is a field whose value an edit has fixed. Callers neither see nor give it.
type Pin struct {
	Field *Field
	Value JSON
}

// PinnedValue is a pin by its place in a spec's arguments.
type PinnedValue struct {
	Path  []string // the argument's name, and then those of the fields within it
	Value JSON
}

// PinnedKey is a pin that names one thing of an entity.
type PinnedKey struct {
	Place *Place // where the argument was
	Text  string // the key: a string's text, or a number's digits
}

// Setting is a value that many upstream requests hold, and that is set once for the surface.
type Setting struct {
	ID       string
	Value    string // sent unless the environment gives another; "" means none
	Required bool   // without a value, the calls that send it are refused
}

// HandlerFields returns the fields of a struct that a handler gets: those that callers give, and the pinned ones.
func (t *Type) HandlerFields() []*Field {
	fields := slices.Clip(t.Fields)
	for _, pin := range t.Pinned {
		fields = append(fields, pin.Field)
	}
	return fields
}
