// Package wire reads, validates and writes JSON for generated code, without
// reflection. Handlers have no need of it.
package wire

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/phrase"
)

// maxProblems bounds how many faults of one value are reported.
const maxProblems = 20

// maxNesting bounds the depth of the values that this process writes or is answered.
const maxNesting = 1000

// Problem is a fault at one place in a value.
type Problem struct {
	Path    string `json:"path"`
	Message string `json:"message"`
}

type decoder struct {
	root     *jsontree.Node
	lang     string
	loose    bool
	tolerant bool     // what does not fit becomes null, and is no problem
	names    []string // the fields asked for in every object still open
	problems []Problem
}

// Check runs decode on a call's arguments and returns their faults, worded in
// lang. It is the pipeline's way in, and rewrites the lenient forms in the tree.
func Check(args *jsontree.Node, lang string, decode func(Value)) []Problem {
	d := &decoder{root: args, lang: lang}
	decode(Value{d: d, n: args, depth: jsontree.MaxDepth})
	return d.problems
}

// Unmarshal runs decode on JSON that a server or a store gave. That side may
// be newer, so unknown fields, absent fields and constraints are let pass; only
// a value of the wrong type is an error.
func Unmarshal(data []byte, decode func(Value)) error {
	root, err := jsontree.Parse(string(data), maxNesting)
	if err != nil {
		return err
	}
	d := &decoder{root: &root, loose: true}
	decode(Value{d: d, n: &root, depth: maxNesting})
	var errs []error
	for _, p := range d.problems {
		errs = append(errs, fmt.Errorf("%s: %s", p.Path, p.Message))
	}
	return errors.Join(errs...)
}

func (d *decoder) full() bool { return len(d.problems) >= maxProblems }

// report records a fault at a node, or at its member of the given name. Paths
// are found by search, so that values without faults pay nothing for them.
func (d *decoder) report(at *jsontree.Node, member, message string) {
	if d.full() {
		return
	}
	path, _ := pathTo(d.root, at)
	if member != "" {
		path += "." + phrase.Clip(member)
	}
	d.problems = append(d.problems, Problem{Path: strings.TrimPrefix(path, "."), Message: message})
}

func pathTo(from, to *jsontree.Node) (string, bool) {
	if from == to {
		return "", true
	}
	for i := range from.Items {
		rest, ok := pathTo(&from.Items[i], to)
		switch {
		case ok && from.Kind == jsontree.List:
			return "[" + strconv.Itoa(i) + "]" + rest, true
		case ok:
			return "." + phrase.Clip(from.Items[i].Key) + rest, true
		}
	}
	return "", false
}

// Defaults runs decode on an empty object, which sets just the fields that have defaults.
func Defaults(decode func(Value)) {
	empty := &jsontree.Node{Kind: jsontree.Object}
	decode(Value{d: &decoder{root: empty, loose: true}, n: empty, depth: maxNesting})
}
