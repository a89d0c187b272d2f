package waymark_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/constructs"
	"github.com/waymark/waymark/testdata/fixtures/constructs/api"
)

func TestRefusals(t *testing.T) {
	f := constructs.Start(t)
	const internal = "500 internal: The server failed; its log has the cause. → list{}"
	for id, want := range map[int]string{
		403: "423 locked: Document 403 is locked. → ",
		404: "404 not_found: no document in en → numbers{}",
		409: "409 conflict: That cannot be done as things stand. → list{}",
		500: internal,
		501: internal,
	} {
		env := f.Call("focus", fmt.Sprintf(`{"doc_id":%d}`, id))
		f.Equal(caller.StatusOutcome(env)+" → "+caller.Offers(env), want)
	}
	if _, _, _, err := api.NewLocalClient(f.Server).Focus(f.Ctx, api.FocusArgs{DocID: 403}); !errors.Is(err, api.ErrLocked) {
		t.Errorf("the client returns %v", err)
	}
	for cause, numbers := range map[string]func(context.Context) ([]float64, error){
		"JSON has no number NaN": notANumber,
		"panic: secret":          func(context.Context) ([]float64, error) { panic("secret") },
	} {
		f.Service.OnNumbers = numbers
		env := f.Call("numbers", ``)
		f.Equal(caller.StatusOutcome(env)+" → "+caller.Offers(env), internal)
		if !strings.Contains(f.Log.String(), cause) {
			t.Errorf("the log lacks %q:\n%s", cause, f.Log)
		}
	}
	f.Equal(caller.StatusOutcome(f.Call("lisst", ``)), `404 not_found: There is no tool "constructs_lisst"; did you mean "constructs_list"?`)
	f.Equal(caller.StatusOutcome(f.Server.Call(f.Ctx, waymark.Request{Spec: "later"})), "501 not_implemented: This call is declared but not built yet.")
}

func TestSharedToolsAndAliases(t *testing.T) {
	f := constructs.Start(t)
	f.Equal(caller.StatusOutcome(f.Call("doc", `{"doc_id":1,"title":null}`)), `{"doc_id":1}`)
	f.Equal(caller.StatusOutcome(f.Call("doc", `{"doc_id":1,"title":"t"}`)), `{"title":"t"}`)
	f.Equal(caller.StatusOutcome(f.Call("read_doc", `{"doc_id":1}`)), `{"doc_id":1}`)
	f.Equal(caller.StatusOutcome(f.Call("bulk", `{}`)), `400 invalid_argument: Invalid arguments. action: is required: expected a string (one of "label", "purge").`)
	f.Equal(caller.StatusOutcome(f.As("root", "admin").Call("bulk", `{"action":"purge","ids":[1]}`)), "400 invalid_argument: Invalid arguments. ids: is not a known argument.")
}

func TestScopes(t *testing.T) {
	f := constructs.Start(t)
	f.Equal(caller.StatusOutcome(f.Call("bulk", `{"action":"purge","bad":1}`)), `403 forbidden: purge needs the scope "admin"; you hold write.`)
	if f.Service.Purged {
		t.Error("the handler ran")
	}
	for scope, want := range map[string]string{"read": "", "write": `"enum":["label"]`, "admin": `"enum":["label","purge"]`} {
		tools, err := f.Server.Tools(f.As("someone", scope).Ctx)
		if err != nil {
			t.Fatal(err)
		}
		listed := tools[0].Name == "constructs_bulk"
		if listed != (want != "") || !strings.Contains(string(tools[0].JSON), want) {
			t.Errorf("with %s the first tool is %s", scope, tools[0].JSON)
		}
	}
	_, err := waymark.NewServer[api.Service](api.Surface, f.Service, waymark.WithLocalScopes("root"))
	f.Equal(fmt.Sprint(err), `constructs has no scope "root"; its scopes are: admin, read, write`)
}

func TestMiddleware(t *testing.T) {
	var seen []string
	f := constructs.Start(t, waymark.WithMiddleware(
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
	f.Call("doc", `{"doc_id":1,"title":"t"}`)
	f.Call("bulk", `{"action":"purge"}`)
	f.Equal(caller.StatusOutcome(f.Call("numbers", `{"lang":"zh"}`)), "429 rate_limited: 调用太频繁，请稍后再试。")
	f.Equal(strings.Join(seen, " "), "rename/en[write] true purge/en[write] false numbers/zh[write] false")
	f.Equal(string(f.Call("echo", ``).Error.Code), "internal")
}

func TestLimits(t *testing.T) {
	f := constructs.Start(t)
	nested := func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }
	f.Equal(caller.StatusOutcome(f.Call("echo", `{"free":`+nested(63)+`}`)), `{"free":`+nested(63)+`}`)
	f.Equal(caller.StatusOutcome(f.Call("echo", `{"free":`+nested(64)+`}`)), "400 invalid_argument: The arguments nest over 64 deep.")
	f.Equal(caller.StatusOutcome(f.Call("echo", `{"type":"`+strings.Repeat("x", 4<<20)+`"}`)), "413 too_large: The arguments are over 4 MiB.")
	f.Equal(caller.StatusOutcome(f.Call("echo", `{"type":`)), "400 invalid_argument: The arguments are not valid JSON at byte 8.")
	f.Equal(caller.StatusOutcome(f.Call("echo", `[]`)), "400 invalid_argument: The arguments must be a JSON object.")

	deep := strings.Repeat(`{"text":"","replies":[`, 32) + strings.Repeat("]}", 32)
	smuggled, _ := json.Marshal(map[string]string{"comment": deep})
	if f.Call("echo", string(smuggled)).OK {
		t.Error("nesting inside a string escapes the limit")
	}
	many := f.Call("echo", `{"tags":[1`+strings.Repeat(",1", 100_000)+`]}`)
	if size := len(many.AppendJSON(nil)); many.OK || size > 4096 {
		t.Errorf("100,001 faults are answered in %d bytes", size)
	}
}

func notANumber(context.Context) ([]float64, error) { return []float64{math.NaN()}, nil }
