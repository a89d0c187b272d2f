package jsonschema

import (
	"regexp"
	"slices"
	"strings"
	"time"

	doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"
	"github.com/waymark/waymark/schema/model"
)

// constrained adds t's rules to s, the schema of its kind.
func (w writer) constrained(s doc.Object, t *model.Type) doc.Object {
	if len(t.Rules) == 0 {
		return s
	}
	if len(t.Rules) == 1 {
		return w.ruled(s, t.Kind, t.Rules[0])
	}
	branches := make([]doc.Object, len(t.Rules))
	for i, r := range t.Rules {
		branches[i] = w.ruled(slices.Clone(s), t.Kind, r)
	}
	return AnyOf(branches...)
}

var lengthKeywords = map[model.Kind]string{model.String: "Length", model.List: "Items", model.Map: "Properties"}

func (w writer) ruled(s doc.Object, kind model.Kind, r model.Rules) doc.Object {
	s.AddSome("enum", doc.Raws(r.Enum))
	addBound(&s, r.Min, "minimum", "exclusiveMinimum")
	addBound(&s, r.Max, "maximum", "exclusiveMaximum")
	if r.MinLen != nil {
		s.Add("min"+lengthKeywords[kind], doc.Int(*r.MinLen))
	}
	if r.MaxLen != nil {
		s.Add("max"+lengthKeywords[kind], doc.Int(*r.MaxLen))
	}
	s.AddSome("uniqueItems", doc.Bool(r.Unique))
	if r.Layout == time.DateOnly {
		s.Add("format", doc.String("date"))
	}
	if w.inline != nil && w.output {
		// A client throws away an answer that fails this schema, and its verdict
		// on a pattern or a fraction may differ from Go's.
		return s
	}

	var notes []string
	if r.Layout != "" && r.Layout != time.DateOnly {
		notes = append(notes, "A time in the Go layout "+r.Layout+".")
	}
	if strings.ContainsAny(string(r.MultipleOf), ".eE") {
		// Validators divide in binary, where 0.07 is no multiple of 0.01.
		notes = append(notes, "A multiple of "+string(r.MultipleOf)+".")
	} else {
		s.AddSome("multipleOf", doc.Raw(r.MultipleOf))
	}
	notes = append(notes, w.addMatches(&s, r)...)
	return Described(s, strings.Join(notes, " "))
}

func addBound(s *doc.Object, b *model.Bound, inclusive, exclusive string) {
	switch {
	case b == nil:
	case b.Exclusive:
		s.Add(exclusive, doc.Raw(b.Value))
	default:
		s.Add(inclusive, doc.Raw(b.Value))
	}
}

// addMatches adds r's patterns and refused values to s, and returns in words
// those that the form cannot hold.
func (w writer) addMatches(s *doc.Object, r model.Rules) (notes []string) {
	var all doc.Array
	var none []doc.Object
	for _, p := range r.Patterns {
		switch {
		case portable(p) && s.Get("pattern") == nil:
			s.Add("pattern", doc.String(p))
		case portable(p) && w.set != nil:
			all = append(all, doc.Of("pattern", doc.String(p)))
		default:
			notes = append(notes, "Matches the RE2 pattern /"+p+"/.")
		}
	}
	for _, p := range r.NotPatterns {
		if portable(p) && w.set != nil {
			none = append(none, doc.Of("pattern", doc.String(p)))
		} else {
			notes = append(notes, "Does not match the RE2 pattern /"+p+"/.")
		}
	}
	if len(r.Not) > 0 && w.set != nil {
		none = append(none, doc.Of("enum", doc.Raws(r.Not)))
	} else if len(r.Not) > 0 {
		notes = append(notes, "Not one of "+string(doc.Compact(doc.Raws(r.Not)))+".")
	}
	s.AddSome("allOf", all)
	if len(none) > 0 {
		s.Add("not", AnyOf(none...))
	}
	return notes
}

// sharedSyntax matches the RE2 expressions that are also ECMAScript ones under
// the u flag, which is how JSON Schema reads a pattern.
var sharedSyntax = func() *regexp.Regexp {
	const (
		escaped = `\\[tnrfv^$\\.*+?()\[\]{}|/]|\\x[0-9A-Fa-f]{2}`
		set     = `\\[dDwWsS]|\\[pP]\{[LMNPSZ][a-z]?\}`
		char    = `(?:[^\\\[\]-]|\\-|` + escaped + `)`
		class   = `\[\^?-?(?:` + char + `(?:-` + char + `)?|` + set + `)+-?\]`
		atom    = `(?:[^\\^$*+?()\[\]{}|]|` + escaped + `|` + set + `|` + class + `|\))`
		repeat  = `(?:[*+?]|\{\d+(?:,\d*)?\})\??`
	)
	return regexp.MustCompile(`^(?:` + atom + `(?:` + repeat + `)?|[|^$]|\\[bB]|\((?:\?:)?)*$`)
}()

func portable(pattern string) bool { return sharedSyntax.MatchString(pattern) }
