package load

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"

	"github.com/waymark/waymark/schema"
)

// grammar is waymark.cue, indexed. The file is embedded and tested, so a fault
// in it, or a key that it lacks, is a bug here and panics.
type grammar struct {
	top    *shape
	defs   cue.Value
	shapes map[string]*shape
	terms  map[string]*term
}

// shape is a struct of the language.
type shape struct {
	value cue.Value
	names []string // in source order
	keys  map[string]*term
}

// term is the set of values that a key or a name may have.
type term struct {
	value    cue.Value
	required bool
	want     string   // the set in words
	choices  []string // the set itself, when it lists strings
	verdicts map[any]bool
}

func newGrammar(ctx *cue.Context) *grammar {
	file := ctx.CompileString(schema.Language)
	return &grammar{
		top:    newShape(file),
		defs:   file.LookupPath(cue.MakePath(cue.Def("#Waymark"))),
		shapes: map[string]*shape{},
		terms:  map[string]*term{},
	}
}

func (g *grammar) shape(def string) *shape {
	if g.shapes[def] == nil {
		g.shapes[def] = newShape(g.defs.LookupPath(cue.MakePath(cue.Def(def))))
	}
	return g.shapes[def]
}

func (g *grammar) term(def string) *term {
	if g.terms[def] == nil {
		g.terms[def] = newTerm(g.defs.LookupPath(cue.MakePath(cue.Def(def))))
	}
	return g.terms[def]
}

func newShape(v cue.Value) *shape {
	fields, err := v.Fields(cue.Optional(true))
	if err != nil {
		panic(fmt.Sprintf("waymark.cue: %v", err))
	}
	s := &shape{value: v, keys: map[string]*term{}}
	for fields.Next() {
		if fields.IsOptional() && fields.Value().Err() != nil { // key?: _|_ forbids a key that was embedded
			continue
		}
		name := fields.Selector().Unquoted()
		s.names = append(s.names, name)
		s.keys[name] = newTerm(fields.Value())
		s.keys[name].required = fields.Selector().ConstraintType() == cue.RequiredConstraint
	}
	return s
}

func newTerm(v cue.Value) *term {
	t := &term{value: v, verdicts: map[any]bool{}}
	for _, source := range []cue.Value{v, cue.Dereference(v)} {
		attr := source.Attribute("want")
		if want, err := attr.String(0); err == nil {
			t.want = want
			return t
		}
	}
	op, choices := v.Expr()
	if op == cue.AndOp { // key!: _ only makes an embedded key required
		if declared := slices.DeleteFunc(choices, func(v cue.Value) bool { return v.IncompleteKind() == cue.TopKind }); len(declared) == 1 {
			op, choices = declared[0].Expr()
		}
	}
	if op == cue.OrOp {
		var quoted []string
		for _, choice := range choices {
			if s, err := choice.String(); err == nil {
				t.choices, quoted = append(t.choices, s), append(quoted, strconv.Quote(s))
			}
		}
		t.want = "one of " + strings.Join(quoted, ", ")
	}
	return t
}

// allows reports whether a string or an integer is in the set.
func (t *term) allows(x any) bool {
	verdict, ok := t.verdicts[x]
	if !ok {
		verdict = t.value.FillPath(cue.Path{}, x).Err() == nil
		t.verdicts[x] = verdict
	}
	return verdict
}
