package ids_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/importer/internal/ids"
	"github.com/waymark/waymark/schema/load"
)

// choose takes lines of "METHOD path operationId", and earlier specs as "id METHOD path operationId".
func choose(lines []string, earlier ...string) []string {
	var ops []ids.Operation
	for _, line := range lines {
		f := append(strings.Fields(line), "")
		ops = append(ops, ids.Operation{Method: f[0], Path: f[1], OperationID: f[2]})
	}
	folder := ids.Folder{Taken: []string{"mine"}}
	for _, line := range earlier {
		f := append(strings.Fields(line), "")
		folder.Imported = append(folder.Imported, load.Declaration{ID: f[0], Request: f[1] + " " + f[2], OperationID: f[3]})
	}
	return ids.Choose(ops, folder, 48)
}

func TestFirstImport(t *testing.T) {
	cases := [][2]string{
		{"GET /flows/{id} read_flow_flows__id__get", "read_flow"},
		{"POST /flows/ create_flow_flows__post", "create_flow"},
		{"GET /csrf-token/{tokenId} readToken_csrf_token__tokenId__get", "read_token"},
		{"GET /health health_health_get", "health"},
		{"GET / root__get", "root"},
		{"GET /items list_items_get", "list_items"},
		{"GET /users admin_users_get", "admin_users_get"},
		{"GET /users.profile.get users_profile_get", "users_profile_get"},
		{"GET /cats CatsController_findAll", "cats_find_all"},
		{"GET /rc readReplicationController_v1", "read_replication_controller_v1"},
		{"GET /dogs app.controllers.dogs.list_dogs", "list_dogs"},
		{"GET /pets/{id} getPetUsingGET", "get_pet"},
		{"GET /film/{film_id}/credits GET_film-film_id-credits", "get_film_credits"},
		{"GET /api/shops/{shop}/pets/{id} getPetUsingGET_1", "get_pet_shops"},
		{"GET /pets/{id}/{version} getPetUsingGET_2", "get_pet_by_version"},
		{"POST /pets/{id} getPetUsingPOST", "get_pet_post"},
		{"GET /gold mine", "mine_gold"},
	}
	for range 2 { // the order does not matter
		var lines []string
		for _, c := range cases {
			lines = append(lines, c[0])
		}
		for i, got := range choose(lines) {
			if got != cases[i][1] {
				t.Errorf("%s: got %s, want %s", cases[i][0], got, cases[i][1])
			}
		}
		slices.Reverse(cases)
	}
}

func TestLaterImport(t *testing.T) {
	for name, c := range map[string]struct{ earlier, now, want string }{
		"a worse id":           {"read_flow_flows_id_get GET /flows/{id}", "GET /flows/{id} read_flow_flows__id__get", "read_flow_flows_id_get"},
		"swapped operationIds": {"a GET /a; b GET /b", "GET /a b; GET /b a", "a b"},
		"a renamed parameter":  {"a GET /a/{id}", "GET /a/{key}/ other", "a"},
		"a moved path":         {"get_a GET /v1/a; old GET /v1/b getB", "GET /v2/a getA; GET /v2/b getB", "get_a old"},
		"a newcomer":           {"list GET /shop/pets", "GET /toys list; GET /shop/pets list", "list_toys list"},
		"an id that is left":   {"get_pet GET /pets getPetUsingGET", "GET /toys getPet", "get_pet_toys"},
		"one route":            {"b POST /; a POST /", "POST /#A A; POST /#C C; POST /#B B", "a c b"},
	} {
		if got := strings.Join(choose(strings.Split(c.now, ";"), strings.Split(c.earlier, ";")...), " "); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestIDsAreDistinctAndShort(t *testing.T) {
	got := choose(slices.Repeat([]string{"GET /a same", "GET /a " + strings.Repeat("long", 20)}, 4))
	slices.Sort(got)
	if len(slices.Compact(slices.Clone(got))) != 8 || slices.ContainsFunc(got, func(id string) bool { return len(id) > 48 }) {
		t.Error(got)
	}
}
