package scaffold

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"

	"github.com/waymark/waymark/generators"
)

// Package is a user's Go package, parsed.
type Package struct {
	path    string
	fset    *token.FileSet
	files   []*file
	types   map[string]typeDecl
	methods map[string][]method // by receiver type
	names   map[string]bool     // all that the package declares
}

type file struct {
	generators.File
	pkg    *Package
	syntax *ast.File
}

type typeDecl struct {
	file *file
	spec *ast.TypeSpec
}

type method struct {
	file      *file
	name      *ast.Ident
	signature *ast.FuncType
	receiver  *ast.Field // nil in an interface
}

// Parse reads the hand-written files of the package with the given import path.
// A syntax error is a [go/scanner.ErrorList].
func Parse(importPath string, sources []generators.File) (*Package, error) {
	p := &Package{
		path: importPath, fset: token.NewFileSet(),
		types: map[string]typeDecl{}, methods: map[string][]method{}, names: map[string]bool{},
	}
	for _, source := range sources {
		syntax, err := parser.ParseFile(p.fset, source.Name, source.Data, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		if len(p.files) > 0 && syntax.Name.Name != p.files[0].syntax.Name.Name {
			return nil, fmt.Errorf("%s and %s are in different packages", p.files[0].Name, source.Name)
		}
		f := &file{source, p, syntax}
		p.files = append(p.files, f)
		for _, decl := range syntax.Decls {
			p.declare(f, decl)
		}
	}
	return p, nil
}

// Has reports whether one of the package's sources has that name.
func (p *Package) Has(name string) bool {
	return slices.ContainsFunc(p.files, func(f *file) bool { return f.Name == name })
}

func (p *Package) declare(f *file, decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv.NumFields() == 0 {
			p.names[decl.Name.Name] = true
			return
		}
		receiver := decl.Recv.List[0]
		name := typeName(receiver.Type)
		p.methods[name] = append(p.methods[name], method{f, decl.Name, decl.Type, receiver})
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				p.names[spec.Name.Name] = true
				p.types[spec.Name.Name] = typeDecl{f, spec}
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					p.names[name.Name] = true
				}
			}
		}
	}
}

// bare strips a type of its star, parentheses and type arguments.
func bare(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.StarExpr:
		return bare(e.X)
	case *ast.ParenExpr:
		return bare(e.X)
	case *ast.IndexExpr:
		return bare(e.X)
	case *ast.IndexListExpr:
		return bare(e.X)
	}
	return expr
}

// typeName returns the name of an unqualified type or of a pointer to one, or "".
func typeName(expr ast.Expr) string {
	if ident, ok := bare(expr).(*ast.Ident); ok {
		return ident.Name
	}
	return ""
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return path
}

// importName returns the name by which a file knows an import.
func importName(spec *ast.ImportSpec, api API) string {
	switch {
	case spec.Name != nil:
		return spec.Name.Name
	case importPath(spec) == api.Path:
		return api.Name
	}
	return path.Base(importPath(spec))
}

// symbol is a named type; path is "" for a predeclared one.
type symbol struct{ path, name string }

// maxAliases ends a cycle of aliases, which does not compile.
const maxAliases = 16

// resolve returns the named type that expr stands for, or the zero symbol.
func (f *file) resolve(expr ast.Expr, api API) symbol {
	for range maxAliases {
		switch e := ast.Unparen(expr).(type) {
		case *ast.SelectorExpr:
			return symbol{f.imported(typeName(e.X), api), e.Sel.Name}
		case *ast.Ident:
			decl, local := f.pkg.types[e.Name]
			switch {
			case local && decl.spec.Assign.IsValid():
				f, expr = decl.file, decl.spec.Type
				continue
			case !local && !e.IsExported():
				return symbol{"", e.Name}
			case !local && f.pkg.path != api.Path:
				return symbol{f.imported(".", api), e.Name}
			}
			return symbol{f.pkg.path, e.Name}
		}
		break
	}
	return symbol{}
}

// imported returns the path of the import that the file knows by name, or "".
func (f *file) imported(name string, api API) string {
	for _, spec := range f.syntax.Imports {
		if importName(spec, api) == name {
			return importPath(spec)
		}
	}
	return ""
}

// symbols resolves each entry of a list of parameters or results.
func (f *file) symbols(list *ast.FieldList, api API) []symbol {
	if list == nil {
		return nil
	}
	var symbols []symbol
	for _, field := range list.List {
		for range max(1, len(field.Names)) {
			symbols = append(symbols, f.resolve(field.Type, api))
		}
	}
	return symbols
}
