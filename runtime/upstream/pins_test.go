package upstream_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/fields"
)

func TestNeitherAGenericToolNorAScriptReplacesAPin(t *testing.T) {
	f := fields.Start(t)
	f.Reply(http.StatusOK, "application/json", `{}`)
	for _, got := range []string{
		caller.Outcome(f.Call("query", `{"id":"get_scene","args":{"number":1,"stage":"south"}}`)),
		caller.Outcome(f.Call("query", `{"id":"get_scene","number":1,"stage":"south"}`)),
		caller.Outcome(f.Call("run_op", `{"id":"get_scene","args":{"number":1,"Stage":"south"}}`)),
		caller.Outcome(f.Run(`return call("get_scene", {number: 1, stage: "south"})`)),
	} {
		caller.Contains(t, got, "invalid_argument", "tage: is not a known argument")
	}
	f.Equal(f.Asked(), "")
	f.Call("query", `{"id":"get_scene","args":{"number":1}}`)
	f.Equal(f.Asked(), "/stages/north/scenes/1")
	f.Run(`return call("get_scene", {number: 2})`)
	f.Equal(f.Asked(), "/stages/north/scenes/2")
}

func TestACallWithAPinIsOfferedOnlyForWhatLiesWithinIt(t *testing.T) {
	f := fields.Start(t)
	env := f.Answer("find_scenes", `{}`, `{"rows":[{"number":1,"stage":"south"},{"number":2,"stage":"north"}]}`)
	f.Equal(caller.Offers(env), `get_scene{"id":"get_scene","args":{"number":2}}`)
	caller.Contains(t, fmt.Sprint(env.Uses), "result.items[1].number", "get_scene")
	env = f.Answer("find_scenes", `{}`, `{"rows":[{"number":1,"stage":"south"}]}`)
	if text := string(env.AppendJSON(nil)); strings.Contains(text, "get_scene") {
		t.Error("a scene of another stage leads to get_scene:", text)
	}
}
