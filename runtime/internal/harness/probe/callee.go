package probe

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/waymark/waymark/runtime/internal/generic"
	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// Callee is what a name in an answer's uses stands for.
type Callee struct {
	Input
	Action string // what picks it, if it shares a tool by action

	// Address returns the tool to call, and what to send it, for the spec's own arguments.
	Address func(own *jsontree.Node) (tool string, args *jsontree.Node)

	names []string // by which uses may list it
	given string   // the argument that picks it, if it shares a tool by given
}

// ErrNoCallee says that a name is neither a tool nor the id of a spec.
var ErrNoCallee = errors.New("it is neither a tool of this caller nor a spec behind the generic tools")

// Callee looks up a tool or the id of a spec: in the manifest if there is one, and else by asking the server.
func (c *Conn) Callee(ctx context.Context, name string) (*Callee, error) {
	m := c.options.Manifest
	if callee := m.callee(name); callee != nil {
		return callee, nil
	}
	tools, err := c.Tools(ctx)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(tools, func(t Tool) bool { return t.Name == name }); i >= 0 {
		schema := tools[i].JSON.Get("inputSchema")
		return &Callee{
			Input: Input{schema, schema.Get("$defs")}, names: []string{name},
			Address: func(own *jsontree.Node) (string, *jsontree.Node) { return name, own },
		}, nil
	}
	for _, t := range tools {
		prefix, isManifest := strings.CutSuffix(t.Name, generic.Manifest.Suffix)
		if !isManifest || !slices.ContainsFunc(tools, func(t Tool) bool { return t.Name == prefix+generic.Ops.Suffix }) {
			continue
		}
		id := &jsontree.Node{Kind: jsontree.Object, Items: []jsontree.Node{{Kind: jsontree.String, Key: "id", Text: name}}}
		id.Set("view", jsontree.Node{Kind: jsontree.String, Text: string(generic.ViewFull)}) // a brief one may lack the types of some arguments
		answer, err := c.Call(ctx, t.Name, id)
		if err != nil || !answer.OK {
			return nil, cmp.Or(err, ErrNoCallee)
		}
		about, through := answer.JSON.Get("result"), prefix+generic.RunOp.Suffix
		if about.Get("kind").Scalar() == "query" {
			through = prefix + generic.Query.Suffix
		}
		return &Callee{
			Input: Input{about.Get("args"), about.Get("$defs")}, names: []string{name, about.Get("tool").Scalar()},
			Address: func(own *jsontree.Node) (string, *jsontree.Node) { return through, m.Wrap(name, own) },
		}, nil
	}
	return nil, ErrNoCallee
}

// callee returns nil for a name that is no one spec's. The manifest may be nil.
func (m *Manifest) callee(name string) *Callee {
	if m == nil {
		return nil
	}
	spec := m.byID[name]
	if shared := m.byTool[name]; len(shared) == 1 {
		spec = shared[0]
	} else if spec == nil || shared != nil {
		return nil
	}
	defs := &jsontree.Node{Kind: jsontree.Object}
	for _, def := range m.Defs(spec.Args.Schema) {
		defs.Items = append(defs.Items, *def)
	}
	return &Callee{
		Input: Input{spec.Args.Schema, defs}, Action: spec.Action, names: []string{spec.ID, spec.Tool}, given: spec.Given,
		Address: func(own *jsontree.Node) (string, *jsontree.Node) { return m.Address(name, own) },
	}
}
