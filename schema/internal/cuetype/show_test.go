package cuetype_test

import (
	"fmt"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/parser"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/internal/cuetype"
	"github.com/waymark/waymark/schema/model"
)

// compile builds src with the imports that it needs, which go on a line of their own.
func compile(t testing.TB, src string) (cue.Value, *cuetype.Reader, *diag.List) {
	t.Helper()
	var imports string
	for _, pkg := range []string{"strings", "list", "struct", "math", "time", "net"} {
		if strings.Contains(src, " "+pkg+".") || strings.Contains(src, "{"+pkg+".") {
			imports += fmt.Sprintf("import %q, ", pkg)
		}
	}
	file, err := parser.ParseFile("spec.cue", imports+"\n"+src, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	inst := build.NewContext().NewInstance("", nil)
	if err := inst.AddSyntax(file); err != nil {
		t.Fatal(err)
	}
	v := cuetype.Evaluate(cuecontext.New(), inst)
	diags := new(diag.List)
	reader := cuetype.NewReader(diags, func(v cue.Value) diag.Pos {
		return diag.Pos{File: v.Pos().Filename(), Line: v.Pos().Line(), Col: v.Pos().Column()}
	})
	iter, err := v.Fields(cue.Definitions(true))
	for err == nil && iter.Next() {
		if iter.Selector().String() == "t" {
			return iter.Value(), reader, diags
		}
	}
	t.Fatalf("no field t: %v", v.Err())
	return v, reader, diags
}

// show spells a type in one line.
func show(t *model.Type) string {
	var parts []string
	for _, f := range t.Fields {
		part := f.Name
		if f.Optional {
			part += "?"
		}
		part += ":" + show(f.Type)
		if f.Default != "" {
			part += "=" + string(f.Default)
		}
		parts = append(parts, part)
	}
	for _, v := range t.Variants {
		parts = append(parts, t.Tag+"="+v.Value+":"+show(v.Type))
	}
	if t.Key != nil {
		parts = append(parts, "key "+show(t.Key))
	}
	if t.Elem != nil {
		parts = append(parts, "..."+show(t.Elem))
	}
	text := string(t.Kind)
	if t.Kind == model.Ref {
		text = "#" + t.Def.Name
	}
	if parts != nil {
		text += "{" + strings.Join(parts, " ") + "}"
	}
	text += showRules(t.Rules)
	if t.Nullable {
		text += "|null"
	}
	return text
}

func showRules(alternatives []model.Rules) (text string) {
	for _, r := range alternatives {
		var parts []string
		add := func(when bool, format string, arg any) {
			if when {
				parts = append(parts, fmt.Sprintf(format, arg))
			}
		}
		add(r.Enum != nil, "in%v", r.Enum)
		add(r.Not != nil, "not%v", r.Not)
		for i, b := range []*model.Bound{r.Min, r.Max} {
			if b != nil {
				add(b.Exclusive, "><"[i:i+1]+"%s", b.Value)
				add(!b.Exclusive, "><"[i:i+1]+"=%s", b.Value)
			}
		}
		add(r.MultipleOf != "", "*%s", r.MultipleOf)
		for i, n := range []*int{r.MinLen, r.MaxLen} {
			if n != nil {
				add(true, "len"+"><"[i:i+1]+"=%d", *n)
			}
		}
		add(r.Patterns != nil, "~%v", r.Patterns)
		add(r.NotPatterns != nil, "!~%v", r.NotPatterns)
		add(r.Layout != "", "layout %s", r.Layout)
		add(r.Unique, "%s", "unique")
		text += "(" + strings.Join(parts, " ") + ")"
	}
	return text
}
