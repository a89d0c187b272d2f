package load

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/parser"

	"github.com/waymark/waymark/schema/model"
)

// ImportedSuffix ends the name of every file that an import writes and replaces.
const ImportedSuffix = ".gen.cue"

// Declaration is what one file writes out for a spec or for its edit. A value
// that is absent, or is computed rather than written out, is left empty.
type Declaration struct {
	ID          string
	File        string // its name in the folder
	Edit        bool   // it stands under edits, not under specs
	Kind        model.SpecKind
	Staged      bool
	Summary     string
	Request     string   // upstream.http, as "METHOD /path"
	OperationID string   // from the attribute @operationId("…")
	OtherIDs    []string // rename and aliases
	Settings    []string // those that its request sends

	// These decide whether the spec has a tool of its own, and what that tool lists.
	Entry     *bool
	Expose    model.Expose
	NamesTool bool // it has the key tool
	Unlisted  []string
}

// Declarations reads a folder's specs and edits from its syntax alone, so the
// folder need not load, or exist.
func Declarations(dir string) ([]Declaration, error) {
	sources, err := overlaid(dir, nil)
	var all []Declaration
	for _, s := range sources {
		f, _ := parser.ParseFile(s.path, s.text) // a file with errors still gives the part that parses
		if f == nil {
			continue
		}
		top := map[string][]*ast.Field{}
		collectFields(&ast.StructLit{Elts: f.Decls}, top)
		for _, section := range []string{"specs", "edits"} {
			byID := fieldsWithin(top[section])
			for _, id := range slices.Sorted(maps.Keys(byID)) {
				d := declaration(byID[id])
				d.ID, d.File, d.Edit = id, filepath.Base(s.path), section == "edits"
				all = append(all, d)
			}
		}
	}
	return all, err
}

func declaration(fields []*ast.Field) Declaration {
	keys := fieldsWithin(fields)
	first := func(fields []*ast.Field) string { return append(literals(fields), "")[0] }
	d := Declaration{
		Kind: model.SpecKind(first(keys["kind"])), Staged: first(keys["staged"]) == "true", Summary: first(keys["summary"]),
		Request: first(fieldsWithin(keys["upstream"])["http"]), OtherIDs: append(literals(keys["rename"]), literals(keys["aliases"])...),
		Expose: model.Expose(first(keys["expose"])), NamesTool: keys["tool"] != nil, Unlisted: literals(keys["unlisted"]),
	}
	for _, param := range fieldsWithin(fieldsWithin(keys["upstream"])["params"]) {
		d.Settings = append(d.Settings, literals(fieldsWithin(param)["setting"])...)
	}
	if entry := first(keys["entry"]); entry != "" {
		d.Entry = new(entry == "true")
	}
	if body, ok := fields[0].Value.(*ast.StructLit); ok {
		for _, decl := range body.Elts {
			if attribute, ok := decl.(*ast.Attribute); ok && strings.HasPrefix(attribute.Text, "@operationId(") {
				_, quoted := attribute.Split()
				d.OperationID, _ = literal.Unquote(quoted)
			}
		}
	}
	return d
}

// fieldsWithin returns, by name, the fields that are written in the values of some others.
func fieldsWithin(fields []*ast.Field) map[string][]*ast.Field {
	within := map[string][]*ast.Field{}
	for _, f := range fields {
		collectFields(f.Value, within)
	}
	return within
}

// literals returns the text of the scalars that some fields hold, alone or in a list.
func literals(fields []*ast.Field) []string {
	var texts []string
	for _, f := range fields {
		values := []ast.Expr{f.Value}
		if list, ok := f.Value.(*ast.ListLit); ok {
			values = list.Elts
		}
		for _, value := range values {
			if scalar, ok := value.(*ast.BasicLit); ok {
				text, err := literal.Unquote(scalar.Value)
				if err != nil { // it is no string
					text = scalar.Value
				}
				texts = append(texts, text)
			}
		}
	}
	return texts
}
