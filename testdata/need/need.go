// Package need lets a test say what it needs besides Go and the checkout: a
// program, or a file of the folder ../shared beside the checkout.
//
// A test whose need is not met is skipped with a message. When
// WAYMARK_REQUIRE_TOOLS is 1, as .ci/run sets it, the test fails instead, so
// that CI cannot pass by skipping.
package need

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// T is a test or a benchmark, or the test that runs a testscript script.
type T interface {
	Skip(args ...any)
	Fatal(args ...any)
}

// Missing ends a test that lacks something. Its message is "needs", followed by what.
func Missing(t T, what string) {
	if os.Getenv("WAYMARK_REQUIRE_TOOLS") == "1" {
		t.Fatal("needs " + what + ", and WAYMARK_REQUIRE_TOOLS forbids skipping")
	} else {
		t.Skip("needs " + what)
	}
}

// Program returns the path of the first of the named programs that is on PATH.
func Program(t T, names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, strings.Join(names, " or ")+" on PATH")
	return ""
}

// Shared returns the absolute path of a file or folder in ../shared, such as "openapi/github.json".
func Shared(t T, name string) string {
	path := filepath.Join(Checkout(t), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Missing(t, "../shared/"+name+" beside the checkout")
	}
	return path
}

// packageDir is read before any test can change the working directory.
var packageDir, _ = os.Getwd()

// Checkout returns the absolute path of the module that holds the running test.
func Checkout(t T) string {
	for dir := packageDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("there is no go.mod above " + packageDir)
	return ""
}
