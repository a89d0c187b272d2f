package importer

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

// example is an archive of testdata: a document, the files it refers to, the
// pieces of CUE that it must give, the operations that must be skipped, and its notes, if it lists them.
type example struct {
	name          string
	files         []txtar.File // the document comes first
	want, skipped string
	notes         *string
}

func examples(t testing.TB) []example {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("testdata holds no examples")
	}
	var all []example
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		e := example{name: filepath.Base(path)}
		for _, f := range archive.Files {
			switch f.Name {
			case "want":
				e.want = string(f.Data)
			case "skipped":
				e.skipped = string(f.Data)
			case "notes":
				e.notes = new(string(f.Data))
			default:
				e.files = append(e.files, f)
			}
		}
		all = append(all, e)
	}
	return all
}

// save writes files into a new folder, and returns the path of the first.
func save(t testing.TB, files ...txtar.File) string {
	dir := t.TempDir()
	if err := txtar.Write(&txtar.Archive{Files: files}, dir); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, files[0].Name)
}

func saveText(t testing.TB, text string) string {
	return save(t, txtar.File{Name: "api.yaml", Data: []byte(text)})
}

// stated imports a document, and infers nothing.
func stated(t *testing.T, path string) *Result {
	t.Helper()
	return importWith(t, path, func(*draft.API, bool) {})
}

func importWith(t *testing.T, path string, infer func(*draft.API, bool)) *Result {
	t.Helper()
	doc, err := source.Open(t.Context(), path, false)
	if err != nil {
		t.Fatal(err)
	}
	r, err := Options{File: path, Name: "t", Progress: func(string) {}}.run(doc, infer)
	if err != nil {
		t.Fatal(err, r.Skipped)
	}
	return r
}

// squashed returns all of the imported CUE on one line.
func squashed(r *Result) string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(r.Imported)) {
		words = append(words, strings.Fields(string(r.Imported[name]))...)
	}
	return strings.Join(words, " ")
}

func TestExamples(t *testing.T) {
	for _, e := range examples(t) {
		t.Run(e.name, func(t *testing.T) {
			path := save(t, e.files...)
			r := stated(t, path)
			for want := range strings.Lines(e.want) {
				if !strings.Contains(squashed(r), strings.TrimSpace(want)) {
					t.Errorf("the CUE lacks %s", want)
				}
			}
			var skipped string
			for _, d := range r.Skipped {
				skipped += filepath.ToSlash(strings.ReplaceAll(d.String(), filepath.Dir(path)+string(filepath.Separator), "")) + "\n"
			}
			if skipped != e.skipped {
				t.Errorf("skipped:\n%swant:\n%s", skipped, e.skipped)
			}
			_, notes, _ := strings.Cut(string(r.Imported[NotesFile]), "package t\n\n")
			if notes = strings.ReplaceAll(notes, "// ", ""); e.notes != nil && notes != *e.notes {
				t.Errorf("notes:\n%swant:\n%s", notes, *e.notes)
			}
			if t.Failed() {
				t.Log(squashed(r))
			}
			if full, err := Import(t.Context(), Options{File: path, Name: "t"}); err != nil || full.Operations != r.Operations {
				t.Errorf("inference lost operations: %v, %v", err, full.Skipped)
			}
		})
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			s, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
			return s
		}
	}
	ways := map[string]func(string) string{
		"BOM and CRLF": func(s string) string { return "\ufeff\r\n" + strings.ReplaceAll(s, "\n", "\r\n") },
		"UTF-16LE":     utf16(unicode.LittleEndian),
		"UTF-16BE":     utf16(unicode.BigEndian),
	}
	for _, e := range examples(t) {
		want := stated(t, save(t, e.files...)).Imported
		delete(want, NotesFile) // a blank line at the top moves its places
		for name, way := range ways {
			files := slices.Clone(e.files)
			for i, f := range files {
				files[i].Data = []byte(way(string(f.Data)))
			}
			got := stated(t, save(t, files...)).Imported
			if delete(got, NotesFile); !reflect.DeepEqual(got, want) {
				t.Errorf("%s imports otherwise with %s", e.name, name)
			}
		}
	}
}

