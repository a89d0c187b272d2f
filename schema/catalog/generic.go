package catalog

import (
	"slices"

	"github.com/waymark/waymark/schema/jsonschema"
	doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"
	"github.com/waymark/waymark/schema/model"
)

// genericTools lists the four tools that reach every spec. The runtime serves them.
func genericTools(s *model.Surface) []doc.Object {
	names := s.GenericTools()
	text := func(about string) doc.Object { return jsonschema.Described(jsonschema.Typed("string"), about) }
	call := doc.Of("id", text("The id of the call, from an affordance or from "+names.Ops+".")).
		With("args", jsonschema.Described(jsonschema.Typed("object"), "Its arguments. What an affordance needs goes in here."))
	search := doc.Of("q", text("What you want to do, in a few words.")).
		With("group", text("Only the calls of this group.")).
		With("kind", jsonschema.Typed("string").With("enum", doc.Strings([]model.SpecKind{model.Query, model.Op, model.Action}))).
		With("limit", jsonschema.Described(jsonschema.Typed("integer"), "Rows per page, clamped to 1..100.")).
		With("cursor", text("The nextCursor of the previous page."))

	reads := &model.Tool{}
	writes := &model.Tool{Specs: []*model.Spec{{Kind: model.Op}}}
	writes.Specs[0].Destructive = slices.ContainsFunc(s.Specs, func(spec *model.Spec) bool { return spec.Destructive && spec.Expose != model.ExposeHTTP })
	tool := func(name, about string, like *model.Tool, properties doc.Object, required ...string) doc.Object {
		if len(s.Languages) > 1 {
			properties = properties.With("lang", jsonschema.Typed("string").With("enum", doc.Strings(s.Languages)))
		}
		input := jsonschema.Typed("object").With("properties", properties)
		input.AddSome("required", doc.Strings(required))
		o := doc.Of("name", doc.String(name)).With("description", doc.String(about)).With("inputSchema", input).With("annotations", Annotations(like))
		if s.MaxAnswerBytes > 0 {
			o.Add("_meta", doc.Of("waymark/maxBytes", doc.Int(s.MaxAnswerBytes)))
		}
		return o
	}
	return []doc.Object{
		tool(names.Query, "Make any read of this API by its id. It never writes.", reads, call, "id"),
		tool(names.RunOp, "Make any write of this API by its id. Read what it changes first.", writes, call, "id"),
		tool(names.Ops, "Search all the calls of this API by what they do. Most have no tool of their own.", reads, search),
		tool(names.Manifest, "Describe one call in full, with its arguments and result; without an id, the groups and entry points.", reads,
			doc.Of("id", text("The id of a call.")).With("view", text("brief gives only what is needed to make the call.").With("enum", doc.Strings([]string{"brief", "full"})))),
	}
}
