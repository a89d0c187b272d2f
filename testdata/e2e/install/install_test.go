// Package install tests the waymark command as "go install" delivers it, outside the checkout.
package install

import (
	"bytes"
	"crypto/rand"
	"fmt"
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
	"github.com/waymark/waymark/testdata/e2e"
	"github.com/waymark/waymark/testdata/need"
)

// TestInstalled publishes this checkout as a module, and runs the scripts that
// install it. Each gets a $VERSION of its own, the source in release/, and a
// proxy that serves it in $RELEASE_PROXY.
//
// The made-up versions stay out of the real module cache. The one that they go
// into outlives the test, because go tool takes no -trimpath: only at the same
// path are the dependencies found in the build cache the next time.
func TestInstalled(t *testing.T) {
	modCache := filepath.Join(e2e.CacheDir(), "mod")
	e2e.Scripts(t, func(env *testscript.Env) error {
		release := module.Version{Path: project.Toolchain, Version: "v0.0.1-test-" + strings.ToLower(rand.Text())}
		proxy := filepath.Join(env.WorkDir, "proxy")
		archive, err := publish(need.Checkout(t), proxy, release)
		if err != nil {
			return err
		}
		env.Defer(func() { forget(modCache, release) })
		env.Setenv("GOMODCACHE", modCache)
		env.Setenv("GOBIN", filepath.Join(env.WorkDir, "bin"))
		env.Setenv("GOFLAGS", "-modcacherw")
		env.Setenv("VERSION", release.Version)
		env.Setenv("RELEASE_PROXY", e2e.FileURL(proxy))
		env.Setenv("RELEASE_URL", e2e.FileURL(filepath.Join(env.WorkDir, "release")))
		return zip.Unzip(filepath.Join(env.WorkDir, "release"), release, archive)
	})
}

// forget frees the room that a release takes in a module cache.
func forget(modCache string, release module.Version) {
	downloads, _ := filepath.Glob(filepath.Join(modCache, "cache", "download", release.Path, "@v", release.Version+".*"))
	for _, path := range append(downloads, filepath.Join(modCache, release.String())) {
		_ = os.RemoveAll(path)
	}
}

// publish writes a module proxy that holds the checkout as one version.
func publish(root, proxy string, release module.Version) (archive string, err error) {
	var files []zip.File
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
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
		return "", fmt.Errorf("the checkout does not make a module zip: %w", err)
	}
	goMod, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		return "", err
	}
	dir := filepath.Join(proxy, release.Path, "@v")
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	for name, data := range map[string][]byte{
		"list":                    []byte(release.Version + "\n"),
		release.Version + ".info": []byte(`{"Version": "` + release.Version + `"}`),
		release.Version + ".mod":  goMod,
		release.Version + ".zip":  zipped.Bytes(),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return "", err
		}
	}
	return filepath.Join(dir, release.Version+".zip"), nil
}

type diskFile struct{ root, path string }

func (f diskFile) Path() string {
	return filepath.ToSlash(strings.TrimPrefix(f.path, f.root+string(filepath.Separator)))
}
func (f diskFile) Lstat() (os.FileInfo, error)  { return os.Lstat(f.path) }
func (f diskFile) Open() (io.ReadCloser, error) { return os.Open(f.path) }
