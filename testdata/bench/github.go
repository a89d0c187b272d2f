package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// importedMain serves the imported surface whose name stands in place of NAME.
const importedMain = `package main

import (
	"context"

	"github.com/waymark/waymark/runtime/serve"
	_ "github.com/waymark/waymark/runtime/store/sqlite"

	"example.com/bench/_work/NAME/api"
)

func main() {
	serve.Main(api.Surface, func(context.Context, *serve.Env) (api.Service, error) { return struct{}{}, nil })
}
`

func (b *bench) github() error {
	document := cmp.Or(os.Getenv("WAYMARK_BENCH_GITHUB"), "../../../shared/openapi/github.json")
	if _, err := os.Stat(document); errors.Is(err, fs.ErrNotExist) {
		b.note("GitHub", "skipped: "+document+" is absent; WAYMARK_BENCH_GITHUB may name another copy")
		return nil
	}
	dir := filepath.Join(b.dir, "github")
	spec, api := filepath.Join(dir, "spec"), filepath.Join(dir, "api")
	if err := b.generate("github", document); err != nil {
		return err
	}
	peerList, operations, err := b.toolPerOperation(spec, filepath.Join(dir, "flat"))
	if err != nil {
		return err
	}
	lines, err := goLines(api)
	if err != nil {
		return err
	}
	compiled, err := compileAlone(api)
	if err != nil {
		return err
	}
	b.note(fmt.Sprintf("Compiling the package of %d GitHub operations", operations), fmt.Sprintf("%.0f s of CPU, %d MB", compiled.cpu.Seconds(), compiled.peak/1e6))
	b.note("Its generated lines of Go per spec", fmt.Sprint(lines/operations))
	program, err := b.buildImported("github")
	if err != nil {
		return err
	}
	return b.readings(program, document, peerList)
}

// generate imports a document into _work/name/spec, and generates _work/name/api from it.
func (b *bench) generate(name, document string) error {
	dir := filepath.Join(b.dir, name)
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := b.waymark("import", "openapi", document, "--name", name, "--out", filepath.Join(dir, "spec")); err != nil {
		return err
	}
	return b.waymark("gen", filepath.Join(dir, "spec"), "--out", filepath.Join(dir, "api"))
}

func (b *bench) buildImported(name string) (string, error) {
	return b.buildSource(name, strings.ReplaceAll(importedMain, "NAME", name))
}

// toolPerOperation generates spec with the generic catalog off. It returns the size of
// that tool list, with only names, descriptions and input schemas, and its length.
func (b *bench) toolPerOperation(spec, out string) (size, tools int, err error) {
	const generic = "_imported.generic"
	path := filepath.Join(spec, "surface.cue")
	surface, err := os.ReadFile(path)
	if err != nil {
		return 0, 0, err
	}
	if !bytes.Contains(surface, []byte(generic)) {
		return 0, 0, fmt.Errorf("%s has no %s to replace", path, generic)
	}
	if err := os.WriteFile(path, bytes.Replace(surface, []byte(generic), []byte("false, maxTools: 10_000, maxBytes: 100_000_000"), 1), 0o644); err != nil {
		return 0, 0, err
	}
	if err := b.waymark("gen", spec, "--out", out); err != nil {
		return 0, 0, err
	}
	var list struct {
		Tools []struct {
			Name        string          `json:"name"`
			Description string          `json:"description"`
			InputSchema json.RawMessage `json:"inputSchema"`
		} `json:"tools"`
	}
	if err := readJSON(filepath.Join(out, "tools.json"), &list); err != nil {
		return 0, 0, err
	}
	var compact bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	err = encoder.Encode(list)
	return compact.Len(), len(list.Tools), err
}

func readJSON[T any](path string, into *T) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// compileAlone builds the runtime, and then times the generated package in dir,
// which a file with the time in it keeps out of the build cache.
func compileAlone(dir string) (cost, error) {
	if _, err := run("go", "build", "github.com/waymark/waymark/runtime/serve", "./shop"); err != nil {
		return cost{}, err
	}
	stamp := fmt.Sprintf("package %s\n\n// %d\n", filepath.Base(dir), time.Now().UnixNano())
	if err := os.WriteFile(filepath.Join(dir, "stamp.go"), []byte(stamp), 0o644); err != nil {
		return cost{}, err
	}
	return run("go", "build", dir)
}

// readings does each task in a session of its own, and compares the bytes read.
func (b *bench) readings(program, document string, peerList int) error {
	api, err := newMock(document)
	if err != nil {
		return err
	}
	defer api.Close()
	var list, answers, replies int
	var trail bytes.Buffer
	for _, t := range tasks {
		a, err := newAgent("GITHUB", program, filepath.Join(b.dir, "github", "store.db"), api)
		if err != nil {
			return err
		}
		err = a.do(t)
		if a.close(); err != nil {
			return fmt.Errorf("%s: %w", t.goal, err)
		}
		list, answers, replies = a.list, answers+a.answers, replies+a.replies
		fmt.Fprintf(&trail, "%s: %s\n", t.goal, strings.Join(a.trail, ", "))
	}
	if err := os.WriteFile(filepath.Join(b.dir, "github", "calls.txt"), trail.Bytes(), 0o644); err != nil {
		return err
	}
	describe := func(lists, list, rest int) (string, float64) {
		return fmt.Sprintf("%d × %d KB + %d KB", lists, list/1000, rest/1000), float64(lists*list + rest)
	}
	ours, read := describe(len(tasks), list, answers)
	peer, peerRead := describe(len(tasks), peerList, replies)
	b.compare("Bytes an agent reads for ten GitHub tasks: tool lists + answers", ours, "a tool per operation: "+peer, read/peerRead, 0.1)
	ours, read = describe(1, list, answers)
	peer, peerRead = describe(1, peerList, replies)
	fmt.Printf("| The same, if the ten shared a session | %s | %s | %.2f× | |\n", ours, peer, read/peerRead)
	return nil
}
