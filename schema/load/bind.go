package load

import (
	"slices"
	"strings"

	"cuelang.org/go/cue"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/internal/typepath"
	"github.com/waymark/waymark/schema/model"
)

// binder merges a move's bind and args into its arguments.
type binder struct {
	*loader
	move        *model.Move
	roots       typepath.Roots
	onlyUnknown bool // the move's only has errors, so what it narrows is not known
}

// slot is an argument of the destination, or a field inside one.
type slot struct {
	name     string // dotted, from the arguments
	typ      *model.Type
	required bool
	pos      diag.Pos       // where the move first gives it, or a part of it
	binding  *model.Binding // nil when it is filled field by field
	parts    map[string]*slot
	pin      *removal // set if the slot is, or lies within, an argument that an edit has pinned
}

func (b binder) read(bind, ifPresent, args node) {
	top := &slot{}
	if b.move.To != nil {
		top.typ = b.move.To.Args
	}
	b.paths(top, bind, false)
	b.paths(top, ifPresent, true)
	b.literals(top, args)
	if top.typ == nil {
		return
	}
	b.move.Args = b.collect(top)
}

func (b binder) paths(parent *slot, n node, ifPresent bool) {
	members, _ := b.members(n)
	for _, m := range members {
		s := b.find(parent, m.name, m.pos)
		if m.kind() == cue.StructKind {
			b.paths(s, m, ifPresent)
			continue
		}
		if s.pin != nil && !ifPresent { // what a move can do without does not say which record it means
			b.bindPinned(s, m)
			continue
		}
		if b.bindRemoved(s, m) {
			continue
		}
		path := b.path(m, b.roots)
		if ifPresent && s.required {
			b.diags.Errorf(m.pos, ruleBadMove, "%s of %s is required, so it belongs under bind", s.name, b.move.To.ID)
		}
		if b.fill(s, m.pos, &model.Binding{Path: path, IfPresent: ifPresent}) && path != nil {
			from := narrow(path, b.move.Only)
			if err := fit.Type(from, s.typ); err != nil && !b.sameKey(path, s) && (!b.onlyUnknown || !fit.SameShape(from, s.typ)) {
				b.diags.Errorf(m.pos, ruleBindingType, "cannot bind %s of %s to %s: %v", s.name, b.move.To.ID, path.Source, err)
			}
		}
	}
}

// sameKey reports whether a path and an argument are marked with one key. They then hold the same
// values whatever their types say, and the runtime turns an integer into a string or back.
func (b binder) sameKey(path *model.Path, s *slot) bool {
	if b.linking == nil || typepath.Spreads(path) != (s.typ.Base().Kind == model.List) && path.Type.Base().Kind != model.List {
		return false
	}
	root, steps := path.Root, path.Steps
	if root == model.RootItem && b.move.Each != nil && b.move.Each.Of != nil {
		root, steps = b.move.Each.Of.Root, slices.Concat(b.move.Each.Of.Steps, []model.Step{{Kind: model.StepAll}}, steps)
	}
	if isList := path.Type.Base().Kind == model.List; isList && s.typ.Base().Kind != model.List {
		return false
	} else if isList {
		steps = append(slices.Clip(steps), model.Step{Kind: model.StepAll})
	}
	places := slices.Concat(b.linking.Takes, b.linking.Yields)
	from := slices.IndexFunc(places, func(p *model.Place) bool {
		return p.Path.Root == root && slices.EqualFunc(p.Path.Steps, steps, func(a, b model.Step) bool { return a.Name == b.Name })
	})
	return from >= 0 && slices.ContainsFunc(b.move.To.Takes, func(take *model.Place) bool {
		return take.Argument() == s.name && take.Key == places[from].Key
	})
}

func (b binder) literals(parent *slot, n node) {
	members, _ := b.members(n)
	for _, m := range members {
		s := b.find(parent, m.name, m.pos)
		if m.kind() == cue.StructKind && s.binding == nil && s.typ != nil && s.typ.Base().Kind == model.Struct && (s.parts != nil || lacksFields(m, s.typ)) {
			b.literals(s, m)
			continue
		}
		literal, ok := b.literal(m)
		if ok {
			b.checkPins(s, literal, m.pos)
		}
		if literal = b.draftOf(b.move.To).withoutRemoved(literal, s.name); ok && b.fill(s, m.pos, &model.Binding{Literal: literal}) {
			for _, p := range fit.Value(literal, s.typ) {
				b.diags.Errorf(m.pos, ruleBadLiteral, "%s%s of %s: %s", s.name, p.Path, b.move.To.ID, p.Message)
			}
		}
	}
}

