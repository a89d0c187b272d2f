package skill

import (
	"fmt"
	"slices"
	"strings"

	md "github.com/waymark/waymark/generators/internal/markdown"
	"github.com/waymark/waymark/generators/internal/mention"
	"github.com/waymark/waymark/schema/graph"
	"github.com/waymark/waymark/schema/model"
)

const maxSources = 2

// ids tells how to go on with an id and how to come by one, where the surface has entities.
func ids(s *model.Surface) []string {
	if len(s.Entities) == 0 {
		return nil
	}
	items := []string{
		"`uses` tells what the ids in an answer are good for. Pick one of an entry's `calls`, and fill each argument in its `bind` from the path beside it: " +
			"`result.…` is in the answer, `args.…` in the call that you made, and `[*]` is the row that you want.",
	}
	if !s.Catalog.Generic {
		return append(items, "If you lack an id, make a call that yields it. The manual names them under each tool, and so may the refusal of a call without it.")
	}
	tools := s.GenericTools()
	return append(items,
		"`more` counts the calls that an entry leaves out. "+md.Code(tools.Ops)+" lists them all if you send the entry's `entity` as `takes`.",
		"If you lack an id, make one of the calls in `from`, best first. The rows of "+md.Code(tools.Ops)+" have it, and so has "+md.Code(tools.Manifest)+
			", whose `way` is the shortest chain from a call that needs no id.")
}

// mainEntities returns the entities that the most calls take, one more than a section holds.
func mainEntities(s *model.Surface, g *graph.Graph) []*model.Entity {
	takers := func(e *model.Entity) int { return len(g.Entities.Takers(e)) }
	taken := slices.DeleteFunc(slices.Clone(s.Entities), func(e *model.Entity) bool { return takers(e) == 0 })
	slices.SortStableFunc(taken, func(a, b *model.Entity) int { return takers(b) - takers(a) })
	return taken[:min(len(taken), maxItems+1)]
}

// entities names the main entities, and where their keys come from.
func entities(s *model.Surface, g *graph.Graph) []string {
	var items []string
	for _, e := range mainEntities(s, g) {
		item := md.Code(e.Name)
		if e.Within != nil {
			item += ", within " + md.Code(e.Within.Name)
		}
		sentences := []string{item + ":", md.Text(clip(e.Summary.Default(), maxText))}
		for _, name := range e.Keys {
			sentences = append(sentences, origin(g, model.Key{Entity: e, Name: name}))
		}
		items = append(items, strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " "))
	}
	return items
}

// origin says in a sentence where a key comes from, or returns "" if nothing tells.
func origin(g *graph.Graph, key model.Key) string {
	if key.Known() {
		return fmt.Sprintf("The user can tell you its %s.", md.Code(key.Name))
	}
	var calls []string
	sources := g.Entities.Sources(key)
	for _, source := range sources[:min(len(sources), maxSources)] {
		calls = append(calls, mention.Spec(source.Spec))
	}
	if len(calls) == 0 {
		return ""
	}
	return fmt.Sprintf("Get its %s from %s.", md.Code(key.Name), strings.Join(calls, " or "))
}

// entityWays returns, for each main entity, the way to its best source and on to the first call that takes it.
func entityWays(s *model.Surface, g *graph.Graph, reach *graph.Reach) (ways [][]*graph.Node) {
	for _, e := range mainEntities(s, g) {
		if way := wayWith(g, reach, mainKey(g, e)); way != nil {
			ways = append(ways, way)
		}
	}
	return ways
}

// mainKey returns the key by which the most arguments name a thing of an entity that some spec takes.
func mainKey(g *graph.Graph, e *model.Entity) model.Key {
	takes := map[model.Key]int{}
	for _, spec := range g.Entities.Takers(e) {
		for _, take := range spec.Takes {
			takes[take.Key]++
		}
	}
	key := func(name string) model.Key { return model.Key{Entity: e, Name: name} }
	return key(slices.MaxFunc(e.Keys, func(a, b string) int { return takes[key(a)] - takes[key(b)] }))
}

// wayWith returns such a way for one key, or nil if its best source is not about its entity or has no plain way.
func wayWith(g *graph.Graph, reach *graph.Reach, key model.Key) []*graph.Node {
	sources := g.Entities.Sources(key)
	if len(sources) == 0 {
		return nil
	}
	source := g.Node(sources[0].Spec)
	for _, use := range source.Uses {
		if calls, _ := use.Leading(1); use.Principal && use.Bindings[0][0].From.Key == key && calls[0] != source.Spec && isPlain(reach, source) {
			return append(reach.Way(source), g.Node(calls[0]))
		}
	}
	return nil
}

// isPlain reports whether n is reached, on a way that goes only by moves and by uses of what an answer is mainly about.
func isPlain(reach *graph.Reach, n *graph.Node) bool {
	for e := reach.Via(n); e != nil; e = reach.Via(e.From) {
		if e.Use != nil && !e.Use.Principal && e.Use != e.From.Uses[0] {
			return false
		}
	}
	return reach.Has(n)
}
