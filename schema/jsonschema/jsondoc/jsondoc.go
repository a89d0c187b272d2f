// Package jsondoc builds JSON documents whose keys keep their order and whose
// numbers keep their digits.
package jsondoc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Value is an [Object], an [Array], a [String] or a [Raw].
type Value interface{ isValue() }

// Object is a JSON object, in the order of its members.
type Object []Member

// Member is a key and its value.
type Member struct {
	Key   string
	Value Value
}

// Array is a JSON array.
type Array []Value

// String is a JSON string.
type String string

// Raw is the compact text of a JSON value.
type Raw string

func (Object) isValue() {}
func (Array) isValue()  {}
func (String) isValue() {}
func (Raw) isValue()    {}

// Int returns n as a JSON number.
func Int(n int) Raw { return Raw(strconv.Itoa(n)) }

// Bool returns b as a JSON boolean.
func Bool(b bool) Raw { return Raw(strconv.FormatBool(b)) }

// Map returns the array of f's value for each item.
func Map[T any, V Value](items []T, f func(T) V) Array {
	a := make(Array, len(items))
	for i, item := range items {
		a[i] = f(item)
	}
	return a
}

// Strings returns an array of strings.
func Strings[T ~string](items []T) Array { return Map(items, func(s T) String { return String(s) }) }

// Raws returns an array of values that are JSON text already.
func Raws[T ~string](items []T) Array { return Map(items, func(s T) Raw { return Raw(s) }) }

// Of returns an object with one member.
func Of(key string, v Value) Object { return Object{{key, v}} }

// With returns a copy of o with one more member. To build a large object, use [Object.Add].
func (o Object) With(key string, v Value) Object { return append(slices.Clip(o), Member{key, v}) }

// Add appends a member.
func (o *Object) Add(key string, v Value) { *o = append(*o, Member{key, v}) }

// AddSome appends a member unless its value is empty or false.
func (o *Object) AddSome(key string, v Value) {
	some := false
	switch v := v.(type) {
	case Object:
		some = len(v) > 0
	case Array:
		some = len(v) > 0
	case String:
		some = v != ""
	case Raw:
		some = v != "" && v != "false"
	}
	if some {
		o.Add(key, v)
	}
}

// Get returns the value of a key, or nil.
func (o Object) Get(key string) Value {
	for _, m := range o {
		if m.Key == key {
			return m.Value
		}
	}
	return nil
}

// Without returns a copy of o that lacks the key.
func (o Object) Without(key string) Object {
	return slices.DeleteFunc(slices.Clone(o), func(m Member) bool { return m.Key == key })
}

// Compact returns v with no space between its tokens.
func Compact(v Value) []byte { return appendLine(nil, v, "") }

// lineWidth is about the longest that an object or array may be and stay on one line.
const lineWidth = 100

// Indent returns v as the text of a file, with short objects and arrays on one line.
func Indent(v Value) []byte { return append(appendIndented(nil, v, 0), '\n') }

func appendLine(b []byte, v Value, space string) []byte {
	switch v := v.(type) {
	case Raw:
		b = append(b, v...)
	case String:
		b = appendString(b, string(v))
	case Array:
		b = append(b, '[')
		for i, item := range v {
			if i > 0 {
				b = append(append(b, ','), space...)
			}
			b = appendLine(b, item, space)
		}
		b = append(b, ']')
	case Object:
		b = append(b, '{')
		for i, m := range v {
			if i > 0 {
				b = append(append(b, ','), space...)
			}
			b = append(append(appendString(b, m.Key), ':'), space...)
			b = appendLine(b, m.Value, space)
		}
		b = append(b, '}')
	}
	return b
}

func appendIndented(b []byte, v Value, depth int) []byte {
	if room(v, lineWidth) >= 0 {
		return appendLine(b, v, " ")
	}
	switch v := v.(type) {
	case Array:
		b = append(b, '[')
		for i, item := range v {
			b = appendIndented(appendBreak(b, i > 0, depth+1), item, depth+1)
		}
		return append(appendBreak(b, false, depth), ']')
	case Object:
		b = append(b, '{')
		for i, m := range v {
			b = append(appendString(appendBreak(b, i > 0, depth+1), m.Key), ": "...)
			b = appendIndented(b, m.Value, depth+1)
		}
		return append(appendBreak(b, false, depth), '}')
	}
	return appendLine(b, v, " ")
}

func appendBreak(b []byte, comma bool, depth int) []byte {
	if comma {
		b = append(b, ',')
	}
	return append(append(b, '\n'), strings.Repeat("  ", depth)...)
}

// room returns what is left of width after v, and stops counting below zero.
func room(v Value, width int) int {
	switch v := v.(type) {
	case Raw:
		width -= len(v)
	case String:
		width -= len(v) + len(`""`)
	case Array:
		for i := 0; i < len(v) && width >= 0; i++ {
			width = room(v[i], width-len(", "))
		}
	case Object:
		for i := 0; i < len(v) && width >= 0; i++ {
			width = room(v[i].Value, width-len(v[i].Key)-len(`"": , `))
		}
	}
	return width
}

// appendString escapes only what JSON requires, so that text reads as written.
func appendString(b []byte, s string) []byte {
	b = append(b, '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r == '\n':
			b = append(b, `\n`...)
		case r < ' ':
			b = fmt.Appendf(b, `\u%04x`, r)
		default:
			b = append(b, string(r)...)
		}
	}
	return append(b, '"')
}