func TestRemoteReferences(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		switch r.URL.Path {
		case "/v1/pet.yaml":
			fmt.Fprint(w, "Pet: {properties: {tag: {$ref: 'tag'}}}")
		case "/v1/tag":
			fmt.Fprint(w, `{"properties": {"label": {"type": "string"}}}`)
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	o := Options{Name: "t", File: saveText(t, strings.ReplaceAll(`openapi: 3.0.0
paths:
  /here: {get: {}}
  /pet: {get: {responses: {200: {content: {application/json: {schema: {$ref: 'URL/v1/pet.yaml#/Pet'}}}}}}}
  /lost: {get: {responses: {200: {$ref: 'URL/lost'}}}}
`, "URL", server.URL))}
	r, err := Import(t.Context(), o)
	if err != nil || r.Operations != 1 || requests.Load() != 0 {
		t.Fatalf("unasked: %v, %d requests", err, requests.Load())
	}
	o.RemoteRefs = true
	if r, err = Import(t.Context(), o); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(squashed(r), "#Tag: { label?: string }") || len(r.Skipped) != 1 || !strings.Contains(r.Skipped[0].Message, "404") || requests.Load() != 3 {
		t.Errorf("after %d requests, skipped %v of\n%s", requests.Load(), r.Skipped, squashed(r))
	}
}

func TestOperationWhoseCUEDoesNotLoadIsSkipped(t *testing.T) {
	path := saveText(t, `openapi: 3.0.0
paths:
  /good: {get: {}}
  /syntax: {get: {}}
  /scope: {get: {}}
  /type: {get: {responses: {200: {content: {application/json: {schema: {items: {$ref: '#/x-type'}}}}}}}}
x-type: {type: string}
`)
	r := importWith(t, path, func(api *draft.API, _ bool) {
		for _, op := range api.Operations {
			switch op.Upstream.Path {
			case "/syntax":
				op.Examples = []model.JSON{"{a b}"}
			case "/scope":
				op.Scope = "undeclared"
			case "/type":
				op.Result.Elem.Def.Type.Rules = []model.Rules{{Enum: []model.JSON{"nowhere"}}}
			}
		}
	})
	if len(r.Loaded.Specs) != 1 || r.Loaded.Specs[0].ID != "get_good" || len(r.Skipped) != 3 {
		t.Fatalf("skipped %v", r.Skipped)
	}
	if d := r.Skipped[1]; d.Pos.Line != 5 || !strings.Contains(d.Message, "undeclared") {
		t.Errorf("got %v, want the place and the reason", d)
	}
}

// Written out in full, each of these would never end, or take gigabytes.
func TestSchemasThatExplode(t *testing.T) {
	levels := func(format string) (text string) {
		for i := 1; i <= 40; i++ {
			text += fmt.Sprintf(format, i, i-1)
		}
		return "s0: &s0 {properties: {z: {type: string}}}\n" + text
	}
	for name, schemas := range map[string]string{
		"aliases":     levels("s%d: &s%[1]d {properties: {a: *s%d, b: *s%[2]d, c: *s%[2]d}}\n"),
		"merge keys":  levels("s%d: &s%[1]d {<<: [*s%d" + strings.Repeat(", *s%[2]d", 30) + "]}\n"),
		"own anchor":  "s40: &s {properties: {a: *s, b: *s, c: *s}}\n",
		"allOf":       levels("s%d: {properties: {a: {allOf: [$ref: '#/s%d', properties: {x: {}}]}, b: {allOf: [$ref: '#/s%[2]d', properties: {y: {}}]}}}\n"),
		"deep inline": "s40: " + strings.Repeat("{properties: {a: ", 1000) + "{}" + strings.Repeat("}}", 1000) + "\n",
	} {
		t.Run(name, func(t *testing.T) {
			r := stated(t, saveText(t, "openapi: 3.0.0\npaths: {/a: {get: {responses: {200: {content: {application/json: {schema: {$ref: '#/s40'}}}}}}}}\n"+schemas))
			if size := len(squashed(r)); r.Operations != 1 || size > 1<<20 {
				t.Errorf("%d operations in %d bytes", r.Operations, size)
			}
		})
	}
}
