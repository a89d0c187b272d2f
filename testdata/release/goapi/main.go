// Goapi records the exported API of Go packages, and compares packages with
// such a record. It is a module of its own, which keeps apidiff out of
// Waymark's requirements.
//
//	goapi record PATTERN >FILE
//	goapi compare PATTERN FILE
//
// PATTERN is resolved in the current folder. compare prints each incompatible
// change, and exits with 1 if there is one.
package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"strconv"

	"golang.org/x/exp/apidiff"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	recording := len(args) == 2 && args[0] == "record"
	if !recording && (len(args) != 3 || args[0] != "compare") {
		return errors.New("usage: goapi record PATTERN | goapi compare PATTERN FILE")
	}
	compiled := newLoader()
	public, err := compiled.public(args[1])
	if err != nil {
		return err
	}
	today := flatten(public)
	if recording {
		_, err := fmt.Print(today)
		return err
	}
	recorded, err := os.ReadFile(args[2])
	if err != nil {
		return err
	}
	before, err := parse(compiled, args[2], string(recorded))
	if err != nil {
		return err
	}
	after, err := parse(compiled, args[1], today)
	if err != nil {
		return err
	}
	var breaks []error
	for _, change := range apidiff.Changes(before, after).Changes {
		if !change.Compatible {
			breaks = append(breaks, errors.New(unflatten(change.Message)))
		}
	}
	return errors.Join(breaks...)
}

// parse type-checks the source that flatten wrote.
func parse(compiled *loader, name, source string) (*types.Package, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, name, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked the quotes
		if _, listed := compiled.exports[path]; !listed {
			if _, err := compiled.list(path); err != nil {
				return nil, err
			}
		}
	}
	config := types.Config{Importer: compiled, IgnoreFuncBodies: true}
	return config.Check("api", files, []*ast.File{file}, nil)
}
