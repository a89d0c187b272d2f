package fields_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/client"
	"github.com/waymark/waymark/runtime/httpserver"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/bulk"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/fields"
	"github.com/waymark/waymark/testdata/fixtures/fields/api"
)

const titled = `{"id":1,"title":"Film 1","director":{"id":7}}`

func TestOnlyTheSelectedFieldsAndTheKeysAreSent(t *testing.T) {
	f := fields.Start(t, waymark.WithMiddleware(func(next waymark.Handler) waymark.Handler {
		return func(ctx context.Context, req *waymark.Request) (*waymark.Envelope, error) { return next(ctx, req) }
	}))
	const named = `{"id":1,"title":"Film 1","director":{"id":7},"cast":[{"id":8,"name":"Bo"}]}`
	for given, want := range map[string]string{
		`["title"]`:                              titled,
		`["title","cast.name"]`:                  named,
		`["result.title","result.cast[*].name"]`: named,
		`"title, cast[].name"`:                   named,
		`"[\"title\",\"cast.name\"]"`:            named,
		`["director.name","director"]`:           `{"id":1,"director":{"id":7,"name":"Ada"}}`,
	} {
		f.Equal(caller.Outcome(f.Call("get_film", `{"film_id":1,"_fields":`+given+`}`)), want)
	}
	for _, none := range []string{`null`, `[]`, `""`} {
		caller.Contains(t, caller.Outcome(f.Call("get_film", `{"film_id":1,"_fields":`+none+`}`)), `"plot"`)
	}
	f.Equal(caller.Outcome(f.Call("query", `{"id":"get_film","args":{"film_id":1},"_fields":["title"]}`)), titled)
}

func TestSentencesAndMovesReadTheWholeResultAndUsesOnlyWhatIsSent(t *testing.T) {
	f := fields.Start(t)
	env := f.Call("get_film", `{"film_id":1,"_fields":["plot"]}`)
	f.Equal(env.Say, "Film 1 is by Ada.")
	f.Equal(caller.Offers(env), `get_credits{"id":"get_credits","args":{"person_id":7}}`)
	env = f.Answer("get_credits", `{"person_id":7,"_fields":["crew.title"]}`, `{"id":7,"cast":[{"id":1}],"crew":[{"id":2,"title":"B","plot":"p"}]}`)
	f.Equal(caller.Outcome(env), `{"id":7,"crew":[{"id":2,"title":"B"}]}`)
	if uses := fmt.Sprint(env.Uses); !strings.Contains(uses, "result.crew[*].id") || strings.Contains(uses, "cast") {
		t.Error("uses:", uses)
	}
}

func TestFreeJSONAndMapsTakeAnyPathAndANameMayHoldDots(t *testing.T) {
	f := fields.Start(t)
	env := f.Answer("search_films", `{"_fields":["items[*].extra.a.b","ratings.imdb.score","@odata.etag"]}`,
		`{"count":1,"results":[{"id":1,"title":"A","extra":[{"a":{"b":1,"c":2}}],"ratings":{"imdb":{"score":9,"votes":2},"x":{}},"@odata.etag":"e"}]}`)
	f.Equal(caller.Outcome(env), `{"items":[{"id":1,"extra":[{"a":{"b":1}}],"ratings":{"imdb":{"score":9}},"@odata.etag":"e"}],"count":1,"has_more":false,"nextCursor":null}`)
}

func TestABadSelectionIsRefused(t *testing.T) {
	f := fields.Start(t)
	for given, want := range map[string]string{
		`["titel"]`:               `there is no field "titel"; did you mean "title"?`,
		`["directer.name"]`:       `did you mean "director.name"?`,
		`["cast.nam"]`:            `did you mean "cast.name"?`,
		`["bio"]`:                 `did you mean "cast.bio"?`,
		`["director.birthplace"]`: `the fields there are bio, id, name`,
		`["title.x"]`:             `there is no field "title.x"`,
		`["extra..a"]`:            `there is no field`,
		`[1]`:                     `must be a list of dotted paths`,
		`{"title":true}`:          `must be a list of dotted paths`,
		`"extra` + strings.Repeat(".a", 40) + `"`: `at most 32 names`,
		`"` + strings.Repeat("a", 5000) + `"`:     `at most 4096 bytes`,
	} {
		caller.Contains(t, caller.Outcome(f.Call("get_film", `{"film_id":1,"_fields":`+given+`}`)), "invalid_argument", "_fields", want)
	}
	caller.Contains(t, caller.Outcome(f.Answer("rate_film", `{"film_id":1,"_fields":["id"]}`, `{}`)), "invalid_argument")
	caller.Contains(t, caller.Outcome(f.Call("list_films", `{"view":"wide","_fields":["id"]}`)), "invalid_argument", "view")
}

