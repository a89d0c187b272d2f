package importer

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/load"
)

func TestOneLineChangesTheScheme(t *testing.T) {
	const (
		none    = ``
		key     = `components: {securitySchemes: {K: {type: apiKey, in: header, name: X-Key}}}`
		word    = `components: {securitySchemes: {K: {type: http, scheme: Token}}}`
		twoKeys = `security: [{A: [], B: []}]` + "\n" + `components: {securitySchemes: {A: {type: apiKey, in: header, name: A}, B: {type: apiKey, in: query, name: b}}}`
	)
	for _, row := range []struct{ schemes, line, want string }{
		{none, `headers: {}`, "bearer"},
		{none, `auth: scheme: "basic"`, "basic"},
		{none, `auth: [{scheme: "basic"}, {scheme: "query", name: "app", credential: "app"}]`, "basic query app app"},
		{key, `auth: scheme: "basic"`, "basic"},
		{key, `auth: prefix: "key="`, "header X-Key key="},
		{key, `auth: name: "X-Other"`, "header X-Other"},
		{key, `url: "https://example.org"`, "header X-Key"},
		{word, `auth: {scheme: "header", name: "X-Key"}`, "header X-Key"},
		{word, `auth: prefix: "Key "`, "header Authorization Key"},
		{twoKeys, `headers: {}`, "header A query b b"},
		{twoKeys, `auth: scheme: "none"`, "none"},
	} {
		r := stated(t, saveText(t, "openapi: 3.0.3\nservers: [{url: 'https://example.com'}]\npaths: {/me: {get: {}}}\n"+row.schemes))
		files := maps.Clone(r.Imported)
		files[SurfaceFile] = fmt.Append(r.Surface, "\nsurface: upstream: ", row.line)
		s, problems, err := load.Files(files)
		if s == nil {
			t.Errorf("%s: %v %v", row.line, problems, err)
			continue
		}
		var got []string
		for _, a := range s.Service.Auth {
			got = append(got, strings.Fields(fmt.Sprintln(a.Scheme, a.Name, a.Prefix, a.Credential))...)
		}
		if strings.Join(got, " ") != row.want {
			t.Errorf("%s over %s: got %v, want %s", row.line, row.schemes, got, row.want)
		}
	}
}

func TestRepliesKeepTheirHeadersAndLines(t *testing.T) {
	r, err := Import(t.Context(), Options{Name: "t", File: saveText(t, `openapi: 3.0.3
components: {schemas: {Doc: {type: object, properties: {id: {type: integer}}}}}
paths:
  /docs/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get:
      operationId: read
      responses: {"200": {headers: {ETag: {}, Content-Type: {}, Set-Cookie: {}}, content: {application/json: {schema: {$ref: "#/components/schemas/Doc"}}}}}
    patch: {operationId: change, parameters: [{name: If-Match, in: header, required: true, schema: {type: string}}]}
  /batches:
    post:
      operationId: add
      responses:
        "202":
          headers: {Location: {}}
          content: {application/x-ndjson: {schema: {$ref: "#/components/schemas/Doc"}}}
          links:
            first: {operationId: read, parameters: {id: "$response.body#/0/id"}}
            job: {operationId: job, parameters: {url: $response.header.location}}
  /job: {get: {operationId: job, parameters: [{name: url, in: query, required: true, schema: {type: string}}]}}
`)})
	if err != nil || len(r.Skipped) > 0 {
		t.Fatal(err, r.Skipped)
	}
	for _, want := range []string{
		`replyHeaders: ["ETag"]`, `"If-Match": "result.reply_headers.etag"`, `the header Set-Cookie holds a credential`,
		`result: [...#Doc]`, `id: "result.body[0].id"`, `url: "result.reply_headers.location"`,
	} {
		if !strings.Contains(squashed(r), want) {
			t.Errorf("%s is missing from %s", want, squashed(r))
		}
	}
}
