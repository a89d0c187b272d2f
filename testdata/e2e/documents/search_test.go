package documents

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/waymark/waymark/generators/manifest"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/testdata/need"
)

func TestGitHub(t *testing.T) {
	g := importGitHub(t)
	for _, set := range []string{"development", "test"} {
		t.Run(set, func(t *testing.T) {
			tasks, first, topFive := readTasks(t, set), 0, 0
			for _, task := range tasks {
				found := g.search(t, task.phrase)
				switch rank := slices.IndexFunc(found, func(id string) bool { return slices.Contains(task.right, id) }); {
				case rank == 0:
					first++
					topFive++
				case rank > 0:
					topFive++
				case set != "test": // whoever tunes the ranking must not see the test set's misses
					t.Logf("%q missed %s for %v", task.phrase, task.right[0], found)
				}
			}
			t.Logf("of %d phrases, %d are answered first and %d in the top five", len(tasks), first, topFive)
			if len(tasks) < 100 || topFive*100 < len(tasks)*85 {
				t.Error("want at least 100 phrases, and 85% of them in the top five")
			}
		})
	}
}

func BenchmarkGitHub(b *testing.B) {
	g, tasks := importGitHub(b), readTasks(b, "development")
	g.search(b, "build the index")
	for i := 0; b.Loop(); i++ {
		g.search(b, tasks[i%len(tasks)].phrase)
	}
}

type task struct {
	phrase string
	right  []string // operationIds
}

func readTasks(t testing.TB, set string) []task {
	data, err := os.ReadFile("testdata/github-" + set + ".tsv")
	must(t, err)
	var tasks []task
	for line := range strings.Lines(string(data)) {
		if cells := strings.Split(strings.TrimSpace(line), "\t"); !strings.HasPrefix(line, "#") {
			tasks = append(tasks, task{cells[0], cells[1:]})
		}
	}
	return tasks
}

type github struct {
	server       *waymark.Server
	operationIDs map[string]string // by spec id
}

// importGitHub serves the imported document without handlers, which the search does not need.
func importGitHub(t testing.TB) github {
	document := need.Shared(t, "openapi/github.json")
	data, err := os.ReadFile(document)
	must(t, err)
	var written struct {
		Paths map[string]map[string]struct{ OperationID string }
	}
	must(t, json.Unmarshal(data, &written))

	surface := importOnce(t, document, "github")
	file, err := manifest.Generate(surface)
	must(t, err)
	def := &waymark.Definition{
		Name: surface.Name, Languages: []string{"en"}, Generic: true,
		Documents: fstest.MapFS{"manifest.json": {Data: file.Data}},
	}
	g := github{operationIDs: map[string]string{}}
	for _, spec := range surface.Specs {
		served := waymark.Spec{ID: spec.ID, Kind: waymark.Kind(spec.Kind), Destructive: spec.Destructive, Generic: true}
		for _, route := range spec.Routes {
			served.Routes = append(served.Routes, route.Method+" "+route.Path)
		}
		def.Specs = append(def.Specs, served)
		g.operationIDs[spec.ID] = written.Paths[spec.Handler.(*model.Upstream).Path][strings.ToLower(spec.Handler.(*model.Upstream).Method)].OperationID
		if g.operationIDs[spec.ID] == "" {
			t.Fatalf("%s is no operation of the document", spec.ID)
		}
	}
	g.server, err = waymark.NewServer(&waymark.Surface[struct{}]{Definition: def}, struct{}{})
	must(t, err)
	return g
}

// search returns the operationIds of the first five specs that github_ops finds.
func (g github) search(t testing.TB, phrase string) []string {
	args, err := json.Marshal(map[string]any{"q": phrase, "limit": 5})
	must(t, err)
	env := g.server.Call(t.Context(), waymark.Request{Tool: "github_ops", Args: args})
	if !env.OK {
		t.Fatal(env.Say)
	}
	var page struct{ Items []struct{ ID string } }
	must(t, json.Unmarshal(env.Result, &page))
	var found []string
	for _, item := range page.Items {
		found = append(found, g.operationIDs[item.ID])
	}
	return found
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
