package fields_test

import (
	"io/fs"
	"net/http"
	"strings"
	"testing"

	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/fields"
	"github.com/waymark/waymark/testdata/fixtures/fields/api"
)

// contracts is a reply in which every dropped value is "SECRET".
const contracts = `{"salary":"SECRET","included":[{"x":{"homePhone":"SECRET","y":1}}],"rows":[{"id":1,"salary":"SECRET","Salary":"SECRET","extra":{"salary":"SECRET"},
	"agent":{"name":"Cy","home_phone":"SECRET","boss":[{"name":"Di","HOME-PHONE":"SECRET"}]},"AGENT":{"home_phone":"SECRET"},"terms":{"bonus":"SECRET","days":3}}]}`

const pageEnd = `"has_more":false,"nextCursor":null}`

func TestABriefRowHoldsOnlyWhatItDeclares(t *testing.T) {
	f := fields.Start(t)
	env := f.Answer("search_films", `{}`, `{"results":[{"id":1,"title":"A","plot":"p","undeclared":1}]}`)
	f.Equal(caller.Outcome(env), `{"items":[{"id":1,"title":"A"}],`+pageEnd)
	caller.Contains(t, env.Say, `Rows are brief; _fields or view "full" gives more.`)
	caller.Contains(t, caller.Outcome(f.Answer("list_contracts", `{}`, contracts)), `[{"id":1,"agent":{"name":"Cy"},"AGENT":{}}]`)
	env = f.Answer("search_films", `{"view":"full"}`, `{"results":[{"id":1,"undeclared":1}]}`)
	f.Equal(caller.Outcome(env)+env.Say, `{"items":[{"id":1,"undeclared":1}],`+pageEnd)
}

func TestADroppedFieldOfAnUpstreamReplyIsNeverSent(t *testing.T) {
	f := fields.Start(t)
	f.Equal(caller.Outcome(f.Answer("list_contracts", `{"view":"full"}`, contracts)),
		`{"items":[{"id":1,"extra":{},"agent":{"name":"Cy","boss":[{"name":"Di"}]},"AGENT":{},"terms":{"days":3}}],"included":[{"x":{"y":1}}],`+pageEnd)
	long := strings.Replace(contracts, `"days":3`, `"days":"`+strings.Repeat("x", 9000)+`"`, 1)
	for _, args := range []string{`{}`, `{"_fields":["agent","terms","terms.bonus"]}`, `{"view":"full","_part":"first"}`, `{"view":"full"}`} {
		for _, reply := range []string{contracts, long} {
			if text := string(f.Answer("list_contracts", args, reply).AppendJSON(nil)); strings.Contains(text, "SECRET") {
				t.Errorf("%s gave %s", args, text)
			}
		}
	}
	caller.Contains(t, caller.Outcome(f.Answer("list_contracts", `{"_fields":["salary"]}`, contracts)), `there is no field "salary"`)
	f.Equal(caller.Outcome(f.Answer("get_agent", `{}`, `{"name":"Cy","home_phone":"SECRET","since":1}`)), `{"name":"Cy","since":1}`)
	f.Equal(caller.Outcome(f.Answer("list_agents", `{}`, `{"rows":[{"name":"Cy","since":1,"new":2}],"more":3}`)), `{"items":[{"name":"Cy"}],`+pageEnd)
}

func TestAReplyThatIsNoResultLosesDroppedFieldsToo(t *testing.T) {
	f := fields.Start(t)
	f.Reply(http.StatusConflict, "application/json", `{"current":{"name":"Cy","home_phone":"SECRET"}}`)
	f.Equal(caller.Outcome(f.Call("query", `{"id":"get_agent"}`)), `conflict: The upstream API answered 409: {"current":{"name":"Cy"}}`)
	// The result of rate_film holds no agent, and its refusal loses the field all the same.
	f.Equal(caller.Outcome(f.Call("run_op", `{"id":"rate_film","args":{"film_id":1}}`)), `conflict: The upstream API answered 409: {"current":{"name":"Cy"}}`)
	for _, body := range []string{"name,home_phone\nCy,SECRET", "\x00SECRET"} {
		f.Reply(http.StatusOK, "text/csv", body)
		env := f.Call("query", `{"id":"get_agent"}`)
		f.Equal(caller.Outcome(env), `{}`)
		caller.Contains(t, env.Say, "withheld")
	}
}

func TestADroppedFieldOfAWrittenHandlerIsNeverSent(t *testing.T) {
	f := fields.Start(t)
	f.Equal(caller.Outcome(f.Call("query", `{"id":"get_contract"}`)), `{"id":1,"agent":{"name":"Cy"}}`)
	const signed = `{"id":1,"salary":90,"agent":{"name":"Cy"}}`
	staged := f.Call("run_op", `{"id":"sign_contract"}`)
	f.Equal(string(staged.Staged.Preview), signed)
	for range 2 { // the second is a replay
		env := f.Follow(staged.Affordances[0])
		f.Equal(caller.Outcome(env)+string(env.Delta), signed+`{"name":"Cy"}`)
	}
}

func TestNeitherAScriptNorAHandlerIsGivenADroppedField(t *testing.T) {
	f := fields.Start(t)
	f.Reply(http.StatusOK, "application/json", contracts)
	f.Equal(caller.Outcome(f.Run(`return call("get_contract")`)), `{"id":1,"agent":{"name":"Cy"}}`)
	f.Equal(caller.Outcome(f.Run(`return rows("list_contracts").map(row => [row.terms, JSON.stringify(row).includes("SECRET")])`)), `[[{"days":3},false]]`)
	f.Reply(http.StatusOK, "application/json", `{"name":"Di","home_phone":"SECRET","since":1}`)
	f.Equal(caller.Outcome(f.Call("query", `{"id":"quote_terms"}`)), `{"text":"Cy0Di{\"name\":\"Di\",\"since\":1}"}`)
	f.Reply(http.StatusConflict, "application/json", `{"current":{"name":"Cy","home_phone":"SECRET"}}`)
	f.Equal(caller.Outcome(f.Run(`try { call("quote_terms") } catch (e) { return [e.message.includes("Cy"), e.message.includes("SECRET")] }`)), `[true,false]`)
}

func TestNoDocumentNamesADroppedField(t *testing.T) {
	for _, name := range []string{"manifest.json", "tools.json", "entities.json"} {
		if strings.Contains(string(caller.Must(fs.ReadFile(api.Surface.Definition.Documents, name))), "home_phone") {
			t.Error(name, "names it")
		}
	}
	f := fields.Start(t)
	for _, id := range []string{"get_contract", "list_contracts"} {
		if text := caller.Outcome(f.Call("manifest", `{"id":"`+id+`"}`)); strings.Contains(text, "salary") || !strings.Contains(text, "agent") {
			t.Errorf("the description of %s is %s", id, text)
		}
	}
}
