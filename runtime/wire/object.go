package wire

import (
	"iter"
	"slices"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/phrase"
)

var (
	unknownField = phrase.Phrase{En: "is not a known argument", Zh: "没有这个参数"}
	knownFields  = phrase.Phrase{En: "; the known ones are %s", Zh: "；可用的有 %s"}
	givenTwice   = phrase.Phrase{En: "is given twice", Zh: "重复出现了两次"}
	badKey       = phrase.Phrase{En: "is not an allowed key (%s)", Zh: "键名不合要求（%s）"}
)

// Object reads the members of a JSON object. End with [Object.Close] or [Object.Rest].
type Object struct {
	v        Value // the zero Value once the object has been refused
	base     int   // where its field names start in the decoder's
	keepNull bool
}

// Object starts to read an object.
func (v Value) Object(rules ...Rule) Object {
	if !v.is(jsontree.Object) || !v.meets(subject{length: len(v.n.Items)}, rules) {
		v.refuse(aMap, rules)
		return Object{}
	}
	return Object{v: v, base: len(v.d.names)}
}

// Variant returns the tag of a union's value, which must be one of tags.
func (v Value) Variant(field string, tags ...string) string {
	o := v.Object()
	if o.v.d == nil {
		return ""
	}
	defer func() { v.d.names = v.d.names[:o.base] }()
	return o.Required(field).String(OneOf(tags...))
}

// Nullable makes [Object.Optional] and [Object.Default] give null as a value.
// Otherwise they take it for absence.
func (o Object) Nullable() Object {
	o.keepNull = true
	return o
}

func (o Object) take(name string) *jsontree.Node {
	if o.v.d == nil {
		return nil
	}
	o.v.d.names = append(o.v.d.names, name)
	n := o.v.n.Get(name)
	if n != nil {
		n.Taken = true
	}
	return n
}

// Required returns a member that must be there.
func (o Object) Required(name string) Value {
	v := o.v.child(o.take(name))
	v.parent, v.name = o.v.n, name
	return v
}

// Optional returns a member, if it is there.
func (o Object) Optional(name string) (Value, bool) {
	n := o.take(name)
	if n == nil {
		return Value{}, false
	}
	if n.Kind == jsontree.Null && !o.keepNull {
		if o.nested() {
			o.v.n.Items = slices.DeleteFunc(o.v.n.Items, func(m jsontree.Node) bool { return m.Taken && m.Key == name })
		}
		return Value{}, false
	}
	return o.v.child(n), true
}

// Default returns a member or, in its absence, the value written in text as JSON.
func (o Object) Default(name, text string) Value {
	if v, ok := o.Optional(name); ok || o.v.d == nil {
		return v
	}
	n, err := jsontree.Parse(text, maxNesting)
	if err != nil {
		panic("wire: the default of " + name + " is " + err.Error())
	}
	if o.nested() {
		n.Key, n.Taken = name, true
		o.v.n.Items = append(slices.Clip(o.v.n.Items), n)
		return o.v.child(&o.v.n.Items[len(o.v.n.Items)-1])
	}
	return o.v.child(&n)
}

// nested reports whether the object may lie in a list that [Value.Unique] will
// compare. Its members are then rewritten to what the handler receives.
func (o Object) nested() bool { return !o.v.d.loose && o.v.n != o.v.d.root }

// Rest yields the members that were not asked for by name. Their keys must meet the rules.
func (o Object) Rest(keys ...Rule) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		d := o.v.d
		if d == nil {
			return
		}
		seen := make(map[string]bool, len(o.v.n.Items))
		for _, name := range d.names[o.base:] {
			seen[name] = true
		}
		d.names = d.names[:o.base]
		for i := range o.v.n.Items {
			switch m := &o.v.n.Items[i]; {
			case m.Taken || d.full():
			case seen[m.Key] && !d.loose:
				d.report(m, "", givenTwice.In(d.lang))
			case !o.v.meets(subject{text: m.Key, length: -1}, keys):
				d.report(m, "", badKey.In(d.lang, describeAll(d.lang, keys)))
			default:
				seen[m.Key] = true
				if !yield(m.Key, o.v.child(m)) {
					return
				}
			}
		}
	}
}

// Close refuses the members that were not asked for by name.
func (o Object) Close() {
	d := o.v.d
	if d == nil {
		return
	}
	known := d.names[o.base:]
	for i := range o.v.n.Items {
		if m := &o.v.n.Items[i]; !m.Taken && !d.loose && !d.full() {
			d.report(m, "", unknown(d.lang, m.Key, known))
		}
	}
	d.names = d.names[:o.base]
}

func unknown(lang, name string, known []string) string {
	const maxListed = 12
	if slices.Contains(known, name) {
		return givenTwice.In(lang)
	}
	hint := phrase.DidYouMean(lang, name, known)
	if hint == "" && len(known) > 0 && len(known) <= maxListed {
		hint = knownFields.In(lang, phrase.List(lang, known))
	}
	return unknownField.In(lang) + hint
}
