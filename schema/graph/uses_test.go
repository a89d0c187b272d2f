package graph

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/waymark/waymark/schema/model"
)

func place(root model.Root, e *model.Entity, required bool) *model.Place {
	name := e.Name + "_id"
	path := &model.Path{Source: string(root) + "." + name, Root: root, Steps: []model.Step{{Kind: model.StepField, Name: name}}, Type: &model.Type{Kind: model.Int}}
	return &model.Place{Key: model.Key{Entity: e, Name: model.DefaultKey}, Path: path, Required: required}
}

func randomMarkedSurface(random *rand.Rand) *model.Surface {
	s := randomSurface(random)
	s.Entities = []*model.Entity{{Name: "a"}, {Name: "b"}, {Name: "c"}}
	s.Entities[2].Within = s.Entities[0]
	for _, spec := range s.Specs {
		spec.Args, spec.Errors = &model.Type{Kind: model.Struct}, nil
		for _, e := range s.Entities {
			if random.IntN(3) == 0 {
				spec.Takes = append(spec.Takes, place(model.RootArgs, e, random.IntN(4) > 0))
			}
			if random.IntN(3) == 0 {
				spec.Yields = append(spec.Yields, place(model.RootResult, e, true))
			}
		}
		for _, m := range spec.Moves {
			if random.IntN(2) == 0 {
				m.Only = [][]model.Condition{{}}
			}
		}
		if random.IntN(4) == 0 {
			spec.After = []*model.Spec{s.Specs[random.IntN(len(s.Specs))]}
		}
	}
	return s
}

// spelledOut returns s without its marks, and with a move for each call of each use.
func spelledOut(s *model.Surface) *model.Surface {
	plain, twins := &model.Surface{}, map[*model.Spec]*model.Spec{}
	for _, spec := range s.Specs {
		twins[spec] = &model.Spec{ID: spec.ID, Entry: spec.Entry, Planned: spec.Planned, Expose: spec.Expose}
		plain.Specs = append(plain.Specs, twins[spec])
	}
	for _, n := range New(s).Nodes {
		twin := twins[n.Spec]
		for _, read := range n.Spec.After {
			twin.After = append(twin.After, twins[read])
		}
		for _, m := range n.Spec.Moves {
			twin.Moves = append(twin.Moves, &model.Move{To: twins[m.To]})
		}
		for _, use := range n.Uses {
			for _, call := range use.Calls() {
				twin.Moves = append(twin.Moves, &model.Move{To: twins[call]})
			}
		}
	}
	return plain
}

// summary tells all that must not depend on which of several equally short ways is taken.
func summary(g *Graph) (lines []string) {
	reach := g.Reach()
	for _, n := range g.Nodes {
		lines = append(lines, fmt.Sprint(n.Spec.ID, " calls ", reach.Calls(n), " way in ", n.WayIn() != nil))
	}
	for _, b := range g.Bypasses() {
		lines = append(lines, fmt.Sprint("bypass to ", b.Way[len(b.Way)-1].Spec.ID, " of ", len(b.Way)))
	}
	return lines
}

func TestEachCallOfAUseIsAnEdge(t *testing.T) {
	random, byUse := rand.New(rand.NewPCG(5, 6)), 0
	for round := range 3000 {
		s := randomMarkedSurface(random)
		g := New(s)
		if got, want := summary(g), summary(New(spelledOut(s))); !slices.Equal(got, want) {
			t.Fatalf("round %d: got %q, want %q", round, got, want)
		}
		reach := g.Reach()
		for _, n := range reach.Nodes {
			if e := reach.Via(n); e != nil && e.Use != nil {
				if byUse++; !slices.Contains(e.Use.Calls(), n.Spec) {
					t.Fatalf("round %d: the use of %s does not list %s", round, e.From.Spec.ID, n.Spec.ID)
				}
			}
		}
	}
	if byUse < 500 {
		t.Errorf("only %d ways ended with a use", byUse)
	}
}

// crowd returns a list and n specs that each take and yield the key that it yields.
func crowd(n int) *model.Surface {
	e, args := &model.Entity{Name: "order"}, &model.Type{Kind: model.Struct}
	s := &model.Surface{Entities: []*model.Entity{e}}
	for i := range n + 1 {
		spec := &model.Spec{ID: fmt.Sprintf("s%05d", i), Entry: i == 0, Args: args, Yields: []*model.Place{place(model.RootResult, e, true)}}
		if i > 0 {
			spec.Takes = []*model.Place{place(model.RootArgs, e, true)}
		}
		if i > 0 && i%10 == 0 {
			spec.After = []*model.Spec{s.Specs[i-1]}
		}
		s.Specs = append(s.Specs, spec)
	}
	return s
}

func walkAll(s *model.Surface) (reached int) {
	g := New(s)
	g.Supply()
	return len(g.Reach().Nodes) - len(g.Isolated()) - len(g.Bypasses())
}

func TestEdgesOfUsesAreNotHeld(t *testing.T) {
	const n = 2000
	s := crowd(n)
	allocations := testing.AllocsPerRun(1, func() {
		if got := walkAll(s); got != n+1 {
			t.Errorf("%d specs are reached", got)
		}
	})
	if allocations > 100*n {
		t.Errorf("%.0f allocations for %d specs", allocations, n)
	}
}

func BenchmarkTenThousandSpecsOnOneEntity(b *testing.B) {
	s := crowd(10_000)
	for b.Loop() {
		walkAll(s)
	}
}
