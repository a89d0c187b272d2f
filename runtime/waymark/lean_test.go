package waymark_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/testdata/fixtures/fields"
)

func TestALeanSurfaceTellsHowToCallASpec(t *testing.T) {
	f := fields.Start(t)
	for _, c := range []struct{ tool, args, want, unwanted string }{
		{"ops", `{"q":"get_film"}`, `"args":"film_id:int","returns":"id, title`, `"studio_manifest"`},
		{"ops", `{"q":"list_films"}`, `"returns":"rows of id, title; view full adds `, `"entry"`},
		{"ops", `{"q":"echo"}`, `"args":"_fields:string"`, `"group"`},
		{"ops", `{}`, `"entry":true`, `"returns"`},
		{"get_film", `{"film":1}`, `get_film takes: film_id:int"`, `"ok":true`},
		{"manifest", `{}`, `"entries":[{"id":"search_films"`, "Shortened"},
		{"manifest", `{"id":"get_film"}`, `"required":["film_id"]`, `"routes"`},
		{"manifest", `{"id":"get_film","view":"full"}`, `"routes"`, `"returns"`},
		{"manifest", `{"id":"list_films#result.cast[*].name"}`, `"schema":{"type":"string"}`, `"error"`},
		{"manifest", `{"id":"#Film.director"}`, `"$defs":{"Person"`, `"error"`},
		{"manifest", `{"id":"get_film#result.titel"}`, `\"title\"?`, `"ok":true`},
	} {
		if got := string(f.Call(c.tool, c.args).AppendJSON(nil)); !strings.Contains(got, c.want) || strings.Contains(got, c.unwanted) {
			t.Errorf("%s %s: want %s and no %s in\n%s", c.tool, c.args, c.want, c.unwanted, got)
		}
	}
}
