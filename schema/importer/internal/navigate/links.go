package navigate

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/internal/typepath"
	"github.com/waymark/waymark/schema/model"
)

// followLinks makes a move of each link. A value that cannot be bound is left to the agent.
func (c *call) followLinks() {
	for _, link := range c.Links {
		m := &model.Move{Pos: link.Pos, To: link.To.Spec, When: model.Text{cmp.Or(link.Description, link.To.Summary.Default())}}
		for _, pair := range link.Parameters {
			f := sentAs(link.To, pair[0])
			if f == nil || slices.ContainsFunc(m.Args, func(b *model.Binding) bool { return b.Name == f.Name }) {
				continue
			}
			if !strings.HasPrefix(pair[1], "$") && !strings.Contains(pair[1], "{$") {
				if literal := constant(pair[1], f.Type); literal != "" {
					m.Args = append(m.Args, &model.Binding{Name: f.Name, Literal: literal})
				}
			} else if path, t := c.express(strings.Trim(pair[1], "{}")); t != nil && fit.Type(t, f.Type) == nil {
				m.Args = append(m.Args, &model.Binding{Name: f.Name, Path: &model.Path{Source: path}})
				if strings.HasPrefix(path, "item") {
					m.Each = &model.Each{Of: &model.Path{Source: c.rows.Path}, Max: rowsOffered}
				}
			}
		}
		c.Moves, c.Stated[m] = append(c.Moves, m), true
	}
}

// sentAs returns the argument for a parameter, which may be named as id or as path.id.
func sentAs(op *draft.Operation, name string) *model.Field {
	for _, p := range op.Upstream.Params {
		if p.Name == name || p.In+"."+p.Name == name {
			return op.Args.Field(p.Arg)
		}
	}
	return nil
}

// constant returns text as a value of a type, or "".
func constant(text string, t *model.Type) model.JSON {
	for _, value := range []model.JSON{source.Quote(text), model.JSON(text)} {
		if text != "" && json.Valid([]byte(value)) && len(fit.Value(value, t)) == 0 {
			return value
		}
	}
	return ""
}

// express turns a runtime expression into a path. Its type is nil when there is none.
func (c *call) express(expression string) (string, *model.Type) {
	from, pointer, _ := strings.Cut(expression, "#/")
	var names []string
	for name := range strings.SplitSeq(pointer, "/") {
		if name != "" {
			names = append(names, strings.NewReplacer("~1", "/", "~0", "~").Replace(name))
		}
	}
	if from == "$request.body" && len(names) > 0 {
		from, names = from+"."+names[0], names[1:]
	}
	if name, ok := strings.CutPrefix(from, "$request."); ok {
		if f := sentAs(c.Operation, name); f != nil && f.Required() { // an absent one would hide the move
			return follow(typepath.Join("args", f.Name), f.Type, names)
		}
	}
	if name, ok := strings.CutPrefix(from, "$response.header."); ok {
		return c.headerPath(name)
	}
	if from != "$response.body" || len(names) == 0 {
		return "", nil
	}
	if c.Page != nil {
		at := strings.FieldsFunc(c.Upstream.Items, func(r rune) bool { return r == '.' })
		if len(names) > len(at) && slices.Equal(names[:len(at)], at) {
			if path, t := follow(c.rows.Path, &model.Type{Kind: model.List, Elem: c.rows.Type}, names[len(at):]); t != nil {
				return path, t
			}
		}
	}
	if path, t := follow(c.ReplyPath(), c.Result, names); t != nil || c.rows.Path == "" {
		return path, t
	}
	return follow("item", c.rows.Type, names) // documents write of a list as if it were one row
}

func follow(path string, t *model.Type, names []string) (string, *model.Type) {
	steps := []model.Step{{Name: path}}
	for _, name := range names {
		if t == nil {
			break
		}
		if i, err := strconv.ParseUint(name, 10, 31); err == nil && t.Base().Kind == model.List {
			steps, t = append(steps, model.Step{Kind: model.StepIndex, Index: int(i)}), t.Base().Elem
		} else if f := t.Field(name); f != nil {
			steps, t = append(steps, model.Step{Kind: model.StepField, Name: name}), f.Type
		} else {
			t = nil
		}
	}
	return typepath.Format(steps), t
}
