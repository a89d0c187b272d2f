package explore

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/waymark/waymark/runtime/explore/internal/sample"
	"github.com/waymark/waymark/runtime/internal/generic"
	"github.com/waymark/waymark/runtime/internal/harness/probe"
	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// tool is what tools/list says of one tool.
type tool struct {
	name                  string
	input, meta           *jsontree.Node
	readOnly, destructive bool
	generic               bool     // it takes {id, args}
	actions               []string // the values of its required action argument
	maxBytes              int      // 0 unless it has a budget of its own
	output                func() (*jsonschema.Schema, error)
}

func readTool(listed probe.Tool) *tool {
	hints := listed.JSON.Get("annotations")
	t := &tool{name: listed.Name, input: listed.JSON.Get("inputSchema"), meta: listed.JSON.Get("_meta")}
	t.readOnly = hints.Get("readOnlyHint").Scalar() == "true"
	t.destructive = !t.readOnly && hints.Get("destructiveHint").Scalar() != "false"
	t.generic = (strings.HasSuffix(t.name, generic.Query.Suffix) || strings.HasSuffix(t.name, generic.RunOp.Suffix)) &&
		sample.Property(t.input, "id") != nil && sample.Property(t.input, "args") != nil
	if slices.Contains(t.input.Get("required").Strings(), "action") {
		t.actions = sample.Property(t.input, "action").Get("enum").Strings()
	}
	t.maxBytes, _ = strconv.Atoi(t.meta.Get("waymark/maxBytes").Scalar())
	t.output = sync.OnceValues(func() (*jsonschema.Schema, error) { return compile(listed.JSON.Get("outputSchema")) })
	return t
}

// runsScripts reports whether this is the script tool, to which no move leads and which reaches nothing of its own.
func (t *tool) runsScripts() bool {
	return strings.HasSuffix(t.name, generic.Script.Suffix) && t.readOnly && t.meta.Get("waymark/entry") == nil &&
		slices.Equal(t.input.Get("required").Strings(), generic.Script.Args)
}

// entries returns the calls that an agent may start with.
func (t *tool) entries() []*call {
	if t.meta.Get("waymark/entry").Scalar() != "true" {
		return nil
	}
	var calls []*call
	for _, example := range t.meta.Get("waymark/examples").Children() {
		calls = append(calls, offeredCall(t, &example, nil))
	}
	if calls == nil {
		calls = []*call{{tool: t, args: jsontree.Node{Kind: jsontree.Object}, read: t.readOnly, needs: t.input.Get("required").Strings()}}
	}
	return calls
}

// samples returns the examples of all the tool's specs.
func (t *tool) samples() (calls []*call) {
	for _, example := range slices.Concat(t.meta.Get("waymark/examples").Children(), t.meta.Get("waymark/samples").Children()) {
		calls = append(calls, offeredCall(t, &example, nil))
	}
	return calls
}

func compile(schema *jsontree.Node) (*jsonschema.Schema, error) {
	const address = "urn:waymark:outputSchema"
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(cmp.Or(schema, &jsontree.Node{Kind: jsontree.Object}).Append(nil)))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // a server's $ref opens no file and no URL
	if err := compiler.AddResource(address, doc); err != nil {
		return nil, err
	}
	return compiler.Compile(address)
}

// validate holds an envelope to the tool's outputSchema.
func (t *tool) validate(envelope []byte) error {
	schema, err := t.output()
	if err != nil {
		return fmt.Errorf("the schema itself is broken: %w", err)
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(envelope))
	if err != nil {
		return err
	}
	err = schema.Validate(value)
	if invalid, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		return deepest(invalid)
	}
	return err
}

// deepest picks the most specific cause, rather than that a result is not null.
func deepest(err *jsonschema.ValidationError) *jsonschema.ValidationError {
	var best *jsonschema.ValidationError
	for _, cause := range err.Causes {
		if leaf := deepest(cause); best == nil || len(leaf.InstanceLocation) > len(best.InstanceLocation) {
			best = leaf
		}
	}
	return cmp.Or(best, err)
}

// canonical writes a value so that equal values read the same.
func canonical(n *jsontree.Node) string { return string(new(n.Sorted()).Append(nil)) }
