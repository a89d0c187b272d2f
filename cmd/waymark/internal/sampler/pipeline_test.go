package sampler

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark/cmd/waymark/internal/sampler/api"
	"github.com/waymark/waymark/runtime/waymark"
)

func TestWorkingSet(t *testing.T) {
	f := start(t)
	f.equal(outcome(f.call("doc", `{}`)), "400 invalid_argument: Invalid arguments. doc_id: is required: expected an integer.")
	f.equal(string(f.call("focus", `{"doc_id":3}`).AppendJSON(nil)),
		`{"ok":true,"working_set":{"doc_id":3},"result":{},"delta":{"from":null},`+
			`"affordances":[{"tool":"sampler_doc","args":{},"kind":"query"}],"next_action":{"tool":"sampler_doc","args":{},"kind":"query"}}`)
	f.equal(outcome(f.call("doc", `{}`)), `{"doc_id":3}`)
	f.equal(outcome(f.call("doc", `{"doc_id":4}`)), `{"doc_id":4}`)
	f.equal(string(f.as("other").call("numbers", `{}`).WorkingSet), ``)

	f.equal(string(f.call("focus", `{"doc_id":409}`).WorkingSet), `{"doc_id":3}`)
	if doc, _, err := api.NewLocalClient(f.server).Doc(f.ctx, api.DocArgs{}); err != nil || doc.DocID != 3 {
		t.Errorf("through the client, after a refusal: %v, %v", doc, err)
	}
	f.equal(offers(f.call("doc", `{}`)), `list{}`)
	f.equal(offers(f.call("doc", `{"title":"t"}`)), `list{} doc{"doc_id":3}`)
}

func TestRefusals(t *testing.T) {
	f := start(t)
	const internal = "500 internal: The server failed; its log has the cause. → list{}"
	for id, want := range map[int]string{
		403: "423 locked: Document 403 is locked. → ",
		404: "404 not_found: no document in en → numbers{}",
		409: "409 conflict: That cannot be done as things stand. → list{}",
		500: internal,
		501: internal,
	} {
		env := f.call("focus", fmt.Sprintf(`{"doc_id":%d}`, id))
		f.equal(outcome(env)+" → "+offers(env), want)
	}
	if _, _, _, err := api.NewLocalClient(f.server).Focus(f.ctx, api.FocusArgs{DocID: 403}); !errors.Is(err, api.ErrLocked) {
		t.Errorf("the client returns %v", err)
	}
	for cause, numbers := range map[string]func(context.Context) ([]float64, error){
		"JSON has no number NaN": notANumber,
		"panic: secret":          func(context.Context) ([]float64, error) { panic("secret") },
	} {
		f.service.numbers = numbers
		env := f.call("numbers", ``)
		f.equal(outcome(env)+" → "+offers(env), internal)
		if !strings.Contains(f.log.String(), cause) {
			t.Errorf("the log lacks %q:\n%s", cause, f.log)
		}
	}
	f.equal(outcome(f.call("lisst", ``)), `404 not_found: There is no tool "sampler_lisst"; did you mean "sampler_list"?`)
	f.equal(outcome(f.server.Call(f.ctx, waymark.Request{Spec: "later"})), "501 not_implemented: This call is declared but not built yet.")
}

func TestSharedToolsAndAliases(t *testing.T) {
	f := start(t)
	f.equal(outcome(f.call("doc", `{"doc_id":1,"title":null}`)), `{"doc_id":1}`)
	f.equal(outcome(f.call("doc", `{"doc_id":1,"title":"t"}`)), `{"title":"t"}`)
	f.equal(outcome(f.call("read_doc", `{"doc_id":1}`)), `{"doc_id":1}`)
	f.equal(outcome(f.call("bulk", `{}`)), `400 invalid_argument: Invalid arguments. action: is required: expected a string (one of "label", "purge").`)
	f.equal(outcome(f.as("root", "admin").call("bulk", `{"action":"purge","ids":[1]}`)), "400 invalid_argument: Invalid arguments. ids: is not a known argument.")
}

func TestScopes(t *testing.T) {
	f := start(t)
	f.equal(outcome(f.call("bulk", `{"action":"purge","bad":1}`)), `403 forbidden: purge needs the scope "admin"; you hold write.`)
	if f.service.purged {
		t.Error("the handler ran")
	}
	for scope, want := range map[string]string{"read": "", "write": `"enum":["label"]`, "admin": `"enum":["label","purge"]`} {
		tools, err := f.server.Tools(f.as("someone", scope).ctx)
		if err != nil {
			t.Fatal(err)
		}
		listed := tools[0].Name == "sampler_bulk"
		if listed != (want != "") || !strings.Contains(string(tools[0].JSON), want) {
			t.Errorf("with %s the first tool is %s", scope, tools[0].JSON)
		}
	}
	_, err := waymark.NewServer[api.Service](api.Surface, f.service, waymark.WithLocalScopes("root"))
	f.equal(fmt.Sprint(err), `sampler has no scope "root"; its scopes are: admin, read, write`)
}

func TestMiddleware(t *testing.T) {
	var seen []string
	f := start(t, waymark.WithMiddleware(
		func(next waymark.Handler) waymark.Handler {
			return func(ctx context.Context, req *waymark.Request) (*waymark.Envelope, error) {
				env, err := next(ctx, req)
				seen = append(seen, fmt.Sprint(req.Spec, "/", req.Lang, waymark.CallerFrom(ctx).Scopes, env != nil && env.OK))
				return env, err
			}
		},
		func(next waymark.Handler) waymark.Handler {
			return func(ctx context.Context, req *waymark.Request) (*waymark.Envelope, error) {
				switch req.Spec {
				case "numbers":
					return nil, waymark.RateLimited
				case "echo":
					panic("in a middleware")
				}
				return next(ctx, req)
			}
		},
	))
	f.call("doc", `{"doc_id":1,"title":"t"}`)
	f.call("bulk", `{"action":"purge"}`)
	f.equal(outcome(f.call("numbers", `{"lang":"zh"}`)), "429 rate_limited: 调用太频繁，请稍后再试。")
	f.equal(strings.Join(seen, " "), "rename/en[write] true purge/en[write] false numbers/zh[write] false")
	f.equal(string(f.call("echo", ``).Error.Code), "internal")
}
