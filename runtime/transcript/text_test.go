package transcript

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"
)

func TestAScriptThatChecksNothingOrFailsIsAFailure(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "checks nothing",
		"\uFEFF \r\n":                  "checks nothing",
		"# start\n  # call\n":          "checks nothing",
		"-- a --\nstart\n":             "checks nothing",
		"env a=b\n[stdio] mkdir c\n":   "checks nothing",
		"stop\nexists a\n":             "checks nothing",
		"# Fails.\rexists a\r":         ":2:",
		"# Fails.\renv a=\rexists a\n": ":3:",
		"exists a \n-- a --\t \n":      "",
	} {
		file := filepath.Join(t.TempDir(), "a.txtar")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		var report strings.Builder
		err := Check(&report, Params{Script: testscript.Params{Files: []string{file}}})
		if errors.Is(err, ErrFailed) != (want != "") || !strings.Contains(report.String(), want) || strings.Contains(report.String(), "WORK=") {
			t.Errorf("%q: %v\n%s", text, err, &report)
		}
	}
}

func TestAnUpdateChangesOnlyItsGolden(t *testing.T) {
	const script = "golden a\n-- a --\nold\n\n--  b --\nkept\n"
	for _, end := range []string{"\n", "\r\n", "\r", "  \n", "\t\r\n"} {
		saved := strings.ReplaceAll(script, "\n", end)
		text := readText([]byte(saved))
		if text.put(txtar.File{Name: "b", Data: []byte("kept\n")}) || !text.put(txtar.File{Name: "a", Data: []byte("new\n")}) {
			t.Errorf("with %q, the wrong golden changed", end)
		}
		if got, want := string(text.bytes()), strings.Replace(saved, "old"+end, "new"+strings.TrimLeft(end, " \t"), 1); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// FuzzScriptText holds that reading loses no byte, and that a golden that was put is the one that is read.
func FuzzScriptText(f *testing.F) {
	f.Add([]byte("\uFEFFstart \r-- a -- \rx\r\r-- b --"))
	f.Add([]byte("start\r\n-- b --\r\nx\ry"))
	f.Add([]byte("-- --"))
	f.Add([]byte("-- b --\n\r"))
	f.Add([]byte("\n-- a --\r\r-- b --"))
	f.Fuzz(func(t *testing.T, data []byte) {
		text := readText(data)
		if !bytes.Equal(text.bytes(), data) {
			t.Fatalf("it reads as %q", text.bytes())
		}
		golden := txtar.File{Name: "a", Data: []byte("> call\n{}\n")}
		text.put(golden)
		files := txtar.Parse(readText(text.bytes()).plain()).Files
		if i := find(files, "a"); i < 0 || !sameGolden(files[i].Data, golden.Data) {
			t.Fatalf("the golden is lost in %q", text.bytes())
		}
	})
}
