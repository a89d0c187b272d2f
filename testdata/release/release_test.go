package release

import (
	"archive/zip"
	"os"
	"path/filepath"
	"testing"
)

var today checkout

func TestMain(m *testing.M) {
	today = checkout{root: must(filepath.Abs("../..")), bin: must(os.MkdirTemp("", "waymark-release-"))}
	defer os.RemoveAll(today.bin)
	m.Run()
}

// A release is the absolute path of a folder of fixtures.
type release string

func (r release) path(name ...string) string { return filepath.Join(string(r), filepath.Join(name...)) }

// unpack returns a fresh copy of the files that the release made.
func (r release) unpack(t *testing.T) string {
	archive := must(zip.OpenReader(r.path("files.zip")))
	defer archive.Close()
	dir := t.TempDir()
	check(os.CopyFS(dir, archive))
	return dir
}

func eachRelease(t *testing.T, test func(*testing.T, release)) {
	for _, archive := range glob(t, "*/files.zip") {
		name := filepath.Dir(archive)
		t.Run(name, func(t *testing.T) { test(t, release(must(filepath.Abs(name)))) })
	}
}

// glob fails if nothing matches, so that a lost fixture cannot pass for a kept promise.
func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths := must(filepath.Glob(pattern))
	if len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	return paths
}

func (r release) compareRuntime(t *testing.T, c checkout) error {
	_, err := run(c.root, c.env, goapi(t), "compare", "./runtime/...", r.path("runtime.api"))
	return err
}

func TestRuntimeAPI(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		if err := r.compareRuntime(t, today); err != nil {
			t.Error(err)
		}
	})
}

func TestSpecsPassCheck(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		dir := r.unpack(t)
		for _, spec := range append(glob(t, dir+"/schema/surfaces/*"), dir+"/project/spec", dir+"/import") {
			if _, err := run(dir, nil, today.program(t, "waymark"), "check", spec); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestProjectAsGenerated(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) { r.tryProject(t, r.unpack(t)+"/project") })
}

func TestProjectRegenerated(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		dir := r.unpack(t) + "/project"
		mustRun(t, dir, nil, today.program(t, "waymark"), "gen", "spec", "--out", "api")
		r.tryProject(t, dir)
		mustRun(t, dir, nil, goapi(t), "compare", "./api", r.path("generated.api"))
	})
}

func (r release) tryProject(t *testing.T, dir string) {
	shop := today.shop(t, dir)
	r.replayOnEachStore(t, shop)
	t.Run("transcript", func(t *testing.T) { today.visit(t, dir, shop) })
}

func TestBundledSurfaces(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		for _, name := range bundled(t, r.unpack(t)) {
			t.Run(name, func(t *testing.T) { r.replayOnEachStore(t, today.program(t, name)) })
		}
	})
}

// bundled returns the names of the surfaces whose specs lie under root.
func bundled(t *testing.T, root string) (names []string) {
	for _, spec := range glob(t, root+"/schema/surfaces/*") {
		names = append(names, filepath.Base(spec))
	}
	return names
}
