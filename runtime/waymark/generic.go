package waymark

import (
	"slices"
	"strings"
	"sync"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/phrase"
	"github.com/waymark/waymark/runtime/wire"
)

// generic holds the four tools through which a whole surface can be reached.
// They are served as specs, each with its tool's name for its id.
type generic struct {
	query, runOp, ops, manifest *Spec
	directory                   func() (*directory, error)
}

// addGeneric gives the server a copy of its definition that has the generic tools among its specs.
func (s *Server) addGeneric() {
	prefix := strings.ReplaceAll(s.def.Name, "-", "_") + "_"
	spec := func(name, method string, kind Kind, builtin func(*Call) error) Spec {
		return Spec{ID: prefix + name, Tool: prefix + name, Kind: kind, Routes: []string{method + " /api/" + prefix + name}, builtin: builtin}
	}
	unwrapped := func(*Call) error { return Internal } // resolve has replaced these two by the spec that they name
	def, own := *s.def, len(s.def.Specs)
	def.Specs = append(slices.Clip(def.Specs),
		spec("query", "POST", Query, unwrapped),
		spec("run_op", "POST", Op, unwrapped),
		spec("ops", "GET", Query, (*Call).searchOps),
		spec("manifest", "GET", Query, (*Call).describe),
	)
	added := def.Specs[own:]
	s.def, s.generic = &def, &generic{query: &added[0], runOp: &added[1], ops: &added[2], manifest: &added[3]}
	s.generic.ops.Page = &Page{Default: 10, Max: 100}
	s.generic.directory = sync.OnceValues(func() (*directory, error) { return newDirectory(s) })
}

// reachable reports whether the generic tools reach a spec.
func reachable(spec *Spec) bool { return spec.builtin == nil && (spec.Tool != "" || spec.Generic) }

var (
	needsRunOp = phrase.Phrase{En: "%s is not a query, and this tool only reads; send it to %s", Zh: "%s 不是查询，而这个工具只读不写；请改用 %s"}
	givenTwice = phrase.Phrase{En: "is given both inside args and beside it", Zh: "在 args 内外各给了一次"}
	toFindIt   = phrase.Phrase{En: "to search for the call that you meant", Zh: "想查找你要的那项调用时"}
	toReadSpec = phrase.Phrase{En: "to read its arguments", Zh: "想了解它的参数时"}
)

// unwrap turns a call of _query or _run_op into the call that it names.
func (c *Call) unwrap() error {
	g, wrapper := c.server.generic, c.spec
	if g == nil || wrapper != g.query && wrapper != g.runOp {
		return nil
	}
	var id string
	args := jsontree.Node{Kind: jsontree.Object}
	problems := c.takeArg("id", func(o wire.Object) { id = o.Required("id").String() })
	problems = append(problems, c.takeArg("args", func(o wire.Object) {
		if v, ok := o.Optional("args"); ok {
			v.Object()
			args, _ = jsontree.Parse(string(v.JSON()), jsontree.MaxDepth)
		}
	})...)
	if err := invalid(problems); err != nil {
		return err
	}
	beside := c.args.Items // models often fill an affordance's needs in there
	if twice := firstShared(args.Items, beside); twice != "" {
		return InvalidField(phrase.Clip(twice), givenTwice.In(c.sentence.Lang))
	}
	args.Items = append(args.Items, beside...)
	c.args = args
	if err := c.pickLang(); err != nil {
		return err
	}
	spec, err := c.reach(id)
	if err != nil {
		return err
	}
	if c.spec = spec; wrapper == g.query && spec.Kind != Query {
		if err := c.authorize(); err != nil {
			return err
		}
		return InvalidField("id", needsRunOp.In(c.sentence.Lang, spec.ID, g.runOp.Tool))
	}
	return c.dropAction(spec)
}

// firstShared returns the first key of b that a has too, or "".
func firstShared(a, b []jsontree.Node) string {
	if len(b) == 0 {
		return ""
	}
	keys := make(map[string]bool, len(a))
	for i := range a {
		keys[a[i].Key] = true
	}
	for i := range b {
		if keys[b[i].Key] {
			return b[i].Key
		}
	}
	return ""
}

// reach returns the spec that a generic tool is given the id of.
func (c *Call) reach(id string) (*Spec, error) {
	if spec := c.server.specs[id]; spec != nil && reachable(spec) {
		return spec, nil
	}
	c.wayOut = func() {
		c.offer(c.server.generic.ops, toFindIt.In(c.sentence.Lang), nil, func(e *wire.Encoder) { e.Key("q").String(phrase.Clip(id)) })
	}
	return nil, c.unknown(unknownSpec, id, func(spec *Spec) string {
		if !reachable(spec) {
			return ""
		}
		return spec.ID
	})
}

// offerArguments offers what _manifest tells of how to call a spec.
func (c *Call) offerArguments(id string) {
	c.offer(c.server.generic.manifest, toReadSpec.In(c.sentence.Lang), nil, func(e *wire.Encoder) {
		e.Key("id").String(id)
		e.Key("view").String("brief")
	})
}

// toolFor returns the tool that calls a spec, and whether it takes {id, args}.
func (s *Server) toolFor(spec *Spec) (tool string, wrapped bool) {
	switch {
	case !spec.Generic || s.generic == nil:
		return spec.Tool, false
	case spec.Kind == Query:
		return s.generic.query.Tool, true
	}
	return s.generic.runOp.Tool, true
}

// mayWrite reports whether _run_op is of any use to a caller.
func (s *Server) mayWrite(caller Caller) bool {
	for i := range s.def.Specs {
		if spec := &s.def.Specs[i]; spec.Kind != Query && reachable(spec) && s.allows(caller, spec) {
			return true
		}
	}
	return false
}
