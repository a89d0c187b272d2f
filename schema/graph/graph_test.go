package graph

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/waymark/waymark/schema/model"
)

func randomSurface(random *rand.Rand) *model.Surface {
	s := &model.Surface{}
	for i := range 1 + random.IntN(9) {
		spec := &model.Spec{ID: fmt.Sprint("s", i), Entry: random.IntN(5) == 0, Planned: random.IntN(8) == 0}
		if random.IntN(8) == 0 {
			spec.Expose = model.ExposeHTTP
		}
		s.Specs = append(s.Specs, spec)
	}
	moves := func() (all []*model.Move) {
		for range random.IntN(3) {
			all = append(all, &model.Move{To: s.Specs[random.IntN(len(s.Specs))]})
		}
		return all
	}
	for _, spec := range s.Specs {
		spec.Moves, spec.Errors = moves(), []*model.Error{{Moves: moves()}}
	}
	return s
}

func TestAgainstBruteForce(t *testing.T) {
	counts := func(spec *model.Spec) bool { return !spec.Planned && spec.Expose != model.ExposeHTTP }
	leads := func(a, b *model.Spec) bool {
		return a != b && counts(a) && counts(b) &&
			slices.ContainsFunc(slices.Concat(a.Moves, a.Errors[0].Moves), func(m *model.Move) bool { return m.To == b })
	}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 500 {
		s := randomSurface(random)
		g := New(s)
		var isolated []*Node
		var hubs []Hub
		for _, spec := range s.Specs {
			hub := Hub{Node: g.Node(spec)}
			for _, other := range s.Specs {
				if leads(other, spec) {
					hub.In++
				}
				if leads(spec, other) {
					hub.Out++
				}
			}
			if hub.In == 0 && counts(spec) && !spec.Entry {
				isolated = append(isolated, hub.Node)
			}
			if hub.In+hub.Out >= HubDegree {
				hubs = append(hubs, hub)
			}
		}
		slices.SortStableFunc(hubs, func(a, b Hub) int { return b.In + b.Out - a.In - a.Out })
		if !slices.Equal(g.Isolated(), isolated) || !slices.Equal(g.Hubs(), hubs) {
			t.Fatalf("round %d: got %v and %v, want %v and %v", round, g.Isolated(), g.Hubs(), isolated, hubs)
		}
	}
}
