package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// A loader imports packages from the files that the compiler writes for them.
type loader struct {
	types.Importer
	exports map[string]string // the compiler's file, by import path
}

func newLoader() *loader {
	l := &loader{exports: map[string]string{}}
	l.Importer = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(l.exports[path])
	})
	return l
}

// list compiles the packages that match pattern, and returns their paths.
func (l *loader) list(pattern string) (matched []string, _ error) {
	cmd := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}}\t{{.DepOnly}}\t{{.Export}}", pattern)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go list %s: %w", pattern, err)
	}
	for line := range strings.Lines(string(out)) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), "\t", 3)
		path, depOnly, export := fields[0], fields[1], fields[2]
		l.exports[path] = export
		if depOnly == "false" && export != "" { // a package of tests alone has no file
			matched = append(matched, path)
		}
	}
	slices.Sort(matched)
	return matched, nil
}

// public returns the packages that match pattern and that anyone may import.
func (l *loader) public(pattern string) (all []*types.Package, _ error) {
	paths, err := l.list(pattern)
	if err != nil {
		return nil, err
	}
	for _, path := range slices.DeleteFunc(paths, isInternal) {
		pkg, err := l.Import(path)
		if err != nil {
			return nil, err
		}
		all = append(all, pkg)
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s matches no public package", pattern)
	}
	return all, nil
}

func isInternal(path string) bool { return strings.Contains(path+"/", "/internal/") }
