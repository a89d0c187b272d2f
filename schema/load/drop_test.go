package load_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/load"
)

const withSecrets = `surface: name: "shop"
entities: user: {}
#User: {id: int @entity(user), email: string @entity(user, email), name: string, boss?: #User}
#Event: {type: "a", x: int} | {type: "b", y: int}
specs: [string]: summary: "A call."
specs: save: {kind: "op", args: user?: #User}
specs: mail: {kind: "op", args: to: string}
specs: events: {
	kind: "query", page: of: #Event, result: next: string
	upstream: {http: "GET /events", items: "rows", paging: {style: "cursor", param: "after", next: "next"}}
}
specs: logs: {
	kind: "query", page: of: {id: int, text: string}
	upstream: {http: "GET /logs", items: "rows", paging: {style: "cursor", param: "after", next: "rows.-1.id"}}
}
`

const readsSecrets = `specs: read: {
	kind: "query", result: {user: #User, code: int, note: string}
	say: "Read {result.note}."
	nextMoves: [{op: "mail", bind: to: "result.user.email"}]
	marks: "result.code": "user"
}`

func TestWhatNamesADroppedFieldIsReportedOrLeftOut(t *testing.T) {
	const own, imported = "read.cue", "read" + load.ImportedSuffix
	for _, c := range []struct{ file, edits, want string }{
		{own, `read: dropFields: ["user.name"]`, "1 sentence, 1 moves, 5 keys"},
		{own, `read: dropFields: ["note"]`, "the sentence reads result.note"},
		{own, `read: dropFields: ["code"]`, "the mark reads result.code"},
		{own, `"#User": dropFields: ["email"]`, "the move to mail reads result.user.email"},
		{own, `read: {dropFields: ["user.name"], addMoves: [{op: "save", bind: user: "result.user"}]}`, "the move to save reads result.user,"},
		{own, `"#User": dropFields: ["boss.name"]`, "1 sentence, 1 moves, 5 keys"},
		{imported, `read: keepFields: ["user.id"]`, "0 sentence, 0 moves, 1 keys"},
		{imported, `"#User": dropFields: ["email"]`, "1 sentence, 0 moves, 3 keys"},
		{own, `read: dropFields: ["user.emial"]`, `no field "user.emial"; did you mean "email"?`},
		{own, `events: dropFields: ["type"]`, "a union's tag"},
		{own, `events: dropFields: ["has_more"]`, "a page's own member"},
		{own, `events: dropFields: ["next"]`, "every cursor holds its value"},
		{own, `logs: keepFields: ["text"]`, "items.id cannot be dropped from logs"},
		{own, `events: keepFields: ["result.items[*].x"]`, "1 sentence, 1 moves, 5 keys"},
	} {
		surface, diags, err := load.Files(map[string][]byte{"spec.cue": []byte(withSecrets), c.file: []byte(readsSecrets), "edits.cue": []byte("edits: " + c.edits)})
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(diags)
		if len(diags) == 0 {
			read := surface.Spec("read")
			got = fmt.Sprintf("%d sentence, %d moves, %d keys", len(read.Say), len(read.Moves), len(read.Yields))
			if surface.Spec("save").Args.Field("user").Type.Field("email") == nil {
				t.Errorf("%s: an argument lost its field", c.edits)
			}
		}
		if len(diags) > 1 || !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.edits, got, c.want)
		}
	}
}
