package mcpserver_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/mcpserver"
)

// protocolKind is how one kind of client frames a tool call.
type protocolKind struct{ name, version, meta string }

var (
	withHandshake = protocolKind{"handshake", "2025-11-25", ""}
	withNone      = protocolKind{"stateless", "2026-07-28", `"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}`}
)

func (k protocolKind) headers(tool string) []string {
	if k == withHandshake {
		return []string{"Mcp-Protocol-Version", k.version}
	}
	return stateless("tools/call", tool)
}

// call words a tools/call. A _meta member that the server does not know leaves it to the SDK.
func (k protocolKind) call(id, tool, args string, forSDK bool) string {
	params, meta := `"name":"`+tool+`"`, k.meta
	if args != "" {
		params += `,"arguments":` + args
	}
	if forSDK {
		meta = strings.TrimPrefix(meta+`,"example.com/extra":1`, ",")
	}
	if meta != "" {
		params += `,"_meta":{` + meta + `}`
	}
	return `{"jsonrpc":"2.0","id":` + id + `,"method":"tools/call","params":{` + params + `}}`
}

// wasDirect tells the two paths apart: only the direct one states its length.
func wasDirect(w *httptest.ResponseRecorder) bool { return w.Header().Get("Content-Length") != "" }

func sameAnswer(t *testing.T, got, sdk *httptest.ResponseRecorder) {
	t.Helper()
	if wasDirect(sdk) {
		t.Fatal("the call meant for the SDK did not reach it")
	}
	var values [2]any
	for i, w := range []*httptest.ResponseRecorder{got, sdk} {
		decoder := json.NewDecoder(strings.NewReader(w.Body.String()))
		decoder.UseNumber()
		if err := decoder.Decode(&values[i]); err != nil {
			t.Fatalf("%v in %s", err, w.Body)
		}
	}
	got.Header().Del("Content-Length")
	if got.Code != sdk.Code || !reflect.DeepEqual(values[0], values[1]) || !reflect.DeepEqual(got.Header(), sdk.Header()) {
		t.Errorf("got %d %v %s\nthe SDK gives %d %v %s", got.Code, got.Header(), got.Body, sdk.Code, sdk.Header(), sdk.Body)
	}
}

func TestDirectCallsAnswerAsTheSDKDoes(t *testing.T) {
	srv, _ := newSurface(t, "a")
	h := mcpserver.Handler(srv)
	for _, c := range []struct{ name, id, tool, args, want string }{
		{"success", "1", "a_echo", `{"n":1}`, `"ok":true`},
		{"large number", "1", "a_echo", `{"n":9007199254740993}`, `"result":9007199254740993`},
		{"number beyond a float", "1", "a_echo", `{"n":1e400}`, `"structuredContent"`},
		{"escapes and spaces", "1", "a_echo", `{ "n" : ["<é\u2028\n\"\\\ud83d\ude00\ud800", 1.50e3] }`, `"ok":true`},
		{"deepest arguments", "1", "a_echo", `{"n":` + nested(63) + `}`, `"ok":true`},
		{"alias", "1", "a_old", `{"n":1}`, `"ok":true`},
		{"string id", `"a\u0062\"<"`, "a_echo", `{"n":1}`, `"ok":true`},
		{"empty id", `""`, "a_echo", `{"n":1}`, `"ok":true`},
		{"negative id", "-7", "a_echo", `{"n":1}`, `"ok":true`},
		{"large id", "9007199254740993", "a_echo", `{"n":1}`, `"id":9007199254740993`},
		{"no arguments", "1", "a_echo", "", `"isError":true`},
		{"null arguments", "1", "a_echo", "null", `"isError":true`},
		{"arguments in a list", "1", "a_echo", "[1]", `"isError":true`},
		{"arguments in a string", "1", "a_echo", `"{\"n\":1}"`, `"structuredContent"`},
		{"an argument twice", "1", "a_echo", `{"n":1,"n":2}`, `"structuredContent"`},
		{"out of scope", "1", "a_wipe", "{}", `"isError":true`},
	} {
		for _, kind := range []protocolKind{withHandshake, withNone} {
			t.Run(c.name+"/"+kind.name, func(t *testing.T) {
				got := post(t.Context(), h, kind.call(c.id, c.tool, c.args, false), kind.headers(c.tool)...)
				if !wasDirect(got) {
					t.Fatalf("not answered directly: %s", got.Body)
				}
				contains(t, got.Body.String(), c.want)
				sameAnswer(t, got, post(t.Context(), h, kind.call(c.id, c.tool, c.args, true), kind.headers(c.tool)...))
			})
		}
	}
}

