package diff

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/model"
)

// maker draws types. Two with one seed draw the same, but for the choice at flip.
type maker struct {
	*rand.Rand
	choices, flip int
	self          *model.Def
}

func (m *maker) pick(n int) int {
	m.choices++
	if m.choices == m.flip {
		return (m.IntN(n) + 1) % n
	}
	return m.IntN(n)
}

func one[T any](pick func(int) int, options ...T) T { return options[pick(len(options))] }

func (m *maker) object(depth int) *model.Type {
	t := &model.Type{Kind: model.Struct, Elem: one(m.pick, nil, nil, &model.Type{Kind: model.Any}, &model.Type{Kind: model.Int})}
	for _, name := range []string{"a", "b"} {
		if f := (&model.Field{Name: name, Optional: m.pick(2) == 0, Type: m.draw(depth - 1)}); m.pick(4) > 0 {
			t.Fields = append(t.Fields, f)
		}
	}
	return t
}

func (m *maker) draw(depth int) *model.Type {
	bound := func(v model.JSON) *model.Bound {
		return one(m.pick, nil, &model.Bound{Value: v}, &model.Bound{Value: v, Exclusive: true}, &model.Bound{Value: "2"})
	}
	r := model.Rules{MinLen: one(m.pick, nil, nil, new(1)), MaxLen: one(m.pick, nil, new(2), new(1))}
	t := &model.Type{Nullable: m.pick(3) == 0}
	switch m.pick(6 + 4*min(depth, 1)) {
	case 0, 1:
		t.Kind = one(m.pick, model.Int, model.Float)
		t.Rules = []model.Rules{{Min: bound("0"), Max: bound("4"), MultipleOf: one[model.JSON](m.pick, "", "2", "4"), Not: one(m.pick, nil, []model.JSON{"2"})}}
	case 2:
		r.Patterns, r.NotPatterns = one(m.pick, nil, []string{"a"}), one(m.pick, nil, []string{"b"})
		t.Kind, t.Rules = model.String, []model.Rules{r, {Enum: []model.JSON{`"abc"`}}}[:1+m.pick(2)]
	case 3:
		t.Kind, t.Rules = model.String, []model.Rules{{Enum: []model.JSON{`"a"`, `"b"`, `""`}[:1+m.pick(3)]}}
	case 4:
		t.Kind = one(m.pick, model.Any, model.Bool, model.Time, model.String)
		t.Nullable = t.Nullable && t.Kind != model.Any
	case 5:
		t.Kind, t.Def = model.Ref, m.self
	case 6, 7:
		r.Unique = m.pick(2) == 0
		t.Kind, t.Rules, t.Elem = one(m.pick, model.List, model.Map), []model.Rules{r}, m.draw(depth-1)
	case 8:
		t.Kind, t.Tag = model.Union, "k"
		for _, tag := range []string{"a", "b"}[:1+m.pick(2)] {
			v := m.object(depth)
			v.Fields = append(v.Fields, &model.Field{Name: "k", Type: &model.Type{Kind: model.String, Rules: []model.Rules{{Enum: []model.JSON{model.JSON(`"` + tag + `"`)}}}}})
			t.Variants = append(t.Variants, model.Variant{Value: tag, Type: v})
		}
	default:
		return m.object(depth)
	}
	return t
}

func drawType(seed uint64, flip int) (*model.Type, int) {
	m := &maker{Rand: rand.New(rand.NewPCG(seed, 1)), flip: flip, self: &model.Def{Name: "T"}}
	m.self.Type = m.object(1 + int(seed%2))
	return &model.Type{Kind: model.Ref, Def: m.self}, m.choices
}

// sample returns a value that is shaped like t, and often fits it.
func sample(r *rand.Rand, t *model.Type, depth int) string {
	if depth == 0 || r.IntN(10) == 0 {
		return "null"
	}
	var parts []string
	switch t = t.Base(); t.Kind {
	case model.Int, model.Float:
		return one(r.IntN, "-4", "0", "0.5", "1", "2", "3", "4", "8")
	case model.String:
		return one(r.IntN, `""`, `"a"`, `"b"`, `"ab"`, `"abc"`, `"aaa"`)
	case model.Union:
		return sample(r, one(r.IntN, t.Variants...).Type, depth)
	case model.List:
		for range r.IntN(4) {
			parts = append(parts, sample(r, t.Elem, depth-1))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case model.Struct, model.Map:
		for _, name := range []string{"a", "b", "k"} {
			if f := t.Field(name); f != nil && (f.Required() || r.IntN(2) == 0) {
				parts = append(parts, `"`+name+`":`+sample(r, f.Type, depth-1))
			} else if f == nil && t.Elem != nil && r.IntN(2) == 0 {
				parts = append(parts, `"`+name+`":`+sample(r, t.Elem, depth-1))
			}
		}
		return "{" + strings.Join(parts, ",") + "}"
	default:
		return one(r.IntN, "true", "1", `"a"`, `"2026-01-02T03:04:05Z"`)
	}
}

func TestCompatibleArgumentsAcceptOldValues(t *testing.T) {
	judge := func(was, is *model.Type) []Change {
		c := &comparison{types: newTypeComparer()}
		c.input("a", was, is)
		return c.changes
	}
	r, checked := rand.New(rand.NewPCG(1, 2)), 0
	for seed := range uint64(5000) {
		was, choices := drawType(seed, 0)
		if twin, _ := drawType(seed, 0); len(judge(was, twin)) > 0 {
			t.Fatalf("seed %d: a type differs from itself: %v", seed, judge(was, twin))
		}
		is, _ := drawType(seed, 1+r.IntN(choices))
		changes := judge(was, is)
		if Breaks(changes) {
			continue
		}
		for range 15 {
			value := model.JSON(sample(r, was, 4))
			if len(fit.Value(value, was)) > 0 {
				continue
			}
			if problems := fit.Value(value, is); len(problems) > 0 {
				t.Fatalf("seed %d: %v, but the new type refuses %s: %v", seed, changes, value, problems)
			}
			checked += min(len(changes), 1)
		}
	}
	if checked < 1000 {
		t.Errorf("only %d values met a compatible change", checked)
	}
}
