package manual

import (
	md "github.com/waymark/waymark/generators/internal/markdown"
	"github.com/waymark/waymark/schema/audit"
)

// maxHubs is how many hubs the manual names.
const maxHubs = 10

func (w *writer) hubs() {
	w.blockf("## Hubs")
	hubs := w.graph.Hubs()
	if len(hubs) == 0 {
		w.paragraph("None.")
		return
	}
	w.paragraph("The specs that the most ways pass through.")
	w.blockf("| Spec | Specs that lead to it | Specs it leads to |")
	w.linef("|---|---|---|")
	for _, hub := range hubs[:min(len(hubs), maxHubs)] {
		w.linef("| %s | %d | %d |", md.Cell(hub.Node.Spec.ID), hub.In, hub.Out)
	}
}

func (w *writer) isolated() {
	w.blockf("## Isolated tools")
	var items []string
	for _, f := range audit.Findings(w.surface, w.graph) {
		if f.Rule != audit.RuleIsolated {
			continue
		}
		item := name(w.surface.Spec(f.Spec))
		if f.Waiver != nil {
			item = explained(item+" (waived)", f.Waiver.Reason)
		}
		items = append(items, item)
	}
	if len(items) == 0 {
		w.paragraph("None.")
	}
	w.list("These are not entry points, and no answer offers them.", items)
}
