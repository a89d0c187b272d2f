// Package cli runs testscript scripts that use the waymark command. The scripts
// in this folder need nothing else, and the tests of cmd/waymark run them. Those
// that build a project are in the end-to-end suite.
package cli

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/testdata/need"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

// Run runs the scripts in dir. Each has the commands of commands.go, the
// checkout in $CHECKOUT, and the folders of testdata/cli/specs under $SPECS.
// Each setup may add to that before a script starts.
func Run(t *testing.T, dir string, setups ...func(*testscript.Env) error) {
	root := need.Checkout(t)
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Values[testKey{}] = env.T()
			env.Setenv("CHECKOUT", root)
			env.Setenv("SPECS", filepath.Join(root, "testdata", "cli", "specs"))
			for _, setup := range setups {
				if err := setup(env); err != nil {
					return err
				}
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": cmdExits, "replace": cmdReplace, "backdate": cmdBackdate, "untouched": cmdUntouched,
			"needprogram": cmdNeedProgram, "needshared": cmdNeedShared, "actionlint": cmdActionlint,
		},
	})
}

type testKey struct{}

// testOf returns the test that runs a script.
func testOf(ts *testscript.TestScript) testscript.T { return ts.Value(testKey{}).(testscript.T) }
