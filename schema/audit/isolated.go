package audit

import (
	"fmt"

	"github.com/waymark/waymark/schema/diag"
)

// RuleIsolated is the id of the rule that finds specs with no way in.
const RuleIsolated = "isolated"

var isolated = Rule{
	ID:     RuleIsolated,
	Reason: "An agent that follows affordances never meets a spec that is no entry and that no other spec leads to.",
	find:   findIsolated,
}

func findIsolated(in input) diag.List {
	var list diag.List
	for _, n := range in.graph.Isolated() {
		spec, why := n.Spec, "no other spec leads to it"
		if len(n.In) > 0 {
			why = "moves from itself and from planned or HTTP-only specs are no way in"
		}
		list = append(list, diag.Diagnostic{
			Pos:  spec.Pos,
			Spec: spec.ID,
			Message: fmt.Sprintf(`%s is isolated: %s; add {%s: %q, when: "..."} to the nextMoves of a spec that comes before it, or set entry: true`,
				spec.ID, why, spec.Kind, spec.ID),
		})
	}
	return list
}
