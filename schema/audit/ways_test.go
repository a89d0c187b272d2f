package audit

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/waymark/waymark/schema/model"
)

var grants = map[string][]string{"a": {"a"}, "b": {"a", "b"}, "c": {"c"}}

func randomSurface(random *rand.Rand) *model.Surface {
	s, empty := &model.Surface{}, &model.Type{Kind: model.Struct}
	for id, all := range grants {
		s.Scopes = append(s.Scopes, &model.Scope{ID: id, Grants: all})
	}
	for i := range 2 + random.IntN(7) {
		spec := &model.Spec{
			ID: fmt.Sprint("s", i), Entry: i == 0 || random.IntN(6) == 0, Args: empty, Result: empty,
			Planned: i > 0 && random.IntN(10) == 0, Scope: []string{"", "", "", "a", "b", "c"}[random.IntN(6)],
		}
		if i > 0 && random.IntN(10) == 0 {
			spec.Expose = model.ExposeHTTP
		}
		s.Specs = append(s.Specs, spec)
	}
	pick := func() *model.Spec { return s.Specs[random.IntN(len(s.Specs))] }
	for _, spec := range s.Specs {
		spec.Errors = []*model.Error{{Moves: []*model.Move{{To: pick()}}}}
		for range random.IntN(3) {
			spec.Moves = append(spec.Moves, &model.Move{To: pick()})
		}
		for range random.IntN(3) {
			spec.After = append(spec.After, pick())
		}
	}
	return s
}

func counts(spec *model.Spec) bool { return !spec.Planned && spec.Expose != model.ExposeHTTP }

func leads(a, b *model.Spec) bool {
	return a != b && counts(a) && counts(b) &&
		slices.ContainsFunc(slices.Concat(a.Moves, a.Errors[0].Moves), func(m *model.Move) bool { return m.To == b })
}

// everyWay lists each way from an entry that repeats no spec, shortest first.
func everyWay(s *model.Surface) (ways [][]*model.Spec) {
	for _, spec := range s.Specs {
		if spec.Entry && counts(spec) {
			ways = append(ways, []*model.Spec{spec})
		}
	}
	for i := 0; i < len(ways); i++ {
		for _, to := range s.Specs {
			if way := ways[i]; leads(way[len(way)-1], to) && !slices.Contains(way, to) {
				ways = append(ways, append(slices.Clone(way), to))
			}
		}
	}
	return ways
}

func TestGraphRulesAgainstBruteForce(t *testing.T) {
	random, fired := rand.New(rand.NewPCG(3, 4)), map[string]bool{}
	for round := range 2000 {
		s := randomSurface(random)
		ways, want, offending := everyWay(s), map[key]bool{}, map[string][]string{}
		for _, spec := range s.Specs {
			reached, inScope, shortest := false, false, 0
			for _, way := range ways {
				if way[len(way)-1] != spec {
					continue
				}
				reached = true
				inScope = inScope || !slices.ContainsFunc(way, func(on *model.Spec) bool {
					return on.Scope != "" && !slices.Contains(grants[spec.Scope], on.Scope)
				})
				reads := slices.ContainsFunc(way[:len(way)-1], func(on *model.Spec) bool { return slices.Contains(spec.After, on) })
				if len(spec.After) > 0 && !reads && (shortest == 0 || len(way) == shortest) {
					var names []string
					for _, on := range way {
						names = append(names, on.ID)
					}
					shortest, offending[spec.ID] = len(way), append(offending[spec.ID], fmt.Sprint(names))
					want[key{"write-before-read", spec.ID, ""}] = true
				}
			}
			switch {
			case !counts(spec), inScope:
			case reached:
				want[key{"unreachable-in-scope", spec.ID, ""}] = true
			case slices.ContainsFunc(s.Specs, func(from *model.Spec) bool { return leads(from, spec) }):
				want[key{"unreachable", spec.ID, ""}] = true
			default:
				want[key{"isolated", spec.ID, ""}] = true
			}
		}
		s.Catalog.MaxBytes = 100
		got := map[key]bool{}
		for _, f := range Check(s) {
			got[keyOf(f)], fired[f.Rule] = true, true
			if f.Rule == "write-before-read" && !slices.Contains(offending[f.Spec], fmt.Sprint(f.Way)) {
				t.Fatalf("round %d: got the way %v, want one of %v", round, f.Way, offending[f.Spec])
			}
		}
		if !maps.Equal(got, want) {
			t.Fatalf("round %d: got %v, want %v", round, got, want)
		}
	}
	if len(fired) != 4 {
		t.Errorf("only %v fired", fired)
	}
}
