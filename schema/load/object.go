package load

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/diag"
)

// object is a struct of the user's, read as one of the language's. Its
// accessors give the language's default for a key that is absent or wrong.
type object struct {
	node
	l      *loader
	shape  *shape
	fields []node
	valid  bool     // the value is a struct
	meant  []string // the keys that its unknown keys probably misspell
}

// object reports a struct's unknown and missing keys.
func (l *loader) object(n node, s *shape) object {
	o := object{node: n, l: l, shape: s}
	if o.fields, o.valid = l.members(n); !o.valid {
		return o
	}
	for _, f := range o.fields {
		if s.keys[f.name] != nil {
			continue
		}
		meant := diag.Nearest(f.name, s.names)
		o.meant = append(o.meant, meant)
		hint := diag.Suggest(meant)
		if hint == "" {
			hint = "; its keys are " + strings.Join(s.names, ", ")
			if s == l.grammar.top {
				hint += ", and a field of your own starts with _ or #"
			}
		}
		l.diags.Errorf(f.pos, ruleUnknownKey, "unknown key %q in %s%s", f.name, n.name, hint)
	}
	for _, name := range s.names {
		if s.keys[name].required && !o.has(name) && !o.misspelt(name) {
			l.diags.Errorf(n.pos, ruleMissingKey, "%s needs the key %q", n.name, name)
		}
	}
	return o
}

// misspelt reports whether an absent key was probably meant by an unknown one.
func (o object) misspelt(key string) bool {
	return slices.Contains(o.meant, key) && !o.has(key)
}

func (o object) get(key string) node {
	if o.shape.keys[key] == nil {
		panic("waymark.cue does not declare " + key)
	}
	for _, f := range o.fields {
		if f.name == key {
			return f
		}
	}
	return node{}
}

// all returns every value of a key. An edit gives a spec a second one, before its own.
func (o object) all(key string) []node {
	return slices.DeleteFunc(slices.Clone(o.fields), func(f node) bool { return f.name != key })
}

func (o object) has(key string) bool { return o.get(key).exists() }

func (o object) str(key string) string {
	t := o.shape.keys[key]
	if s, ok := o.l.str(o.get(key), t); ok {
		return s
	}
	if def, ok := t.value.Default(); ok {
		s, _ := def.String()
		return s
	}
	return ""
}

func (o object) flag(key string) bool {
	if n := o.get(key); n.exists() {
		b, err := n.value.Bool()
		if err == nil {
			return b
		}
		o.l.mistyped(n, "true or false")
	}
	b, _ := o.shape.keys[key].value.Bool()
	return b
}

func (o object) number(key string) int {
	t := o.shape.keys[key]
	if n := o.get(key); n.exists() {
		if i, err := n.value.Int64(); err == nil && t.allows(i) {
			return int(i)
		}
		o.l.mistyped(n, "a whole number "+t.want)
	}
	i, _ := t.value.Int64()
	return int(i)
}

// maxSuggestions bounds the searches for a near name, each of which reads every
// name, so that a large surface full of errors is still reported in linear time.
const maxSuggestions = 100

// names is a set of declared names.
type names struct {
	list    []string
	set     map[string]bool
	unknown bool // the declarations could not be read, so any name may be among them
	hints   map[string]string
}

func (n *names) add(name string) {
	if n.set == nil {
		n.set, n.hints = map[string]bool{}, map[string]string{}
	}
	if !n.set[name] {
		n.set[name], n.list = true, append(n.list, name)
	}
}

func (n *names) lacks(name string) bool { return !n.unknown && !n.set[name] }

func (n *names) suggest(name string) string {
	if _, ok := n.hints[name]; !ok && n.hints != nil && len(n.hints) < maxSuggestions {
		n.hints[name] = diag.DidYouMean(name, n.list)
	}
	return n.hints[name]
}
