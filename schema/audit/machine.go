package audit

import (
	"fmt"
	"slices"

	"github.com/waymark/waymark/schema/model"
)

// machineGap is a finding about a position or a slot. Its subject is such as loop.aimless.
func machineGap(m *model.Machine, term *model.Term, message, mend string) Finding {
	subject := m.Name + "." + term.ID
	return gap(term.Pos, "", subject, fmt.Sprintf(message, subject), mend)
}

// vocabulary returns what a machine calls its slots and its rules.
func vocabulary(m *model.Machine) (slot, rule string) {
	if m.ByTriggers {
		return "trigger", "an edge"
	}
	return "slot", "a rule"
}

// reachablePositions returns the positions on which some domain can come to stand.
func reachablePositions(m *model.Machine) map[*model.Position]bool {
	var pending []*model.Position
	for _, d := range m.Domains {
		pending = append(pending, d.Start)
	}
	reached := map[*model.Position]bool{}
	for i := 0; i < len(pending); i++ {
		p := pending[i]
		if reached[p] {
			continue
		}
		reached[p] = true
		for _, rule := range p.Rules {
			for _, to := range rule.To {
				pending = append(pending, to.Position)
			}
		}
	}
	return reached
}

func findUnreachablePosition(in *input) (found []Finding) {
	for _, m := range in.surface.Machines {
		reached := reachablePositions(m)
		_, rule := vocabulary(m)
		for _, p := range m.Positions {
			if !reached[p] {
				found = append(found, machineGap(m, &p.Term, "no way leads from a start to the position %s",
					fmt.Sprintf("add %s that leads there from a position that is reached, or remove it", rule)))
			}
		}
	}
	return found
}

func findDeadEndPosition(in *input) (found []Finding) {
	for _, m := range in.surface.Machines {
		_, rule := vocabulary(m)
		for _, p := range m.Positions {
			leaves := func(r model.Rule) bool {
				return slices.ContainsFunc(r.To, func(to model.Target) bool { return to.Position != p })
			}
			if !p.Final && !slices.ContainsFunc(p.Rules, leaves) {
				found = append(found, machineGap(m, &p.Term, "the position %s is not final, and nothing leads from it to another",
					fmt.Sprintf("give it %s that leads elsewhere, or mark it final: true", rule)))
			}
		}
	}
	return found
}

func findUnusedSlot(in *input) (found []Finding) {
	for _, m := range in.surface.Machines {
		word, rule := vocabulary(m)
		for i, slot := range m.Slots {
			if !slices.ContainsFunc(m.Positions, func(p *model.Position) bool { return len(p.Rules[i].To) > 0 }) {
				found = append(found, machineGap(m, slot, "the "+word+" %s is blocked at every position",
					fmt.Sprintf("give it %s that leads somewhere, or remove it", rule)))
			}
		}
	}
	return found
}
