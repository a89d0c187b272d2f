package documents

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/waymark/waymark/runtime/mcpserver"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/schema/entity"
	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/testdata/need"
)

// longestName is as long as the name of an import can be.
const longestName = "a_name_with_24_character"

// TestSizes holds what an agent reads before its first call, on a first import of each large document.
func TestSizes(t *testing.T) {
	for _, file := range []string{"github.json", "prefect.json", "slack.json", "tmdb.json", "discourse.json", "box.json", "openai.yaml"} {
		t.Run(file, func(t *testing.T) {
			surface := importOnce(t, need.Shared(t, "openapi/"+file), longestName)
			server := searchable(t, surface)
			checkGreeting(t, server, surface)
			checkDescriptions(t, server, surface)
			checkBestRows(t, server, surface)
		})
	}
}

func checkGreeting(t *testing.T, server *waymark.Server, surface *model.Surface) {
	sdk := mcp.NewServer(&mcp.Implementation{Name: "sizes"}, nil)
	mcpserver.Mount(sdk, server)
	near, far := mcp.NewInMemoryTransports()
	_, err := sdk.Connect(t.Context(), far, nil)
	must(t, err)
	client, err := mcp.NewClient(&mcp.Implementation{Name: "sizes"}, nil).Connect(t.Context(), near, nil)
	must(t, err)
	defer func() { _ = client.Close() }()
	list, err := client.ListTools(t.Context(), nil)
	must(t, err)
	tools, err := json.Marshal(list)
	must(t, err)
	instructions, overview := client.InitializeResult().Instructions, ask(t, server, "_manifest", map[string]string{})
	t.Logf("%d tools take %d bytes, the instructions %d and the overview %d", len(list.Tools), len(tools), len(instructions), len(overview))
	if !surface.Catalog.Fields || !surface.Catalog.Script || len(tools) > 4500 || len(instructions) > 1200 || len(overview) > 2000 {
		t.Error("want fields and scripts, and at most 4,500, 1,200 and 2,000 bytes")
	}
	if best := entity.Starts(surface)[0].ID; !strings.Contains(instructions, best) || !strings.Contains(overview, `"entries":[{"id":"`+best+`"`) {
		t.Errorf("%s is not the first start in\n%s\n%s", best, instructions, overview)
	}
}

var typeName = regexp.MustCompile(`#[A-Za-z_]\w*`)

// checkDescriptions reads the description of every spec, of its arguments and result, and of every type that those name.
func checkDescriptions(t *testing.T, server *waymark.Server, surface *model.Surface) {
	types := map[string]bool{}
	for _, def := range surface.Defs {
		types["#"+def.Name] = true
	}
	largest, total, asked := 0, 0, 0
	var describe func(id string) string
	describe = func(id string) string {
		answer := ask(t, server, "_manifest", map[string]string{"id": id})
		if asked, largest = asked+1, max(largest, len(answer)); len(answer) > 2000 {
			t.Errorf("the description of %s has %d bytes", id, len(answer))
		}
		var told struct {
			Result struct {
				Omitted []string
				Outline string
			}
		}
		must(t, json.Unmarshal([]byte(answer), &told))
		for _, name := range append(told.Result.Omitted, typeName.FindAllString(told.Result.Outline, -1)...) {
			if types[name] {
				delete(types, name)
				describe(name)
			}
		}
		return answer
	}
	for _, spec := range surface.Specs {
		answer := describe(spec.ID)
		total += len(answer)
		describe(spec.ID + "#args")
		describe(spec.ID + "#result")
		for _, field := range spec.Args.Base().Fields {
			if !strings.Contains(answer, `"`+field.Name+`":{`) && (field.Required() || !strings.Contains(answer, `"more_args"`)) {
				t.Errorf("%s does not tell of %s: %s", spec.ID, field.Name, answer)
			}
			describe(spec.ID + "#args." + field.Name)
		}
	}
	t.Logf("a spec's description takes %d bytes on average; the largest of %d descriptions has %d", total/len(surface.Specs), asked, largest)
}

// checkBestRows searches for each spec by its id, which puts it first.
func checkBestRows(t *testing.T, server *waymark.Server, surface *model.Surface) {
	largest, total := 0, 0
	for _, spec := range surface.Specs {
		answer := ask(t, server, "_ops", map[string]string{"q": spec.ID})
		largest, total = max(largest, len(answer)), total+len(answer)
		var page struct {
			Result struct {
				Items []struct{ ID, Args, Returns string }
			}
		}
		must(t, json.Unmarshal([]byte(answer), &page))
		best := page.Result.Items[0]
		for _, field := range spec.Args.Base().Fields {
			if field.Required() && !strings.Contains(best.Args, field.Name+":") || best.ID != spec.ID || best.Returns == "" {
				t.Errorf("the best row for %s lacks %s or its result: %+v", spec.ID, field.Name, best)
			}
		}
	}
	t.Logf("a short search takes %d bytes on average, and at most %d", total/len(surface.Specs), largest)
	if total/len(surface.Specs) > 1800 || largest > 4000 {
		t.Error("want at most 1,800 and 4,000")
	}
}

// ask returns the envelope with which a generic tool answers.
func ask(t *testing.T, server *waymark.Server, tool string, args map[string]string) string {
	data, err := json.Marshal(args)
	must(t, err)
	env := server.Call(t.Context(), waymark.Request{Tool: server.Definition().Name + tool, Args: data})
	if !env.OK {
		t.Fatalf("%s %s: %s", tool, data, env.Say)
	}
	return string(env.AppendJSON(nil))
}
