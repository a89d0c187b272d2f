package waymark

import (
	"bytes"
	"slices"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// avoidRepeat keeps a call that got nowhere from being its own next action,
// which an obedient agent would send for ever. That is a refusal, or a machine's
// blocked step. Moves that were made to suit the cause are left as they are: a
// page that the upstream API failed to give is worth asking for again.
func (c *Call) avoidRepeat(env *Envelope) {
	if c.spec == nil || env.NextAction == nil || env.NextAction.Spec != c.spec.ID || c.wayOut != nil || env.OK && !c.blocked() {
		return
	}
	sent := c.argumentsOf(c.req)
	i := slices.IndexFunc(env.Affordances, func(a Affordance) bool {
		if spec := c.server.specs[a.Spec]; spec == nil || spec.Destructive {
			return false
		}
		return a.Spec != c.spec.ID || len(a.Needs) > 0 || !sameArguments(sent, c.argumentsOf(a.request()))
	})
	if env.NextAction = nil; i >= 0 {
		env.NextAction = &env.Affordances[i]
	}
}

func (c *Call) blocked() bool {
	if c.spec.Verb == "" {
		return false
	}
	result, _ := jsontree.Scan(jsontree.View(c.result), schemaDepth)
	return result.Get("outcome").Str() == "blocked"
}

func (a *Affordance) request() *Request {
	if a.Tool == "" {
		return &Request{Spec: a.Spec, Args: a.Args}
	}
	return &Request{Tool: a.Tool, Args: a.Args}
}

// argumentsOf returns what a request gives its spec, whichever tool or route it takes.
func (c *Call) argumentsOf(req *Request) *jsontree.Node {
	other := c.server.newCall(c.ctx.Context, req)
	if other.workingSet = c.workingSet; other.resolve() != nil {
		return nil
	}
	other.inherit()
	return &other.args
}

// sameArguments ignores order and nulls, and compares scalars by their text, since a URL has no types.
func sameArguments(a, b *jsontree.Node) bool {
	within := func(a, b *jsontree.Node) bool {
		for _, arg := range a.All() {
			if arg.Kind == jsontree.Null {
				continue
			}
			other := b.Get(arg.Key)
			if other == nil || arg.Text != other.Text || arg.Text == "" && !bytes.Equal(arg.JSON(), other.JSON()) {
				return false
			}
		}
		return true
	}
	return a != nil && b != nil && within(b, a) && within(a, b)
}
