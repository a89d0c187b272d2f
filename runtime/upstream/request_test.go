package upstream_test

import (
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
)

func TestStyles(t *testing.T) {
	f := start(t, reply(200, "{}"))
	f.Equal(f.send("in_path", `{"simple":["a,b","c"],"label":["d","e"],"matrix":["f","g"],"spread":{"r":1,"g":2},"rest":"h i/待?"}`).line,
		"GET /v1/p/a%2Cb,c/.d.e/;matrix=f,g/;r=1;g=2/h%20i/%E5%BE%85%3F")
	for args, want := range map[string]string{
		`{"form":["a&b","c d"]}`:          "&form=a%26b&form=c%20d",
		`{"comma":["a","b,c"]}`:           "&comma=a,b%2Cc",
		`{"comma":[],"form":[]}`:          "",
		`{"space":["a","b"]}`:             "&space=a%20b",
		`{"pipe":["a","b"]}`:              "&pipe=a%7Cb",
		`{"tab":["a","b"]}`:               "&tab=a%09b",
		`{"spread":{"r":1,"g":2}}`:        "&r=1&g=2",
		`{"flat":{"r":1,"g":2}}`:          "&flat=r,1,g,2",
		`{"deep":{"eq":"v","any":[7,8]}}`: "&deep%5Beq%5D=v&deep%5Bany%5D%5B0%5D=7&deep%5Bany%5D%5B1%5D=8",
		`{"json":{"r":1,"g":2}}`:          "&json=%7B%22r%22%3A1%2C%22g%22%3A2%7D",
	} {
		f.Equal(f.send("in_query", args).line, "GET /v1/q?fixed=1"+want)
	}
	header := f.send("in_query", `{"heads":["a","b"],"crumb":"c; key=d"}`).header
	f.Equal(header.Get("X-Heads")+" "+header.Get("Cookie")+" "+header.Get("X-Version"), "a,b crumb=c%3B%20key%3Dd 2")
}

func TestArgumentsThatCannotBeSent(t *testing.T) {
	f := start(t, reply(200, "{}"))
	const path = `{"spread":{"r":1,"g":2},"matrix":["m"],"simple":[%q],"label":[%q],"rest":%q}`
	for _, call := range [][2]string{
		{"in_path", fmt.Sprintf(path, "", "a", "a")},
		{"in_path", fmt.Sprintf(path, `..\x`, "a", "a")},
		{"in_path", fmt.Sprintf(path, "a", ".", "a")},
		{"in_path", fmt.Sprintf(path, "a", "a", "a/../../b")},
		{"in_query", `{"heads":["a\r\nX-Other: b"]}`},
		{"post_raw", `{"file":{}}`},
		{"post_raw", `{"file":{"base64":"!"}}`},
		{"post_parts", `{"files":[{"text":"a","content_type":"a/b\r\nX: y"}]}`},
	} {
		if env := f.Call(call[0], call[1]); env.OK || env.Error.Code != waymark.InvalidArgument || len(f.take()) > 0 {
			t.Errorf("%s: %s", call, caller.Outcome(env))
		}
	}
}

func TestBodies(t *testing.T) {
	f := start(t, reply(200, "{}"))
	for _, row := range [][3]string{
		{"post_json", `{}`, `application/json {}`},
		{"post_json", `{"n":9007199254740993,"note":null}`, `application/json {"n":9007199254740993,"note":null}`},
		{"post_form", `{"note":"a&b","tags":["c","d"],"deep":{"r":1,"g":2}}`, `application/x-www-form-urlencoded note=a%26b&tags=c&tags=d&deep%5Br%5D=1&deep%5Bg%5D=2`},
		{"post_raw", `{"file":{"base64":"AP8=","content_type":"image/png"}}`, "image/png \x00\xff"},
		{"post_lines", `{"rows":[{"a": "b\nc"}, [1]]}`, "application/x-ndjson {\"a\":\"b\\nc\"}\n[1]\n"},
		{"post_whole_form", `{"form":{"a":{"id":1},"b":[2,3]}}`, `application/x-www-form-urlencoded a=%7B%22id%22%3A1%7D&b=2&b=3`},
		{"post_either", `{"scan":"url"}`, `application/json {"scan":"url"}`},
		{"post_either", `{}`, " "},
		{"post_raw", `{"file":{"text":""}}`, "application/octet-stream "},
	} {
		got := f.send(row[0], row[1])
		f.Equal(got.header.Get("Content-Type")+" "+got.body, row[2])
	}

	got := f.send("post_parts", `{"note":"a\nb","deep":[],"colour":{"r":1,"g":2},"files":[{"name":"待\"\n.txt","text":"c"},{"base64":"AP8=","content_type":"image/png"}]}`)
	f.Equal(got.parts(), "form-data; name=\"note\"||a\nb\n"+
		`form-data; name="colour"|application/json|{"r":1,"g":2}`+"\n"+
		`form-data; name="files"; filename="待%22%0A.txt"|application/octet-stream|c`+"\n"+
		`form-data; name="files"; filename="files"|image/png|`+"\x00\xff")
}

