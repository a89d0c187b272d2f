package main

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/waymark/waymark/generators/project"
)

// TestInstalled publishes this checkout as a module, and runs the scripts that
// install it. Each gets the source in release/, and a proxy that serves it in
// $RELEASE_PROXY. Its module cache is its own, so that the made-up version stays
// out of the real one; -trimpath lets it share the build cache all the same.
func TestInstalled(t *testing.T) {
	if testing.Short() {
		t.Skip("installs the command and builds projects")
	}
	release := module.Version{Path: project.Toolchain, Version: "v0.0.1-test"}
	settings := goSettings(t)
	proxy, archive := publish(t, release)
	runScripts(t, "../../testdata/cli/installed", func(env *testscript.Env) error {
		useGo(env, settings)
		env.Setenv("GOMODCACHE", filepath.Join(env.WorkDir, "modcache"))
		env.Setenv("GOBIN", filepath.Join(env.WorkDir, "bin"))
		env.Setenv("GOFLAGS", "-trimpath -modcacherw")
		env.Setenv("VERSION", release.Version)
		env.Setenv("RELEASE_PROXY", fileURL(proxy))
		env.Setenv("CACHE_PROXY", cacheProxy(settings))
		env.Setenv("RELEASE_URL", fileURL(filepath.Join(env.WorkDir, "release")))
		return zip.Unzip(filepath.Join(env.WorkDir, "release"), release, archive)
	})
}

// publish writes a module proxy that holds the checkout as one version.
func publish(t *testing.T, release module.Version) (proxy, archive string) {
	root := checkoutRoot(t)
	var files []zip.File
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git" && entry.IsDir(), entry.Name() == "node_modules":
			return filepath.SkipDir
		case entry.Type().IsRegular():
			files = append(files, diskFile{root, path})
		}
		return nil
	})
	var zipped bytes.Buffer
	if err == nil {
		err = zip.Create(&zipped, release, files)
	}
	if err != nil {
		t.Fatalf("the checkout does not make a module zip: %v", err)
	}
	goMod, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		t.Fatal(err)
	}
	proxy = t.TempDir()
	dir := filepath.Join(proxy, release.Path, "@v")
	if err := os.MkdirAll(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{
		"list":                    []byte(release.Version + "\n"),
		release.Version + ".info": []byte(`{"Version": "` + release.Version + `"}`),
		release.Version + ".mod":  goMod,
		release.Version + ".zip":  zipped.Bytes(),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return proxy, filepath.Join(dir, release.Version+".zip")
}

type diskFile struct{ root, path string }

func (f diskFile) Path() string {
	return filepath.ToSlash(strings.TrimPrefix(f.path, f.root+string(filepath.Separator)))
}
func (f diskFile) Lstat() (os.FileInfo, error)  { return os.Lstat(f.path) }
func (f diskFile) Open() (io.ReadCloser, error) { return os.Open(f.path) }
