package explore

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark/runtime/internal/harness/probe"
	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/phrase"
)

// offerUses judges the uses of an answer to c, and queues their calls with the values of the first row.
func (e *explorer) offerUses(ctx context.Context, c *call, answer *probe.Answer) {
	uses := answer.Uses(c.own(), nil)
	if slices.ContainsFunc(uses, func(u probe.Use) bool { return u.Rows() == nil }) { // only then is the schema worth a call
		uses = answer.Uses(c.own(), e.input(ctx, c))
	}
	for _, use := range uses {
		rows := use.Rows()
		if len(rows) == 0 && (answer.JSON.Get("part") != nil || e.stopped != "") {
			continue // its paths are those of the whole result, or its schema could not be asked for
		}
		if len(rows) == 0 {
			e.fail(emptyUse, c, use.String(), fmt.Sprintf("its uses bind %.300s, but no row of the answer holds a value there", use))
			continue
		}
		for _, name := range use.Calls {
			callees, known := e.callees(name, use)
			if !known {
				e.fail(unknownTool, c, name, fmt.Sprintf("its uses name %q, which is neither a tool nor a spec that is listed for this caller", phrase.Clip(name)))
			}
			for _, callee := range callees {
				callee.from, callee.use = c, &use
				e.offerUse(ctx, callee, rows[0])
			}
		}
		if use.More == 0 {
			continue
		}
		for _, s := range e.takers(ctx, use.Entity) {
			if callee := e.callOf(s); callee != nil && e.visit(s.target).queued == 0 {
				callee.from, callee.use, callee.guessed = c, &use, true
				e.offerUse(ctx, callee, rows[0])
			}
		}
	}
}

// callees returns the calls, as yet without the use's arguments, that a name in it may mean,
// and whether the name is known. It is taken as known if the specs could not all be listed.
func (e *explorer) callees(name string, use probe.Use) (calls []*call, known bool) {
	t := e.tools[name]
	switch {
	case t == nil && e.directory != nil && e.directory.byID[name] != nil:
		if c := e.callOf(e.directory.byID[name]); c != nil {
			return []*call{c}, true
		}
		return nil, false
	case t == nil && e.directory != nil:
		return nil, !e.directory.complete
	case t == nil:
		return nil, slices.ContainsFunc(e.listed, func(t *tool) bool { return t.generic })
	}
	for _, action := range use.Actions(name) {
		c := &call{tool: t, args: noArgs()}
		c.args.Set("action", jsontree.Node{Kind: jsontree.String, Text: action})
		c.read, calls = e.isRead(c.target()), append(calls, c)
	}
	for _, given := range use.Given(name) {
		calls = append(calls, &call{tool: t, args: noArgs(), read: t.readOnly, needs: strings.Fields(given)})
	}
	if calls == nil {
		calls = []*call{{tool: t, args: noArgs(), read: t.readOnly}}
	}
	return calls, true
}

// isRead reports whether one action of a shared tool is known to be a query. A use does not say, so
// that takes the tool's hints, an example, the search tool or an earlier affordance.
func (e *explorer) isRead(action target) bool {
	t := e.tools[action.tool]
	return t.readOnly || e.visit(action).read || slices.ContainsFunc(t.samples(), func(c *call) bool { return c.read && c.target() == action }) ||
		e.directory != nil && slices.ContainsFunc(e.directory.specs, func(s *spec) bool { return s.read && s.target == action })
}

// callOf returns a call of a spec that the generic tools list, with none of its own arguments, or nil.
func (e *explorer) callOf(s *spec) *call {
	t := e.tools[s.target.tool]
	if t == nil || s.planned {
		return nil
	}
	c := &call{tool: t, args: noArgs(), read: s.read && (t.readOnly || s.target.part != "")}
	if t.generic {
		c.args = withID(s.id)
	} else if s.target.part != "" {
		c.args.Set("action", jsontree.Node{Kind: jsontree.String, Text: s.target.part})
	}
	return c
}

// offerUse fills a call from one row of its use, and queues it. Many answers
// name the same call, so a target is sent only a few between two looks at the entries.
func (e *explorer) offerUse(ctx context.Context, c *call, row probe.Row) {
	if !c.read && !e.params.Writes {
		e.visit(c.target()).explain(whyWrite, "")
		return
	}
	if e.used[c.target()] == callsPerTarget {
		return
	}
	input := e.inputFor(ctx, c)
	if c.guessed && (!input.Fits(*c.use) || e.about(ctx, c.target()).Get("after") != nil) {
		return
	}
	c.guessed = c.guessed || !input.Fits(*c.use) && !c.tool.generic // nothing tells the type of an unlisted argument
	own := input.Args(*c.use, row)
	if c.tool.generic {
		c.args.Set("args", *own)
	} else {
		c.args.Items = append(c.args.Items, own.Items...)
	}
	c.needs = slices.DeleteFunc(append(c.needs, input.Schema.Get("required").Strings()...), func(name string) bool { return c.own().Get(name) != nil })
	for _, b := range c.use.Bind {
		if path, isPassed := strings.CutPrefix(b.Path, "args."); isPassed && overlaps(c.from.madeUp, path) {
			c.madeUp = append(c.madeUp, b.Argument)
		}
	}
	if e.offer(ctx, c, c.tool.destructive) {
		e.used[c.target()]++
	}
}

// inputFor returns the schema to fill a call by. A tool may leave arguments unlisted, and then the manifest tool is asked.
func (e *explorer) inputFor(ctx context.Context, c *call) probe.Input {
	input := probe.Input{Schema: e.input(ctx, c), Defs: c.tool.input.Get("$defs")}
	if c.tool.generic || e.directory == nil || input.Fits(*c.use) {
		return input
	}
	if i := slices.IndexFunc(e.directory.specs, func(s *spec) bool { return s.target == c.target() }); i >= 0 {
		about := e.describe(ctx, e.directory.specs[i])
		return probe.Input{Schema: about.Get("args"), Defs: about.Get("$defs")}
	}
	return input
}

// blamesUse reports whether a refusal as invalid_argument names an argument that a use bound: in
// its fields, or in its message if it has none. A use does not promise a whole call, so any other may only lack something.
func (c *call) blamesUse(refusal *jsontree.Node) bool {
	fields := refusal.Get("fields").Children()
	words := strings.FieldsFunc(refusal.Get("message").Scalar(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	return slices.ContainsFunc(c.use.Bind, func(b probe.Bound) bool {
		if len(fields) == 0 {
			return len(c.madeUp) == 0 && slices.Contains(words, b.Argument)
		}
		return !slices.Contains(c.madeUp, b.Argument) && slices.ContainsFunc(fields, func(field jsontree.Node) bool {
			return within(c.ownPath(field.Get("path").Scalar()), strings.ReplaceAll(b.Argument, "[*]", "[0]"))
		})
	})
}

// takers returns the specs that the search tool lists as taking an entity. It asks once.
func (e *explorer) takers(ctx context.Context, entity string) []*spec {
	d := e.directory
	if d == nil {
		return nil
	}
	if _, asked := d.takers[entity]; !asked {
		d.takers[entity] = nil
		args := noArgs()
		args.Set("takes", jsontree.Node{Kind: jsontree.String, Text: entity})
		e.search(ctx, args, func(row *jsontree.Node) {
			if s := d.byID[row.Get("id").Scalar()]; s != nil {
				d.takers[entity] = append(d.takers[entity], s)
			}
		})
	}
	return d.takers[entity]
}