// parts returns a line for each part of a multipart body: its disposition, its media type and its content.
func (s sent) parts() string {
	_, params, _ := mime.ParseMediaType(s.header.Get("Content-Type"))
	var parts []string
	for reader := multipart.NewReader(strings.NewReader(s.body), params["boundary"]); ; {
		part, err := reader.NextPart()
		if err != nil {
			break
		}
		parts = append(parts, fmt.Sprintf("%s|%s|%s", part.Header.Get("Content-Disposition"), part.Header.Get("Content-Type"), caller.Must(io.ReadAll(part))))
	}
	return strings.Join(parts, "\n")
}

func TestConstantsAreSentForTheCaller(t *testing.T) {
	f := start(t, reply(200, "{}"))
	got := f.send("with_constants", `{"note":"n"}`)
	f.Equal(got.line+" "+got.header.Get("X-Mode")+" "+got.body, `POST /v1/c/a%20b?api-version=2 true {"note":"n","rpc":{"v":"2.0"}}`)
	if env := f.Call("with_constants", `{"version":3}`); env.OK || len(f.take()) > 0 {
		t.Errorf("a caller replaced a constant: %s", caller.Outcome(env))
	}
}

func TestValuesThatAreEscapedLess(t *testing.T) {
	f := start(t, reply(200, "{}"))
	got := f.send("less_escaped", `{"ids":[1,2],"link":"a:/b?c=d,%2F 5% &+#[待","crumb":"a/b=%2F; c","tabs":["a","b"]}`)
	f.Equal(got.line, "GET /v1/e/1%7C2?link=a:/b?c=d,%2F%205%25%20%26%2B%23%5B%E5%BE%85")
	f.Equal(got.header.Get("Cookie")+" "+got.header.Get("tabs"), "crumb=a/b=%2F%3B%20c a\tb")
}

func TestABodyIsMultipartOnlyWithAFile(t *testing.T) {
	f := start(t, reply(200, "{}"))
	got := f.send("post_either", `{"table":"a,b","scan":[{"text":"c"},"url",{"id":1}],"deep":{"r":1,"g":2}}`)
	f.Equal(got.parts(), `form-data; name="table"|text/csv|a,b
form-data; name="scan"; filename="scan"|image/png|c
form-data; name="scan"||url
form-data; name="scan"|application/json|{"id":1}
form-data; name="deep[r]"||1
form-data; name="deep[g]"||2`)
}

func TestAStagedDeleteSendsNothingUntilConfirmed(t *testing.T) {
	f := start(t, reply(204, ""))
	env := f.Call("delete_item", `{"id":7}`)
	if env.Staged == nil || len(f.take()) > 0 {
		t.Fatalf("%s", env.AppendJSON(nil))
	}
	confirmed := string(env.Affordances[0].Args)
	f.Equal(f.send("delete_item", confirmed).line, "DELETE /v1/items/7")
	if again := f.Call("delete_item", confirmed); !again.OK || len(f.take()) > 0 {
		t.Errorf("a second confirmation: %s", caller.Outcome(again))
	}
}

func TestTimesAndNumbersAreSentAsWritten(t *testing.T) {
	f := start(t, reply(200, "{}"))
	const written = `{"at":["2030-01-02T01:02:03.000Z","2030-01-02T01:02:03+00:00"],"price":{"a":1.0,"b":1.50,"c":9007199254740993,"d":1e3,"e":4},"rate":0.10,"free":[1.0]}`
	for args, want := range map[string]string{
		written:                                 written,
		`{"n":8.0}`:                             `{"n":8,"rate":2}`,
		`{"price":"{\"b\":1.0,\"a\":\"2.0\"}"}`: `{"price":{"a":2.0,"b":1.0},"rate":2}`,
		`{"at":["2030-01-02T1:02:03.0Z"]}`:      `{"at":["2030-01-02T01:02:03Z"],"rate":2}`,
	} {
		f.Equal(f.send("post_spelt", args).body, want)
		staged := f.Call("stage_spelt", args)
		f.Equal(string(staged.Staged.Preview), `{"op":"stage_spelt","args":`+want+`}`)
		f.Equal(f.send("stage_spelt", string(staged.Affordances[0].Args)).body, want)
	}
}