func TestDirectCallsJudgeTheClientAsTheSDKDoes(t *testing.T) {
	srv, _ := newSurface(t, "a")
	h := mcpserver.Handler(srv)
	const info = `{},"io.modelcontextprotocol/clientInfo":`
	for client, direct := range map[string]bool{
		`{"roots":{"listChanged":true},"elicitation":{"form":{}}}`: true,
		info + `{"name":"t","version":"1"}`:                        true,
		info + `{"name":"t","version":"1","icons":[{"src":"a"}]}`:  true,
		info + `{}`: true,

		`null`: false, `[]`: false, `{"roots":5}`: false, `{"elicitation":{"form":true}}`: false,
		info + `null`: false, info + `"t"`: false, info + `{"name":5}`: false, info + `{"name":"t","icons":"a"}`: false,
	} {
		t.Run(client, func(t *testing.T) {
			kind := withNone
			kind.meta = strings.TrimSuffix(kind.meta, "{}") + client
			got := post(t.Context(), h, kind.call("1", "a_echo", `{"n":1}`, false), kind.headers("a_echo")...)
			if wasDirect(got) != direct {
				t.Errorf("direct is %t", !direct)
			}
			sameAnswer(t, got, post(t.Context(), h, kind.call("1", "a_echo", `{"n":1}`, true), kind.headers("a_echo")...))
		})
	}
}

func TestOnlyPlainCallsAreDirect(t *testing.T) {
	srv, _ := newSurface(t, "a")
	h := mcpserver.Handler(srv)
	for _, kind := range []protocolKind{withHandshake, withNone} {
		plain := kind.call("1", "a_echo", `{"n":1}`, false)
		fallsThrough := func(name string, h http.Handler, body string, change func(http.Header)) {
			r, w := newPost(t.Context(), body, kind.headers("a_echo")...), httptest.NewRecorder()
			change(r.Header)
			if h.ServeHTTP(w, r); wasDirect(w) {
				t.Errorf("%s, %s: answered directly: %s", kind.name, name, w.Body)
			}
		}
		edits := map[string][2]string{
			"not JSON":           {`1}`, `1,}`},
			"text after it":      {plain, plain + "x"},
			"a batch":            {plain, "[" + plain + "]"},
			"not UTF-8":          {`"n":1`, "\"n\":\"\xff\""},
			"a raw line break":   {`"n":1`, "\"n\":\"\n\""},
			"too deep":           {`"n":1`, `"n":` + nested(64)},
			"other JSON-RPC":     {`"2.0"`, `"1.0"`},
			"JSON-RPC as number": {`"2.0"`, `2.0`},
			"no id":              {`"id":1,`, ``},
			"null id":            {`"id":1`, `"id":null`},
			"fractional id":      {`"id":1`, `"id":1.5`},
			"id over 64 bits":    {`"id":1`, `"id":9223372036854775808`},
			"id twice":           {`"id":1`, `"id":1,"id":2`},
			"unknown member":     {`"id":1`, `"id":1,"result":{}`},
			"other method":       {`tools/call`, `prompts/get`},
			"other letter case":  {`"name"`, `"Name"`},
			"no params":          {plain, `{"jsonrpc":"2.0","id":1,"method":"tools/call"}`},
			"no name":            {`"name":"a_echo",`, ``},
			"name twice":         {`"name":"a_echo"`, `"name":"a_echo","name":"a_wipe"`},
			"unknown tool":       {`a_echo`, `a_ecko`},
			"unknown param":      {`"name"`, `"task":{},"name"`},
			"progress":           {`"name"`, `"_meta":{"progressToken":1},"name"`},
		}
		single := []string{"Mcp-Protocol-Version"}
		if kind == withNone {
			edits["no _meta"] = [2]string{`,"_meta":{` + kind.meta + `}`, ``}
			edits["no capabilities"] = [2]string{`,"io.modelcontextprotocol/clientCapabilities":{}`, ``}
			edits["other version"] = [2]string{kind.version, "2025-11-25"}
			single = append(single, "Mcp-Method", "Mcp-Name")
		}
		for name, edit := range edits {
			fallsThrough(name, h, strings.Replace(plain, edit[0], edit[1], 1), func(http.Header) {})
		}
		for _, name := range single {
			fallsThrough("no "+name, h, plain, func(h http.Header) { h.Del(name) })
			fallsThrough("other "+name, h, plain, func(h http.Header) { h.Set(name, "1999-01-01") })
			fallsThrough("two of "+name, h, plain, func(h http.Header) { h.Add(name, h.Get(name)) })
		}
		fallsThrough("resumed", h, plain, func(h http.Header) { h.Set("Last-Event-Id", "1") })
		fallsThrough("version not spoken", mcpserver.Handler(srv, mcpserver.WithProtocols("2025-06-18")), plain, func(http.Header) {})
	}
}
