package navigate_test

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

// object writes a schema from pairs of a name and a schema. A bare word is a type.
func object(pairs ...string) string {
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

func array(of string) string { return "{type: array, items: " + schema(of) + "}" }

// operation is one of a document. Each parameter is "name schema", and is required if the name ends with "!".
type operation struct {
	id, route, reply string
	params           []string
	beside           string // more keys of the response
	body             string // the schema of a JSON body
}

func op(id, route, reply string, params ...string) operation {
	return operation{id: id, route: route, reply: reply, params: params}
}

func (o operation) with(keys string) operation {
	o.beside = ", " + keys
	return o
}

func surface(t *testing.T, ops ...operation) *model.Surface {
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
		if o.body != "" {
			o.body = "requestBody: {content: {application/json: {schema: " + o.body + "}}}, "
		}
		if o.reply != "" {
			o.beside += ", content: {application/json: {schema: " + o.reply + "}}"
		}
		if items[path] == "" {
			paths = append(paths, path)
		}
		items[path] += fmt.Sprintf("    %s: {operationId: %s, parameters: [%s], %sresponses: {'200': {description: ok%s}}}\n",
			strings.ToLower(method), o.id, strings.Join(params, ", "), o.body, o.beside)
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

// moves writes a spec's moves as "to(argument=path)", in order.
func moves(s *model.Spec) string {
	var all []string
	for _, m := range s.Moves {
		var args []string
		for _, b := range m.Args {
			value := string(b.Literal)
			if b.Path != nil {
				value = b.Path.Source
			}
			args = append(args, b.Name+"="+value)
		}
		all = append(all, m.To.ID+"("+strings.Join(args, " ")+")")
	}
	return strings.Join(all, " ")
}

func names(t *model.Type) string {
	var all []string
	for _, f := range t.Base().Fields {
		all = append(all, f.Name)
	}
	return strings.Join(all, " ")
}

var (
	pet  = object("id", "integer", "name", "string")
	pets = array(pet)
)

func TestMoves(t *testing.T) {
	repo := object("id", "integer", "name", "string", "owner", object("login", "string"))
	channel := object("id", "string", "name", "string")
	pod := object("metadata", object("name", "string", "namespace", "string"), "kind", "string")
	for name, c := range map[string]struct {
		ops  []operation
		want map[string]string
	}{
		"rest": {[]operation{
			op("pets", "GET /api/v1/pets.json", pets), op("add", "POST /api/v1/pets.json", pet),
			op("pet", "GET /api/v1/pets/{petId}.json", pet, "petId integer"), op("drop", "DELETE /api/v1/pets/{id}.json", "", "id integer"),
			op("edit", "PUT /api/v1/pets/{petId}.json", pet, "petId integer"), op("toys", "GET /api/v1/pets/{petId}/toys", pets, "petId integer"),
			op("order", "GET /api/v1/orders/{id}", object("id", "integer", "petId", "integer"), "id integer"),
		}, map[string]string{
			"pets": "pet(petId=item.id) add()", "add": "pet(petId=result.id)", "edit": "pet(petId=args.petId)", "drop": "pets()",
			"pet": "toys(petId=args.petId) edit(petId=args.petId) drop(id=args.petId)", "order": "pet(petId=result.petId)",
		}},
		"across": {[]operation{
			op("mine", "GET /user/repos", array(repo)), op("repo", "GET /repos/{owner}/{repo}", repo),
			op("issues", "GET /repos/{owner}/{repo}/issues", array(object("id", "integer", "number", "integer"))),
			op("issue", "GET /repos/{owner}/{repo}/issues/{issue_number}", pet, "issue_number integer"),
		}, map[string]string{
			"mine": "repo(owner=item.owner.login repo=item.name)", "issues": "issue(owner=args.owner repo=args.repo issue_number=item.number)",
		}},
		"types that differ": {[]operation{op("pets", "GET /pets", pets), op("pet", "GET /pets/{id}", pet, "id string")}, map[string]string{"pets": "pet()"}},
		"dotted": {[]operation{
			op("all", "GET /conversations.list", object("channels", array(channel))), op("me", "GET /auth.test", ""),
			op("history", "GET /conversations.history", "", "channel! string"), op("rename", "POST /conversations.rename", "", "channel! string", "name! string"),
		}, map[string]string{"all": "history(channel=item.id) rename(channel=item.id)"}},
		"verbs": {[]operation{
			op("pets", "POST /rpc/listPets", object("pets", pets)), op("pet", "POST /rpc/getPet", pet, "petId! integer"),
			op("add", "POST /rpc/createPet", pet, "name! string"),
		}, map[string]string{"pets": "pet(petId=item.id) add()"}},
		"metadata": {[]operation{
			op("pods", "GET /api/v1/namespaces/{namespace}/pods", object("items", array(pod))), op("pod", "GET /api/v1/namespaces/{namespace}/pods/{name}", pod),
		}, map[string]string{"pods": "pod(namespace=args.namespace name=item.metadata.name)"}},
		"links": {[]operation{
			op("pet", "GET /pets/{id}", pet, "id integer").with(`links: {vet: {operationId: visits, parameters: {query.who: "$response.body#/name", n: $request.path.id, kind: checkup, max: 3, bad: "$response.body#/none"}}}`),
			op("visits", "GET /visits", "", "who string", "n integer", "kind string", "max integer", "bad string"),
		}, map[string]string{"pet": `visits(who=result.name n=args.id kind="checkup" max=3)`}},
	} {
		t.Run(name, func(t *testing.T) {
			s := surface(t, c.ops...)
			slices.Reverse(c.ops)
			reversed := surface(t, append(c.ops, op("other", "GET /api/v1/weather", ""))...)
			for id, want := range c.want {
				if got, again := moves(s.Spec(id)), moves(reversed.Spec(id)); got != want || again != want {
					t.Errorf("%s offers %s, and %s in another order and with an unrelated path; want %s", id, got, again, want)
				}
			}
		})
	}
}

func TestWritesAreGuarded(t *testing.T) {
	s := surface(t, op("pet", "GET /pets/{id}", pet, "id {type: integer, minimum: 7}"), op("drop", "DELETE /pets/{id}", "", "id integer", "confirm boolean"))
	read, drop := s.Spec("pet"), s.Spec("drop")
	if !drop.Staged || !slices.Equal(drop.After, []*model.Spec{read}) || names(drop.Args) != "id upstream_confirm confirm" || drop.Entry {
		t.Errorf("the delete is %+v", drop)
	}
	if !read.Entry || fmt.Sprint(read.Examples) != `[{"id":7}]` {
		t.Errorf("the read is %+v", read)
	}
}

func TestAnAPIWithoutReadsHasAnEntry(t *testing.T) {
	for _, route := range []string{"POST /mail", "DELETE /cache", "POST /{a}/{b}"} {
		if !surface(t, op("a", route, "")).Specs[0].Entry {
			t.Errorf("%s is no entry", route)
		}
	}
}

func TestWideRowsKeepWhatMovesBind(t *testing.T) {
	fields := []string{"id", "integer", "title", "string", "code", "string"}
	for i := range 24 {
		fields = append(fields, fmt.Sprint("f", i), "string")
	}
	s := surface(t, op("pets", "GET /pets", array(object(fields...)), "view string"), op("pet", "GET /pets/{code}", pet)).Spec("pets")
	if got := names(s.Page.Of) + "|" + names(s.Args); got != "id title code|upstream_view view limit cursor" || len(s.Page.Full.Base().Fields) != 27 {
		t.Errorf("got %s", got)
	}
}

func TestManyChildrenAreSpreadAndSignposted(t *testing.T) {
	ops := []operation{op("shop", "GET /shops/{id}", pet)}
	for i := range 50 {
		path := fmt.Sprintf(" /shops/{id}/aisle%d", i+10)
		ops = append(ops, op(fmt.Sprint("get", i), "GET"+path, pets), op(fmt.Sprint("add", i), "POST"+path, ""))
	}
	s := surface(t, ops...)
	if n := imported.Reach(s, imported.Complete); n != len(ops) || len(imported.Entries(s)) != 1 {
		t.Errorf("%d of %d are reached from %d entries", n, len(ops), len(imported.Entries(s)))
	}
	for _, spec := range s.Specs {
		if len(spec.Moves) > 8 || len(spec.Moves) > 0 && spec.Moves[0].To.Kind != model.Query {
			t.Errorf("%s offers %s", spec.ID, moves(spec))
		}
	}
	var signs strings.Builder
	for _, m := range s.Spec("shop").Moves {
		signs.WriteString(m.To.Handler.(*model.Upstream).Path + " " + m.When.Default())
	}
	for i := range 50 {
		if !strings.Contains(signs.String(), fmt.Sprint("aisle", i+10)) {
			t.Errorf("no move says that it leads to aisle%d", i+10)
		}
	}
}
