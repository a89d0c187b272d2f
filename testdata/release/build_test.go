package release

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const module = "github.com/waymark/waymark"

func must[T any](value T, err error) T {
	check(err)
	return value
}

// check stops the tests at a failure of their own files, which says nothing about a release.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func write(path string, data []byte) {
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, data, 0o644))
}

// run runs a program in dir, and returns its output. An error holds all that it printed.
func run(dir string, env []string, program string, args ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(os.Environ(), env...), &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return stdout.Bytes(), fmt.Errorf("%s %s: %w\n%s%s", filepath.Base(program), strings.Join(args, " "), err, &stdout, &stderr)
	}
	return stdout.Bytes(), nil
}

func mustRun(t *testing.T, dir string, env []string, program string, args ...string) []byte {
	t.Helper()
	out, err := run(dir, env, program, args...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// A checkout is one version of Waymark's source, with the programs built from it.
type checkout struct {
	root string
	bin  string
	env  []string // for the go command
}

// program returns the path of one of the checkout's commands, which it builds once.
func (c checkout) program(t *testing.T, name string) string {
	t.Helper()
	return c.build(t, c.root, "./cmd/"+name, filepath.Join(c.bin, name))
}

// goapi returns the path of the tool in the folder of that name.
func goapi(t *testing.T) string {
	t.Helper()
	return today.build(t, "goapi", ".", filepath.Join(today.bin, "goapi"))
}

func (c checkout) build(t *testing.T, dir, pkg, binary string) string {
	t.Helper()
	if _, err := os.Stat(binary); err != nil {
		mustRun(t, dir, c.env, "go", "build", "-ldflags=-s -w", "-o", binary, pkg) // linking is quicker without symbols
	}
	return binary
}

// shop builds the user's project in dir against the checkout, and returns the binary's path.
// The project is a module of its own with the checkout's requirements, so nothing is downloaded.
func (c checkout) shop(t *testing.T, dir string) string {
	t.Helper()
	for _, name := range []string{"go.mod", "go.sum"} {
		write(filepath.Join(dir, name), must(os.ReadFile(filepath.Join(c.root, name))))
	}
	mustRun(t, dir, nil, "go", "mod", "edit", "-module=example.com/shop", "-require="+module+"@v0.0.0", "-replace="+module+"="+c.root)
	return c.build(t, dir, ".", filepath.Join(t.TempDir(), "shop"))
}

// visit runs the project's transcript against the binary shop.
func (c checkout) visit(t *testing.T, dir, shop string, flags ...string) {
	t.Helper()
	path := "PATH=" + filepath.Dir(shop) + string(os.PathListSeparator) + os.Getenv("PATH")
	args := append([]string{"test", "visit.txtar", "--manifest", "api/manifest.json"}, flags...)
	mustRun(t, dir, []string{path}, c.program(t, "waymark"), args...)
}
