package explore

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/runtime/internal/generic"
	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// directory is what the generic tools tell of a surface's specs.
type directory struct {
	query, runOp, ops, manifest *tool // runOp is nil for a caller who cannot write
	specs                       []*spec
	byTarget                    map[target]*spec // those without a tool of their own
	byID                        map[string]*spec
	takers                      map[string][]*spec // by entity, once they have been asked for
	complete                    bool               // every spec was listed
}

// spec is one row of the search tool.
type spec struct {
	id                                string
	target                            target
	read, entry, destructive, planned bool
	needs                             []string
	about                             *jsontree.Node // from the manifest tool; nil until it is asked for
}

// findDirectory returns nil unless the generic tools are listed.
func findDirectory(listed []*tool, tools map[string]*tool) *directory {
	for _, t := range listed {
		name, ok := strings.CutSuffix(t.name, generic.Query.Suffix)
		ops, manifest := tools[name+generic.Ops.Suffix], tools[name+generic.Manifest.Suffix]
		if ok && t.generic && ops != nil && manifest != nil {
			return &directory{query: t, runOp: tools[name+generic.RunOp.Suffix], ops: ops, manifest: manifest,
				byTarget: map[target]*spec{}, byID: map[string]*spec{}, takers: map[string][]*spec{}}
		}
	}
	return nil
}

// describes reports whether t tells of specs. Its answers can offer any of them,
// so following those would hide the specs that no move leads to.
func (d *directory) describes(t *tool) bool { return d != nil && (t == d.ops || t == d.manifest) }

// spec returns the spec that a generic call reaches, or nil.
func (d *directory) spec(t target) *spec {
	if d == nil {
		return nil
	}
	return d.byTarget[t]
}

func noArgs() jsontree.Node { return jsontree.Node{Kind: jsontree.Object} }

func withID(id string) jsontree.Node {
	args := noArgs()
	args.Set("id", jsontree.Node{Kind: jsontree.String, Text: id})
	return args
}

// survey reads the overview and every page of the search tool.
func (e *explorer) survey(ctx context.Context) {
	d := e.directory
	e.send(ctx, &call{tool: d.manifest, args: noArgs(), read: true})
	d.complete = e.search(ctx, noArgs(), d.add)
}

// search hands each row of a search to found, and reports whether it came to the last page.
func (e *explorer) search(ctx context.Context, args jsontree.Node, found func(row *jsontree.Node)) bool {
	ops, seen := e.directory.ops, map[string]bool{}
	for c := limited(&call{tool: ops, args: args, read: true}, generic.Ops.MaxRows); c != nil; {
		answer := e.send(ctx, c)
		if answer == nil || !answer.OK {
			e.notes = append(e.notes, fmt.Sprintf("%s did not list every spec for %s, so some may be missed or not counted", ops.name, canonical(&args)))
			return false
		}
		e.planPaging(c, answer)
		for _, row := range rowsOf(answer) {
			id := row.Get("id").Scalar()
			if seen[id] {
				e.fail(rowsRepeat, c, "", fmt.Sprintf("the spec %.200q comes twice", id))
				return false
			}
			seen[id] = true
			found(&row)
		}
		if !hasMore(answer) {
			return true
		}
		c = continuation(c, answer)
	}
	return false
}

func (d *directory) add(row *jsontree.Node) {
	flag := func(name string) bool { return row.Get(name).Scalar() == "true" }
	s := &spec{
		id: row.Get("id").Scalar(), target: target{row.Get("tool").Scalar(), row.Get("action").Scalar()}, needs: row.Get("needs").Strings(),
		read: row.Get("kind").Scalar() == "query", entry: flag("entry"), destructive: flag("destructive"), planned: flag("planned"),
	}
	if s.target.tool == "" {
		through := d.runOp
		if s.read {
			through = d.query
		}
		if through == nil {
			return
		}
		s.target = target{through.name, s.id}
		d.byTarget[s.target] = s
	}
	d.specs, d.byID[s.id] = append(d.specs, s), s
}

// about returns what the manifest tool says of the spec that a generic call reaches, or nil. It asks once.
func (e *explorer) about(ctx context.Context, t target) *jsontree.Node {
	return e.describe(ctx, e.directory.spec(t))
}

// describe is about for any spec, also one with a tool of its own. It returns nil for nil.
func (e *explorer) describe(ctx context.Context, s *spec) *jsontree.Node {
	if s == nil {
		return nil
	}
	if s.about == nil {
		s.about = new(noArgs())
		args := withID(s.id)
		if e.directory.manifest.input.Get("properties").Get("view").Get("default") != nil { // it is brief unless told otherwise
			args.Set("view", jsontree.Node{Kind: jsontree.String, Text: string(generic.ViewFull)})
		}
		if answer := e.send(ctx, &call{tool: e.directory.manifest, args: args, read: true}); answer != nil && answer.OK && answer.JSON.Get("result") != nil {
			s.about = answer.JSON.Get("result")
		}
	}
	return s.about
}

// input returns the schema of the arguments of the spec that a call reaches, or nil.
func (e *explorer) input(ctx context.Context, c *call) *jsontree.Node {
	if !c.tool.generic {
		return c.tool.input
	}
	about := e.about(ctx, c.target())
	if about.Get("args") == nil {
		return nil
	}
	left := maxInlined
	return new(inline(*about.Get("args"), about.Get("$defs"), nil, &left))
}

// maxInlined is how many references of one schema are replaced.
const maxInlined = 1000

// inline puts each definition in the place of the references to it, except inside itself.
func inline(schema jsontree.Node, defs *jsontree.Node, open []string, left *int) jsontree.Node {
	name, isRef := strings.CutPrefix(schema.Get("$ref").Scalar(), "#/$defs/")
	if def := defs.Get(name); isRef && def != nil && *left > 0 && !slices.Contains(open, name) {
		*left--
		found := inline(*def, defs, append(open, name), left)
		found.Key = schema.Key
		return found
	}
	schema.Items = slices.Clone(schema.Items)
	for i := range schema.Items {
		schema.Items[i] = inline(schema.Items[i], defs, open, left)
	}
	return schema
}

// genericEntries returns the calls of the entries that have no tool of their own.
func (e *explorer) genericEntries(ctx context.Context) (calls []*call) {
	if e.directory == nil {
		return nil
	}
	for _, s := range e.directory.specs {
		if !s.entry || s.planned || e.directory.spec(s.target) == nil {
			continue
		}
		t := e.tools[s.target.tool]
		examples := e.about(ctx, s.target).Get("examples").Children()
		for _, example := range examples {
			c := &call{tool: t, args: withID(s.id), read: t.readOnly}
			c.args.Set("args", example)
			calls = append(calls, c)
		}
		if len(examples) == 0 {
			calls = append(calls, &call{tool: t, args: withID(s.id), read: t.readOnly, needs: s.needs})
		}
	}
	return calls
}

// budget returns the most bytes that an answer of this size to c may have.
func (e *explorer) budget(ctx context.Context, c *call, size int) int {
	budget := max(e.params.MaxBytes, c.tool.maxBytes)
	if size <= budget {
		return budget
	}
	own, _ := strconv.Atoi(e.about(ctx, c.target()).Get("maxAnswerBytes").Scalar()) // most specs have none
	return max(budget, own)
}
