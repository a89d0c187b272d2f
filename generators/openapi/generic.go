package openapi

import "github.com/waymark/waymark/schema/model"

// genericSpecs describes the routes of the generic tools as specs, which is how the runtime serves them.
func genericSpecs(s *model.Surface) []*model.Spec {
	if !s.Catalog.Generic {
		return nil
	}
	of := func(kind model.Kind) *model.Type { return &model.Type{Kind: kind} }
	record := func(fields ...*model.Field) *model.Type { return &model.Type{Kind: model.Struct, Fields: fields} }
	open := func(fields ...*model.Field) *model.Type {
		return &model.Type{Kind: model.Struct, Fields: fields, Elem: of(model.Any)}
	}
	optional := func(name string, t *model.Type, doc string) *model.Field {
		return &model.Field{Name: name, Type: t, Doc: doc, Optional: true}
	}
	spec := func(method, name string, kind model.SpecKind, summary string, args, result *model.Type) *model.Spec {
		return &model.Spec{ID: name, Kind: kind, Summary: model.Text{summary}, Args: args, Result: result, Routes: []model.Route{{Method: method, Path: "/api/" + name}}}
	}
	id := &model.Field{Name: "id", Type: of(model.String), Doc: "The id of a call."}
	kind := &model.Type{Kind: model.String, Rules: []model.Rules{{Enum: []model.JSON{`"query"`, `"op"`, `"action"`}}}}
	call := record(id, optional("args", open(), "Its arguments."))
	search := record(
		optional("q", of(model.String), "What you want to do, in a few words."),
		optional("group", of(model.String), "Only the calls of this group."),
		optional("kind", kind, ""),
		optional("limit", of(model.Int), "Rows per page, clamped to 1..100."),
		optional("cursor", of(model.String), "The nextCursor of the previous page."),
	)
	found := record(
		&model.Field{Name: "items", Type: &model.Type{Kind: model.List, Elem: open(id, &model.Field{Name: "kind", Type: kind})}},
		&model.Field{Name: "has_more", Type: of(model.Bool)},
		&model.Field{Name: "nextCursor", Type: &model.Type{Kind: model.String, Nullable: true}},
		&model.Field{Name: "total", Type: of(model.Int)},
	)
	tools := s.GenericTools()
	runOp := spec("POST", tools.RunOp, model.Op, "Make any write by its id.", call, of(model.Any))
	for _, reached := range s.Specs {
		if s.GenericTool(reached) != "" {
			runOp.Destructive, runOp.Staged = runOp.Destructive || reached.Destructive, runOp.Staged || reached.Staged
		}
	}
	return []*model.Spec{
		spec("POST", tools.Query, model.Query, "Make any read by its id.", call, of(model.Any)),
		runOp,
		spec("GET", tools.Ops, model.Query, "Search the calls by what they do.", search, found),
		spec("GET", tools.Manifest, model.Query, "Describe one call, or without an id the groups and entry points.",
			record(optional(id.Name, id.Type, id.Doc)), open()),
	}
}
