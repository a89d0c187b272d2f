package validators

import (
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/ast/astutil"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"
)

// newOracle compiles the types with Waymark's differences from CUE spelt out in
// their syntax. It owes nothing to the type reader.
func newOracle(t *testing.T, src string) cue.Value {
	t.Helper()
	file, err := parser.ParseFile("types.cue", src)
	if err != nil {
		t.Fatal(err)
	}
	ast.Walk(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.UnaryExpr:
			return n.Op != token.MUL // a default is data
		case *ast.Field:
			if name, _, err := ast.LabelName(n.Label); err == nil && name[0] != '#' {
				if hasDefault(n.Value) {
					n.Constraint = token.ILLEGAL
				} else if n.Constraint != token.OPTION {
					n.Constraint = token.NOT
				}
			}
		}
		return true
	}, nil)
	astutil.Apply(file, nil, func(c astutil.Cursor) bool {
		// Definitions are closed, but CUE forgets it for the items of a list with a validator.
		if lit, ok := c.Node().(*ast.StructLit); ok && inList(c) {
			c.Replace(ast.NewCall(ast.NewIdent("close"), lit))
		}
		if id, ok := c.Node().(*ast.Ident); ok {
			switch id.Name {
			case "float":
				c.Replace(ast.NewIdent("number"))
			case "int", "uint64":
				c.Replace(&ast.ParenExpr{X: ast.NewBinExpr(token.AND, ast.NewIdent(id.Name), ast.NewIdent("int64"))})
			}
		}
		return true
	})
	text, err := format.Node(file)
	if err != nil {
		t.Fatal(err)
	}
	// Structure sharing sees a cycle in mutually recursive definitions.
	oracle := cuecontext.New(cuecontext.CUE_DEBUG("sharing=0")).CompileBytes(text)
	if !oracle.LookupPath(cue.ParsePath("#CaseInt")).Exists() {
		t.Fatal(oracle.Err())
	}
	return oracle
}

func inList(c astutil.Cursor) bool {
	for ; c != nil; c = c.Parent() {
		if _, ok := c.Node().(*ast.Ellipsis); ok {
			return true
		}
	}
	return false
}

func hasDefault(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.UnaryExpr:
		return n.Op == token.MUL
	case *ast.BinaryExpr:
		return hasDefault(n.X) || hasDefault(n.Y)
	case *ast.ParenExpr:
		return hasDefault(n.X)
	case *ast.Ident:
		return hasDefault(n.Node)
	}
	return false
}

// verdict returns value with its defaults filled in, or why CUE refuses it.
func verdict(oracle cue.Value, name, value string) ([]byte, error) {
	v := oracle.LookupPath(cue.MakePath(cue.Def(name))).Unify(cuecontext.New().CompileString(value))
	if err := v.Validate(cue.Concrete(true), cue.Final()); err != nil {
		return nil, err
	}
	return v.MarshalJSON()
}
