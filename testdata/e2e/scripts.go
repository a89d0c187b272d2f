package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/testdata/cli"
)

// Scripts runs the scripts in the test's own testdata folder as [cli.Run] does.
// The built waymark command is on their PATH, and the go command is ready to
// build the projects that they make.
func Scripts(t *testing.T, setups ...func(*testscript.Env) error) {
	bin, settings := filepath.Dir(Binary(t, "waymark")), goSettings(t)
	tools := func(env *testscript.Env) error {
		useGo(env, settings)
		env.Setenv("PATH", bin+string(filepath.ListSeparator)+env.Getenv("PATH"))
		return nil
	}
	cli.Run(t, "testdata", append([]func(*testscript.Env) error{tools}, setups...)...)
}

// Vars returns a setup for [Scripts] that sets variables, each given as NAME=value.
func Vars(vars ...string) func(*testscript.Env) error {
	return func(env *testscript.Env) error {
		env.Vars = append(env.Vars, vars...)
		return nil
	}
}

// goSettings returns the settings that let a script share this machine's caches.
func goSettings(t *testing.T) map[string]string {
	out, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPROXY", "GOROOT", "CGO_ENABLED").Output()
	var settings map[string]string
	if err == nil {
		err = json.Unmarshal(out, &settings)
	}
	if err != nil {
		t.Fatalf("go env: %v", err)
	}
	return settings
}

// useGo sets up the go command to take modules from the local cache. Only go mod
// tidy can want more, the tests' dependencies, and then asks the usual proxy.
func useGo(env *testscript.Env, settings map[string]string) {
	for name, value := range settings {
		env.Setenv(name, value)
	}
	for _, name := range []string{"HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR"} {
		env.Setenv(name, os.Getenv(name))
	}
	env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
	env.Setenv("TEST_TELEMETRY_DIR", os.DevNull) // or the go command leaves a process writing in $HOME
	env.Setenv("GOTOOLCHAIN", "local")
	env.Setenv("GONOSUMDB", "*") // the checkout's go.sum has vouched for these modules
	cacheProxy := FileURL(filepath.Join(settings["GOMODCACHE"], "cache", "download"))
	env.Setenv("CACHE_PROXY", cacheProxy)
	env.Setenv("GOPROXY", cacheProxy+","+settings["GOPROXY"])
}

// FileURL returns the file: URL of an absolute path.
func FileURL(path string) string {
	return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/")
}
