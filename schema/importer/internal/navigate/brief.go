package navigate

import (
	"github.com/waymark/waymark/schema/importer/internal/paging"
	"github.com/waymark/waymark/schema/internal/typepath"
	"github.com/waymark/waymark/schema/model"
)

// keepBoundFields widens a brief view by the keys that its rows hold themselves, and by the fields that their uses and moves bind.
func (c *call) keepBoundFields() {
	if c.Page == nil || c.Page.Full == nil {
		return
	}
	var bound [][]string
	keep := func(source string) {
		steps, _ := typepath.Parse(source) // it was written here
		if len(steps) > 1 && steps[0].Name == "item" {
			bound = append(bound, model.FieldNames(steps[1:]))
		} else if len(steps) > 3 && steps[0].Name == "result" && steps[1].Name == "items" {
			bound = append(bound, model.FieldNames(steps[3:]))
		}
	}
	for _, p := range c.Yields {
		if steps := p.Path.Steps; len(steps) == 3 || len(steps) == 4 && steps[3].Kind == model.StepAll {
			keep(p.Path.Source)
		}
	}
	for _, use := range c.uses {
		// Of several bindings the last will do, since it takes most from the call's arguments.
		for _, b := range use.Bindings[len(use.Bindings)-1] {
			if use.Principal {
				keep(b.From.Path.Source)
			}
		}
	}
	for _, m := range c.Moves {
		for _, b := range m.Args {
			if b.Path != nil {
				keep(b.Path.Source)
			}
		}
	}
	paging.Abridge(c.Page, bound)
}
