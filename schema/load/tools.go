package load

import (
	"cmp"
	"maps"
	"slices"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/model"
)

// claim is a name or a route, held by a spec.
type claim struct {
	owner *draft
	pos   diag.Pos
}

// aliases returns the step that reads a spec's former ids.
func (l *loader) aliases() func(*draft) {
	taken := map[string]claim{}
	return func(d *draft) {
		l.distinct(d.source.get("aliases"), l.grammar.term("#ID"), func(id string, pos diag.Pos) {
			if other := l.drafts[id]; other != nil && other.ID == id {
				l.diags.Errorf(pos, ruleIDCollision, "the alias %q is the id of the spec at %s", id, other.Pos)
			} else if slices.Contains(l.out.BuiltinNames(), id) {
				l.diags.Errorf(pos, ruleIDCollision, "the alias %q is the name of one of the generic tools", id)
			} else if other, ok := taken[id]; ok {
				l.diags.Errorf(pos, ruleIDCollision, "%q is already an alias of %s, at %s", id, other.owner.ID, other.pos)
			} else {
				taken[id] = claim{d, pos}
				d.Aliases = append(d.Aliases, model.Alias{Pos: pos, ID: id})
			}
		})
	}
}

// sharing is a tool while specs join it.
type sharing struct {
	tool      *model.Tool
	first     *draft
	pickedBy  map[[2]string]*draft // by action and given
	arguments map[string]sharedArgument
}

type sharedArgument struct {
	owner *draft
	field *model.Field
}

func (l *loader) readTools(drafts []*draft) {
	tools := map[string]*sharing{}
	l.each(drafts, func(d *draft) {
		name, ok := l.readTool(d)
		if !ok {
			return
		}
		if tools[name] == nil {
			tools[name] = &sharing{tool: &model.Tool{Name: name}, first: d, pickedBy: map[[2]string]*draft{}, arguments: map[string]sharedArgument{}}
		}
		l.join(tools[name], d)
	})
	former := map[string]claim{}
	l.each(drafts, func(d *draft) {
		if d.Tool != nil {
			l.checkGiven(tools[d.Tool.Name], d)
			l.nameAliases(d, tools, former)
		}
	})
	for _, name := range slices.Sorted(maps.Keys(tools)) {
		l.out.Tools = append(l.out.Tools, tools[name].tool)
	}
}

// readTool returns the name of the tool that a spec asks for, if it has one.
func (l *loader) readTool(d *draft) (string, bool) {
	first := len(l.diags)
	o := l.object(d.source.get("tool"), l.grammar.shape("#Tool"))
	d.toolPos = cmp.Or(o.pos, d.Pos)
	name, action, given := cmp.Or(o.str("name"), d.ID), o.str("action"), o.str("given")
	switch {
	case o.exists() && d.Expose != model.ExposeTool:
		l.diags.Errorf(o.pos, ruleMisplacedKey, "a spec with expose: %q has no tool", d.Expose)
	case action != "" && given != "":
		l.diags.Errorf(o.get("given").pos, ruleMisplacedKey, "a tool picks its spec by action or by given, not by both")
	case given != "" && d.Args != nil && d.Args.Field(given) == nil:
		l.diags.Errorf(o.get("given").pos, ruleUnknownArgument, "%s has no argument %q%s", d.ID, given, diag.DidYouMean(given, fit.FieldNames(d.Args)))
	}
	if len(l.diags) > first || !d.goodID || d.Planned || d.Expose != model.ExposeTool {
		return "", false
	}
	if action != "" {
		l.reserve(d.Args, "action", "the tool picks its spec by action")
	}
	d.Action, d.Given = action, given
	return l.toolName(name, d.toolPos)
}

func (l *loader) toolName(id string, pos diag.Pos) (string, bool) {
	name := l.out.ToolPrefix + underscored(id)
	if slices.Contains(l.out.BuiltinNames(), name) {
		l.diags.Errorf(pos, ruleToolCollision, "%s is the name of one of the generic tools", name)
		return name, false
	}
	return name, l.checkName("the tool name", name, pos, "#ToolName")
}

// join adds a spec to a tool, if a call can tell it from the specs already there.
func (l *loader) join(s *sharing, d *draft) {
	pick := [2]string{d.Action, d.Given}
	other, why := s.pickedBy[pick], ""
	switch {
	case (d.Action == "") != (s.first.Action == ""):
		other, why = s.first, "only one of them has an action"
	case other == nil:
	case d.Action != "":
		why = "both have the action " + d.Action
	case d.Given != "":
		why = "both are given " + d.Given
	default:
		why = "neither has an action or a given to tell them apart"
	}
	if why != "" {
		l.diags.Errorf(d.toolPos, ruleToolCollision, "%s shares the tool %s with %s at %s, and %s", d.ID, s.tool.Name, other.ID, other.toolPos, why)
		return
	}
	s.pickedBy[pick] = d
	d.Tool, s.tool.Specs = s.tool, append(s.tool.Specs, d.Spec)
	if d.Args == nil {
		return
	}
	for _, f := range d.Args.Base().Fields {
		earlier, ok := s.arguments[f.Name]
		if !ok {
			s.arguments[f.Name] = sharedArgument{d, f}
		} else if !fit.SameShape(earlier.field.Type, f.Type) {
			l.diags.Errorf(f.Pos, ruleArgumentClash, "the tool %s cannot advertise %q as both %s, for %s, and %s, for %s at %s",
				s.tool.Name, f.Name, fit.Describe(f.Type), d.ID, fit.Describe(earlier.field.Type), earlier.owner.ID, earlier.field.Pos)
		}
	}
}

// checkGiven reports an argument that would send a call to another spec.
func (l *loader) checkGiven(s *sharing, d *draft) {
	if d.Args == nil {
		return
	}
	for _, f := range d.Args.Base().Fields {
		if other := s.pickedBy[[2]string{"", f.Name}]; other != nil && other != d && f.Name != "" {
			l.diags.Errorf(f.Pos, ruleToolCollision, "%s cannot take %q: in the tool %s that argument picks %s, at %s", d.ID, f.Name, s.tool.Name, other.ID, other.toolPos)
		}
	}
}

// nameAliases gives each former id the tool name that it had.
func (l *loader) nameAliases(d *draft, tools map[string]*sharing, former map[string]claim) {
	for i, alias := range d.Aliases {
		name, ok := l.toolName(alias.ID, alias.Pos)
		other, taken := former[name]
		if s := tools[name]; s != nil {
			other, taken = claim{s.first, s.first.toolPos}, true
		}
		switch {
		case taken && other.owner == d && len(d.Tool.Specs) == 1 && d.Action == "":
			// The spec answers to that name already, as after a change from kebab to snake case.
		case taken:
			l.diags.Errorf(alias.Pos, ruleToolCollision, "the alias %q needs the tool name %s, which %s has, at %s", alias.ID, name, other.owner.ID, other.pos)
		case ok:
			former[name], d.Aliases[i].Tool = claim{d, alias.Pos}, name
		}
	}
}
