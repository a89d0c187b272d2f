package load

import (
	"slices"

	"github.com/waymark/waymark/schema/model"
)

// An edit may give a spec another kind. The spec's own file, and the moves that
// lead to it, were written for the kind that it is declared with, and the edit's
// author cannot change them. So what they say that only suits that kind gives way.

// editKind notes the kind that an edit replaces, and drops the spec's keys that the new kind cannot have.
func (d *draft) editKind() {
	if !d.edit.exists() || !d.edit.has("kind") || !d.source.has("kind") {
		return
	}
	declared, _ := d.source.get("kind").value.String()
	edited, _ := d.edit.get("kind").value.String()
	if declared == edited {
		return
	}
	d.formerKind = model.SpecKind(declared)
	var dropped []string
	if d.formerKind == model.Op {
		dropped = []string{"destructive", "staged", "preview"}
	}
	// Paging would send a write several times. Without a page the answer is the
	// API's whole reply, which the spec's result, sentence and moves do not describe.
	if d.unpaged = d.formerKind == model.Query && d.source.has("page") && d.source.has("upstream"); d.unpaged {
		dropped = []string{"page", "result", "say", "nextMoves"}
	}
	d.source.fields = slices.DeleteFunc(slices.Clone(d.source.fields), func(f node) bool { return slices.Contains(dropped, f.name) })
}

// dropPaging leaves out what a request says of pages, if an edit has taken the spec's page away.
func (d *draft) dropPaging(upstream *object) {
	if d.unpaged {
		upstream.fields = slices.DeleteFunc(slices.Clone(upstream.fields), func(f node) bool { return f.name == "items" || f.name == "paging" })
		d.Result = &model.Type{Pos: d.Pos, Kind: model.Any}
	}
}