// lacksFields reports whether a literal leaves required fields to the agent.
func lacksFields(n node, t *model.Type) bool {
	text, err := n.value.MarshalJSON()
	return err == nil && slices.ContainsFunc(fit.Value(model.JSON(text), t), func(p fit.Problem) bool { return p.Missing })
}

// find returns the slot that a dotted key names. Its type is nil when there is none.
func (b binder) find(parent *slot, key string, pos diag.Pos) *slot {
	to, whole := b.move.To, strings.TrimPrefix(parent.name+"."+key, ".")
	if parent.typ == nil {
		return &slot{name: whole, pin: parent.pin}
	}
	if r := b.draftOf(to).removedAt(whole); r != nil && r.value != "" {
		return &slot{name: whole, pin: r}
	} else if r != nil {
		return &slot{}
	}
	if parent.binding != nil {
		b.twice(parent, pos)
		return &slot{}
	}
	if parent.typ.Base().Kind != model.Struct {
		b.diags.Errorf(pos, ruleUnknownArgument, "%s of %s is %s, so it cannot be given field by field", parent.name, to.ID, fit.Describe(parent.typ))
		return &slot{}
	}
	// A field's own name may hold dots, so the longest name wins.
	name, f := key, parent.typ.Field(key)
	for f == nil && strings.Contains(name, ".") {
		name = name[:strings.LastIndex(name, ".")]
		f = parent.typ.Field(name)
	}
	dotted := strings.TrimPrefix(parent.name+"."+name, ".")
	switch {
	case f == nil:
		b.diags.Errorf(pos, ruleUnknownArgument, "%s has no argument %q%s", to.ID, dotted, diag.DidYouMean(name, fit.FieldNames(parent.typ)))
		return &slot{}
	case f.Role == model.RoleConfirm:
		b.diags.Errorf(pos, ruleReservedName, "a move cannot confirm %s; its preview offers that call", to.ID)
		return &slot{}
	case f.Role == model.RoleCursor:
		b.diags.Errorf(pos, ruleReservedName, "a move cannot set the cursor of %s; the runtime offers the next page itself", to.ID)
		return &slot{}
	}
	if parent.parts == nil {
		parent.parts = map[string]*slot{}
	}
	if parent.parts[name] == nil {
		parent.parts[name] = &slot{name: dotted, typ: f.Type, required: f.Required(), pos: pos}
	}
	if name != key {
		return b.find(parent.parts[name], key[len(name)+1:], pos)
	}
	return parent.parts[name]
}

// fill gives a slot its whole value, and reports whether it was free.
func (b binder) fill(s *slot, pos diag.Pos, binding *model.Binding) bool {
	if s.typ == nil {
		return false
	}
	if s.binding != nil || s.parts != nil {
		b.twice(s, pos)
		return false
	}
	s.binding = binding
	return true
}

func (b binder) twice(s *slot, pos diag.Pos) {
	b.diags.Errorf(pos, ruleDuplicate, "the move already gives %s, at %s", s.name, s.pos)
}

// collect returns the bindings of a struct, and adds what it lacks to the move's needs.
func (b binder) collect(parent *slot) []*model.Binding {
	var bindings []*model.Binding
	for _, f := range parent.typ.Base().Fields {
		s := parent.parts[f.Name]
		switch {
		case s != nil && s.binding != nil:
			s.binding.Name = f.Name
			bindings = append(bindings, s.binding)
		case s != nil && s.parts != nil:
			bindings = append(bindings, &model.Binding{Name: f.Name, Fields: b.collect(s)})
		case parent.name != "":
			if f.Required() {
				b.move.Needs = append(b.move.Needs, parent.name+"."+f.Name)
			}
		case f.Required() || f.Name == b.move.To.Given:
			b.move.Needs = append(b.move.Needs, f.Name)
		}
	}
	return bindings
}
