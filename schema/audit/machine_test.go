package audit

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/waymark/waymark/schema/model"
)

func TestMachineRulesAgainstBruteForce(t *testing.T) {
	random, fired := rand.New(rand.NewPCG(5, 6)), map[string]bool{}
	s := surface(t, start+"specs: home: entry: true")
	for round := range 500 {
		const most = 7
		m := &model.Machine{Name: "m"}
		n, slots := 1+random.IntN(most), 1+random.IntN(3)
		for i := range n {
			m.Positions = append(m.Positions, &model.Position{Term: model.Term{ID: fmt.Sprint("p", i)}, Final: random.IntN(5) == 0, Rules: make([]model.Rule, slots)})
		}
		want := map[key]bool{}
		var leads [most][most]bool
		for slot := range slots {
			m.Slots = append(m.Slots, &model.Term{ID: fmt.Sprint("s", slot)})
			unused := key{"unused-slot", "", fmt.Sprint("m.s", slot)}
			want[unused] = true
			for i, p := range m.Positions {
				for j, to := range m.Positions {
					if !p.Final && random.IntN(2*n) == 0 {
						p.Rules[slot].To, leads[i][j] = append(p.Rules[slot].To, model.Target{Position: to}), i != j
						delete(want, unused)
					}
				}
			}
		}
		a, b := random.IntN(n), random.IntN(n)
		m.Domains = []*model.Domain{{Start: m.Positions[a]}, {Start: m.Positions[b]}}
		for via := range n { // the transitive closure
			for i := range n {
				for j := range n {
					leads[i][j] = leads[i][j] || leads[i][via] && leads[via][j]
				}
			}
		}
		for i, p := range m.Positions {
			if i != a && i != b && !leads[a][i] && !leads[b][i] {
				want[key{"unreachable-position", "", "m." + p.ID}] = true
			}
			if !p.Final && leads[i] == [most]bool{} {
				want[key{"dead-end-position", "", "m." + p.ID}] = true
			}
		}
		s.Machines = []*model.Machine{m}
		got := map[key]bool{}
		for _, f := range Check(s) {
			got[keyOf(f)], fired[f.Rule] = true, true
		}
		if !maps.Equal(got, want) {
			t.Fatalf("round %d: got %v, want %v", round, got, want)
		}
	}
	if len(fired) != 3 {
		t.Errorf("only %v fired", fired)
	}
}
