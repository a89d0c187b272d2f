package cli

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/testdata/need"
)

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

// needprogram NAME ends the script unless the program is on PATH, as package need describes.
func cmdNeedProgram(ts *testscript.TestScript, _ bool, args []string) {
	need.Program(testOf(ts), args[0])
}

// needshared PATH sets $SHARED to that file or folder of ../shared, or ends the script, as package need describes.
func cmdNeedShared(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv("SHARED", need.Shared(testOf(ts), args[0]))
}

// actionlint FILE checks a GitHub workflow.
func cmdActionlint(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec(need.Program(testOf(ts), "actionlint"), args...))
}
