package explore

import (
	"context"
	"slices"
	"strings"

	"github.com/waymark/waymark/runtime/explore/internal/sample"
	"github.com/waymark/waymark/runtime/internal/harness/probe"
	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/waymark"
)

// fill returns a call with its needs filled, or nil. The values are those of an
// example, and variant picks which. The call's fallbacks have those of the other
// examples, and last of all made-up ones.
func (e *explorer) fill(ctx context.Context, c *call, variant int) *call {
	if len(c.needs) == 0 {
		return c
	}
	input, examples := e.input(ctx, c), e.examples(ctx, c)
	first := c.filled(input, nil, variant)
	for i := range slices.Backward(examples) {
		if filled := c.filled(input, &examples[(i+variant)%len(examples)], variant); filled != nil {
			filled.fallback, first = first, filled
		}
	}
	return first
}

// examples returns the sample arguments, of the spec that a call reaches, that hold the most of its needs.
func (e *explorer) examples(ctx context.Context, c *call) (best []jsontree.Node) {
	all := e.about(ctx, c.target()).Get("examples").Children()
	for _, offered := range c.tool.samples() {
		if offered.target() == c.target() && offered.read == c.read {
			all = append(all, offered.args)
		}
	}
	most := 1
	for _, example := range all {
		held := 0
		for _, need := range c.needs {
			if valueAt(&example, c.ownPath(need)) != nil {
				held++
			}
		}
		if held > most {
			most, best = held, nil
		}
		if held == most {
			best = append(best, example)
		}
	}
	return best
}

func valueAt(args *jsontree.Node, path string) *jsontree.Node {
	for name := range strings.SplitSeq(path, ".") {
		args = args.Get(name)
	}
	return args
}

// filled returns the call with its needs taken from example, which may be nil,
// or else made up to fit input. It returns nil if one cannot be made up.
func (c *call) filled(input, example *jsontree.Node, variant int) *call {
	for _, need := range c.needs {
		if need == "action" && c.read && !c.tool.readOnly {
			return nil // a guess could pick a write
		}
		path := c.ownPath(need)
		if value := valueAt(example, path); value != nil {
			c = c.with(path, *value)
			c.exampled = append(slices.Clone(c.exampled), path)
			continue
		}
		schema := input
		for name := range strings.SplitSeq(path, ".") {
			schema = sample.Property(schema, name)
		}
		value, ok := sample.Value(schema, variant)
		if !ok {
			return nil
		}
		c = c.with(path, value)
	}
	return c
}

// sendOrFallBack sends a call and, while the values of its needs are refused, its
// fallbacks. It returns the last call that it sent, and the answer as send does.
func (e *explorer) sendOrFallBack(ctx context.Context, c *call) (*call, *probe.Answer) {
	for ; ; c = c.fallback {
		answer := e.send(ctx, c)
		if answer == nil || answer.OK || c.fallback == nil {
			return c, answer
		}
		code := waymark.Code(answer.Code())
		if code != waymark.InvalidArgument && code != waymark.NotFound && code != waymark.Conflict || !c.excuses(answer.JSON.Get("error").Get("fields").Children()) {
			return c, answer
		}
	}
}
