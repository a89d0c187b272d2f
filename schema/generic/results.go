package generic

import "github.com/waymark/waymark/schema/model"

var (
	kind = oneOf(model.Query, model.Op, model.Action)
	view = oneOf("brief", "full")

	row = record(
		&model.Field{Name: "id", Type: text, Doc: idDoc},
		required("kind", kind),
		optional("summary", text),
		optional("group", text),
		optional("tool", text),
		optional("action", text),
		optional("needs", listOf(text)),
		optional("args", text),
		optional("returns", text),
		optional("from", &model.Type{Kind: model.Map, Elem: listOf(text)}),
		optional("entry", flag),
		optional("destructive", flag),
		optional("staged", flag),
		optional("planned", flag),
		optional("deprecated", flag),
	)

	overview = record(
		required("name", text),
		required("version", text),
		optional("summary", text),
		required("languages", listOf(text)),
		required("scopes", listOf(text)),
		required("specs", count),
		required("groups", &model.Type{Kind: model.Map, Elem: count}),
		optional("entities", listOf(text)),
		required("entries", listOf(row)),
	)
)

// found returns the type of a page of the search.
func found(row *model.Type) *model.Type {
	return record(
		required(string(model.RoleItems), listOf(row)),
		required(string(model.RoleHasMore), flag),
		required(string(model.RoleNextCursor), &model.Type{Kind: model.String, Nullable: true}),
		required("total", count),
	)
}

// Types returns the types that the runtime has Go names for, other than those of
// the tools' arguments. Each comes after the ones that it holds, and its Doc
// continues a sentence that starts with its name.
func Types() []model.Def {
	return []model.Def{
		{Name: "Kind", Type: kind, Doc: "says whether a spec reads, writes or steers."},
		{Name: "View", Type: view, Doc: "says how much of a spec's description is wanted."},
		{Name: "Row", Type: row, Doc: "is one spec in a list. A flag that is false is left out."},
		{Name: "Found", Type: found(row), Doc: "is one page of the specs that match a search."},
		{Name: "Overview", Type: overview, Doc: "is what one caller may see of a whole surface."},
	}
}
