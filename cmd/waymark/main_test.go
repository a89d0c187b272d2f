package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

var updateScripts = flag.Bool("update", false, "rewrite the expected output in testdata/cli")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"waymark": main})
}

// TestCLI runs the scripts that need nothing but the command.
func TestCLI(t *testing.T) {
	runScripts(t, "../../testdata/cli", func(*testscript.Env) error { return nil })
}

// TestProjects runs the scripts that build projects against this checkout.
func TestProjects(t *testing.T) {
	if testing.Short() {
		t.Skip("builds projects")
	}
	settings := goSettings(t)
	runScripts(t, "../../testdata/cli/projects", func(env *testscript.Env) error {
		useGo(env, settings)
		return nil
	})
}

// runScripts gives each script $CHECKOUT, and the folders of testdata/cli/specs under $SPECS.
func runScripts(t *testing.T, dir string, setup func(*testscript.Env) error) {
	root := checkoutRoot(t)
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		UpdateScripts:       *updateScripts,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Values["T"] = env.T()
			env.Setenv("CHECKOUT", root)
			env.Setenv("SPECS", filepath.Join(root, "testdata", "cli", "specs"))
			return setup(env)
		},
		Condition: func(name string) (bool, error) {
			if name != "shared" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			_, err := os.Stat(filepath.Join(root, "..", "shared", "openapi"))
			return err == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": cmdExits, "replace": cmdReplace, "backdate": cmdBackdate, "untouched": cmdUntouched, "actionlint": cmdActionlint,
		},
	})
}

func checkoutRoot(t *testing.T) string {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	return root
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
	env.Setenv("GOPROXY", cacheProxy(settings)+","+settings["GOPROXY"])
}

func cacheProxy(settings map[string]string) string {
	return fileURL(filepath.Join(settings["GOMODCACHE"], "cache", "download"))
}

func fileURL(path string) string {
	return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/")
}

// exits STATUS PROGRAM ARG...
func cmdExits(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("got %s, want %s", got, args[0])
	}
}

// replace FILE OLD NEW, where \n and \r stand for line ends.
func cmdReplace(ts *testscript.TestScript, _ bool, args []string) {
	unescape := strings.NewReplacer(`\n`, "\n", `\r`, "\r").Replace
	text, old := ts.ReadFile(args[0]), unescape(args[1])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s lacks %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, unescape(args[2]))), 0o666))
}

var longAgo = time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)

// backdate DIR marks a folder and its files, for untouched.
func cmdBackdate(ts *testscript.TestScript, _ bool, args []string) {
	for _, path := range folderAndFiles(ts, args[0]) {
		ts.Check(os.Chtimes(path, longAgo, longAgo))
	}
}

// untouched PATH checks that nothing wrote a file, or in a folder, since backdate.
func cmdUntouched(ts *testscript.TestScript, _ bool, args []string) {
	for _, path := range folderAndFiles(ts, args[0]) {
		info, err := os.Stat(path)
		ts.Check(err)
		if !info.ModTime().Equal(longAgo) {
			ts.Fatalf("%s was written", path)
		}
	}
}

func folderAndFiles(ts *testscript.TestScript, dir string) []string {
	paths, err := filepath.Glob(filepath.Join(ts.MkAbs(dir), "*"))
	ts.Check(err)
	return append(paths, ts.MkAbs(dir))
}

// actionlint FILE, which skips the script where the tool is missing.
func cmdActionlint(ts *testscript.TestScript, _ bool, args []string) {
	if _, err := exec.LookPath("actionlint"); err != nil && os.Getenv("WAYMARK_REQUIRE_TOOLS") != "1" {
		ts.Value("T").(testscript.T).Skip("actionlint is not installed")
	}
	ts.Check(ts.Exec("actionlint", args...))
}
