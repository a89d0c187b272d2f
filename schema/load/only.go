package load

import (
	"errors"
	"slices"

	"cuelang.org/go/cue"

	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/internal/typepath"
	"github.com/waymark/waymark/schema/model"
)

// maxAlternatives bounds a pattern once its disjunctions of structs are multiplied out.
const maxAlternatives = 64

// only compiles a move's pattern. It returns nil for one that always matches.
func (l *loader) only(n node, roots typepath.Roots) [][]model.Condition {
	if !n.exists() || l.failed(n) {
		return nil
	}
	if n.value.IncompleteKind() != cue.StructKind {
		l.diags.Errorf(n.pos, ruleBadOnly, `only must be a struct pattern, such as {result: state: "open"}, or several joined by |`)
		return nil
	}
	alternatives := l.pattern(n, nil, roots)
	if len(alternatives) > maxAlternatives {
		l.diags.Errorf(n.pos, ruleBadOnly, "only has more than %d alternatives", maxAlternatives)
	}
	if slices.ContainsFunc(alternatives, func(all []model.Condition) bool { return len(all) == 0 }) {
		return nil
	}
	return alternatives
}

// pattern compiles the part of a pattern that stands at a path.
func (l *loader) pattern(n node, steps []model.Step, roots typepath.Roots) [][]model.Condition {
	kind := n.value.IncompleteKind()
	if kind&^cue.NullKind != cue.StructKind {
		return l.leaf(n, steps, roots)
	}
	if choices := disjuncts(n.value); len(choices) > 1 {
		var alternatives [][]model.Condition
		for _, choice := range choices {
			alternatives = append(alternatives, l.pattern(node{value: choice, name: n.name, pos: l.position(choice.Pos(), n.pos)}, steps, roots)...)
		}
		return alternatives
	}
	members, _ := l.members(n, cue.Optional(true))
	if regular, _ := l.members(n); len(regular) < len(members) || n.value.LookupPath(cue.MakePath(cue.AnyString)).Exists() {
		l.diags.Errorf(n.pos, ruleBadOnly, "a pattern names fields that must be present, so it takes no ? and no [string]")
		return nil
	}
	if len(steps) > 0 {
		if len(members) == 0 {
			return l.present(n, steps, roots)
		}
		// Report a wrong name here once, not at each field below it.
		if root := model.Root(steps[0].Name); (root != model.RootPage || roots[root] == nil) && l.follow(n, steps, roots) == nil {
			return nil
		}
	}
	product := [][]model.Condition{nil}
	for _, m := range members {
		var next [][]model.Condition
		for _, more := range l.pattern(m, append(slices.Clip(steps), model.Step{Kind: model.StepField, Name: m.name}), roots) {
			for _, all := range product {
				next = append(next, slices.Concat(all, more))
			}
		}
		product = next[:min(len(next), maxAlternatives+1)]
	}
	return product
}

// disjuncts splits a disjunction, wherever it was written.
func disjuncts(v cue.Value) []cue.Value {
	if op, choices := cue.Dereference(v).Expr(); op == cue.OrOp {
		return choices
	}
	if op, choices := v.Eval().Expr(); op == cue.OrOp {
		return choices
	}
	return nil
}

func (l *loader) follow(n node, steps []model.Step, roots typepath.Roots) *model.Path {
	path, err := roots.Follow(steps)
	if err != nil && !errors.Is(err, typepath.ErrUnknownType) {
		l.diags.Errorf(n.pos, ruleBadOnly, "only: %v", err)
	}
	return path
}

// present compiles {}, which matches any struct.
func (l *loader) present(n node, steps []model.Step, roots typepath.Roots) [][]model.Condition {
	path := l.follow(n, steps, roots)
	if path == nil {
		return nil
	}
	if kind := path.Type.Base().Kind; kind != model.Struct && kind != model.Map && kind != model.Union {
		l.diags.Errorf(n.pos, ruleBadOnly, "only: %s is %s, which {} never matches", path.Source, fit.Describe(path.Type))
		return nil
	}
	return [][]model.Condition{{{Path: path, Value: true}}}
}

func (l *loader) leaf(n node, steps []model.Step, roots typepath.Roots) [][]model.Condition {
	path := l.follow(n, steps, roots)
	if path == nil {
		return nil
	}
	l.place = n.pos
	condition, ok := l.types.Pattern(n.value, path.Type)
	if !ok {
		return nil
	}
	condition.Path = path
	return [][]model.Condition{{condition}}
}

// narrow returns the type of a path's value, given that a pattern has matched.
func narrow(path *model.Path, only [][]model.Condition) *model.Type {
	t := typepath.ValueType(path)
	if only == nil || !fit.Scalar(t) {
		return t
	}
	var values []model.JSON
	for _, all := range only {
		i := slices.IndexFunc(all, func(c model.Condition) bool {
			return c.Path.Root == path.Root && slices.Equal(c.Path.Steps, path.Steps)
		})
		if i < 0 {
			return t
		}
		c := all[i]
		if !c.Value {
			continue
		}
		candidates := t.Enum()
		if candidates == nil {
			if len(c.Rules) != 1 || c.Rules[0].Enum == nil {
				return t
			}
			candidates = c.Rules[0].Enum
		}
		for _, v := range candidates {
			if fit.Meets(v, c.Rules) && !slices.Contains(values, v) {
				values = append(values, v)
			}
		}
	}
	if values == nil {
		return t
	}
	return &model.Type{Pos: t.Pos, Kind: t.Base().Kind, Rules: []model.Rules{{Enum: values}}}
}
