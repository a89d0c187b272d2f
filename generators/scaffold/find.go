package scaffold

import (
	"fmt"
	"go/ast"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Directive is a go:generate line that runs waymark gen. Its folders are
// relative to the package's.
type Directive struct{ Spec, Out, Package string }

var directiveWord = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\S+`)

// Directives returns the package's go:generate lines that run waymark gen.
func (p *Package) Directives() []Directive {
	var directives []Directive
	for _, f := range p.files {
		for _, group := range f.syntax.Comments {
			for _, comment := range group.List {
				if d := parseDirective(comment.Text); d.Out != "" {
					directives = append(directives, d)
				}
			}
		}
	}
	return directives
}

func parseDirective(comment string) (d Directive) {
	if !strings.HasPrefix(comment, "//go:generate") {
		return d
	}
	words := directiveWord.FindAllString(comment, -1)
	for i, word := range words {
		if unquoted, err := strconv.Unquote(word); err == nil {
			words[i] = unquoted
		}
	}
	gen := slices.Index(words, "gen")
	if gen < 1 || !strings.Contains(words[gen-1], "waymark") {
		return d
	}
	flags := map[string]*string{"--out": &d.Out, "--package": &d.Package}
	for i := gen + 1; i < len(words); i++ {
		name, value, joined := strings.Cut(words[i], "=")
		switch flag := flags[name]; {
		case flag != nil && joined:
			*flag = value
		case flag != nil && i+1 < len(words):
			i++
			*flag = words[i]
		case !strings.HasPrefix(name, "-"):
			d.Spec = words[i]
		}
	}
	return d
}

// Imports returns the paths that the package imports, sorted.
func (p *Package) Imports() []string {
	paths := map[string]bool{}
	for _, f := range p.files {
		for _, spec := range f.syntax.Imports {
			paths[importPath(spec)] = true
		}
	}
	return slices.Sorted(maps.Keys(paths))
}

// defaultType is the service of a package that shows no other.
const defaultType = "service"

// serviceType finds the type that implements the generated Service. What the
// code assigns or returns as a Service outranks what merely has handlers.
func (p *Package) serviceType(api API) (string, error) {
	found := map[string]bool{}
	for _, f := range p.files {
		for _, value := range f.serviceValues(api) {
			if name := p.typeOf(value); p.types[name].spec != nil {
				found[name] = true
			}
		}
	}
	if len(found) == 0 {
		found = p.typesWithHandlers(api)
	}
	switch names := slices.Sorted(maps.Keys(found)); len(names) {
	case 0:
		return defaultType, nil
	case 1:
		return names[0], nil
	default:
		return "", fmt.Errorf("the service could be any of %s; pick one with --type", strings.Join(names, ", "))
	}
}

// serviceValues returns the expressions that the file declares or returns as a Service.
func (f *file) serviceValues(api API) (values []ast.Expr) {
	service := symbol{api.Path, "Service"}
	returns := func(signature *ast.FuncType, body *ast.BlockStmt) {
		if body == nil || slices.Index(f.symbols(signature.Results, api), service) != 0 {
			return
		}
		ast.Inspect(body, func(node ast.Node) bool {
			if ret, ok := node.(*ast.ReturnStmt); ok && len(ret.Results) > 0 {
				values = append(values, ret.Results[0])
			}
			_, nested := node.(*ast.FuncLit)
			return !nested
		})
	}
	for node := range ast.Preorder(f.syntax) {
		switch node := node.(type) {
		case *ast.ValueSpec:
			if f.resolve(node.Type, api) == service {
				values = append(values, node.Values...)
			}
		case *ast.FuncDecl:
			returns(node.Type, node.Body)
		case *ast.FuncLit:
			returns(node.Type, node.Body)
		}
	}
	return values
}

// typeOf names T in T{}, &T{}, new(T), (*T)(nil) and a call to a function of
// the package that returns one.
func (p *Package) typeOf(value ast.Expr) string {
	switch value := ast.Unparen(value).(type) {
	case *ast.UnaryExpr:
		return p.typeOf(value.X)
	case *ast.CompositeLit:
		return typeName(value.Type)
	case *ast.CallExpr:
		name := typeName(value.Fun)
		if name == "new" && len(value.Args) == 1 {
			return typeName(value.Args[0])
		}
		for _, f := range p.files {
			for _, decl := range f.syntax.Decls {
				if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && fn.Name.Name == name && fn.Type.Results.NumFields() > 0 {
					return typeName(fn.Type.Results.List[0].Type)
				}
			}
		}
		return name
	}
	return ""
}

// typesWithHandlers returns the structs that have or embed handlers, and that
// no other struct embeds.
func (p *Package) typesWithHandlers(api API) map[string]bool {
	found := map[string]bool{}
	for name, methods := range p.methods {
		if slices.ContainsFunc(methods, func(m method) bool { return m.isHandler(api) }) {
			found[name] = true
		}
	}
	inner := map[string]bool{}
	for before := -1; before != len(found); {
		before = len(found)
		for name, decl := range p.types {
			for _, expr := range decl.embedded() {
				if found[typeName(expr)] && typeName(expr) != name {
					found[name], inner[typeName(expr)] = true, true
				}
			}
		}
	}
	maps.DeleteFunc(found, func(name string, _ bool) bool { return inner[name] })
	return found
}

// isHandler reports whether the method looks like the handler of some spec.
func (m method) isHandler(api API) bool {
	params := m.file.symbols(m.signature.Params, api)
	return m.name.IsExported() && (len(params) == 2 || len(params) == 3 && params[2].path == api.Path) && params[0] == contextType && params[1].path == api.Path
}

// members returns the fields of a struct or the methods of an interface.
func (d typeDecl) members() []*ast.Field {
	switch t := d.spec.Type.(type) {
	case *ast.StructType:
		return t.Fields.List
	case *ast.InterfaceType:
		return t.Methods.List
	}
	return nil
}

// embedded returns the types whose methods this one takes on.
func (d typeDecl) embedded() (types []ast.Expr) {
	if d.spec.Assign.IsValid() {
		return []ast.Expr{d.spec.Type}
	}
	for _, field := range d.members() {
		if len(field.Names) == 0 {
			types = append(types, field.Type)
		}
	}
	return types
}

// methodSet is the methods of the service type.
type methodSet struct {
	opts     Options
	byName   map[string]method
	complete bool // it embeds a Service, and so has every handler
	seen     map[symbol]bool
}

// add collects a type's methods and, of those that it embeds, the handlers: a
// stub on the outer type would hide them.
func (s *methodSet) add(p *Package, name string, embedded bool) error {
	decl, ok := p.types[name]
	if !ok || s.seen[symbol{p.path, name}] {
		return nil
	}
	s.seen[symbol{p.path, name}] = true
	methods := slices.Clone(p.methods[name])
	if _, ok := decl.spec.Type.(*ast.InterfaceType); ok {
		for _, field := range decl.members() {
			if signature, ok := field.Type.(*ast.FuncType); ok {
				methods = append(methods, method{decl.file, field.Names[0], signature, nil})
			}
		}
	}
	for _, m := range methods {
		if _, hidden := s.byName[m.name.Name]; !hidden && (!embedded || m.isHandler(s.opts.API)) {
			s.byName[m.name.Name] = m
		}
	}
	for _, expr := range decl.embedded() {
		if err := s.embed(p, decl.file.resolve(bare(expr), s.opts.API)); err != nil {
			return fmt.Errorf("%s: read the methods of this embedded type: %w", p.fset.Position(expr.Pos()), err)
		}
	}
	return nil
}

func (s *methodSet) embed(p *Package, t symbol) (err error) {
	switch {
	case t == symbol{s.opts.API.Path, "Service"}, t == symbol{s.opts.API.Path, "Client"}:
		s.complete = true
		return nil
	case t.path == "":
		return nil
	case t.path != p.path:
		if p, err = s.opts.Import(t.path); err != nil {
			return err
		}
	}
	return s.add(p, t.name, true)
}
