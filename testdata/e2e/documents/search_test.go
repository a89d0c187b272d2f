package documents

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/waymark/waymark/generators"
	entitiesfile "github.com/waymark/waymark/generators/entities"
	fieldsfile "github.com/waymark/waymark/generators/fields"
	"github.com/waymark/waymark/generators/manifest"
	"github.com/waymark/waymark/generators/tools"
	"github.com/waymark/waymark/runtime/entities"
	"github.com/waymark/waymark/runtime/fields"
	"github.com/waymark/waymark/runtime/script"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/schema/entity"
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

// searchable serves an imported document without handlers, which the search does not need.
func searchable(t testing.TB, surface *model.Surface) *waymark.Server {
	documents := fstest.MapFS{}
	for _, generate := range []func(*model.Surface) (generators.File, error){manifest.Generate, entitiesfile.Generate, fieldsfile.Generate, tools.Generate} {
		file, err := generate(surface)
		must(t, err)
		documents[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	def := &waymark.Definition{Name: surface.Name, Languages: []string{"en"}, Generic: true, Documents: documents, Entities: entities.Open}
	def.Summary = waymark.Text(surface.Summary)
	if surface.Catalog.Fields {
		def.Fields = fields.Open
	}
	if surface.Catalog.Script {
		def.Script = script.Open
	}
	if surface.Catalog.Lean() {
		for _, spec := range entity.Starts(surface) {
			def.Starts = append(def.Starts, spec.ID)
		}
	}
	for _, scope := range surface.Scopes {
		def.Scopes, def.DefaultScopes = append(def.Scopes, waymark.Scope{ID: scope.ID, Grants: scope.Grants}), append(def.DefaultScopes, scope.ID)
	}
	for _, spec := range surface.Specs {
		served := waymark.Spec{ID: spec.ID, Kind: waymark.Kind(spec.Kind), Scope: spec.Scope, Entry: spec.Entry, Destructive: spec.Destructive, Generic: true}
		for _, field := range spec.Args.Base().Fields {
			if spec.Entry && field.Required() {
				served.Needs = append(served.Needs, field.Name)
			}
		}
		for _, route := range spec.Routes {
			served.Routes = append(served.Routes, route.Method+" "+route.Path)
		}
		def.Specs = append(def.Specs, served)
	}
	server, err := waymark.NewServer(&waymark.Surface[struct{}]{Definition: def}, struct{}{})
	must(t, err)
	return server
}

type row struct {
	ID   string
	From map[string][]string
}

// searchPage returns the rows that a call of _ops answers with, and the bytes of its envelope. A limit of 0 is left out.
func searchPage(t testing.TB, server *waymark.Server, name, phrase string, limit int) (rows []row, size int) {
	args, err := json.Marshal(struct {
		Q     string `json:"q"`
		Limit int    `json:"limit,omitempty"`
	}{phrase, limit})
	must(t, err)
	env := server.Call(t.Context(), waymark.Request{Tool: name + "_ops", Args: args})
	if !env.OK {
		t.Fatal(env.Say)
	}
	var page struct{ Items []row }
	must(t, json.Unmarshal(env.Result, &page))
	data, err := json.Marshal(env)
	must(t, err)
	return page.Items, len(data)
}

// TestOneSearchNamesAWay logs the share of each document's ways for which the first
// page of a search by the task's words names both calls, as a row or in a row's from.
func TestOneSearchNamesAWay(t *testing.T) {
	for _, e := range examinedDocuments {
		t.Run(e.name(), func(t *testing.T) {
			file := need.Shared(t, "openapi/"+e.file)
			a := &api{document: readDocument(t, file), surface: importOnce(t, file, e.name())}
			server, ways, hits, largest := searchable(t, a.surface), e.ways(t), 0, 0
			for _, w := range ways {
				rows, size := searchPage(t, server, e.name(), w.task, 0)
				largest = max(largest, size)
				var named []string
				for _, r := range rows {
					named = slices.Concat(named, []string{r.ID}, slices.Concat(slices.Collect(maps.Values(r.From))...))
				}
				isNamed := func(s *model.Spec) bool {
					return slices.Contains(named, s.ID) || s.Tool != nil && slices.Contains(named, s.Tool.Name)
				}
				if slices.ContainsFunc(a.specs(w.first), isNamed) && slices.ContainsFunc(a.specs(w.second), isNamed) {
					hits++
				}
			}
			t.Logf("one search names both calls of %d of %d ways; the largest answer has %d bytes", hits, len(ways), largest)
			if largest > 4000 || hits*2 < len(ways) {
				t.Error("want at least half of the ways, in answers of at most 4,000 bytes")
			}
		})
	}
}

type github struct {
	server       *waymark.Server
	operationIDs map[string]string // by spec id
}

func importGitHub(t testing.TB) github {
	document := need.Shared(t, "openapi/github.json")
	data, err := os.ReadFile(document)
	must(t, err)
	var written struct {
		Paths map[string]map[string]struct{ OperationID string }
	}
	must(t, json.Unmarshal(data, &written))

	surface := importOnce(t, document, "github")
	g := github{server: searchable(t, surface), operationIDs: map[string]string{}}
	for _, spec := range surface.Specs {
		g.operationIDs[spec.ID] = written.Paths[request(spec).Path][strings.ToLower(request(spec).Method)].OperationID
		if g.operationIDs[spec.ID] == "" {
			t.Fatalf("%s is no operation of the document", spec.ID)
		}
	}
	return g
}

// search returns the operationIds of the first five specs that github_ops finds.
func (g github) search(t testing.TB, phrase string) []string {
	rows, _ := searchPage(t, g.server, "github", phrase, 5)
	var found []string
	for _, item := range rows {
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
