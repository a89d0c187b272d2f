package identify_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/entity"
	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/testdata/sketch"
)

var (
	object, array, op = sketch.Object, sketch.Array, sketch.Op

	pet  = object("id", "integer", "name", "string")
	pets = array(pet)
)

// uses writes what the keys in a spec's answer are good for as "argument=path: call call", in order.
func uses(s *model.Surface, id string) string {
	var all []string
	for _, use := range entity.New(s).Uses(s.Spec(id)) {
		var words []string
		for _, b := range use.Bindings[0] {
			if words = append(words, b.To.Argument()+"="+b.From.Path.Source); b.From.When != nil {
				words = append(words, "if "+b.From.When.Value)
			}
		}
		words[len(words)-1] += ":"
		for _, call := range use.Calls() {
			words = append(words, call.ID)
		}
		all = append(all, strings.Join(words, " "))
	}
	return strings.Join(all, "; ")
}

func TestInferredEntities(t *testing.T) {
	user := object("id", "integer", "login", "string", "avatar", "string", "bio", "string")
	film := object("id", "integer", "runtime", "integer", "tagline", "string", "budget", "integer")
	pod := object("metadata", object("name", "string", "space", "string"), "image", "string")
	repo := object("id", "integer", "name", "string", "owner", user, "stars", "integer")
	named := func(name string) string { return "{type: string, enum: [" + name + "]}" }
	for name, c := range map[string]struct {
		ops  []sketch.Operation
		want map[string]string
	}{
		"searches, a subset and the caller's own": {[]sketch.Operation{
			op("user", "GET /users/{user_id}", user), op("find", "GET /search/users", object("results", array(object("id", "integer")))),
			op("active", "GET /users/active", array(user)), op("me", "GET /me", object("id", "integer")),
			op("stats", "GET /users/stats", array(object("id", "integer", "day", "string", "visits", "integer"))),
		}, map[string]string{
			"find": "user_id=result.results[*].id: user", "active": "user_id=result.items[*].id: user", "me": "user_id=result.id: user", "stats": "",
		}},
		"fields that name another thing": {[]sketch.Operation{
			op("user", "GET /users/{id}", user), op("label", "GET /labels/{id}", pet),
			op("task", "GET /tasks/{id}", object("id", "integer", "assignee", object("id", "integer"), "parent", object("id", "integer"),
				"label_ids", array("integer"), "external_label_id", "string", "labels", "integer", "type", object("id", "integer"))),
		}, map[string]string{"task": "id=result.label_ids[*]: label; id=result.assignee.id: user; id=result.parent.id: task"}},
		"wrappers and an id under another name": {[]sketch.Operation{
			op("pets", "GET /pets", object("data", object("pets", array(object("uuid", "string"))))),
			op("pet", "GET /pets/{pet_id}", object("data", object("uuid", "string"))), op("feed", "POST /pets/{pet_id}/feed", ""),
		}, map[string]string{"pets": "pet_id=result.data.pets[*].uuid: pet feed", "pet": "pet_id=result.data.uuid: feed"}},
		"keys in a part of the thing": {[]sketch.Operation{
			op("spaces", "GET /spaces", array(object("metadata", object("name", "string")))), op("space", "GET /spaces/{name}", object("metadata", object("name", "string"))),
			op("pods", "GET /pods", array(pod)), op("pod", "GET /spaces/{space}/pods/{name}", pod),
		}, map[string]string{"pods": "name=result.items[*].metadata.name space=result.items[*].metadata.space: pod; name=result.items[*].metadata.space: space"}},
		"a thing without an id": {[]sketch.Operation{
			op("rooms", "GET /rooms.list", object("rooms", array(object("id", "string")))),
			op("history", "GET /rooms.history", object("messages", array(object("sent", "string", "text", "string"))), "room! string"),
			op("unsay", "POST /chat.delete", "", "room! string", "sent! {type: string, description: When the message was sent.}"),
		}, map[string]string{"history": "sent=result.messages[*].sent room=args.room: unsay"}},
		"a search beside an owner and a name": {[]sketch.Operation{
			op("user", "GET /users/{login}", user), op("by_id", "GET /repositories/{id}", repo), op("find", "GET /repos/search", array(repo)),
			op("repo", "GET /repos/{owner}/{repo}", repo),
		}, map[string]string{"by_id": "repo=result.name owner=result.owner.login: repo; login=result.owner.login: user"}},
		"a collection that only adds what exists elsewhere": {[]sketch.Operation{
			op("roles", "GET /company/roles", pets), op("role", "GET /company/roles/{role_id}", pet, "role_id integer"),
			op("grant", "POST /teams/{team_id}/roles", "", "role_id! integer"), op("revoke", "DELETE /teams/{team_id}/roles/{role_id}", "", "role_id integer"),
		}, map[string]string{"roles": "role_id=result.items[*].id: role revoke grant"}},
		"a text that is named like a thing": {[]sketch.Operation{
			op("message", "GET /messages/{id}", object("id", "string")), op("file", "GET /files/{id}", object("id", "string")),
			op("job", "GET /job", object("message", "string", "first_id", "{type: string, description: The ID of the first file.}",
				"log_file", "string", "training_file", "{type: string, description: The ID of an uploaded file.}")),
		}, map[string]string{"job": "id=result.training_file: file"}},
		"the id of what a thing has": {[]sketch.Operation{
			op("job", "GET /jobs/{id}", object("id", "string")),
			op("last", "GET /last", object("state_id", `{type: string, description: "The id of the job run's state."}`, "step_id", "{type: string, description: The id of the job step.}",
				"cause_id", "{type: string, description: The id of the job.}")),
		}, map[string]string{"last": "id=result.cause_id: job"}},
		"one noun in two families of routes": {[]sketch.Operation{
			op("mail", "GET /mail_templates/{template_id}", pet), op("form", "GET /form_templates/{template_id}", object("id", "integer", "rows", "integer")),
			op("sent", "GET /mail_log", object("template_id", "integer")),
		}, map[string]string{"sent": "template_id=result.template_id: mail"}},
		"a bare list of keys": {[]sketch.Operation{op("all", "GET /templates", array("string")), op("one", "GET /templates/{name}", "")},
			map[string]string{"all": "name=result.items[*]: one"}},
		"a shape under no telling name": {[]sketch.Operation{
			op("film", "GET /films/{id}", film), op("user", "GET /users/{id}", user),
			op("best", "GET /charts", object("top", array(object("id", "integer", "tagline", "string", "budget", "integer", "rank", "integer")), "odd", array(pet))),
		}, map[string]string{"best": "id=result.top[*].id: film"}},
		"one noun for two things": {[]sketch.Operation{
			op("org_hooks", "GET /orgs/{org_id}/hooks", pets), op("add_org_hook", "POST /orgs/{org_id}/hooks", pet), op("org_hook", "GET /orgs/{org_id}/hooks/{hook_id}", pet),
			op("app_hooks", "GET /apps/{app_id}/hooks", pets), op("add_app_hook", "POST /apps/{app_id}/hooks", pet), op("app_hook", "GET /apps/{app_id}/hooks/{hook_id}", pet),
		}, map[string]string{"org_hooks": "hook_id=result.items[*].id org_id=args.org_id: org_hook; org_id=args.org_id: add_org_hook"}},
		"a list of several kinds": {[]sketch.Operation{
			op("file", "GET /files/{id}", pet), op("folder", "GET /folders/{id}", pet),
			op("recent", "GET /recent", array(object("id", "integer", "type", named("file, folder")))),
			op("top", "GET /top/{of}", pets, "of "+named("file, folder")),
		}, map[string]string{
			"recent": "id=result.items[*].id if file: file; id=result.items[*].id if folder: folder",
			"top":    "id=result.items[*].id if file: file; id=result.items[*].id if folder: folder",
		}},
		"rows that the document does not describe": {[]sketch.Operation{op("pets", "GET /pets", array("object")), op("pet", "GET /pets/{id}", "")},
			map[string]string{"pets": "id=result.items[*].id: pet"}},
		"an argument that its description explains": {[]sketch.Operation{
			op("users", "GET /users", array(user)), op("user", "GET /users/{id}", user),
			op("films", "GET /films", "", "starring {type: string, description: A list of user IDs.}"),
		}, map[string]string{"user": "starring=result.id: films"}},
	} {
		t.Run(name, func(t *testing.T) { sketch.Expect(t, c.ops, c.want, uses) })
	}
}