func TestASpecsOwnArgumentWins(t *testing.T) {
	f := fields.Start(t)
	f.Equal(caller.Outcome(f.Call("echo", `{"_fields":"said"}`)), `{"said":"said","length":4}`)
}

func TestAPageKeepsItsSelectionAndFitsMoreRows(t *testing.T) {
	f := fields.Start(t)
	var page struct {
		Items      []json.RawMessage
		NextCursor string
	}
	rows := func(env *waymark.Envelope) int {
		if err := json.Unmarshal(env.Result, &page); err != nil || !env.OK {
			t.Fatal(caller.Outcome(env))
		}
		return len(page.Items)
	}
	if n := rows(f.Call("list_films", `{"limit":50,"view":"full"}`)); n > 15 {
		t.Errorf("%d full rows fit", n)
	}
	first := f.Call("list_films", `{"limit":50,"_fields":["director.name"]}`)
	f.Equal(fmt.Sprint(rows(first)), "50")
	cursor := page.NextCursor
	f.Equal(caller.Offers(first), `list_films{"_fields":["director.name"],"limit":50,"cursor":"`+cursor+`"}`)
	caller.Contains(t, caller.Outcome(f.Follow(*first.NextAction)), `{"items":[{"id":51,"director":{"id":7,"name":"Ada"}},`, `"total":60`)
	caller.Contains(t, caller.Outcome(f.Call("list_films", `{"cursor":"`+cursor+`"}`)), `{"items":[{"id":51,"title":"Film 51"},`)
	caller.Contains(t, caller.Outcome(f.Call("list_films", `{"limit":1,"_fields":["total"]}`)), `{"items":[{"id":1,"director":{"id":7}}],`, `"total":60`)
}

func TestAnAnswerOverBudgetOffersFewerFieldsAndThenParts(t *testing.T) {
	f := fields.Start(t)
	list := func(size int) string {
		return bulk.Text(size, "[*]", `{"id":#,"title":"Film #","stray":1,"plot":"`+strings.Repeat("x", 300)+`"}`)
	}
	env := f.Answer("get_credits", `{"person_id":7}`, `{"id":7,"cast":`+list(20_000)+`,"crew":`+list(9000)+`}`)
	caller.Contains(t, caller.Outcome(env), "too_large", "such as cast.plot, crew.plot")
	f.Equal(caller.Offers(env), `get_credits{"id":"get_credits","args":{"person_id":7,"_fields":["id","cast.id","cast.title","crew.id","crew.title"]}} `+
		`get_credits{"id":"get_credits","args":{"person_id":7,"_part":"first"}}`)
	caller.Contains(t, caller.Outcome(f.Follow(*env.NextAction)), `"crew":[{"id":0,"title":"Film 0"},`)

	env = f.Answer("get_credits", `{"person_id":7}`, `{"id":7,"cast":`+list(150_000)+`}`)
	caller.Contains(t, caller.Outcome(f.Follow(*env.NextAction)), `"cast":[{"id":0},`)

	env = f.Answer("get_credits", `{"person_id":7,"_fields":["cast.plot"]}`, `{"id":7,"cast":`+list(20_000)+`}`)
	part := f.Follow(env.Affordances[1])
	if text := string(part.Part); !strings.Contains(text, "plot") || strings.Contains(text, "title") {
		t.Errorf("the part is %.200s", text)
	}
	caller.Contains(t, string(part.NextAction.Args), `"_fields":["cast.plot"]`)
}

func TestToolsAdvertiseTheArgumentAndRequireNoFieldOfTheResult(t *testing.T) {
	f := fields.Start(t)
	for _, tool := range caller.Must(f.Server.Tools(f.Ctx)) {
		if tool.Name == "studio_get_film" {
			input, output, _ := strings.Cut(string(tool.JSON), "outputSchema")
			caller.Contains(t, input, `"_fields":{"type":"array"`, `"_part":{"type":"string"}`)
			f.Equal(fmt.Sprint(strings.Count(output, `"required"`)), "1") // the envelope's own
			return
		}
	}
	t.Error("the tool is not listed")
}

func TestRoutesAndTheGoClientSelect(t *testing.T) {
	f := fields.Start(t)
	server := httptest.NewServer(httpserver.Handler(f.Server))
	defer server.Close()
	for _, query := range []string{"_fields=id&_fields=title", "_fields=id,title"} {
		response, err := http.Get(server.URL + "/api/get_film?film_id=1&" + query)
		if err != nil {
			t.Fatal(err)
		}
		caller.Contains(t, string(caller.Must(io.ReadAll(response.Body))), titled)
		_ = response.Body.Close()
	}
	film, _, err := caller.Must(api.NewClient(server.URL)).GetFilm(client.Fields(f.Ctx, "title", "cast.name"), api.GetFilmArgs{FilmID: 1})
	if err != nil || film.Title != "Film 1" || film.Plot != "" || film.Cast[0].Name != "Bo" {
		t.Errorf("got %+v, %v", film, err)
	}
}
