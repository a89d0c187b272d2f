package manual

import (
	"fmt"
	"slices"
	"strings"

	md "github.com/waymark/waymark/generators/internal/markdown"
	"github.com/waymark/waymark/generators/internal/mention"
	"github.com/waymark/waymark/schema/entity"
	"github.com/waymark/waymark/schema/graph"
	"github.com/waymark/waymark/schema/model"
)

// A spec's own section names a few of its ways, so that the manual stays linear in the size of the surface.
const (
	maxYielders = 20 // of one key, in its entity's section
	maxSources  = 3
	// A spec names this many uses, and this many calls of each: more in a surface of at most smallSurface specs.
	fewUses, manyUses, smallSurface = 3, 10, 100
)

func (w *writer) entities() {
	if len(w.surface.Entities) == 0 {
		return
	}
	w.blockf("## Entities")
	w.paragraph("An entity is a kind of thing that the calls are about, and a key, such as an id, names one such thing. A call takes keys in its arguments and yields them in its result. The best source of a key is named first.")
	for _, e := range w.surface.Entities {
		w.blockf("### Entity %s", md.Code(e.Name))
		w.paragraph(md.Text(e.Summary.Default()))
		w.list("", w.entityFacts(e))
	}
}

func (w *writer) entityFacts(e *model.Entity) (items []string) {
	if e.Within != nil {
		items = append(items, "Within: "+md.Code(e.Within.Name)+". Its keys mean something only beside that one's.")
	}
	for _, name := range e.Keys {
		key := model.Key{Entity: e, Name: name}
		item := "Key " + md.Code(name)
		if key.Known() {
			item += ", which a person can say,"
		}
		sources := w.graph.Entities.Sources(key)
		item += " is yielded by " + mentions(specsOf(sources[:min(len(sources), maxYielders)]), false)
		if len(sources) > maxYielders {
			item += fmt.Sprintf(" and %d more", len(sources)-maxYielders)
		}
		items = append(items, item)
	}
	return append(items, "Taken by "+mentions(w.graph.Entities.Takers(e), false))
}

func specsOf(sources []entity.Source) []*model.Spec {
	specs := make([]*model.Spec, len(sources))
	for i, source := range sources {
		specs[i] = source.Spec
	}
	return specs
}

func mentions(specs []*model.Spec, more bool) string {
	if len(specs) == 0 {
		return "no call"
	}
	names := make([]string, len(specs))
	for i, spec := range specs {
		names[i] = mention.Spec(spec)
	}
	if more {
		return strings.Join(names, ", ") + " and others"
	}
	return strings.Join(names, ", ")
}

// keys tells where the keys that a spec requires come from, which answers list it, and what the keys in its own answer are good for.
func (w *writer) keys(n *graph.Node) {
	var items []string
	for _, take := range n.Spec.Takes {
		if take.Required {
			items = append(items, w.origin(n, take))
		}
	}
	w.list("Keys that it requires:", items)
	var listers []*model.Spec
	for e := range n.UsesIn() {
		if !slices.Contains(listers, e.From.Spec) {
			if listers = append(listers, e.From.Spec); len(listers) > maxSources {
				break
			}
		}
	}
	if len(listers) > 0 {
		w.blockf("In the `uses` of %s.", mentions(listers[:min(len(listers), maxSources)], len(listers) > maxSources))
	}
	w.uses(n)
}

func (w *writer) uses(n *graph.Node) {
	most := fewUses
	if len(w.graph.Nodes) <= smallSurface {
		most = manyUses
	}
	var items []string
	for _, use := range n.Uses[:min(len(n.Uses), most)] {
		var bound []string
		for _, b := range use.Bindings[0] {
			bound = append(bound, b.To.Argument()+" = "+b.From.Path.Source)
		}
		items = append(items, fmt.Sprintf("%s (%s%s): %s", md.Code(use.Entity.Name), codes(bound), condition(use.Bindings[0][0].From), mentions(use.Leading(most))))
	}
	if len(n.Uses) > most {
		items = append(items, fmt.Sprintf("and %d more", len(n.Uses)-most))
	}
	w.list("Uses:", items)
}

func (w *writer) origin(n *graph.Node, take *model.Place) string {
	item := fmt.Sprintf("%s: the %s of %s%s", md.Code(take.Argument()), md.Code(take.Key.Name), md.Code(take.Key.Entity.Name), condition(take))
	if take.Key.Known() {
		return item + ", which a person can say"
	}
	sources := w.graph.Entities.Sources(take.Key)
	others := slices.DeleteFunc(specsOf(sources[:min(len(sources), maxSources+1)]), func(source *model.Spec) bool { return source == n.Spec })
	return item + ", from " + mentions(others[:min(len(others), maxSources)], false)
}

// condition tells when a place that holds keys of several entities holds this one's.
func condition(p *model.Place) string {
	if p.When == nil {
		return ""
	}
	return " if " + md.Code(p.When.Path) + " is " + md.Code(p.When.Value)
}

// useFigures returns, by the spec that each is drawn with, the arrows that stand for the edges of uses. These
// pass through a vertex for the entity. A spec has an arrow from the entity of its shortest way in, and one to each
// entity that its answer is about or by which it is on a shortest way. One with after has its arrow straight from a read.
func (w *writer) useFigures() map[*graph.Node][]figure {
	figures := map[*graph.Node][]figure{}
	add := func(n *graph.Node, from, to vertex) {
		if f := (figure{from: from, to: to, arrow: "==>"}); !slices.Contains(figures[n], f) {
			figures[n] = append(figures[n], f)
		}
	}
	for _, n := range w.graph.Nodes {
		for i, use := range n.Uses {
			if (use.Principal || i == 0 && n.Spec.Entry) && !slices.ContainsFunc(n.Spec.Takes, func(p *model.Place) bool { return p.Key.Entity == use.Entity }) {
				add(n, specVertex(n.Spec), entityVertex(use.Entity))
			}
		}
		switch e := w.useIn(n); {
		case e == nil:
		case len(n.Spec.After) > 0:
			add(e.From, specVertex(e.From.Spec), specVertex(n.Spec))
		default:
			add(e.From, specVertex(e.From.Spec), entityVertex(e.Use.Entity))
			add(n, entityVertex(e.Use.Entity), specVertex(n.Spec))
		}
	}
	return figures
}

// useIn returns the one edge of a use that is drawn into a spec, or nil: the last of its shortest way, or else the best.
func (w *writer) useIn(n *graph.Node) *graph.Edge {
	if e := w.reach.Via(n); e != nil && e.Use != nil {
		return e
	}
	if !n.Spec.Entry {
		for e := range n.UsesIn() {
			return e
		}
	}
	return nil
}

func entityVertex(e *model.Entity) vertex {
	id := identifier("e_", e.Name)
	return vertex{id, fmt.Sprintf(`%s[("%s")]`, id, label(e.Name))}
}
