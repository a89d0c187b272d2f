package importer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/load"
)

func TestWhichParametersBecomeSettings(t *testing.T) {
	importWith := func(parameter string, earlier []load.Declaration) string {
		document := "openapi: 3.0.3\ninfo: {title: T, version: '1'}\npaths:\n"
		for _, thing := range []string{"cats", "dogs", "hens"} {
			path := "/" + thing
			if strings.Contains(parameter, "in: path") {
				path += "/{account_id}"
			}
			document += fmt.Sprintf("  %s: {get: {parameters: [{%s}], responses: {200: {description: ok}}}}\n", path, strings.ReplaceAll(parameter, "THING", thing))
		}
		r, err := Import(t.Context(), Options{File: saveText(t, document), Name: "t", Earlier: earlier})
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(r.Loaded.Service.Settings)
	}
	const version = `name: Api-Version, in: header, schema: {type: integer, default: 2}`
	for parameter, want := range map[string]string{
		version: "[{api_version 2 false}]",
		`name: api-version, in: query, required: true, schema: {type: string, enum: [v1]}`: "[{api_version v1 true}]",
		`name: X-Shop, in: header, required: true, schema: {type: string}`:                 "[{x_shop  true}]",
		`name: api-version, in: query, schema: {type: string, default: THING}`:             "[]",
		`name: Idempotency-Key, in: header, required: true, schema: {type: string}`:        "[]",
		`name: account_id, in: query, schema: {type: string}`:                              "[]",
		`name: account_id, in: path, required: true, schema: {type: string}`:               "[]",
		`name: per_page, in: query, required: true, schema: {type: integer, default: 9}`:   "[]",
	} {
		if got := importWith(parameter, nil); got != want {
			t.Errorf("%s: got %s, want %s", parameter, got, want)
		}
	}
	if got := importWith(version, []load.Declaration{{ID: "get_cats", File: "cats" + Suffix, Kind: "query", Request: "GET /cats"}}); got != "[]" {
		t.Errorf("a folder that had no settings gains %s", got)
	}
}
