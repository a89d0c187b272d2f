package navigate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/entity"
	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/testdata/imported"
	"github.com/waymark/waymark/testdata/sketch"
)

var (
	object, array, op = sketch.Object, sketch.Array, sketch.Op
	surface, names    = sketch.Surface, sketch.Names

	pet  = object("id", "integer", "name", "string")
	pets = array(pet)
)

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

func TestMoves(t *testing.T) {
	repo := object("id", "integer", "name", "string", "owner", object("login", "string"))
	channel := object("id", "string", "name", "string")
	for name, c := range map[string]struct {
		ops  []sketch.Operation
		want map[string]string
	}{
		"rest": {[]sketch.Operation{
			op("pets", "GET /api/v1/pets.json", pets), op("add", "POST /api/v1/pets.json", pet),
			op("pet", "GET /api/v1/pets/{petId}.json", pet, "petId integer"), op("drop", "DELETE /api/v1/pets/{id}.json", "", "id integer"),
			op("edit", "PUT /api/v1/pets/{petId}.json", pet, "petId integer"), op("toys", "GET /api/v1/pets/{petId}/toys", array("string"), "petId integer"),
			op("give", "POST /api/v1/pets/{petId}/toys", "", "petId integer"), op("wash", "POST /api/v1/pets/{petId}/wash", "", "petId integer"),
		}, map[string]string{
			"pets": "pet(petId=item.id)", "add": "pet(petId=result.id)", "edit": "pet(petId=args.petId)", "drop": "pets()",
			"pet": "", "toys": "", "give": "toys(petId=args.petId)", "wash": "pet(petId=args.petId)",
		}},
		"across": {[]sketch.Operation{
			op("mine", "GET /user/repos", array(repo)), op("repo", "GET /repos/{owner}/{repo}", repo),
			op("issues", "GET /repos/{owner}/{repo}/issues", array(object("id", "integer", "number", "integer"))),
			op("issue", "GET /repos/{owner}/{repo}/issues/{issue_number}", object("id", "integer", "number", "integer"), "issue_number integer"),
			op("user", "GET /users/{username}", object("login", "string")),
		}, map[string]string{
			"mine": "repo(owner=item.owner.login repo=item.name)", "issues": "issue(owner=args.owner repo=args.repo issue_number=item.number)",
		}},
		"types that differ": {[]sketch.Operation{op("pets", "GET /pets", pets), op("pet", "GET /pets/{id}", pet, "id string")}, map[string]string{"pets": "pet(id=item.id)"}},
		"dotted": {[]sketch.Operation{
			op("all", "GET /channels.list", object("channels", array(channel))), op("one", "GET /channels.info", object("channel", channel), "channel! string"),
			op("rename", "POST /channels.rename", "", "channel! string", "name! string"),
		}, map[string]string{"all": "one(channel=item.id)", "rename": "one(channel=args.channel)"}},
		"verbs": {[]sketch.Operation{
			op("pets", "POST /rpc/listPets", object("pets", pets)), op("pet", "POST /rpc/getPet", pet, "petId! integer"),
			op("add", "POST /rpc/createPet", pet, "name! string"),
		}, map[string]string{"pets": "pet(petId=item.id)", "add": "pet(petId=result.id)"}},
		"links": {[]sketch.Operation{
			op("pet", "GET /pets/{id}", pet, "id integer").With(`links: {vet: {operationId: visits, parameters: {query.who: "$response.body#/name", n: $request.path.id, kind: checkup, max: 3, bad: "$response.body#/none"}}}`),
			op("visits", "GET /visits", "", "who string", "n integer", "kind string", "max integer", "bad string"),
			op("stock", "GET /stock", pet).With(`links: {more: {operationId: order}}`), op("order", "POST /orders", ""),
		}, map[string]string{"pet": `visits(who=result.name n=args.id kind="checkup" max=3)`, "stock": ""}},
	} {
		t.Run(name, func(t *testing.T) {
			sketch.Expect(t, c.ops, c.want, func(s *model.Surface, id string) string { return moves(s.Spec(id)) })
		})
	}
}

