// Package sketch lets the tests of inference write an OpenAPI document in a line for each operation.
package sketch

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/testdata/imported"
)

// Object writes a schema from pairs of a name and a schema. A bare word is a type.
func Object(pairs ...string) string {
	var fields []string
	for pair := range slices.Chunk(pairs, 2) {
		fields = append(fields, fmt.Sprintf("%q: %s", pair[0], schema(pair[1])))
	}
	return "{type: object, properties: {" + strings.Join(fields, ", ") + "}}"
}

func schema(s string) string {
	if strings.HasPrefix(s, "{") {
		return s
	}
	return "{type: " + s + "}"
}

// Array writes the schema of a list.
func Array(of string) string { return "{type: array, items: " + schema(of) + "}" }

// Operation is one of a document. Each parameter is "name schema", and is required if the name ends with "!".
type Operation struct {
	id, route, reply string
	params           []string
	beside           string // more keys of the response
	Body             string // the schema of a JSON body
}

// Op returns an operation with a route such as "GET /pets", and the schema of its reply or "".
func Op(id, route, reply string, params ...string) Operation {
	return Operation{id: id, route: route, reply: reply, params: params}
}

// With adds keys to the operation's response.
func (o Operation) With(keys string) Operation {
	o.beside = ", " + keys
	return o
}

// Surface imports a document of the operations.
func Surface(t *testing.T, ops ...Operation) *model.Surface {
	t.Helper()
	var paths []string
	items := map[string]string{}
	for _, o := range ops {
		method, path, _ := strings.Cut(o.route, " ")
		var params []string
		for _, p := range o.params {
			name, typ, _ := strings.Cut(p, " ")
			name, required := strings.CutSuffix(name, "!")
			in := "query"
			if strings.Contains(path, "{"+name+"}") {
				in, required = "path", true
			} else if strings.HasPrefix(name, "X-") {
				in = "header"
			}
			params = append(params, fmt.Sprintf("{name: %q, in: %s, required: %t, schema: %s}", name, in, required, schema(typ)))
		}
		if o.Body != "" {
			o.Body = "requestBody: {content: {application/json: {schema: " + o.Body + "}}}, "
		}
		if o.reply != "" {
			o.beside += ", content: {application/json: {schema: " + o.reply + "}}"
		}
		if items[path] == "" {
			paths = append(paths, path)
		}
		items[path] += fmt.Sprintf("    %s: {operationId: %s, parameters: [%s], %sresponses: {'200': {description: ok%s}}}\n",
			strings.ToLower(method), o.id, strings.Join(params, ", "), o.Body, o.beside)
	}
	var text strings.Builder
	text.WriteString("openapi: 3.0.3\ninfo: {title: T, version: '1'}\npaths:\n")
	for _, path := range paths {
		fmt.Fprintf(&text, "  %q:\n%s", path, items[path])
	}
	file := filepath.Join(t.TempDir(), "api.yaml")
	if err := os.WriteFile(file, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return imported.Surface(t, file, "shop")
}

// Names lists the fields of a struct.
func Names(t *model.Type) string {
	var all []string
	for _, f := range t.Base().Fields {
		all = append(all, f.Name)
	}
	return strings.Join(all, " ")
}

// Expect checks something of each spec in want, and again with the operations in another order and an unrelated one added.
func Expect(t *testing.T, ops []Operation, want map[string]string, describe func(*model.Surface, string) string) {
	t.Helper()
	s := Surface(t, ops...)
	slices.Reverse(ops)
	reversed := Surface(t, append(ops, Op("other", "GET /weather", ""))...)
	for id, want := range want {
		if got, again := describe(s, id), describe(reversed, id); got != want || again != want {
			t.Errorf("%s:\n got %s\nthen %s\nwant %s", id, got, again, want)
		}
	}
}
