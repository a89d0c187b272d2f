package generic

import (
	"slices"

	"github.com/waymark/waymark/schema/model"
)

// tighten words the tools for a lean surface, whose instructions say the rest.
func tighten(tools []Tool, names model.GenericTools) {
	descriptions := map[string]string{
		names.Query:    "Make a read by its id. What an affordance needs goes in args.",
		names.RunOp:    "Make a write by its id. Read what it changes first.",
		names.Ops:      "Start here. Search all calls by what they do. The first row has its args (? is optional) and result fields.",
		names.Manifest: "Describe a call or a #Type by id; without id, the groups and starts.",
	}
	docs := map[string]string{"q": "A few words, or a whole task.", "takes": "An entity, as in uses."}
	for i := range tools {
		t := &tools[i]
		t.Description, t.Terse, t.Args.List = descriptions[t.Name], true, slices.Clone(t.Args.List)
		for j := range t.Args.List {
			arg := &t.Args.List[j]
			if arg.RouteDoc == "" {
				arg.RouteDoc = arg.Doc
			}
			if arg.Doc = docs[arg.Name]; arg.Type == view {
				arg.Default = "brief"
			}
		}
	}
}