func TestEntries(t *testing.T) {
	s := surface(t,
		op("pets", "GET /pets", pets), op("add", "POST /pets", pet), op("pet", "GET /pets/{id}", pet, "id integer"),
		op("drop", "DELETE /pets/{id}", "", "id integer"), op("find", "GET /search/pets", pets, "q! string"),
		op("shop", "GET /shops/{slug}", object("slug", "string")), op("hours", "GET /shops/{slug}/hours", ""),
		op("receipt", "GET /receipts/{receipt_id}", ""), op("purge", "DELETE /cache", ""))
	var entries []string
	for _, spec := range imported.Entries(s) {
		entries = append(entries, spec.ID)
	}
	if got := strings.Join(entries, " "); got != "add find pets shop" {
		t.Errorf("the entries are %s", got)
	}
	if got := fmt.Sprint(s.Spec("shop").Examples); got != `[{"slug":"slug"}]` {
		t.Errorf("the example is %s", got)
	}
}

func TestTheEntriesOfALargeAPIAreRankedAndHaveNoTools(t *testing.T) {
	ops := []sketch.Operation{op("pets", "GET /pets", pets), op("pet", "GET /pets/{id}", pet, "id integer")}
	for i := range 50 {
		ops = append(ops, op(fmt.Sprint("get", i), fmt.Sprint("GET /aisle", i), ""))
	}
	s := surface(t, ops...)
	if entries := len(imported.Entries(s)); entries != 51 || len(s.Tools) > 0 || entity.Starts(s)[0].ID != "pets" {
		t.Errorf("%d entries and %d tools; the best start is %s", entries, len(s.Tools), entity.Starts(s)[0].ID)
	}
}

func TestWritesAreGuarded(t *testing.T) {
	s := surface(t, op("pets", "GET /pets", pets), op("pet", "GET /pets/{id}", pet, "id integer"), op("toys", "GET /pets/{id}/toys", "", "id integer"),
		op("drop", "DELETE /pets/{id}", "", "id integer", "confirm boolean"), op("replace", "PUT /pets/{id}", pet, "id integer"),
		op("rules", "GET /rules", ""), op("set_rules", "PUT /rules", ""))
	if drop := s.Spec("drop"); !drop.Staged || names(drop.Args) != "id upstream_confirm confirm" || drop.Entry {
		t.Errorf("the delete is %+v", drop)
	}
	if after := s.Spec("replace").After; len(after) < 2 || after[0].ID != "pet" || after[1].ID != "pets" {
		t.Errorf("a PUT comes after %v", after)
	}
	if set := s.Spec("set_rules"); !slices.Equal(set.After, []*model.Spec{s.Spec("rules")}) || moves(s.Spec("rules")) != "set_rules()" || set.Entry {
		t.Errorf("a PUT that takes no key is %+v", set)
	}
}

func TestAnAPIWithoutReadsHasAnEntry(t *testing.T) {
	for _, route := range []string{"POST /mail", "DELETE /cache", "POST /{a}/{b}"} {
		if !surface(t, op("a", route, "")).Specs[0].Entry {
			t.Errorf("%s is no entry", route)
		}
	}
}

func TestWideRowsKeepTheirKeys(t *testing.T) {
	fields := []string{"id", "integer", "title", "string", "code", "string", "shop_id", "integer"}
	for i := range 24 {
		fields = append(fields, fmt.Sprint("f", i), "string")
	}
	s := surface(t, op("pets", "GET /pets", array(object(fields...)), "view string"), op("pet", "GET /pets/{code}", object(fields...)), op("shop", "GET /shops/{id}", "")).Spec("pets")
	if got := names(s.Page.Of) + "|" + names(s.Args); got != "id title code shop_id|upstream_view view limit cursor" || len(s.Page.Full.Base().Fields) != 28 {
		t.Errorf("got %s", got)
	}
}
